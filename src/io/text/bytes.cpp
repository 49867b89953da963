#include "io/text/bytes.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "io/text/output_guard.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;

int open_for_appending(const fs::path& file) {
  OutputGuard::check(file);
  std::error_code reported_by_open;
  fs::create_directories(file.parent_path(), reported_by_open);
  return open(file.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

// A link stays a link.
fs::path replaceable(const fs::path& file) {
  require_writable(file);
  return fs::weakly_canonical(fs::absolute(file));
}

}  // namespace

void require_writable(const fs::path& file) {
  OutputGuard::check(file);
  std::error_code absent;
  fs::path existing = fs::weakly_canonical(fs::absolute(file), absent);
  if (absent) throw InputError(file, fmt::format("cannot write it: {}; choose another path", absent.message()));
  if (fs::is_directory(existing, absent)) throw InputError(file, "this is a folder; give a file name");
  if (fs::is_other(existing, absent)) throw InputError(file, "this is not an ordinary file; give another name");
  if (fs::exists(existing, absent) && access(existing.c_str(), W_OK) != 0)
    throw InputError(file, "cannot write it: it is read-only; choose another path");
  do {
    existing = existing.parent_path();
  } while (!fs::exists(existing, absent));
  if (access((existing / ".").c_str(), W_OK) != 0)
    throw InputError(file, fmt::format("cannot write it: {}; choose another path", std::strerror(errno)));
}

std::string read_bytes(const fs::path& file, std::size_t max_bytes) {
  OutputGuard::protect(file);
  const auto require_small = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw InputError(file, 1,
                     fmt::format("an input may have {} MB at most; split or simplify it", max_bytes / 1'000'000));
  };
  std::string bytes;
  std::error_code has_no_size;
  if (const std::uintmax_t size = fs::file_size(file, has_no_size); !has_no_size) {
    require_small(size);
    bytes.reserve(size);
  }
  std::ifstream stream(file, std::ios::binary);
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    require_small(bytes.size() + stream.gcount());
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof()) throw InputError(file, fmt::format("cannot read it: {}; check the path", std::strerror(errno)));
  return bytes;
}

FixedArray<char> map_bytes(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) throw InputError(file, "it is not a regular file");
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const auto size = static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END));
  void* const first = size == 0 ? nullptr : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int cause = errno;
  close(descriptor);
  if (size == 0) return {};
  if (first == MAP_FAILED)
    throw InputError(file, fmt::format("cannot read it: {}", std::strerror(descriptor < 0 ? EACCES : cause)));
  return {{static_cast<const char*>(first), [first, size](const char* /*bytes*/) { munmap(first, size); }}, size};
}

void write_bytes(const fs::path& file, std::string_view bytes) {
  // A pipe or a device cannot be replaced.
  if (std::error_code absent; fs::is_other(file, absent)) {
    if (std::ofstream stream(file, std::ios::binary); stream << bytes << std::flush) return;
    throw InputError(file, fmt::format("cannot write it: {}; choose another path", std::strerror(errno)));
  }
  Replacement replacement(file);
  replacement.append(bytes);
  replacement.commit();
}

OpenFile::OpenFile(const fs::path& file, fs::path shown_as)
    : shown_as_(std::move(shown_as)), descriptor_(open_for_appending(file)) {
  if (descriptor_ < 0) fail();
}

OpenFile::~OpenFile() { close(descriptor_); }

bool OpenFile::try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

std::uint64_t OpenFile::size() const { return lseek(descriptor_, 0, SEEK_END); }

std::string OpenFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(std::min<std::uint64_t>(count, size() - std::min(offset, size())), '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got <= 0) throw InputError(shown_as_, fmt::format("cannot read it: {}; check the disk", std::strerror(errno)));
    done += got;
  }
  return bytes;
}

void OpenFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void OpenFile::truncate(std::uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
}

void OpenFile::sync() {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void OpenFile::fail() const {
  const bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
  throw InputError(shown_as_, fmt::format("cannot write it: {}; {}", std::strerror(errno),
                                          is_full ? "make room" : "choose another path"));
}

Replacement::Replacement(const fs::path& file)
    : file_(replaceable(file)),
      hidden_(file_.parent_path() / ("." + file_.filename().string() + ".new")),
      open_(hidden_, file) {
  if (!open_.try_lock())
    throw InputError(file, "another navbench is writing this file; wait for it, or choose another name");
  open_.truncate(0);
}

Replacement::~Replacement() {
  std::error_code ignored;
  if (!hidden_.empty()) fs::remove(hidden_, ignored);
}

void Replacement::commit() {
  OutputGuard::check(file_);  // It may have been read since.
  open_.sync();
  fs::rename(hidden_, file_);
  hidden_.clear();
}

}  // namespace navbench
