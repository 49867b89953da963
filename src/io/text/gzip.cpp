#include "io/text/gzip.hpp"

#include <algorithm>
#include <memory>

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include "core/base/error.hpp"
#include "io/text/limits.hpp"

namespace navbench {
namespace {

// Calls take(piece) on the unpacked bytes of all members.
template <class Take>
void inflate_all(std::string_view packed, Take take) {
  constexpr int kGzipOnly = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(std::min(packed.size(), kMaxInputBytes));
  std::string block(1 << 18, '\0');
  for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0;) {
    if (status == Z_STREAM_END) inflateReset(&stream);
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError("this gzip file is damaged or cut short; fetch it again");
    take(std::string_view(block.data(), block.size() - stream.avail_out));
  }
}

}  // namespace

// The size is learnt first, so that a file that is too large costs no memory.
std::string from_gzip(std::string_view packed) {
  std::size_t size = 0;
  inflate_all(packed, [&](std::string_view piece) {
    if ((size += piece.size()) <= kMaxInputBytes) return;
    throw InputError(
        fmt::format("a gzip file may unpack to {} MB at most; split or unpack it", kMaxInputBytes / 1'000'000));
  });
  std::string bytes;
  bytes.reserve(size);
  inflate_all(packed, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

}  // namespace navbench
