#include "io/scenario_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.hpp"

namespace navbench {
namespace {

constexpr std::size_t kFieldsWithoutSize = 7;
constexpr std::size_t kFieldsWithSize = 9;

// Tabs, where they give the right number of fields, let a map path hold spaces.
std::vector<std::string_view> split_row(std::string_view line, std::size_t expected) {
  std::vector<std::string_view> fields = split(line, '\t');
  std::ranges::transform(fields, fields.begin(), trimmed);
  std::erase(fields, std::string_view());
  return fields.size() == expected ? fields : words(line);
}

std::int64_t read_whole(const TextFile& file, std::string_view field, std::string_view what) {
  constexpr double kLargest = 1e9;
  const auto value = parse_real(field);
  if (!value || *value != std::floor(*value) || std::abs(*value) > kLargest) {
    file.fail(fmt::format("{} must be a whole number of at most nine digits, not {}", what, quote(field)));
  }
  return static_cast<std::int64_t>(*value);
}

double read_real(const TextFile& file, std::string_view field, std::string_view what) {
  const auto value = parse_real(field);
  if (!value) file.fail(fmt::format("{} must be a number such as 12 or 12.5, not {}", what, quote(field)));
  return *value;
}

void note_precision(Scenario& scenario, std::string_view length) {
  const std::size_t exponent_at = std::min(length.find_first_of("eE"), length.size());
  const std::string_view digits = length.substr(0, exponent_at);
  std::string_view exponent = length.substr(std::min(exponent_at + 1, length.size()));
  if (exponent.starts_with('+')) exponent.remove_prefix(1);

  const std::size_t point = digits.find('.');
  const auto written = static_cast<std::int64_t>(point == std::string_view::npos ? 0 : digits.size() - point - 1);
  const std::int64_t decimals = written - std::clamp<std::int64_t>(parse_whole(exponent).value_or(0), -99, 99);
  scenario.most_decimals = std::max(scenario.most_decimals, static_cast<int>(decimals));

  const std::string_view significant = digits.substr(std::min(digits.find_first_of("123456789"), digits.size()));
  const auto count = static_cast<int>(std::ssize(significant) - std::ranges::count(significant, '.'));
  scenario.most_significant_digits = std::max(scenario.most_significant_digits, count);
}

std::uint32_t find_or_add_map(Scenario& scenario, const MapReference& map) {
  const auto found = std::ranges::find_if(scenario.maps, [&](const MapReference& known) {
    return known.stated_path == map.stated_path && known.width == map.width && known.height == map.height;
  });
  const auto position = static_cast<std::uint32_t>(found - scenario.maps.begin());
  if (found == scenario.maps.end()) scenario.maps.push_back(map);
  return position;
}

void read_query(const TextFile& file, std::string_view line, bool has_size, Scenario& scenario) {
  const std::size_t expected = has_size ? kFieldsWithSize : kFieldsWithoutSize;
  const auto fields = split_row(line, expected);
  if (fields.size() != expected) {
    file.fail(fmt::format("expected {} fields (bucket, map, {}start x, start y, goal x, goal y, length), found {}{}",
                          expected, has_size ? "width, height, " : "", fields.size(),
                          !has_size && fields.size() == kFieldsWithSize ? "; add the first line 'version 1'" : ""));
  }
  const std::int64_t bucket = read_whole(file, fields[0], "the bucket");

  MapReference map{std::string(fields[1]), 0, 0, file.line_number()};
  std::ranges::replace(map.stated_path, '\\', '/');
  if (has_size) {
    map.width = read_real(file, fields[2], "the width");
    map.height = read_real(file, fields[3], "the height");
  }

  const auto last = fields.end();
  const Point start{read_real(file, last[-5], "start x"), read_real(file, last[-4], "start y")};
  const Point goal{read_real(file, last[-3], "goal x"), read_real(file, last[-2], "goal y")};
  const double length = read_real(file, fields.back(), "the length");
  note_precision(scenario, fields.back());
  scenario.queries.push_back({find_or_add_map(scenario, map), bucket, start, goal, length, file.line_number()});
}

}  // namespace

Scenario read_scenario(TextFile file) {
  Scenario scenario;
  scenario.file = file.name();
  auto line = file.next_filled_line();
  if (!line) file.fail("the file is empty; a scenario starts with 'version 1'");

  bool has_size = false;
  const auto first = words(*line);
  const std::string key = lower_case(first.front());
  if (key == "type") file.fail("this looks like a map, not a scenario; give the .scen file");
  if (key == "version") {
    const auto version = first.size() == 2 ? parse_real(first[1]) : std::nullopt;
    if (version != 0.0 && version != 1.0) file.fail(quote(*line) + " is not supported; use version 0 or 1");
    has_size = version == 1.0;
    line = file.next_filled_line();
  }
  for (; line; line = file.next_filled_line()) read_query(file, *line, has_size, scenario);
  return scenario;
}

std::string format_scenario(const Scenario& scenario) {
  std::string text = "version 1\n";
  for (const ScenarioQuery& query : scenario.queries) {
    const MapReference& map = scenario.maps[query.map];
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", query.bucket, map.stated_path, map.width,
                        map.height, query.start.x, query.start.y, query.goal.x, query.goal.y, query.length);
  }
  return text;
}

}  // namespace navbench
