#include "core/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navbench {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

// Apple's standard library has no from_chars for doubles.
auto from_chars(const char* first, const char* last, double& value) {
  return fast_float::from_chars(first, last, value);
}
auto from_chars(const char* first, const char* last, std::int64_t& value) {
  return std::from_chars(first, last, value);
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

// Swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = edits[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least =
          std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(found.back().size()))) {
    found.push_back(text.substr(0, std::ranges::find_if(text, is_blank) - text.begin()));
  }
  return found;
}

std::optional<double> parse_real(std::string_view text) {
  const auto value = parse_number<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_number<std::int64_t>(text); }

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown = "'";
  for (const char letter : text.substr(0, kLongest)) {
    const bool printable = letter >= ' ' && letter <= '~';
    shown += printable ? std::string(1, letter) : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
  }
  return shown + (text.size() > kLongest ? "...'" : "'");
}

std::string offer_choices(std::string_view typed, const std::vector<std::string_view>& choices) {
  constexpr std::size_t kMaxEdits = 2;
  const auto edits = [lowered = lower_case(typed.substr(0, 100))](std::string_view choice) {
    return edit_distance(lowered, choice);
  };
  const auto nearest = std::ranges::min_element(choices, {}, edits);
  if (nearest == choices.end()) return "there are none";
  const bool close = edits(*nearest) <= kMaxEdits && edits(*nearest) < nearest->size();
  return fmt::format("{}hoose from {}", close ? fmt::format("did you mean '{}'? C", *nearest) : "c",
                     fmt::join(choices, ", "));
}

}  // namespace navbench
