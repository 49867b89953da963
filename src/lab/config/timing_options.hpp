#pragma once

#include <functional>
#include <vector>

#include "algorithms/registry.hpp"
#include "core/base/cpu_time.hpp"
#include "engine/pathfinder.hpp"
#include "lab/judge/exact_solvers.hpp"

namespace navbench {

// When algorithms run in a worker process: where there is a plug-in among them, always, or never.
enum class Isolation : std::uint8_t { plugins, all, none };
constexpr std::array<std::string_view, 3> names_of(Isolation) { return {"plugins", "all", "none"}; }

// What is measured on each map, and how.
struct TimingOptions {
  std::vector<Spec> specs;
  std::vector<double> radii{0};
  Endpoints endpoints = Endpoints::center;
  std::size_t warmup = 0;
  std::size_t repeat = 1;
  std::uint64_t seed = 1;
  Nanoseconds limit_per_query = kNoTimeLimit;
  bool with_paths = false;
  bool with_optimum = true;
  bool with_samples = false;
  bool seeks_nearest = false;
  int sight = 0;             // 0 where the map is known
  bool keeps_order = false;  // each query is asked once a pass and in turn, whatever disturbs its time
  UpdateMode update_mode = UpdateMode::in_place;
  Isolation isolation = Isolation::plugins;
  std::string index_cache;                  // a folder; empty for none
  Nanoseconds build_budget = kNoTimeLimit;  // of processor time, for the indexes of each planner entry
  // The queries of the whole run, where it may go on until it can rank its algorithms; see Extension.
  std::optional<std::size_t> ranked_queries = {};
  Stopwatch::Source clock = steady_now;
  Stopwatch::Source cpu_clock = thread_cpu_now;
  std::int64_t (*count_waits)() = count_voluntary_waits;
  ChooseSolvers choose_solvers = usual_solvers;

  // A planner entry is one algorithm at one radius. They are numbered by algorithm, then by radius.
  std::size_t entry_count() const { return specs.size() * radii.size(); }
  const Spec& spec_of(std::size_t entry) const { return specs[entry / radii.size()]; }
  double radius_of(std::size_t entry) const { return radii[entry % radii.size()]; }

  // Throws Unsupported.
  std::unique_ptr<engine::Pathfinder> make_pathfinder(std::size_t entry, engine::Map& map,
                                                      BuildMonitor monitor = {}) const;

  // Those of all algorithms, each once. Throws InputError.
  std::vector<std::string> counter_names() const;

  std::size_t answers_per_query() const { return entry_count() * (warmup + repeat); }
};

}  // namespace navbench
