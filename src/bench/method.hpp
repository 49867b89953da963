#pragma once

#include <functional>
#include <vector>

#include "bench/judge.hpp"
#include "bench/registry.hpp"
#include "dynamic/upkeep.hpp"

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
  bool with_samples = false;
  Upkeep upkeep = Upkeep::in_place;
  Stopwatch::Source clock = steady_now;

  // Called between timings, from any thread, with the number of new answers.
  std::function<void(std::size_t)> progress = [](std::size_t) {};

  // A contender is one algorithm at one radius. They are numbered by algorithm, then by radius.
  std::size_t contender_count() const { return specs.size() * radii.size(); }
  const Spec& spec_of(std::size_t contender) const { return specs[contender / radii.size()]; }
  double radius_of(std::size_t contender) const { return radii[contender % radii.size()]; }

  // Throws Unsupported.
  std::unique_ptr<Planner> make_planner(std::size_t contender, World& world) const {
    world.set_user(spec_of(contender).text(), radius_of(contender));
    return spec_of(contender).make_planner(world, radius_of(contender));
  }

  std::size_t answers_per_query() const { return contender_count() * (warmup + repeat); }
};

struct Interrupted : std::exception {};

}  // namespace navbench
