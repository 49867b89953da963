#include "lab/results/latex_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"

namespace navbench {
namespace {

using Positions = std::vector<std::size_t>;

// A document without the two packages still compiles, with plain rules and at full size.
constexpr std::string_view kLatexOpening = R"(% Needs \usepackage{booktabs,graphicx}.
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}%
\providecommand{\addlinespace}{}\providecommand{\resizebox}[3]{#3}%
)";

std::string latex_text(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto is_any_of = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
    if (letter >= 0 && letter < ' ') {
      result += ' ';
    } else if (is_any_of("\\~^<>|")) {
      result += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(letter));
    } else if (is_any_of("[*")) {
      result += fmt::format("{{{}}}", letter);  // The line break before it would take it for an argument.
    } else if (letter == '$') {
      result += "$\\$$";  // The text's own dollar is a bitmap font in a plain installation.
    } else {
      if (is_any_of("&%#_{}")) result += '\\';
      result += letter;
    }
  }
  return result;
}

std::string latex_title(const std::string& title) {
  std::vector<std::string> parts;
  for (const std::string_view word : words(title)) parts.push_back(word == "us" ? "$\\mu$s" : latex_text(word));
  return fmt::format("{}", fmt::join(parts, " "));
}

// Values are compared as they are printed. Where all are equal, none is the best.
bool is_best(const Table& table, std::size_t row, std::size_t column) {
  const Table::Best best = table.headings[column].best;
  const auto score = [&](std::size_t other) -> std::optional<double> {
    const auto value = parse_real(table.text(other, column));
    if (!value || table.standings[other].group != table.standings[row].group || !table.standings[other].can_be_best)
      return std::nullopt;
    return best == Table::Best::minimum ? *value : -*value;
  };
  if (best == Table::Best::none || table.standings.empty() || !score(row)) return false;
  const auto own = score(row);
  bool beats_another = false;
  for (std::size_t other = 0; other < table.rows.size(); ++other) {
    const auto rival = table.standings[other].group == table.standings[row].group ? score(other) : std::nullopt;
    if (rival && rival < own) return false;
    beats_another = beats_another || rival > own;
  }
  return beats_another;
}

std::string tabular(const Table& table, const Positions& shown) {
  std::string alignments;
  std::vector<std::string> cells;
  for (const std::size_t column : shown) {
    alignments += table.is_numeric(column) ? 'r' : 'l';
    cells.push_back(latex_title(table.headings[column].title));
  }
  std::string text = fmt::format(
      "\\noindent\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n"
      "\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n{} \\\\\n\\midrule\n",
      alignments, fmt::join(cells, " & "));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (!table.standings.empty() && (row == 0 || table.standings[row].group != table.standings[row - 1].group)) {
      if (row > 0) text += "\\addlinespace\n";
      if (const std::string& label = table.standings[row].label; !label.empty())
        text += fmt::format("\\multicolumn{{{}}}{{@{{}}l}}{{\\emph{{{}}}}} \\\\\n", shown.size(), latex_text(label));
    }
    std::ranges::transform(shown, cells.begin(), [&](std::size_t column) {
      const std::string cell = table.rows[row][column] == Table::Value() ? "--" : latex_text(table.text(row, column));
      return is_best(table, row, column) ? "\\textbf{" + cell + "}" : cell;
    });
    text += fmt::format("{} \\\\\n", fmt::join(cells, " & "));
  }
  return text + "\\bottomrule\n\\end{tabular}}\n";
}

// In letters, with the space between columns.
std::size_t printed_width(const Table& table, std::size_t column) {
  std::size_t width = table.headings[column].title.size();
  for (std::size_t row = 0; row < table.rows.size(); ++row) width = std::max(width, table.text(row, column).size());
  return width + 2;
}

// Columns that the user did not choose go into as many tabulars as a page needs, each with the names of the rows.
std::vector<Positions> split_to_fit(const Table& table) {
  constexpr std::size_t kLettersInLine = 78;
  Positions names;
  Positions others;
  for (const Table::Panel panel : {Table::Panel::first, Table::Panel::second, Table::Panel::third}) {
    for (const std::size_t column : table.shown_in(panel)) {
      Positions& kind = table.headings[column].panel == Table::Panel::every ? names : others;
      if (std::ranges::count(kind, column) == 0) kind.push_back(column);
    }
  }
  std::size_t names_width = 0;
  for (const std::size_t column : names) names_width += printed_width(table, column);
  std::vector<Positions> parts{names};
  std::size_t width = names_width;
  for (const std::size_t column : others) {
    const std::size_t added = printed_width(table, column);
    if (!table.has_chosen_columns && width > names_width && width + added > kLettersInLine) {
      parts.push_back(names);
      width = names_width;
    }
    parts.back().push_back(column);
    width += added;
  }
  return parts;
}

}  // namespace

std::string format_latex(const Table& table) {
  std::vector<std::string> tabulars;
  for (const Positions& part : split_to_fit(table)) tabulars.push_back(tabular(table, part));
  return fmt::format("{}{}", kLatexOpening, fmt::join(tabulars, "\n\\medskip\n"));
}

}  // namespace navbench
