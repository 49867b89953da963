#include "algorithms/plane/tangent/tangent_graph.hpp"

#include <algorithm>

namespace navbench {

TangentGraph::TangentGraph(World& world, double radius)
    : mesh_(world.index<ConvexMesh>().triangles()),
      radius_(Lattice(world).needed_width(radius) / 2),
      reach_(radius_ - std::min(4e-15 * norm(world.extent()) * Lattice(world).scale(), radius_ / 8)),
      rims_(mesh_.vertex_count()) {
  const auto& polygons = world.index<ConvexMesh>();
  Visibility sight(polygons);
  const auto place_of = [&](VertexId corner) {
    return ConvexMesh::Place{mesh_.point(corner), polygons.polygon_of(triangle_of(mesh_.wall_out(corner)))};
  };
  BuildProgress progress(world.monitor(), "finding arcs and tangents", 2 * mesh_.vertex_count());
  for (const VertexId corner : mesh_.vertices()) {
    progress.advance();
    if (mesh_.is_corner(corner)) add_arcs(corner, sight.walls_within(place_of(corner), 2 * radius_), polygons);
  }
  std::vector<Departure> departures;
  for (const VertexId corner : mesh_.vertices()) {
    progress.advance();
    if (!has_arcs(corner)) continue;
    sight.look_from(place_of(corner));
    add_departures(corner, sight, departures);
  }
  for (Departure& departure : departures) find_next_departure(departure.arrival, departures);
  departures_ = FixedArray(std::move(departures));
}

TangentGraph::TangentGraph(World& world, IndexReader& saved, double /*radius*/)
    : mesh_(world.index<ConvexMesh>().triangles()) {
  saved.read(radius_, reach_, rims_, arcs_, departures_, first_departures_);
}

// The circle is cut wherever it meets the border of a wall's reach, and each piece is tested at its middle.
void TangentGraph::add_arcs(VertexId corner, std::span<const ConvexMesh::Side* const> walls, const ConvexMesh& mesh) {
  const Point centre = real(mesh_.point(corner));
  const Point opens = real(mesh_.tip_point(mesh_.wall_out(corner))) - centre;
  const Point closes = real(mesh_.origin_point(mesh_.wall_in(corner))) - centre;
  const double half_span = std::abs(angle_between(opens * -1, closes)) / 2;
  Rim& rim = rims_[corner];
  rim.middle = rotated(left_normal(opens) * (1 / norm(opens)), half_span);
  rim.least_cosine = std::cos(half_span) - 2 * kSameAngle;

  std::vector<double> cuts{-half_span, half_span};
  const auto cut_beside = [&](Point direction, double cosine) {
    if (!(std::abs(cosine) <= 1)) return;
    for (const double turn : {std::acos(cosine), -std::acos(cosine)}) {
      const double angle = angle_between(rim.middle, rotated(direction, turn));
      if (std::abs(angle) < half_span) cuts.push_back(angle);
    }
  };
  for (const ConvexMesh::Side* const wall : walls) {
    const Point from = real(wall->origin) - centre;
    const Point to = real(mesh.tip(*wall)) - centre;
    for (const Point end : {from, to}) {
      if (end != Point{})
        cut_beside(end, (dot(end, end) + radius_ * radius_ - reach() * reach()) / (2 * norm(end) * radius_));
    }
    const Point normal = left_normal(to - from) * (1 / distance(from, to));
    for (const double offset : {reach(), -reach()}) cut_beside(normal, (dot(normal, from) + offset) / radius_);
  }
  std::ranges::sort(cuts);

  rim.first_arc = static_cast<std::uint32_t>(arcs_.size());
  bool continues = false;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const Point probe = rotated(rim.middle, (cuts[i - 1] + cuts[i]) / 2) * radius_;
    const bool is_clear = std::ranges::none_of(walls, [&](const ConvexMesh::Side* wall) {
      return distance_to_segment(probe, real(wall->origin) - centre, real(mesh.tip(*wall)) - centre) < reach();
    });
    if (is_clear && !continues) arcs_.push_back({corner, cuts[i - 1], cuts[i]});
    if (is_clear) arcs_.back().to = cuts[i];
    continues = is_clear;
  }
  rim.end_arc = static_cast<std::uint32_t>(arcs_.size());
}

void TangentGraph::add_departures(VertexId corner, const Visibility& sight, std::vector<Departure>& departures) {
  const Rim& rim = rims_[corner];
  std::vector<std::vector<Departure>> by_track(2 * std::size_t{rim.end_arc - rim.first_arc});
  for (const VertexId other : sight.corners()) {
    if (!has_arcs(other)) continue;
    const bool can_pass_between = distance(mesh_.point(corner), mesh_.point(other)) >= 2 * radius_;
    for (const auto& [hand, other_hand] : {std::pair(1, 1), std::pair(-1, -1), std::pair(1, -1), std::pair(-1, 1)}) {
      // A thin wall along the line between the corners may hide what is on the tangent's side of it.
      if (!(hand == other_hand ? radius_ == 0 || sight.sees_beside(other, -hand) : can_pass_between)) continue;
      const Circle from = circle(corner, hand);
      const Circle to = circle(other, other_hand);
      const auto [heading, length] = tangent_between(from, to);
      const auto leaves = touch_arc(corner, hand, heading);
      const auto arrives = leaves ? touch_arc(other, other_hand, heading) : std::nullopt;
      if (!arrives || sight.has_corner_beside(from.touched_at(heading), heading, length, reach_)) continue;
      by_track[number(leaves->track) - 2 * rim.first_arc].push_back(
          {leaves->angle, length, *arrives, to.touched_at(heading)});
    }
  }
  for (std::vector<Departure>& track : by_track) {
    std::ranges::stable_sort(track, {}, &Departure::angle);
    departures.insert(departures.end(), track.begin(), track.end());
    first_departures_.push_back(static_cast<std::uint32_t>(departures.size()));
  }
}

std::optional<TangentGraph::Spot> TangentGraph::touch_arc(VertexId corner, int hand, Point heading) const {
  const Rim& rim = rims_[corner];
  const Point outward = left_normal(heading) * -hand;
  if (dot(rim.middle, outward) < rim.least_cosine) return std::nullopt;
  const double angle = angle_between(rim.middle, outward);
  for (std::uint32_t arc = rim.first_arc; arc < rim.end_arc; ++arc) {
    if (angle < arcs_[arc].from - kSameAngle || angle > arcs_[arc].to + kSameAngle) continue;
    return Spot{static_cast<TrackId>(2 * arc + (hand > 0 ? 0 : 1)), 0, hand * angle};
  }
  return std::nullopt;
}

std::optional<TangentGraph::Spot> TangentGraph::touch(VertexId corner, int hand, Point heading) const {
  std::optional<Spot> spot = touch_arc(corner, hand, heading);
  if (spot) find_next_departure(*spot, departures_);
  return spot;
}

void TangentGraph::find_next_departure(Spot& spot, std::span<const Departure> departures) const {
  const auto first = departures.begin() + first_departures_[number(spot.track)];
  const auto last = departures.begin() + end_of_departures(spot.track);
  spot.next_departure = static_cast<std::uint32_t>(
      std::ranges::lower_bound(first, last, spot.angle - kSameAngle, {}, &Departure::angle) - departures.begin());
}

IndexSize TangentGraph::size() const {
  return {bytes_of(rims_, arcs_, departures_, first_departures_),
          {{"arcs", arcs_.size()}, {"tangents", departures_.size() / 2}}};
}

}  // namespace navbench
