#include "lab/results/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "io/text/csv.hpp"
#include "lab/results/columns.hpp"
#include "lab/results/latex_table.hpp"

namespace navbench {
namespace {

struct ShownColumn {
  std::vector<std::string> cells;  // the title first
  bool is_numeric = true;
};

std::string escaped(std::string_view text, TableFormat format) {
  std::string result;
  for (const char letter : text) {
    if (format == TableFormat::markdown && std::string_view("\\|*_`<>[]&~$").find(letter) != std::string_view::npos)
      result += '\\';
    result += letter >= 0 && letter < ' ' ? ' ' : letter;
  }
  return result;
}

std::vector<ShownColumn> shown_columns(const Table& table, TableFormat format, Table::Panel panel) {
  std::vector<ShownColumn> shown;
  for (const std::size_t i : table.shown_in(panel)) {
    ShownColumn& column = shown.emplace_back();
    column.is_numeric = table.is_numeric(i);
    column.cells.push_back(escaped(table.headings[i].title, format));
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      column.cells.push_back(escaped(table.text(row, i), format));
    const std::size_t width = std::ranges::max(column.cells, {}, &std::string::size).size();
    for (std::string& cell : column.cells) {
      cell.insert(column.is_numeric ? 0 : cell.size(), width - cell.size(), ' ');
    }
  }
  return shown;
}

std::string for_people(const Table& table, TableFormat format, Table::Panel panel) {
  const std::vector<ShownColumn> shown = shown_columns(table, format, panel);
  if (shown.size() == table.shown_in(Table::Panel::every).size()) return "";
  const auto joined = [&](std::string_view separator, auto cell_of) {
    std::vector<std::string> cells(shown.size());
    std::ranges::transform(shown, cells.begin(), cell_of);
    return fmt::format("{}", fmt::join(cells, separator));
  };
  std::string text;
  for (std::size_t line = 0; line <= table.rows.size(); ++line) {
    const auto cell = [&](const ShownColumn& column) { return column.cells[line]; };
    if (format == TableFormat::markdown) {
      text += "| " + joined(" | ", cell) + " |\n";
      if (line == 0)
        text += "|" + joined("|", [](const auto& column) { return column.is_numeric ? "--:" : "---"; }) + "|\n";
    } else {
      const std::string padded = joined("  ", cell);
      text += padded.substr(0, padded.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

std::string as_csv(const Table& table) {
  std::string text;
  for (const auto& heading : table.headings) text += heading.key + ',';
  text.back() = '\n';
  for (const auto& row : table.rows) {
    for (const Table::Value& value : row) {
      if (const auto* const words = std::get_if<std::string>(&value)) append_csv_text(text, *words);
      if (const auto* const number = std::get_if<double>(&value)) text += fmt::to_string(*number);
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

std::string as_json(const Table& table) {
  Json objects = Json::array();
  for (const auto& row : table.rows) {
    Json object;
    for (std::size_t i = 0; i < row.size(); ++i) {
      Json& slot = object[table.headings[i].key];
      if (const auto* const words = std::get_if<std::string>(&row[i])) slot = *words;
      if (const auto* const number = std::get_if<double>(&row[i])) slot = json_number(*number);
    }
    objects.push_back(object);
  }
  return dump(objects, 1) + '\n';
}

// By the columns that name the groups, such as the set and the radius, where they vary and are not among the keys.
void label_groups(Table& table, const std::vector<std::string>& keys) {
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const Table::Heading& heading = table.headings[column];
    const auto differs = [&](const auto& row) { return row[column] != table.rows.front()[column]; };
    if (heading.panel != Table::Panel::every || heading.key == "algorithm" ||
        std::ranges::count(keys, heading.key) > 0 || std::ranges::none_of(table.rows, differs))
      continue;
    for (std::size_t row = 0; row < table.standings.size(); ++row) {
      std::string& label = table.standings[row].label;
      label += fmt::format("{}{}{}", label.empty() ? "" : ", ", table.is_numeric(column) ? heading.title + " " : "",
                           table.text(row, column));
    }
  }
}

}  // namespace

void Table::choose_columns(const std::vector<std::string>& keys) {
  label_groups(*this, keys);
  std::vector<std::string_view> known(headings.size());
  std::ranges::transform(headings, known.begin(),
                         [](const Heading& heading) -> std::string_view { return heading.key; });
  Table chosen{
      .rows = std::vector<std::vector<Value>>(rows.size()), .standings = standings, .has_chosen_columns = true};
  for (const std::string& key : keys) {
    const auto column = static_cast<std::size_t>(std::ranges::find(known, key) - known.begin());
    if (column == known.size())
      throw InputError(fmt::format("unknown column {}; {}", quote(key), offer_choices(key, known)));
    if (std::ranges::count(keys, key) > 1)
      throw InputError(fmt::format("the column {} is named twice; keep one", quote(key)));
    chosen.headings.emplace_back(headings[column]).panel = Panel::first;
    for (std::size_t row = 0; row < rows.size(); ++row) chosen.rows[row].push_back(rows[row][column]);
  }
  *this = std::move(chosen);
}

std::vector<std::size_t> Table::shown_in(Panel panel) const {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const Panel own = headings[i].panel;
    if (headings[i].title.empty() || (own != panel && own != Panel::every)) continue;
    if (own == Panel::second && std::ranges::all_of(rows, [&](const auto& row) { return row[i] == Value(); })) continue;
    shown.push_back(i);
  }
  return shown;
}

std::string Table::text(std::size_t row, std::size_t column) const {
  if (const auto* const name = std::get_if<std::string>(&rows[row][column])) return *name;
  const auto* const value = std::get_if<double>(&rows[row][column]);
  if (value == nullptr) return "-";
  const int decimals = headings[column].decimals;
  return decimals < 0 ? fmt::to_string(*value) : fmt::format("{:.{}f}", *value, decimals);
}

bool Table::is_numeric(std::size_t column) const {
  return std::ranges::none_of(rows, [&](const auto& row) { return std::holds_alternative<std::string>(row[column]); });
}

std::string Table::format(TableFormat format) const {
  if (format == TableFormat::latex) return format_latex(*this);
  if (format == TableFormat::csv) return as_csv(*this);
  if (format == TableFormat::json) return as_json(*this);
  std::string text = for_people(*this, format, Panel::first);
  for (const Panel panel : {Panel::second, Panel::third}) {
    if (const std::string more = for_people(*this, format, panel); !more.empty()) text += '\n' + more;
  }
  return text;
}

}  // namespace navbench
