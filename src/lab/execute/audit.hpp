#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/config/plan.hpp"

namespace navbench {

// Counts the rows that failed the check, and the queries whose proven answer is not the scenario's.
class Audit {
 public:
  explicit Audit(const MovementRule& rule) : rule_(rule) {}

  // Rows of one query are adjacent.
  void add(const PlannedScenario& planned, std::span<const Row> rows);

  std::size_t wrong_rows() const { return wrong_.count; }
  std::size_t disagreements() const { return lengths_.count + endpoints_.count; }
  std::size_t compared_queries() const { return compared_; }

  // Each kind of finding once, with its count, its first place and its likely cause.
  std::vector<std::string> findings() const;

 private:
  struct Tally {
    std::size_t count = 0;
    std::string first;

    void add(const PlannedScenario& planned, const Row& row, const std::string& what);
  };

  bool agrees(const PlannedScenario& planned, const ScenarioQuery& query, const Row& row);
  void note_ground(const PlannedScenario& planned, const ScenarioQuery& query);

  MovementRule rule_;
  std::size_t compared_ = 0;
  Tally wrong_;
  Tally lengths_;
  Tally endpoints_;
  bool ends_on_trees_ = false;
  bool ends_out_of_bounds_ = false;
  bool has_cells_on_polygons_ = false;  // every query that disagrees there has integer ends
  std::optional<std::string> likely_cause_;
  std::optional<std::pair<std::uint32_t, MapContent>> loaded_map_;  // of the scenario at hand
};

}  // namespace navbench
