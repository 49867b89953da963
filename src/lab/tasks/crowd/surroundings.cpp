#include "lab/tasks/crowd/surroundings.hpp"

#include "core/base/min_heap.hpp"
#include "core/base/random.hpp"
#include "core/world/grid_map.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

namespace {

constexpr double kPlacesPerRadius = 2;

}  // namespace

bool Occupancy::add(Point point, double radius) {
  const LatticePoint square = rounded(point * (1 / kApart));
  for (const int x : {square.x - 1, square.x, square.x + 1}) {
    for (auto other = discs_.lower_bound({x, square.y - 1});
         other != discs_.end() && other->first <= LatticePoint{x, square.y + 1}; ++other) {
      if (distance(other->second.first, point) < kApart * (radius + other->second.second) / 2 - 1e-9) return false;
    }
  }
  discs_.emplace(square, std::pair(point, radius));
  return true;
}

Surroundings::Surroundings(const WallField& walls, Point centre, double radius, double clearance, double area,
                           const Surroundings* bounds)
    : centre_(centre), radius_(radius) {
  const double spacing = radius / kPlacesPerRadius;
  struct Step {
    Cell cell;
    std::uint32_t from;
  };
  const auto point_of = [&](Cell cell) { return centre + real({cell.x, cell.y}) * spacing; };
  const auto room_at = [&](Point point) { return std::min(norm(walls.offset_from_walls(point)), clearance); };
  SparseGrid<std::uint8_t> reached;
  std::size_t covered = 0;  // squares
  MinHeap<double, Step> open;
  for (open.push(0, {}); !open.empty();) {
    const auto [way, step] = open.pop();
    if (std::exchange(reached.at(step.cell), 1) != 0) continue;
    const auto id = static_cast<std::uint32_t>(places_.size());
    const CellBox squares{step.cell.stepped(kNorthWest, 2), step.cell.stepped(kSouthEast, 2)};
    squares.for_each([&](Cell square) {
      std::uint32_t& place = squares_.at(square);
      if (place != 0) return;
      place = id + 1;
      ++covered;
    });
    if (!places_.empty() && static_cast<double>(covered) * spacing * spacing > area) {
      squares.for_each([&](Cell square) {
        if (squares_.at(square) == id + 1) squares_.at(square) = 0;
      });
      break;
    }
    const Point point = point_of(step.cell);
    places_.push_back({point, way, step.from, static_cast<double>(covered) * spacing * spacing});

    least_ = {std::min(least_.x, step.cell.x), std::min(least_.y, step.cell.y)};
    most_ = {std::max(most_.x, step.cell.x), std::max(most_.y, step.cell.y)};

    const double room = room_at(point) * (1 - 1e-9);
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      const Cell next = step.cell.stepped(direction);
      if (reached.at(next) != 0 || !walls.is_clear(point, point_of(next), room)) continue;
      if (bounds == nullptr || bounds->find(point_of(next)) != nullptr)
        open.push(way + distance(point, point_of(next)), {next, id});
    }
  }
}

const Surroundings::Place* Surroundings::find(Point point) const {
  const Point offset = (point - centre_) * (kPlacesPerRadius / radius_);
  if (offset.x < least_.x - 2 || offset.y < least_.y - 2 || offset.x >= most_.x + 2 || offset.y >= most_.y + 2)
    return nullptr;
  const std::uint32_t place =
      squares_.get({static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))});
  return place == 0 ? nullptr : &places_[place - 1];
}

std::vector<Point> Surroundings::pick_apart(std::size_t count, double jitter, std::uint64_t seed,
                                            Occupancy& taken) const {
  Random random(seed);
  std::vector<std::pair<double, Point>> candidates;
  candidates.reserve(places_.size());
  for (const Place& place : places_)
    candidates.emplace_back(place.distance + jitter * radius_ * random.fraction(), place.point);
  std::ranges::stable_sort(candidates, {}, &std::pair<double, Point>::first);

  std::vector<Point> picked;
  for (const auto& [order, point] : candidates) {
    if (picked.size() < count && taken.add(point, radius_)) picked.push_back(point);
  }
  return picked;
}

std::vector<Point> Surroundings::way_to(const Place& place) const {
  std::vector<Point> way{place.point};
  for (const Place* step = &place; step != places_.data(); way.push_back(step->point))
    step = &places_[step->towards_centre];
  std::ranges::reverse(way);
  return way;
}

}  // namespace navbench
