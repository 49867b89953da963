#include "lab/tasks/crowd/crossings.hpp"

namespace navbench {

Crossings::Crossings(std::span<const Journey> journeys, std::size_t group_count) : stop_lines_(group_count) {
  // Fewer units get past each other well enough.
  constexpr std::size_t kLargeGroup = 16;
  for (std::size_t i = 0; i < journeys.size(); ++i) {
    for (const Journey& other : journeys.first(i)) {
      const Journey& own = journeys[i];
      if (std::min(own.group->units.size(), other.group->units.size()) < kLargeGroup) continue;
      const auto own_stretch = own.route->first_crossing(*other.route, {});
      if (!own_stretch) continue;
      const auto other_stretch = other.route->first_crossing(*own.route, own_stretch);
      if (!other_stretch) continue;
      const std::size_t first = add_stretch(*own.group, *own_stretch);
      const std::size_t second = add_stretch(*other.group, *other_stretch);
      crossings_[first].rivals.push_back(second);
      crossings_[second].rivals.push_back(first);
    }
  }
  for (Crossing& crossing : crossings_) {
    for (const std::size_t rival : crossing.rivals) {
      const Group& group = *crossings_[rival].group;
      const double column = 3 * Queueing::of(group.units.size(), group.radius()).open_length();
      crossing.patience += (crossings_[rival].entry - crossings_[rival].exit + column) / group.speed();
    }
  }
}

// Stretches with no room to wait between them are one.
std::size_t Crossings::add_stretch(const Group& group, GroupPath::Stretch stretch) {
  const double room = Queueing::of(group.units.size(), group.radius()).open_length();
  for (std::size_t i = 0; i < crossings_.size(); ++i) {
    Crossing& known = crossings_[i];
    if (known.group != &group || stretch.exit > known.entry + room || stretch.entry < known.exit - room) continue;
    known.entry = std::max(known.entry, stretch.entry);
    known.exit = std::min(known.exit, stretch.exit);
    return i;
  }
  crossings_.push_back({&group, stretch.entry, stretch.exit, 0});
  return crossings_.size() - 1;
}

void Crossings::step(double seconds) {
  constexpr std::ptrdiff_t kUnitsToAStraggler = 20;
  std::ranges::fill(stop_lines_, -INFINITY);
  for (Crossing& crossing : crossings_) {
    if (crossing.state == State::passed) continue;
    const std::span<const Unit> units = crossing.group->units;
    const auto count_before = [&](double line) {
      return std::ranges::count_if(units,
                                   [&](const Unit& unit) { return unit.remaining > line && !unit.is_making_for_slot; });
    };
    if (crossing.state == State::entered) {
      if (count_before(crossing.exit) * kUnitsToAStraggler < std::ssize(units)) crossing.state = State::passed;
      continue;
    }
    const double stop_line = crossing.entry + kApart * crossing.group->radius();
    if (count_before(stop_line) == std::ssize(units)) continue;
    const bool is_taken = std::ranges::any_of(
        crossing.rivals, [&](std::size_t rival) { return crossings_[rival].state == State::entered; });
    const bool can_stop = (std::ssize(units) - count_before(crossing.entry)) * kUnitsToAStraggler < std::ssize(units);
    crossing.patience -= seconds;
    if (is_taken && can_stop && crossing.patience > 0) {
      stop_lines_[units.front().group] = stop_line;
    } else {
      crossing.state = State::entered;
    }
  }
}

}  // namespace navbench
