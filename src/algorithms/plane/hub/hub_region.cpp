#include "algorithms/plane/hub/hub_region.hpp"

#include <algorithm>

namespace navbench {
namespace {

// The region's vertices are rounded, so a side test on them allows this much, in lattice units.
constexpr double kSlack = 1e-4;

double side_of(Point ray, Point direction) { return cross(ray, direction) / (std::abs(ray.x) + std::abs(ray.y)); }

}  // namespace

RegionLabeller::RegionLabeller(const CornerViews& graph, const HubLabels& labels, MemoryBudget& budget)
    : graph_(graph), labels_(labels), onward_(budget), best_ways_(graph.corners.size()) {
  for (const CornerId id : graph.corners.ids()) {
    const Corner& corner = graph.corners[id];
    for (const Cone& other_flank : {corner.last_flank(), corner.first_flank()}) {
      for (const HubLabels::Label& label : labels.of_corner[id]) {
        const HopId next = labels.hops[number(label.hop)].next;
        const LatticePoint direction =
            next == kNo<HopId> ? LatticePoint{} : labels.hops[number(next)].point - corner.point;
        if (other_flank.contains(direction)) onward_.push_back({real(direction), &label});
      }
      onward_starts_.push_back(onward_.size());
    }
  }
}

void RegionLabeller::label(PolygonId polygon, std::span<const Point> region) {
  vias_.clear();
  ways_.clear();
  distances_.clear();
  linear_bounds_.clear();
  best_ways_.reset();
  Point middle;
  for (const Point vertex : region) middle = middle + vertex * (1 / static_cast<double>(region.size()));
  for (const CornerViews::View& view : graph_.views[number(polygon)]) add_ways_through(view, region, middle);
  std::erase_if(ways_, [&](const Way& way) { return is_dominated(way, region.size()); });
  drop_unused_vias();
}

void RegionLabeller::add_ways_through(const CornerViews::View& view, std::span<const Point> region, Point middle) {
  const Point eye = real(graph_.corners[view.corner].point);
  const Point right = real(view.cone.right);
  const Point left = real(view.cone.left);
  const auto within_right = [&](Point vertex) { return side_of(right, vertex - eye) >= -kSlack; };
  const auto within_left = [&](Point vertex) { return side_of(left, vertex - eye) <= kSlack; };
  if (std::ranges::none_of(region, within_right) || std::ranges::none_of(region, within_left)) return;
  const bool seen_by_all = std::ranges::all_of(
      region, [&](Point vertex) { return cross(right, vertex - eye) >= 0 && cross(left, vertex - eye) <= 0; });

  // The most ways on are taut for the direction nearest the flank's own wall.
  const double hand = view.on_first_flank ? 1 : -1;
  const double to_middle = distance(eye, middle);
  Point outermost = middle - eye;
  for (const Point vertex : region) {
    if (distance(eye, vertex) > kSlack && hand * cross(outermost, vertex - eye) < 0) outermost = vertex - eye;
    distances_.push_back(distance(eye, vertex));
    linear_bounds_.push_back(dot(vertex - eye, middle - eye) / to_middle);
  }
  if (const Point border = view.on_first_flank ? right : left; hand * cross(border, outermost) < 0) outermost = border;
  outermost = outermost * (1 / norm(outermost));

  const auto via = static_cast<std::uint32_t>(vias_.size());
  vias_.push_back(&view);
  const std::size_t list = 2 * number(view.corner) + (view.on_first_flank ? 0 : 1);
  for (const auto& [direction, label] :
       std::span(onward_.data() + onward_starts_[list], onward_.data() + onward_starts_[list + 1])) {
    if (hand * cross(outermost, direction) > 1e-6 * (std::abs(direction.x) + std::abs(direction.y))) continue;
    ways_.push_back({via, label});
    if (!seen_by_all) continue;
    BestWay& best = best_ways_[label->hub];
    if (to_middle + label->distance < best.cost) best = {to_middle + label->distance, label->distance, via};
  }
}

// The best way to a hub may lead through a more important one, and then no label of its via names it.
const RegionLabeller::BestWay& RegionLabeller::settle_best_way(std::uint32_t hub) {
  BestWay& best = best_ways_[hub];
  if (best.is_settled) return best;
  for (const HubLabels::Label& label : labels_.of_corner[labels_.by_rank[hub]]) {
    const BestWay& above = best_ways_[label.hub];
    if (above.cost + label.distance >= best.cost) continue;
    best = {above.cost + label.distance, above.beyond_via + label.distance, above.via};
  }
  best.is_settled = true;
  return best;
}

// A linear function less a convex one is least at a vertex.
bool RegionLabeller::is_dominated(const Way& way, std::size_t region_size) {
  const BestWay& best = settle_best_way(way.label->hub);
  if (best.via == UINT32_MAX || best.via == way.via) return false;
  for (std::size_t i = 0; i < region_size; ++i) {
    const double at_least = linear_bounds_[way.via * region_size + i] + way.label->distance;
    if (at_least < distances_[best.via * region_size + i] + best.beyond_via) return false;
  }
  return true;
}

// Ways are ordered by via.
void RegionLabeller::drop_unused_vias() {
  std::uint32_t kept = 0;
  std::uint32_t last = UINT32_MAX;
  for (Way& way : ways_) {
    if (std::exchange(last, way.via) != way.via) vias_[kept++] = vias_[way.via];
    way.via = kept - 1;
  }
  vias_.resize(kept);
}

}  // namespace navbench
