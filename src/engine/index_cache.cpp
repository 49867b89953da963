#include "engine/index_cache.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include <fmt/format.h>

#include "core/base/build_info.hpp"
#include "core/base/error.hpp"
#include "io/text/bytes.hpp"
#include "io/text/sha256.hpp"

namespace navbench {
namespace {

struct ContentHash {
  std::uint64_t low;
  std::uint64_t high;
  bool operator==(const ContentHash&) const = default;
};

ContentHash hash_of(std::string_view bytes) {
  return std::bit_cast<std::array<ContentHash, 2>>(sha256_digest(bytes)).front();
}

// Any change of the sources may change what an index holds, so their hash stands for the version of the format.
struct IndexHeader {
  explicit IndexHeader(const IndexArchive::Key& of) : key(hash_of(sha256(of.map) + sha256(of.identity))) {}

  std::array<char, 16> magic{"navbench index\n"};
  ContentHash program = hash_of(kBuild.source_hash);
  ContentHash key;
  ContentHash content{};
};
static_assert(sizeof(IndexHeader) == kSavedAlignment);

std::string file_name(const IndexArchive::Key& key, const IndexHeader& header) {
  std::string kind(key.name.substr(0, key.name.find(':')));
  std::ranges::replace(kind, ' ', '-');
  return fmt::format("{}-{:016x}.index", kind, header.key.low);
}

// Empty where there is none.
std::string_view fault_of(const FixedArray<char>& file, const IndexHeader& expected) {
  if (file.size() < sizeof expected) return "is cut short";
  IndexHeader found = expected;
  std::memcpy(&found, file.data(), sizeof found);
  if (found.magic != expected.magic) return "is not a saved index";
  if (found.program != expected.program) return "was saved by another version of navbench";
  if (found.key != expected.key) return "belongs to another map, or to other parameters";
  if (found.content != hash_of({file.begin() + sizeof found, file.end()})) return "is damaged or cut short";
  return {};
}

}  // namespace

std::optional<FixedArray<char>> IndexCache::load(const Key& key) {
  const IndexHeader header(key);
  const std::filesystem::path path = folder_ / file_name(key, header);
  if (std::error_code absent; !std::filesystem::exists(path, absent)) return std::nullopt;
  try {
    const FixedArray<char> file = map_bytes(path);
    if (const std::string_view fault = fault_of(file, header); !fault.empty())
      throw InputError(path, fmt::format("it {}", fault));
    return file.from(sizeof header);
  } catch (const InputError& error) {
    notify_(fmt::format("{}; building that index again", error.what()));
    return std::nullopt;
  }
}

void IndexCache::store(const Key& key, std::string_view bytes) {
  IndexHeader header(key);
  header.content = hash_of(bytes);
  const std::filesystem::path path = folder_ / file_name(key, header);
  // Each writer has a file of its own until it is whole, so no reader sees half of one, and no mapped file changes.
  const std::filesystem::path own = fmt::format("{}.{:08x}.new", path.string(), std::random_device()());
  try {
    OpenFile file(own, path);
    file.append({reinterpret_cast<const char*>(&header), sizeof header});
    file.append(bytes);
    std::filesystem::rename(own, path);
  } catch (const std::runtime_error& error) {
    std::error_code absent;
    std::filesystem::remove(own, absent);
    notify_(fmt::format("an index is not saved: {}", error.what()));
  }
}

}  // namespace navbench
