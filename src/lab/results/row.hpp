#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/world/query.hpp"

namespace navbench {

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
  std::vector<Counter> counters;  // every row of a run has all of the run's

  std::vector<std::int64_t> samples_ns;  // no column: the time of each repeat, where they are kept

  // Older files, and those of other programs, have lengths alone.
  std::optional<double> cost_or_length() const { return cost ? cost : length; }
  std::optional<double> optimum() const { return optimal_cost ? optimal_cost : optimal_length; }
};

}  // namespace navbench
