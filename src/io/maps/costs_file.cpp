#include "io/maps/costs_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "io/text/csv.hpp"

namespace navbench {
namespace {

// Throws InputError, without a place.
void add_cost(TerrainCosts& costs, std::string_view letter, std::string_view text) {
  if (letter.size() != 1 || letter[0] <= ' ' || letter[0] > '~') {
    throw InputError(fmt::format("a cost is for one letter of the map, not for {}", quote(letter)));
  }
  if (costs.lists(letter[0])) throw InputError(fmt::format("the cost of {} is given twice; keep one", quote(letter)));
  const std::optional<double> cost = lower_case(text) == "wall" ? TerrainCosts::kWall : parse_real(text);
  if (!cost || (*cost != TerrainCosts::kWall && (*cost < TerrainCosts::kMinCost || *cost > TerrainCosts::kMaxCost))) {
    throw InputError(fmt::format("the cost of {} is {}; give a number from {} to {}, or 0 or 'wall' for a wall",
                                 quote(letter), quote(text), TerrainCosts::kMinCost, TerrainCosts::kMaxCost));
  }
  costs.set(letter[0], *cost + 0.0);
}

// A spreadsheet may have put its own separator between the two, and quoted them.
std::vector<std::string> split_cost_line(std::string_view line, TextFile& file) {
  const std::size_t after_first = line.starts_with('"') ? line.find('"', 1) + 1 : line.find_first_of(" \t,;=", 1);
  const std::size_t next = line.find_first_not_of(' ', after_first);
  std::vector<std::string> fields;
  split_record(line,
               next != std::string_view::npos && std::string_view("\t,;=").find(line[next]) != std::string_view::npos
                   ? line[next]
                   : ' ',
               file, fields);
  std::erase(fields, "");
  return fields;
}

bool opens_costs(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  const std::size_t value = line.find_first_not_of(" \t,;=\"", 1);
  if (value == 1 || value == std::string_view::npos) return false;
  return line.find_first_of(" \t", value) == std::string_view::npos || parse_real(words(line.substr(value)).front());
}

}  // namespace

bool is_cost_list(std::string_view text) {
  std::error_code no_file;
  return text.find('=') != std::string_view::npos && !std::filesystem::exists(text, no_file);
}

TerrainCosts parse_costs(const std::string& text, const Notify& notify) {
  constexpr std::size_t kMaxBytes = 1'000'000;
  if (!is_cost_list(text)) return read_costs(TextFile(text, read_bytes(text, kMaxBytes), notify));
  TerrainCosts costs;
  for (const std::string_view item : split(text, ',')) {
    const std::size_t equals = item.rfind('=');
    if (equals == std::string_view::npos)
      throw InputError(fmt::format("--costs: {} has no cost; write a list such as '.=1,S=1.5,W=wall'", quote(item)));
    add_cost(costs, trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1)));
  }
  return costs;
}

TerrainCosts read_costs(TextFile file) {
  file.skip_title(opens_costs);
  TerrainCosts costs;
  while (const auto line = file.next_filled_line()) {
    std::vector<std::string> fields = split_cost_line(*line, file);
    if (fields.empty() || line->find_first_not_of(",;\t\" ") == std::string_view::npos) continue;
    if (fields.size() != 2)
      file.fail(fmt::format("expected a letter and its cost, such as 'S 1.5', found {}", quote(*line)));
    if (fields[1].ends_with(",000"))
      file.fail(fmt::format("{} may mean thousands; write it without the comma", quote(fields[1])));
    use_decimal_point(fields[1]);
    file.at_this_line([&] { add_cost(costs, csv_text(fields[0]), fields[1]); });
  }
  if (costs.empty())
    file.fail("there is no cost in this file; write a letter and its cost on each line, such as 'S 1.5'");
  return costs;
}

std::string format_costs(const TerrainCosts& costs) {
  std::vector<std::string> items;
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (costs.lists(letter)) items.push_back(fmt::format("{}={}", letter, costs.of(letter)));
  }
  return fmt::format("{}", fmt::join(items, ","));
}

}  // namespace navbench
