#include "lab/config/timing_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "lab/results/columns.hpp"

namespace navbench {

std::unique_ptr<engine::Pathfinder> TimingOptions::make_pathfinder(std::size_t entry, engine::Map& map,
                                                                   BuildMonitor monitor) const {
  if (build_budget != kNoTimeLimit) {
    monitor.check_budget = [budget = build_budget, spent = Stopwatch(cpu_clock)] {
      if (spent.elapsed() <= budget) return;
      throw Unsupported(fmt::format("its indexes take over {:g} s to build; name it with -a to wait for them",
                                    static_cast<double>(budget) / kNanosecondsPerSecond));
    };
  }
  return std::make_unique<engine::Pathfinder>(map, spec_of(entry),
                                              engine::Pathfinder::Options{.radius = radius_of(entry),
                                                                          .endpoints = endpoints,
                                                                          .limit_per_query = limit_per_query,
                                                                          .index_cache = index_cache,
                                                                          .sight = sight},
                                              std::move(monitor));
}

std::vector<std::string> TimingOptions::counter_names() const {
  std::vector<std::string> names;
  for (const Spec& spec : specs) {
    const std::vector<std::string>& own = spec.algorithm().counters;
    if (own.size() > kMaxCounters)
      throw InputError(fmt::format("{} has {} counters; the maximum is {}", spec.text(), own.size(), kMaxCounters));
    for (const std::string& name : own) {
      if (!is_counter_name(name) || std::ranges::count(own, name) > 1) {
        throw InputError(
            fmt::format("{} cannot call a counter {}; choose a name that no other column has, of up to 40 small "
                        "letters, digits and underscores, with a letter first",
                        spec.text(), quote(name)));
      }
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

}  // namespace navbench
