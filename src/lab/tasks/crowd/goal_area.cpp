#include "lab/tasks/crowd/goal_area.hpp"

#include <numbers>

#include "lab/tasks/crowd/pull_straight.hpp"

namespace navbench {

double GoalArea::area_for(std::size_t count, double radius) {
  return 4 * std::numbers::pi * radius * radius * static_cast<double>(count);
}

// The gaps that a disc only just fits are used only where the room on this side of them is too small.
GoalArea::GoalArea(const WallField& walls, Point goal, double radius, std::size_t count, double area)
    : radius_(radius),
      count_(count),
      clearance_(kPreferredClearance * radius),
      ground_(walls, goal, radius, clearance_, area) {
  if (Occupancy alone; ground_.pick_apart(count, 0, 0, alone).size() == count) return;
  clearance_ = radius;
  ground_ = Surroundings(walls, goal, radius, clearance_, area);
}

bool GoalArea::keep_formation(const WallField& walls, std::span<Unit> units, Point shift, Occupancy& taken) {
  Occupancy trial = taken;
  std::vector<Unit*> left_over;
  for (Unit& unit : units) {
    unit.slot = unit.position + shift;
    if (!contains(*unit.slot) || !walls.fits(*unit.slot, radius_ * (1 - 1e-9)) || !trial.add(*unit.slot, radius_))
      left_over.push_back(&unit);
  }
  const std::vector<Point> spare = ground_.pick_apart(left_over.size(), 0, 0, trial);
  if (spare.size() < left_over.size()) {
    for (Unit& unit : units) unit.slot.reset();
    return false;
  }
  for (std::size_t i = 0; i < spare.size(); ++i) left_over[i]->slot = spare[i];
  const Point forward = shift * (1 / std::max(norm(shift), 1e-9));
  for (Unit& unit : units)
    unit.slot_depth = places().back().distance + dot(*unit.slot - places().front().point, forward);
  for (const Unit& unit : units) slots_.push_back(*unit.slot);
  is_taken_.assign(slots_.size(), true);
  taken = std::move(trial);
  return true;
}

std::size_t GoalArea::open_slots(Occupancy& taken) {
  slots_ = ground_.pick_apart(count_, 0, 0, taken);
  is_taken_.assign(slots_.size(), false);
  if (!slots_.empty()) farthest_slot_ = ground_.find(slots_.back())->distance;
  return slots_.size();
}

bool GoalArea::admits(const Unit& unit) const {
  constexpr double kNearSlots = 40;
  if (unit.slot) return contains(unit.position);
  // No way is much shorter than the straight line, which spares most units the look-up.
  const double reach = farthest_slot_ + kNearSlots * radius_;
  const Point offset = unit.position - places().front().point;
  if (dot(offset, offset) > (reach + 2 * radius_) * (reach + 2 * radius_)) return false;
  const Surroundings::Place* const here = ground_.find(unit.position);
  return here != nullptr && here->distance < reach;
}

// Units that come in side by side share an entrance.
GoalArea::Entrance& GoalArea::entrance_for(const WallField& walls, Point position) {
  const double widest = std::max(3 * kSight * radius_, std::sqrt(places().back().area) / 2);
  for (Entrance& entrance : entrances_) {
    const Surroundings::Place* const here = entrance.ways.find(position);
    if (here != nullptr && here->distance < widest) return entrance;
  }
  Entrance& entrance = entrances_.emplace_back(
      Entrance{{walls, ground_.find(position)->point, radius_, clearance_, INFINITY, &ground_}});
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    const Surroundings::Place* const there = entrance.ways.find(slots_[slot]);
    entrance.slots.emplace_back(there == nullptr ? 0 : there->distance, slot);
  }
  std::ranges::sort(entrance.slots);
  return entrance;
}

// Of the farthest row, the slot that is nearest to the unit, so that it crosses nobody's way.
void GoalArea::take_slot(Entrance& entrance, Unit& unit) {
  constexpr double kRowDepth = 3;
  auto& slots = entrance.slots;
  while (!slots.empty() && is_taken_[slots.back().second]) slots.pop_back();
  if (slots.empty()) {
    unit.slot = ground_.find(unit.position)->point;  // A change of the map has left too few.
    return;
  }
  auto best = slots.rbegin();
  for (auto slot = best; slot != slots.rend() && slot->first > slots.back().first - kRowDepth * radius_; ++slot) {
    if (!is_taken_[slot->second] &&
        distance(slots_[slot->second], unit.position) < distance(slots_[best->second], unit.position))
      best = slot;
  }
  is_taken_[best->second] = true;
  unit.slot = slots_[best->second];
}

// The depth of the slot is measured along the unit's own way, so that neighbours keep their order as they come in.
std::vector<Point> GoalArea::way_to_slot(const WallField& walls, Unit& unit) {
  if (unit.slot) return find_way(walls, unit);
  take_slot(entrance_for(walls, unit.position), unit);
  std::vector<Point> line = find_way(walls, unit);
  unit.slot_depth = places().back().distance - ground_.find(unit.position)->distance;
  Point last = unit.position;
  for (const Point point : line) unit.slot_depth += distance(std::exchange(last, point), point);
  return line;
}

std::vector<Point> GoalArea::find_way(const WallField& walls, const Unit& unit) {
  if (walls.is_clear(unit.position, *unit.slot, 0.995 * radius_)) return {*unit.slot};

  // Back towards the entrance, and then out to the slot.
  const Surroundings& ways = entrance_for(walls, unit.position).ways;
  const Surroundings::Place& here = *ways.find(unit.position);
  const Surroundings::Place* const there = ways.find(*unit.slot);
  std::vector<Point> line = ways.way_to(here);
  const std::vector<Point> onward = ways.way_to(there == nullptr ? here : *there);
  const auto parting = std::ranges::mismatch(line, onward);
  line.erase(line.begin(), parting.in1 - 1);
  std::ranges::reverse(line);
  line.insert(line.end(), parting.in2, onward.end());
  if (there != nullptr) line.push_back(*unit.slot);
  return pull_straight(
      line, [&](std::size_t first, std::size_t last) { return walls.is_clear(line[first], line[last], clearance_); });
}

}  // namespace navbench
