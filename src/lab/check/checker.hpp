#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/path.hpp"
#include "core/world/query.hpp"
#include "lab/check/floor_clearance.hpp"
#include "lab/check/path_rules.hpp"

namespace navbench {

// What a path must be before it can even be measured or written down.
Fault check_form(const Path& path);

// Judges answers from the map alone, in its own units. It shares no logic with any planner.
class Checker {
 public:
  // A path whose arcs were replaced by chords keeps only a share of its radius from the walls.
  explicit Checker(const World& world, double kept_share = 1);

  // A path must be legal, and `invalid_endpoint` true. So must `no_path`, where cells decide it: for a disc that is no
  // wider than one. Other statuses claim nothing.
  Fault check(const Query& query, Model model, Status status, const Path& path);

  // The least distance from a legal path to a wall.
  double clearance(const Query& query, const Path& path);

  const WallMap& walls() const { return walls_; }

 private:
  bool fits(const Point3& end, double radius);
  double least_allowed(double radius) const;
  Fault check_path(const Query& query, Model model, const Path& path);
  std::uint32_t region_of(Point point);

  WallMap walls_;
  double kept_share_;
  std::optional<SurfaceWalker> walker_;  // both only on a surface
  std::optional<FloorClearance> floor_clearance_;
  IdVector<CellId, std::uint32_t> regions_;  // flooded on demand; 0 where not yet
  std::uint32_t region_count_ = 0;
};

}  // namespace navbench
