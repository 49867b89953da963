#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/judge.hpp"
#include "bench/registry.hpp"

namespace navbench {

// What is measured on each map, and how.
struct Method {
  std::vector<Spec> specs;
  std::vector<double> radii{0};
  Endpoints endpoints = Endpoints::center;
  std::size_t warmup = 0;
  std::size_t repeat = 1;
  std::uint64_t seed = 1;
  Nanoseconds limit_per_query = Stopwatch::kNoLimit;
  bool with_paths = false;
  bool with_optimum = true;
  Stopwatch::Source clock = steady_now;

  std::size_t answers_per_query() const { return specs.size() * radii.size() * (warmup + repeat); }
};

// Called between timings.
struct Listener {
  std::function<void(std::size_t answers)> progress = [](std::size_t) {};
  std::function<void(const std::string&)> notice = [](const std::string&) {};
};

struct Interrupted : std::exception {};

// Each of `queries` is a row with the columns up to goal_y, and scenario_length. Returns their checked rows, ordered by
// query, then algorithm, then radius. The timing rules are in docs/measuring.md.
std::vector<Row> measure(World& world, std::span<const Row> queries, const Method& method,
                         const Listener& listener = {});

}  // namespace navbench
