#include "algorithms/grid/jps/jump_points.hpp"

namespace navbench {

JumpPoints::JumpPoints(const GridMap& map, const JumpBitmaps& bitmaps)
    : map_(map), bitmaps_(bitmaps), ids_(map.id_count(), kNo<JumpPointId>), marks_(map.width(), map.height()) {
  CellBox{{0, 0}, {map.width(), map.height()}}.for_each([&](Cell cell) {
    const JumpPoint point = classify(cell);
    if (point.arrivals == 0) return;
    ids_[map.id(cell)] = points_.add(point);
    marks_.set(cell, true);
  });
}

JumpPoints::JumpPoint JumpPoints::classify(Cell cell) const {
  const CellId id = map_.id(cell);
  JumpPoint point{cell};
  if (map_.moves(id) == 0 || (map_.moves(id) == 0xFF && !map_.has_lone_diagonals())) return point;
  for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
    const Moves onward = moves_after_jump(map_, id, arrival);
    if (onward == 0) continue;
    point.arrivals |= 1U << arrival;
    point.departures |= onward;
    for (const unsigned forced : Directions(forced_moves(map_, id, arrival)))
      point.sharp_departures |= turns_after(map_.rule(), forced) == 0 ? 1U << forced : 0;
  }
  return point;
}

void JumpPoints::expect_edits() {
  points_.resize(spare_.emplace(points_.size()).count());
  outdated_directions_.resize(points_.size());
}

// A run is as it was up to the first cell of the zone that it meets. So it is enough to follow runs backward from
// there.
std::span<const JumpPoints::Outdated> JumpPoints::update(const GridChange& change) {
  for (const Outdated& earlier : outdated_) {
    if (points_[earlier.point].arrivals == 0) spare_->give_back(earlier.point);
  }
  outdated_.clear();
  if (change.changed.empty()) return {};
  const CellBox zone = reclassify(change);
  zone.for_each([&](Cell cell) {
    if (at(cell) != kNo<JumpPointId>) outdate(at(cell), 0xFF);
  });
  for (unsigned straight = 0; straight < kStraightDirections; ++straight) outdate_runs_into(zone, straight);
  for (Outdated& each : outdated_) each.directions = std::exchange(outdated_directions_[each.point], 0);
  return outdated_;
}

// Returns the zone: a box round the cells that a run would now find different.
CellBox JumpPoints::reclassify(const GridChange& change) {
  CellBox zone = change.changed;
  change.changed.grown(1, map_.width(), map_.height()).for_each([&](Cell cell) {
    const JumpPoint point = classify(cell);
    JumpPointId& id = ids_[map_.id(cell)];
    if (id == kNo<JumpPointId>) {
      if (point.arrivals == 0) return;
      id = spare_->take();
      points_.resize(spare_->count());
      outdated_directions_.resize(points_.size());
    }
    const JumpPoint old = std::exchange(points_[id], point);
    if (std::tie(old.arrivals, old.departures, old.sharp_departures) !=
        std::tie(point.arrivals, point.departures, point.sharp_departures))
      zone.take_in(cell);
    outdate(id, 0xFF);
    marks_.set(cell, point.arrivals != 0);
    if (point.arrivals == 0) id = kNo<JumpPointId>;
  });
  return zone;
}

void JumpPoints::outdate(JumpPointId point, unsigned directions) {
  if (outdated_directions_[point] == 0) outdated_.push_back({point, 0});
  outdated_directions_[point] |= directions;
}

// The points from which a run in this direction comes to the cell.
void JumpPoints::outdate_behind(Cell cell, unsigned direction) {
  for_each_ahead(cell, opposite(direction), [&](JumpPointId point, int /*steps*/) {
    outdate(point, 1U << direction);
    return true;
  });
}

// The runs in this straight direction that enter the zone, and the leading runs that meet one of those, or enter the
// same side.
//
//          \    \    \  +------+
//     |-----o----o------>| zone |
//        |---\----\----->|      |
//                        +------+
void JumpPoints::outdate_runs_into(CellBox zone, unsigned straight) {
  const CellBox entrance = zone.side(opposite(straight));
  const bool is_horizontal = straight % 2 == 0;
  // With an empty run at either end.
  run_lengths_.assign(1, -1);
  entrance.for_each([&](Cell cell) {
    run_lengths_.push_back(map_.walkable(cell) ? bitmaps_.free_steps(cell, opposite(straight)) : -1);
    if (map_.walkable(cell)) outdate_behind(cell, straight);
  });
  run_lengths_.push_back(-1);

  for (unsigned leading = 0; leading < kDirections; ++leading) {
    if (!has(turns_after(map_.rule(), leading), straight)) continue;
    const int sideways = is_horizontal ? kStepY[leading] : kStepX[leading];
    const int forward = leading < kStraightDirections ? 0 : 1;
    const int* length = run_lengths_.data();
    entrance.for_each([&](Cell end) {
      ++length;
      for (int steps = 0; steps <= *length; ++steps) {
        // Where the leading run goes on to the next straight one, it is followed back from there.
        const Cell bend = end.stepped(straight, -steps);
        if (steps < forward || steps - forward > length[sideways] || !has(map_.moves(map_.id(bend)), leading))
          outdate_behind(bend, leading);
      }
    });
  }
}

}  // namespace navbench
