#include "io/maps/costs_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "io/maps/map_reading.hpp"
#include "io/text/csv.hpp"

namespace navbench {
namespace {

using CostList = std::map<std::string, double>;

constexpr std::string_view kValues = "values";

bool is_map_letter(std::string_view value) { return value.size() == 1 && value[0] > ' ' && value[0] <= '~'; }

// Throws InputError, without a place.
void add_cost(CostList& costs, std::string_view value, std::string_view text) {
  if (value.empty()) throw InputError("a cost is for a letter, colour, number or tile of the map; name one before it");
  const std::optional<double> cost = lower_case(text) == "wall" ? TerrainCosts::kWall : parse_real(text);
  if (!cost || (*cost != TerrainCosts::kWall && (*cost < TerrainCosts::kMinCost || *cost > TerrainCosts::kMaxCost))) {
    throw InputError(fmt::format("the cost of {} is {}; give a number from {} to {}, or 0 or 'wall' for a wall",
                                 quote(value), quote(text), TerrainCosts::kMinCost, TerrainCosts::kMaxCost));
  }
  if (!costs.emplace(is_map_letter(value) ? value : normal_value(value), *cost + 0.0).second)
    throw InputError(fmt::format("the cost of {} is given twice; keep one", quote(value)));
}

// Searches know only letters, so each cost of the other values takes a letter that is still free.
TerrainCosts assign_letters(const CostList& list) {
  TerrainCosts costs;
  for (const auto& [value, cost] : list) {
    if (is_map_letter(value)) costs.set(value[0], cost);
  }
  std::string_view free = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNPQRSTUVWXYZ0123456789!$%&()*+-/:<>?[]^_{|}~";
  const std::size_t limit = free.size();
  std::map<double, char> letters;
  for (const auto& [value, cost] : list) {
    if (is_map_letter(value)) continue;
    if (!letters.contains(cost)) {
      while (!free.empty() && costs.lists(free[0])) free.remove_prefix(1);
      if (free.empty())
        throw InputError(fmt::format(
            "--costs may have {} different costs at most; round some, or give each cell its own with --costs values",
            limit));
      costs.set(letters[cost] = free[0], cost);
    }
    costs.name(value, letters[cost]);
  }
  return costs;
}

bool stands_for_name(const TerrainCosts& costs, char letter) {
  return std::ranges::any_of(costs.names(), [&](const auto& name) { return name.second == letter; });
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
  const std::size_t end = line.find_first_of(" \t,;=\"", 1);
  const std::size_t value = line.find_first_not_of(" \t,;=\"", end);
  if (value == std::string_view::npos) return false;
  // A longer first word may be a title's, or a column's name.
  if (end > 1) {
    std::string cost = lower_case(line.substr(value, line.find_last_not_of(" \t,;\"") + 1 - value));
    use_decimal_point(cost);
    return cost == "wall" || parse_real(cost);
  }
  return line.find_first_of(" \t", value) == std::string_view::npos || parse_real(words(line.substr(value)).front());
}

}  // namespace

bool is_cost_list(std::string_view text) {
  std::error_code no_file;
  return text == kValues || (text.find('=') != std::string_view::npos && !std::filesystem::exists(text, no_file));
}

TerrainCosts parse_costs(const std::string& text, const Notify& notify) {
  constexpr std::size_t kMaxBytes = 1'000'000;
  if (text == kValues) return TerrainCosts::values();
  if (!is_cost_list(text)) return read_costs(TextFile(text, read_bytes(text, kMaxBytes), notify));
  CostList costs;
  for (const std::string_view item : split(text, ',')) {
    const std::size_t equals = item.rfind('=');
    if (equals == std::string_view::npos)
      throw InputError(fmt::format("--costs: {} has no cost; write a list such as '.=1,S=1.5,W=wall'", quote(item)));
    add_cost(costs, trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1)));
  }
  return assign_letters(costs);
}

TerrainCosts read_costs(TextFile file) {
  file.skip_title(opens_costs);
  CostList costs;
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
  return file.at_this_line([&] { return assign_letters(costs); });
}

char letter_for(const TerrainCosts& costs, const std::string& value) {
  if (is_map_letter(value)) return costs.lists(value[0]) && !stands_for_name(costs, value[0]) ? value[0] : '\0';
  const auto found = costs.names().find(normal_value(value));
  return found == costs.names().end() ? '\0' : found->second;
}

TerrainCosts without_names(const TerrainCosts& costs) {
  if (costs.names().empty()) return costs;
  TerrainCosts letters;
  letters.set('@', TerrainCosts::kWall);
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (costs.lists(letter) && !stands_for_name(costs, letter)) letters.set(letter, costs.of(letter));
  }
  return letters;
}

std::string format_costs(const TerrainCosts& costs) {
  if (costs.are_values()) return std::string(kValues);
  std::vector<std::string> items;
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (costs.lists(letter) && !stands_for_name(costs, letter))
      items.push_back(fmt::format("{}={}", letter, costs.of(letter)));
  }
  for (const auto& [value, letter] : costs.names()) items.push_back(fmt::format("{}={}", value, costs.of(letter)));
  return fmt::format("{}", fmt::join(items, ","));
}

}  // namespace navbench
