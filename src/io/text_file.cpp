#include "io/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace navbench {
namespace {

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

}  // namespace

std::string read_bytes(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof())
    throw InputError(file, std::string("cannot read it: ") + std::strerror(errno) + "; check the path");
  return bytes;
}

void write_bytes(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << bytes << std::flush)) {
    throw InputError(file, std::string("cannot write it: ") + std::strerror(errno) + "; choose another path");
  }
}

TextFile::TextFile(std::filesystem::path name, std::string bytes) : name_(std::move(name)), text_(std::move(bytes)) {
  if (text_.starts_with("PK\x03\x04") || text_.starts_with("\x1F\x8B")) fail("this is an archive; unpack it first");
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) text_ = from_utf16(text_, text_[0] == '\xFE');
  if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
  unify_line_endings(text_);
  const std::string opening = lower_case(trimmed(std::string_view(text_).substr(0, 200)));
  if (opening.starts_with("<!doctype html") || opening.starts_with("<html")) {
    fail("this is a web page, perhaps an error page; download the file again");
  }
}

std::optional<std::string_view> TextFile::next_line() {
  if (position_ >= text_.size()) return std::nullopt;
  const std::size_t end = std::min(text_.find('\n', position_), text_.size());
  const std::string_view line = std::string_view(text_).substr(position_, end - position_);
  position_ = end + 1;
  ++line_number_;
  return line;
}

std::optional<std::string_view> TextFile::next_filled_line() {
  while (const auto line = next_line()) {
    if (const std::string_view content = trimmed(*line); !content.empty()) return content;
  }
  return std::nullopt;
}

void TextFile::fail(const std::string& cause) const {
  throw InputError(name_, std::max<std::size_t>(line_number_, 1), cause);
}

}  // namespace navbench
