#include "mesh/snap_round.hpp"

#include <algorithm>

#include "world/segment_grid.hpp"

namespace navbench {
namespace {

bool lies_beside(const TaggedSegment& segment, LatticePoint point, double reach) {
  const LatticePoint along = segment.to - segment.from;
  return dot(point - segment.from, along) > 0 && dot(point - segment.to, along) < 0 &&
         segment_within(point, reach, segment.from, segment.to);
}

// Returns one of the points at which it split a segment.
std::optional<LatticePoint> split_once(std::vector<TaggedSegment>& segments, double reach) {
  const SegmentGrid grid(number_points(segments));
  std::vector<TaggedSegment> pieces;
  std::vector<LatticePoint> stops;
  std::optional<LatticePoint> changed_at;
  for (const TaggedSegment& segment : segments) {
    stops.clear();
    for (const std::uint32_t i : grid.near(real(segment.from), real(segment.to), reach)) {
      if (const auto crossing = find_crossing(segment, segments[i], 0)) stops.push_back(*(changed_at = crossing));
      for (const LatticePoint end : {segments[i].from, segments[i].to}) {
        if (lies_beside(segment, end, reach)) stops.push_back(*(changed_at = end));
      }
    }
    std::erase_if(stops, [&](LatticePoint stop) { return stop == segment.from || stop == segment.to; });
    std::ranges::sort(stops, {}, [&](LatticePoint stop) {
      return std::pair(dot(stop - segment.from, segment.to - segment.from), stop);
    });
    stops.push_back(segment.to);
    LatticePoint from = segment.from;
    for (const LatticePoint stop : stops) {
      if (stop != from) pieces.push_back({std::exchange(from, stop), stop, segment.tag});
    }
  }
  segments = std::move(pieces);
  return changed_at;
}

}  // namespace

Walls number_points(const std::vector<TaggedSegment>& segments) {
  Walls walls;
  for (const TaggedSegment& segment : segments) walls.points.insert(walls.points.end(), {segment.from, segment.to});
  std::sort(walls.points.begin(), walls.points.end());
  walls.points.erase(std::unique(walls.points.begin(), walls.points.end()), walls.points.end());
  const auto position = [&](LatticePoint point) {
    return static_cast<std::uint32_t>(std::lower_bound(walls.points.begin(), walls.points.end(), point) -
                                      walls.points.begin());
  };
  for (const TaggedSegment& segment : segments)
    walls.segments.push_back({position(segment.from), position(segment.to)});
  return walls;
}

std::optional<LatticePoint> find_crossing(const TaggedSegment& a, const TaggedSegment& b, double depth) {
  const auto straddles = [depth](const TaggedSegment& line, const TaggedSegment& other) {
    const auto first = static_cast<double>(orientation(line.from, line.to, other.from));
    const auto second = static_cast<double>(orientation(line.from, line.to, other.to));
    return first * second < 0 && std::min(std::abs(first), std::abs(second)) > depth * distance(line.from, line.to);
  };
  if (!straddles(a, b) || !straddles(b, a)) return std::nullopt;
  // In exact arithmetic, so that both segments get the same point.
  const Int128 denominator = cross(a.to - a.from, b.to - b.from);
  const Int128 numerator = cross(b.from - a.from, b.to - b.from);
  const auto nearest = [&](std::int32_t from, std::int32_t to) {
    return static_cast<std::int32_t>((2 * (from * denominator + (to - from) * numerator) + denominator) /
                                     (2 * denominator));
  };
  return LatticePoint{nearest(a.from.x, a.to.x), nearest(a.from.y, a.to.y)};
}

std::optional<LatticePoint> snap_round(std::vector<TaggedSegment>& segments) {
  // Points a unit apart can pull each other's segments to and fro, so the reach shrinks: to that of a pixel, and then
  // to nothing.
  constexpr int kRoundsPerReach = 6;
  std::optional<LatticePoint> unsettled;
  for (const double reach : {kSnapDistance, 0.7, 0.7, 1e-10}) {
    for (int round = 0; round < kRoundsPerReach; ++round) {
      unsettled = split_once(segments, reach);
      if (!unsettled) return std::nullopt;
    }
  }
  return unsettled;
}

}  // namespace navbench
