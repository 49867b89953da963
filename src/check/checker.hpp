#pragma once

#include <cstdint>
#include <vector>

#include "check/path_rules.hpp"
#include "core/planner.hpp"

namespace navbench {

// Judges answers from the map alone. It shares no logic with any planner.
class Checker {
 public:
  // A path whose arcs were replaced by chords keeps only a share of its radius from the walls.
  explicit Checker(const GridMap& map, double kept_share = 1) : map_(map), kept_share_(kept_share) {}

  // A path must be legal; `no_path` and `invalid_endpoint` must be true. Other statuses claim nothing.
  Fault check(const Query& query, Model model, Status status, const Path& path);

  // What a complete algorithm answers: ok, no_path or invalid_endpoint. For a disc wider than a cell, ok means only
  // that it fits at both ends and that a point has a path.
  Status expected_status(const Query& query, Model model);

 private:
  bool fits(Point point, double radius) const;
  Fault check_path(const Query& query, Model model, const Path& path) const;
  std::uint32_t region_of(Point point);

  const GridMap& map_;
  double kept_share_;
  IdVector<CellId, std::uint32_t> regions_;  // flooded on demand; 0 where not yet
  std::uint32_t region_count_ = 0;
};

}  // namespace navbench
