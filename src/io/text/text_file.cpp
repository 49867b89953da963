#include "io/text/text_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/text/decode.hpp"

namespace navbench {

TextFile::TextFile(std::filesystem::path name, std::string bytes, Notify notify)
    : name_(std::move(name)),
      notify_(std::move(notify)),
      text_(at_this_line([&] { return decode_text(std::move(bytes)); })) {}

std::optional<std::size_t> TextFile::find_header(const std::function<bool(std::string_view)>& is_header) const {
  constexpr int kMaxTitleLines = 100;
  std::string_view rest = std::string_view(text_).substr(0, kLongestLine);
  for (int filled = 0; filled <= kMaxTitleLines && !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (!trimmed(line).empty()) {
      if (is_header(trimmed(line))) return line.data() - text_.data();
      ++filled;
    }
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return std::nullopt;
}

void TextFile::skip_title(const std::function<bool(std::string_view)>& is_header) {
  const std::string_view above = std::string_view(text_).substr(0, find_header(is_header).value_or(0));
  if (const std::string_view title = trimmed(above); !title.empty()) {
    const auto line_of = [&](const char* at) { return 1 + std::count(above.data(), at, '\n'); };
    const auto first = line_of(title.data());
    const auto last = line_of(title.data() + title.size());
    notify(fmt::format("{}:{}: skipped {} as a title or comment: {}", name_.string(), first,
                       first == last ? fmt::format("line {}", first) : fmt::format("lines {} to {}", first, last),
                       quote(title.substr(0, title.find('\n')))));
  }
  position_ = above.size();
  line_number_ = std::ranges::count(above, '\n');
}

std::optional<std::string_view> TextFile::next_line() {
  if (position_ >= text_.size()) return std::nullopt;
  const std::size_t end = std::min(text_.find('\n', position_), text_.size());
  const std::string_view line = std::string_view(text_).substr(position_, end - position_);
  position_ = end + 1;
  ++line_number_;
  if (line.size() > longest_line_)
    fail(fmt::format("a line may have {} characters at most; is this the right file?", longest_line_));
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
