#include "io/text/decode.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "io/text/gzip.hpp"

namespace navbench {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  if (big_endian != (std::endian::native == std::endian::big)) {
    for (char16_t& unit : units) unit = boost::endian::endian_reverse(unit);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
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

  // Without a byte-order mark, UTF-16 shows in the zero half of each ASCII letter. Other bytes are kept as they are, so
  // that a map's path in any encoding still names its file.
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
