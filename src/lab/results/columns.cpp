#include "lab/results/columns.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/names.hpp"

namespace navbench {
namespace {

template <class Enum>
concept Named = std::is_enum_v<Enum>;

std::string to_text(const std::string& value) { return value; }
std::string to_text(std::int64_t value) { return fmt::to_string(value); }
std::string to_text(double value) { return fmt::to_string(value); }
std::string to_text(Named auto value) { return std::string(name_of(value)); }
std::string to_text(std::optional<double> length) { return length ? fmt::format("{:.8f}", *length) : ""; }
template <class T>
std::string to_text(std::optional<T> value) {
  return value ? fmt::to_string(*value) : "";
}

Json to_value(const std::string& value) { return value.empty() ? Json() : Json(value); }
Json to_value(std::int64_t value) { return value; }
Json to_value(double value) { return json_number(value); }
Json to_value(Named auto value) { return name_of(value); }
// Rounded as in CSV, so that every format holds the same numbers.
Json to_value(std::optional<double> length) { return length ? Json(parse_real(to_text(length)).value_or(0)) : Json(); }
template <class T>
Json to_value(std::optional<T> value) {
  return value ? Json(*value) : Json();
}

void from_text(std::string_view text, std::string& value) { value = text; }

void from_text(std::string_view text, double& value) {
  const auto parsed = parse_real(text);
  if (!parsed) throw InputError("expected a number, found " + quote(text));
  value = *parsed;
}

// pandas writes a column of integers with gaps as reals.
void from_text(std::string_view text, std::int64_t& value) {
  if (const auto whole = parse_integer(text)) {
    value = *whole;
    return;
  }
  const auto parsed = parse_real(text);
  const bool may_be_thousands = text.ends_with(".000") && parsed != 0.0;
  if (!parsed || *parsed != std::floor(*parsed) || std::abs(*parsed) > 0x1p53 || may_be_thousands) {
    throw InputError("expected an integer without separators, found " + quote(text));
  }
  value = static_cast<std::int64_t>(*parsed);
}

void from_text(std::string_view text, bool& value) {
  const std::string lowered = lower_case(text);
  if (lowered != "true" && lowered != "false") throw InputError("expected true or false, found " + quote(text));
  value = lowered == "true";
}

template <Named Enum>
void from_text(std::string_view text, Enum& value) {
  value = parse_name<Enum>(text, "value");
}

template <class T>
void from_text(std::string_view text, std::optional<T>& value) {
  value.reset();
  // R writes NA for an empty field.
  if (!text.empty() && text != "NA") from_text(text, value.emplace());
}

}  // namespace

std::span<const Column> columns() {
  static const std::vector<Column> kColumns = {
      {"set", &Row::set, "the name of the scenario's folder"},
      {"scenario", &Row::scenario, "the scenario's file name"},
      {"map", &Row::map, "the map's file name"},
      {"query", &Row::query, "the query's position in the scenario, from 0"},
      {"bucket", &Row::bucket, "as the scenario gives it"},
      {"start_x", &Row::start_x, "as the scenario gives it"},
      {"start_y", &Row::start_y, "as the scenario gives it"},
      {"goal_x", &Row::goal_x, "as the scenario gives it"},
      {"goal_y", &Row::goal_y, "as the scenario gives it"},
      {"algorithm", &Row::algorithm, "the spec as typed"},
      {"model", &Row::model, "`grid` or `plane`"},
      {"radius", &Row::radius, "the radius of the disc that moves"},
      {"status", &Row::status, "`ok`, `no_path`, `invalid_endpoint`, `limit`, `unsupported`, `wrong` or `partial`"},
      {"length", &Row::length,
       "of the returned path, arcs included, recomputed from its points; in plan, and without links"},
      {"proven", &Row::proven, "`true` where the algorithm proved that cost optimal in its model"},
      {"optimal_length", &Row::optimal_length,
       "the optimum for this model and radius, computed outside the timing; empty where cost is not length"},
      {"scenario_length", &Row::scenario_length, "what the scenario says"},
      {"time_ns", &Row::time_ns, "wall-clock time from coordinates in to the full path out; the median over repeats"},
      {"first_time_ns", &Row::first_time_ns, "to the first path of an anytime search, or the first piece of `pra:k`"},
      {"first_length", &Row::first_length, "of the first path of an anytime search"},
      {"expanded", &Row::expanded, "nodes whose successors were worked out, summed over all searches of the query"},
      {"generated", &Row::generated, "nodes put on an open list; a node that gets a better cost counts again"},
      {"peak_open", &Row::peak_open, "the maximum number of entries that waited at one time, outdated ones included"},
      {"memory_bytes", &Row::memory_bytes,
       "an estimate, from their counts, of the size of this query's nodes and open list; no index is counted"},
      {"waypoints", &Row::waypoints, "the two ends and the bends between them; an arc is one bend"},
      {"path", &Row::path,
       "with `--paths`, a WKT `LINESTRING` in plane coordinates, or a `LINESTRING Z` in a mesh's own axes"},
      {"clock", &Row::clock,
       "`navbench`, `python` where navbench timed an algorithm in Python, or `own` where an outside program timed "
       "itself"},
      {"note", &Row::note, "why a row is `wrong`, `unsupported` or `limit`, where there is more to say"},
      {"clearance", &Row::clearance, "the least distance from the path to a wall"},
      {"update_ns", &Row::update_ns, "on a changing map, the time spent on updating indexes since the previous query"},
      {"cost", &Row::cost, "of the returned path under the movement rule and with its links, as the checker prices it"},
      {"optimal_cost", &Row::optimal_cost,
       "the minimum cost for this model, radius and rule, computed outside the timing"},
      {"moves", &Row::moves, "for a path on the grid, `8`, `8-cut`, `8-any` or `4`, or `6` on hexagons"},
      {"edits", &Row::edits, "on a changing map, the number of edits that `update_ns` is for"},
      {"replay", &Row::replay, "where the row is `wrong` or the algorithm hung, the command that replays and draws it"},
      {"cpu_ns", &Row::cpu_ns, "the processor time of the query, with that of any threads that the algorithm started"},
      {"start_z", &Row::start_z, "on a mesh in space, as the scenario gives it", true},
      {"goal_z", &Row::goal_z, "on a mesh in space, as the scenario gives it", true},
      {"surface_length", &Row::surface_length, "on a mesh in space, the length of the path up and down the ground"},
      {"first_move_ns", &Row::first_move_ns,
       "until the first step is known; it equals `time_ns` where the path comes in one piece"},
      {"max_call_ns", &Row::max_call_ns, "the longest single call, which is what one frame of a game must afford"},
      {"calls", &Row::calls, "how many calls the walk took"},
  };
  return kColumns;
}

std::string Column::text(const Row& row) const {
  if (keeps_digits) return to_text<double>(row.*std::get<std::optional<double> Row::*>(member));
  return std::visit([&](auto pointer) { return to_text(row.*pointer); }, member);
}

Json Column::json(const Row& row) const {
  if (keeps_digits) return to_value<double>(row.*std::get<std::optional<double> Row::*>(member));
  return std::visit([&](auto pointer) { return to_value(row.*pointer); }, member);
}

void Column::parse(std::string_view text, Row& row) const {
  try {
    std::visit([&](auto pointer) { from_text(text, row.*pointer); }, member);
  } catch (const InputError& error) {
    throw InputError(fmt::format("column {}: {}", name, error.what()));
  }
}

bool is_counter_name(std::string_view name) {
  constexpr std::size_t kMaxLength = 40;
  // The summary has a mean of each but the first.
  constexpr std::array<std::string_view, 5> kTaken = {"samples_ns", "us", "update_us", "excess_percent",
                                                      "first_move_us"};
  return !name.empty() && name.size() <= kMaxLength && name.front() >= 'a' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos &&
         std::ranges::count(kTaken, name) == 0 && std::ranges::count(columns(), name, &Column::name) == 0;
}

std::vector<std::string> counter_names(const Row& row) {
  std::vector<std::string> names(row.counters.size());
  std::ranges::transform(row.counters, names.begin(), &Counter::name);
  return names;
}

std::string counter_text(const Row& row, std::string_view name) {
  const auto counter = std::ranges::find(row.counters, name, &Counter::name);
  return counter != row.counters.end() && counter->value ? to_text(*counter->value) : "";
}

std::string describe_row(const Row& row) {
  std::string text;
  const auto add = [&](std::string_view name, const std::string& value) {
    text += value.empty() ? "" : fmt::format("{:<15} {}\n", name, value);
  };
  for (const Column& column : std::span(std::ranges::find(columns(), "algorithm", &Column::name), columns().end()))
    add(column.name, column.text(row));
  for (const Counter& counter : row.counters) add(counter.name, counter_text(row, counter.name));
  return text;
}

Json to_json(const Row& row) {
  Json::object_t object;
  object.reserve(columns().size());
  for (const Column& column : columns()) object.emplace_back(column.name, column.json(row));
  for (const auto& [name, value] : row.counters) object.emplace_back(name, value ? json_number(*value) : Json());
  return object;
}

Json json_number(double value) {
  return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

std::string dump(const Json& json, int indent) { return json.dump(indent, ' ', false, Json::error_handler_t::replace); }

}  // namespace navbench
