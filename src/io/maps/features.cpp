#include "io/maps/features.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace navbench {

Features::Features(const TextFile& file, const MapReading& reading)
    : reading_(reading), blocked_(reading.blocked), blocks_all_(blocked_.matches("all")), map_{file.name()} {}

void Features::end_feature(const std::vector<std::string>& properties) {
  constexpr std::size_t kMaxOffered = 1000;
  bool is_obstacle = blocks_all_;
  for (const std::string& property : properties) {
    if (blocked_.matches(property)) is_obstacle = true;
    if (offered_.size() < kMaxOffered) offered_.insert(property);
  }
  for (; first_ring_ < map_.rings.size(); ++first_ring_) map_.rings[first_ring_].is_obstacle = is_obstacle;
}

PolygonMap Features::finish() {
  end_feature({});
  if (const auto term = blocked_.unused()) {
    throw InputError(map_.file,
                     fmt::format("--blocked takes 'all' or properties of the features, not {}. Properties: {}",
                                 quote(*term), list_values({offered_.begin(), offered_.end()})));
  }
  const bool has_ground = !std::ranges::all_of(map_.rings, &PolygonMap::Ring::is_obstacle);
  if (has_ground && reading_.bounds)
    throw InputError(map_.file,
                     "its polygons are the ground, so it takes no --bounds; if they are obstacles, add --blocked all");
  if (!has_ground && !blocked_.empty()) add_ground();
  if (map_.rings.empty() && !map_.lines.empty())
    throw InputError(map_.file, 1,
                     "the map has lines but no walkable area; for walls in open ground, give --blocked all");
  return std::move(map_);
}

void Features::add_ground() {
  auto [left, top, right, bottom] = reading_.bounds.value_or(bounding_box(map_));
  if (left > right) return;
  const double margin = reading_.bounds ? 0 : std::max(right - left, bottom - top);
  left -= margin;
  top -= margin;
  right += margin;
  bottom += margin;
  map_.rings.push_back({{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, false, map_.rings.size()});
}

std::array<double, 4> bounding_box(const PolygonMap& map) {
  std::array<double, 4> box{INFINITY, INFINITY, -INFINITY, -INFINITY};
  const auto add = [&](Point point) {
    box = {std::min(box[0], point.x), std::min(box[1], point.y), std::max(box[2], point.x), std::max(box[3], point.y)};
  };
  for (const PolygonMap::Ring& ring : map.rings) std::ranges::for_each(ring.points, add);
  for (const std::vector<Point>& line : map.lines) std::ranges::for_each(line, add);
  for (const auto& wall : map.walls) add(wall[0]);
  return box;
}

}  // namespace navbench
