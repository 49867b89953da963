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
  // A table that is too wide for a terminal or a page comes as several.
  enum class Panel : std::uint8_t { first, second, third, every, none };
  enum class Best : std::uint8_t { none, minimum, maximum };

  struct Heading {
    std::string key;    // for programs: CSV and JSON
    std::string title;  // for people; where it is empty, they do not see the column
    int decimals = 0;   // shown to people, or -1 for as many as it takes; programs get every digit
    Panel panel = Panel::first;
    Best best = Best::none;
  };

  // The best value of a column is sought among the rows of one group.
  struct Standing {
    std::size_t group = 0;
    bool can_be_best = true;
    std::string label = {};  // what tells its group from the others, where the chosen columns do not
  };
  using Value = std::variant<std::monostate, std::string, double>;
  static Value cell(std::optional<double> number) { return number ? Value(*number) : Value(); }

  std::vector<Heading> headings;
  std::vector<std::vector<Value>> rows;
  std::vector<Standing> standings;  // by row, or empty
  bool has_chosen_columns = false;

  // Keeps the columns with these keys, in this order and in one panel. Throws InputError.
  void choose_columns(const std::vector<std::string>& keys);

  std::string format(TableFormat format) const;

  // What people see.
  std::vector<std::size_t> shown_in(Panel panel) const;
  std::string text(std::size_t row, std::size_t column) const;
  bool is_numeric(std::size_t column) const;
};

}  // namespace navbench
