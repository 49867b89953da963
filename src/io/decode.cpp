#include "io/decode.hpp"

#define ZLIB_CONST

#include <array>
#include <cstdint>
#include <memory>

#include <fmt/format.h>
#include <zlib.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/limits.hpp"

namespace navbench {
namespace {

constexpr std::string_view kGzipMark = "\x1F\x8B";

// Calls take(piece) on the unpacked bytes of all members.
template <class Take>
void inflate_all(std::string_view packed, Take take) {
  constexpr int kGzipOnly = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(std::min(packed.size(), kMostInputBytes));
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

// The size is learnt first, so that a file that is too large costs no memory.
std::string from_gzip(std::string_view packed) {
  std::size_t size = 0;
  inflate_all(packed, [&](std::string_view piece) {
    if ((size += piece.size()) <= kMostInputBytes) return;
    throw InputError(
        fmt::format("a gzip file may unpack to {} MB at most; split or unpack it", kMostInputBytes / 1'000'000));
  });
  std::string bytes;
  bytes.reserve(size);
  inflate_all(packed, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void append_utf8(std::string& text, std::uint32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  constexpr std::array<std::uint32_t, 4> kLeadBits = {0, 0xC0, 0xE0, 0xF0};
  const unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(kLeadBits[following] | code >> (6 * following));
  for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t i) -> std::uint32_t {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    std::uint32_t code = unit_at(i);
    if (code >= 0xD800 && code < 0xDC00 && i + 3 < bytes.size()) {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(i) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
}

void unify_line_endings(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

void refuse_other_kinds(std::string_view text) {
  using namespace std::string_view_literals;
  const bool is_tar = text.size() > 262 && text.substr(257, 5) == "ustar";
  if (text.starts_with("PK\x03\x04") || text.starts_with("PK\x05\x06")) {
    throw InputError("this is a zip archive or a workbook; unpack it, or save it as text");
  }
  for (const std::string_view mark : {"BZh9"sv, "\xFD\x37zXZ"sv, "7z\xBC\xAF"sv, "\x28\xB5\x2F\xFD"sv, kGzipMark}) {
    if (is_tar || text.starts_with(mark)) throw InputError("this is an archive; unpack it first");
  }
  const std::string opening = lower_case(trimmed(text.substr(0, 1000)));
  if (opening.starts_with('<') &&
      (opening.find("<html") != std::string::npos || opening.starts_with("<!doctype html"))) {
    throw InputError("this is a web page (HTML), perhaps an error page; download the file again");
  }
  if (opening.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the file itself; run 'git lfs pull'");
  }
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (bytes.starts_with(kGzipMark)) bytes = from_gzip(bytes);

  // Without a byte-order mark, UTF-16 shows in the zero half of each ASCII letter.
  const auto is_zero = [&](std::size_t i) {
    return bytes.size() >= 4 && bytes[i] == '\0' && bytes[i + 2] == '\0' && bytes[i ^ 1] != '\0';
  };
  const bool big_endian = bytes.starts_with("\xFE\xFF") || is_zero(0);
  if (big_endian || bytes.starts_with("\xFF\xFE") || is_zero(1)) bytes = from_utf16(bytes, big_endian);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  refuse_other_kinds(bytes);
  unify_line_endings(bytes);

  // DOS ends a text with Ctrl-Z.
  if (bytes.ends_with('\x1A')) bytes.pop_back();
  return bytes;
}

}  // namespace navbench
