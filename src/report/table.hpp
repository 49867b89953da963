#pragma once

#include <array>
#include <cstdint>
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
  struct Heading {
    std::string key;    // for programs: CSV and JSON
    std::string title;  // for people; where it is empty, they do not see the column
    int decimals = 0;   // shown to people, or -1 for as many as it takes; programs get every digit
  };
  using Value = std::variant<std::monostate, std::string, double>;

  std::vector<Heading> headings;
  std::vector<std::vector<Value>> rows;

  std::string format(TableFormat format) const;
};

}  // namespace navbench
