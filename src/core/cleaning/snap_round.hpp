#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/world/walls.hpp"

namespace navbench {

// A segment closer than this to a point, in lattice units, is bent through it. So a ring that touches another still
// does after rounding.
inline constexpr double kSnapDistance = 1.5;

struct TaggedSegment {
  LatticePoint from;
  LatticePoint to;
  std::uint32_t tag;
};

// Numbers the points. Segment i stays segment i.
Walls number_points(const std::vector<TaggedSegment>& segments);

// Where two segments cross, and each reaches more than `depth` beyond the other on both sides.
std::optional<LatticePoint> find_crossing(const TaggedSegment& a, const TaggedSegment& b, double depth);

// Splits segments until any two are the same or meet only at their ends. Pieces keep their direction and tag. Returns a
// place where that did not settle, or nothing.
std::optional<LatticePoint> snap_round(std::vector<TaggedSegment>& segments);

}  // namespace navbench
