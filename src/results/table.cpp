#include "results/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "io/text/csv.hpp"
#include "results/columns.hpp"

namespace navbench {
namespace {

struct ShownColumn {
  std::vector<std::string> cells;  // the title first
  bool is_numeric = true;
};

std::string escaped(std::string_view text, TableFormat format) {
  std::string result;
  for (const char letter : text) {
    const auto is_any_of = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
    if (letter >= 0 && letter < ' ') {
      result += ' ';
    } else if (format == TableFormat::latex && is_any_of("\\~^<>|[*")) {
      result += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(letter));
    } else {
      if (format == TableFormat::latex ? is_any_of("&%$#_{}")
                                       : format == TableFormat::markdown && is_any_of("\\|*_`<>[]&~$")) {
        result += '\\';
      }
      result += letter;
    }
  }
  return result;
}

std::vector<ShownColumn> shown_columns(const Table& table, TableFormat format, Table::Panel panel) {
  std::vector<ShownColumn> shown;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    const Table::Panel own = table.headings[i].panel;
    const bool is_empty = std::ranges::all_of(table.rows, [&](const auto& row) { return row[i] == Table::Value(); });
    if (table.headings[i].title.empty() || (own != panel && own != Table::Panel::every)) continue;
    if (own == Table::Panel::second && is_empty) continue;
    ShownColumn& column = shown.emplace_back();
    column.cells.push_back(escaped(table.headings[i].title, format));
    for (const auto& row : table.rows) {
      if (const auto* const text = std::get_if<std::string>(&row[i])) {
        column.cells.push_back(escaped(*text, format));
        column.is_numeric = false;
      } else if (const auto* const value = std::get_if<double>(&row[i])) {
        const int decimals = table.headings[i].decimals;
        column.cells.push_back(decimals < 0 ? fmt::to_string(*value) : fmt::format("{:.{}f}", *value, decimals));
      } else {
        column.cells.emplace_back("-");
      }
    }
    const std::size_t width = std::ranges::max(column.cells, {}, &std::string::size).size();
    for (std::string& cell : column.cells) {
      cell.insert(column.is_numeric ? 0 : cell.size(), width - cell.size(), ' ');
    }
  }
  return shown;
}

std::string for_people(const Table& table, TableFormat format, Table::Panel panel) {
  const std::vector<ShownColumn> shown = shown_columns(table, format, panel);
  if (std::ssize(shown) == std::ranges::count(table.headings, Table::Panel::every, &Table::Heading::panel)) return "";
  const auto joined = [&](std::string_view separator, auto cell_of) {
    std::vector<std::string> cells(shown.size());
    std::ranges::transform(shown, cells.begin(), cell_of);
    return fmt::format("{}", fmt::join(cells, separator));
  };
  std::string text;
  if (format == TableFormat::latex) {
    text = "\\begin{tabular}{" + joined("", [](const auto& column) { return column.is_numeric ? "r" : "l"; }) +
           "}\n\\hline\n";
  }
  for (std::size_t line = 0; line <= table.rows.size(); ++line) {
    const auto cell = [&](const ShownColumn& column) { return column.cells[line]; };
    if (format == TableFormat::latex) {
      text += joined(" & ", cell) + (line == 0 ? " \\\\\n\\hline\n" : " \\\\\n");
    } else if (format == TableFormat::markdown) {
      text += "| " + joined(" | ", cell) + " |\n";
      if (line == 0)
        text += "|" + joined("|", [](const auto& column) { return column.is_numeric ? "--:" : "---"; }) + "|\n";
    } else {
      const std::string padded = joined("  ", cell);
      text += padded.substr(0, padded.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return format == TableFormat::latex ? text + "\\hline\n\\end{tabular}\n" : text;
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

}  // namespace

std::string Table::format(TableFormat format) const {
  if (format == TableFormat::csv) return as_csv(*this);
  if (format == TableFormat::json) return as_json(*this);
  const std::string second = for_people(*this, format, Panel::second);
  return for_people(*this, format, Panel::first) + (second.empty() ? "" : "\n") + second;
}

}  // namespace navbench
