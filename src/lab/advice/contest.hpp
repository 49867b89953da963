#pragma once

#include "lab/results/statistics.hpp"
#include "lab/results/summary.hpp"

namespace navbench {

// Some algorithms of one model and radius, on the queries that all of them solved. As in the summary, time includes
// every update on the maps of those queries.
class Contest {
 public:
  struct Entrant {
    const Summary::PlannerEntry* entry;
    double total_ns = 0;
    double update_ns = 0;
    double edits = 0;
    double worst_edit_ns = 0;
    std::vector<double> unit_ns = {};  // its shares, for the bootstrap
    // Quality is judged on all of its paths, compared or not. An excess that is not known is infinite.
    bool is_proven = true;
    double worst_excess = 0;
    Values excess = {};
    double frame_ns = 0;  // the most that any of its rows asked of one frame
    Values compared_excess = {};
    Values build_ms = {};  // by map
    Values index_mb = {};
    std::optional<bool> has_index = {};

    const std::string& spec() const { return entry->algorithm; }
  };

  struct Lead {
    double ratio;
    std::optional<Interval> over_maps;
    bool is_tie;
  };

  Contest(const Summary& summary, const std::vector<const Summary::PlannerEntry*>& entries,
          const Summary::Queries& queries);

  // The fastest first; none where there is no query that all of them solved.
  const std::vector<Entrant>& ranking() const { return ranking_; }
  std::size_t query_count() const { return query_count_; }
  std::size_t map_count() const { return map_count_; }

  double mean_us(double total_ns) const { return total_ns / 1e3 / static_cast<double>(query_count_); }
  Lead lead(const Entrant& first, const Entrant& other) const;

 private:
  std::vector<Entrant> ranking_;
  std::size_t query_count_ = 0;
  std::size_t map_count_ = 0;
  double passes_ = 1;
};

}  // namespace navbench
