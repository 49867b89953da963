#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/world/query.hpp"

namespace navbench {

inline bool is_users_code(std::string_view spec) { return spec.starts_with("plugin:") || spec.starts_with("python:"); }

// A column that an algorithm adds. It is empty in the rows of the others.
struct Counter {
  std::string name;
  std::optional<double> value;
};

// One query, algorithm and radius. columns.cpp says what each member means.
struct Row {
  std::string set;
  std::string scenario;
  std::string map;
  std::int64_t query = 0;
  std::optional<std::int64_t> bucket;
  double start_x = 0;
  double start_y = 0;
  double goal_x = 0;
  double goal_y = 0;
  std::string algorithm;
  Model model = Model::grid;
  double radius = 0;
  Status status = Status::unsupported;
  std::optional<double> length;
  std::optional<bool> proven;
  std::optional<double> optimal_length;
  std::optional<double> scenario_length;
  std::optional<std::int64_t> time_ns;
  std::optional<std::int64_t> first_time_ns;
  std::optional<double> first_length;
  std::optional<std::int64_t> expanded;
  std::optional<std::int64_t> generated;
  std::optional<std::int64_t> peak_open;
  std::optional<std::int64_t> memory_bytes;
  std::optional<std::int64_t> waypoints;
  std::string path;
  std::string clock;
  std::string note;
  std::optional<double> clearance;
  std::optional<std::int64_t> update_ns;
  std::optional<double> cost;
  std::optional<double> optimal_cost;
  std::string moves;
  std::optional<std::int64_t> edits;
  std::string replay;
  std::optional<std::int64_t> cpu_ns;
  std::optional<double> start_z;
  std::optional<double> goal_z;
  std::optional<double> surface_length;
  std::optional<std::int64_t> first_move_ns;
  std::optional<std::int64_t> max_call_ns;
  std::optional<std::int64_t> calls;
  std::vector<Counter> counters;  // every row of a run has all of the run's

  std::vector<std::int64_t> samples_ns;  // no column: the time of each repeat, where they are kept

  Position start() const { return {start_x, start_y, start_z.value_or(NAN)}; }
  Position goal() const { return {goal_x, goal_y, goal_z.value_or(NAN)}; }
  void set_ends(Position from, Position to) {
    std::tie(start_x, start_y, goal_x, goal_y) = std::tie(from.x, from.y, to.x, to.y);
    start_z = from.has_z() ? std::optional(from.z) : std::nullopt;
    goal_z = to.has_z() ? std::optional(to.z) : std::nullopt;
  }
  std::array<double, 6> ends() const {
    return {start_x, start_y, start_z.value_or(0), goal_x, goal_y, goal_z.value_or(0)};
  }

  // Other programs may give lengths alone.
  std::optional<double> cost_or_length() const { return cost ? cost : length; }
  std::optional<double> optimum() const { return optimal_cost ? optimal_cost : optimal_length; }
};

inline constexpr std::string_view kHung = "hung";
inline bool has_hung(const Row& row) { return row.status == Status::limit && row.note.starts_with(kHung); }

}  // namespace navbench
