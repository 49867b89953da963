// A library's snap rounding bends a segment only through the pixels that it meets, so a corner that touched a wall can
// come apart from it, and a path slips through. Of 2,000 such corners, CGAL 5.5 left 99 open (and was 40 times slower
// on 10,000 walls), Boost.Polygon 1.74 left 331, and this code none. Boost is better at knots, and gets those.

#include "core/cleaning/snap_round.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <tuple>

#include <boost/polygon/polygon.hpp>

#include "core/world/segment_grid.hpp"

namespace navbench {
namespace {

bool lies_beside(const TaggedSegment& segment, LatticePoint point, double reach) {
  const LatticePoint along = segment.to - segment.from;
  return dot(point - segment.from, along) > 0 && dot(point - segment.to, along) < 0 &&
         segment_within(point, reach, segment.from, segment.to);
}

// For each segment, the points through which it has to pass.
using Stops = std::vector<std::vector<LatticePoint>>;

Stops stops_within(double reach, const std::vector<TaggedSegment>& segments) {
  const SegmentGrid grid(number_points(segments));
  Stops all;
  for (const TaggedSegment& segment : segments) {
    std::vector<LatticePoint>& stops = all.emplace_back();
    for (const std::uint32_t i : grid.near(real(segment.from), real(segment.to), reach)) {
      if (const auto crossing = find_crossing(segment, segments[i], 0)) stops.push_back(*crossing);
      for (const LatticePoint end : {segments[i].from, segments[i].to}) {
        if (lies_beside(segment, end, reach)) stops.push_back(end);
      }
    }
  }
  return all;
}

Stops stops_in_hot_pixels(const std::vector<TaggedSegment>& segments) {
  using BoostSegment = boost::polygon::segment_data<std::int32_t>;
  std::vector<BoostSegment> whole;
  whole.reserve(segments.size());
  for (const auto& [from, to, tag] : segments) whole.push_back({{from.x, from.y}, {to.x, to.y}});
  std::vector<std::pair<std::size_t, BoostSegment>> pieces;
  boost::polygon::intersect_segments(pieces, whole.begin(), whole.end());
  Stops all(segments.size());
  for (const auto& [i, piece] : pieces) {
    for (const auto& end : {piece.low(), piece.high()}) all[i].push_back({end.x(), end.y()});
  }
  return all;
}

void put_in_order(std::vector<LatticePoint>& stops, const TaggedSegment& segment) {
  std::ranges::sort(stops, {}, [&](LatticePoint stop) {
    return std::pair(dot(stop - segment.from, segment.to - segment.from), stop);
  });
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
}

// Returns one of the points at which it split a segment. Many rings may share a segment, whose stops are found once.
template <class FindStops>
std::optional<LatticePoint> split_once(std::vector<TaggedSegment>& segments, FindStops find_stops) {
  const auto ends = [](const TaggedSegment& segment) { return std::pair(segment.from, segment.to); };
  std::ranges::sort(segments, {}, ends);
  std::vector<TaggedSegment> distinct;
  std::ranges::unique_copy(segments, std::back_inserter(distinct), {}, ends);
  Stops all_stops = find_stops(distinct);

  std::vector<TaggedSegment> pieces;
  std::optional<LatticePoint> changed_at;
  auto first = segments.begin();
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    const TaggedSegment& shared = distinct[i];
    std::vector<LatticePoint>& stops = all_stops[i];
    put_in_order(stops, shared);
    if (!stops.empty()) changed_at = stops.back();
    const auto last =
        std::find_if(first, segments.end(), [&](const auto& other) { return ends(other) != ends(shared); });
    for (const TaggedSegment& segment : std::span(std::exchange(first, last), last)) {
      LatticePoint from = segment.from;
      for (const LatticePoint stop : stops) {
        if (stop != segment.from && stop != segment.to)
          pieces.push_back({std::exchange(from, stop), stop, segment.tag});
      }
      pieces.push_back({from, segment.to, segment.tag});
    }
  }
  segments = std::move(pieces);
  return changed_at;
}

// In a cluster of points a segment is bent to and fro, and each round would multiply those pieces. A pair of opposed
// ones changes no winding, so only the last pair stays: it may be a thin wall.
void drop_retraced(std::vector<TaggedSegment>& segments) {
  const auto track = [](const TaggedSegment& segment) {
    return std::tuple(std::min(segment.from, segment.to), std::max(segment.from, segment.to), segment.tag);
  };
  std::ranges::sort(segments, {},
                    [&](const TaggedSegment& segment) { return std::pair(track(segment), segment.from); });
  std::vector<TaggedSegment> kept;
  for (auto first = segments.begin(); first != segments.end();) {
    const auto last =
        std::find_if(first, segments.end(), [&](const auto& other) { return track(other) != track(*first); });
    const auto opposed = std::find_if(first, last, [&](const auto& other) { return other.from != first->from; });
    const auto surplus = std::max<std::ptrdiff_t>(std::min(opposed - first, last - opposed) - 1, 0);
    kept.insert(kept.end(), first + surplus, last - surplus);
    first = last;
  }
  segments = std::move(kept);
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
  const auto settle = [&](double reach, int rounds) {
    std::optional<LatticePoint> unsettled;
    while (rounds-- > 0 && (unsettled = split_once(segments, std::bind_front(stops_within, reach))))
      drop_retraced(segments);
    return unsettled;
  };
  // Points a unit apart can pull each other's segments to and fro, so the reach shrinks: to that of a pixel, and then
  // to nothing.
  if (!settle(kSnapDistance, 6) || !settle(0.7, 12)) return std::nullopt;
  split_once(segments, stops_in_hot_pixels);
  drop_retraced(segments);
  return settle(1e-10, 6);
}

}  // namespace navbench
