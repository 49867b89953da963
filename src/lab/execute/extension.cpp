#include "lab/execute/extension.hpp"

#include "lab/results/ranking.hpp"

namespace navbench {

Extension::Extension(const TimingOptions& options, const Measurement& measurement)
    : options_(options),
      measurement_(measurement),
      share_of_run_(static_cast<double>(measurement.query_count()) /
                    static_cast<double>(options.ranked_queries.value_or(1))),
      watch_(options.clock) {}

bool Extension::takes_part(std::size_t entry) const {
  const auto timed = static_cast<double>(measurement_.timed_for(entry));
  return timed > 0 && timed < kLongEnoughToRankNs * share_of_run_;
}

Nanoseconds Extension::time_for_a_pass(std::size_t passes_so_far) const {
  Nanoseconds total = 0;
  for (std::size_t entry = 0; entry < options_.entry_count(); ++entry)
    total += takes_part(entry) ? measurement_.timed_for(entry) : 0;
  return total / static_cast<Nanoseconds>(passes_so_far);
}

bool Extension::goes_on(Nanoseconds expected, double share_of_time) const {
  constexpr double kMaxExtensionNs = 3e9;
  if (!options_.ranked_queries ||
      static_cast<double>(watch_.elapsed() + expected) > kMaxExtensionNs * share_of_run_ * share_of_time)
    return false;
  RankingCheck ranking;
  for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
    if (takes_part(entry))
      ranking.add(options_.spec_of(entry).text(), options_.radius_of(entry),
                  static_cast<double>(measurement_.timed_for(entry)));
  }
  return ranking.warning(1 / share_of_run_).has_value();
}

}  // namespace navbench
