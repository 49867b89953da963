#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace navbench {

enum class TableFormat : std::uint8_t { table, csv, json, markdown, latex };
constexpr std::array<std::string_view, 5> names_of(TableFormat) {
  return {"table", "csv", "json", "markdown", "latex"};
}

struct Table {
  // A table that is too wide for a terminal or a page comes as two.
  enum class Panel : std::uint8_t { first, second, every };

  struct Heading {
    std::string key;    // for programs: CSV and JSON
    std::string title;  // for people; where it is empty, they do not see the column
    int decimals = 0;   // shown to people, or -1 for as many as it takes; programs get every digit
    Panel panel = Panel::first;
  };
  using Value = std::variant<std::monostate, std::string, double>;
  static Value cell(std::optional<double> number) { return number ? Value(*number) : Value(); }

  std::vector<Heading> headings;
  std::vector<std::vector<Value>> rows;

  std::string format(TableFormat format) const;
};

}  // namespace navbench
