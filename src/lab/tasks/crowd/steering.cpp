#include "lab/tasks/crowd/steering.hpp"

namespace navbench {
namespace {

// Two units that are further apart cannot touch within a step.
constexpr double kNeighbourhood = 3;

// Overlaps. A unit leans on one that must give way, which then moves back to where they only touch.
constexpr double kPushed = 0.03;
constexpr double kLeaning = 0.15;
constexpr double kDeepest = 0.18;

constexpr std::int64_t kStepsBetweenLooks = 4;

Point limited(Point vector, double most) {
  const double square = dot(vector, vector);
  return square <= most * most ? vector : vector * (most / std::sqrt(square));
}

bool is_within(Point a, Point b, double reach) { return dot(b - a, b - a) < reach * reach; }

}  // namespace

Steering::Steering(const WallField& walls, std::span<Unit> units)
    : walls_(walls),
      units_(units),
      motions_(units.size()),
      order_(units.size()),
      has_many_groups_(units.front().group != units.back().group) {
  std::iota(order_.begin(), order_.end(), 0);
}

// One unit after another, so that each step is checked against where the others really are. Those in front go first, so
// that they make room for those behind.
void Steering::step(double seconds) {
  rank_units();
  if (has_many_groups_ && steps_ % kStepsBetweenLooks == 0) foresee_collisions();
  neighbours_.file(units_, kNeighbourhood);
  ++steps_;
  for (const std::uint32_t id : order_) move(id, seconds);
}

// Whoever has come further goes first. One that was pushed from its place waits for those on the march.
void Steering::rank_units() {
  constexpr double kDisplaced = 1e9;
  constexpr double kAtRest = 1e12;
  constexpr std::int64_t kStepsBetweenSorts = 8;
  for (std::size_t id = 0; id < units_.size(); ++id) {
    const Unit& unit = units_[id];
    const double ahead = unit.remaining - (unit.is_making_for_slot ? unit.slot_depth : 0);
    motions_[id].own_rank = unit.is_settled ? kAtRest : unit.is_displaced ? kDisplaced + ahead : ahead;
  }
  if (steps_ % kStepsBetweenSorts == 0)
    std::ranges::stable_sort(order_, {}, [&](std::uint32_t id) { return motions_[id].own_rank; });
}

void Steering::foresee_collisions() {
  in_sight_.file(units_, kSight);
  for (std::uint32_t id = 0; id < units_.size(); ++id) motions_[id].sidestep = sidestep_for(id);
}

// For the first collision that is to come. Each of two moving units takes half of the change that avoids it, and one at
// rest takes all. Where they meet head-on, each keeps to its right.
Point Steering::sidestep_for(std::uint32_t id) const {
  constexpr double kSoonest = 0.25;
  const Unit& unit = units_[id];
  double first = 1 / unit.pace();
  Point sidestep;
  in_sight_.for_each_near(unit.position, [&](std::uint32_t other_id) {
    const Unit& other = units_[other_id];
    if (other.group == unit.group || (unit.is_settled && other.is_settled)) return;
    const Point offset = other.position - unit.position;
    const Point closing = (unit.is_settled ? Point{} : unit.velocity) - (other.is_settled ? Point{} : other.velocity);
    const double speed = norm(closing);
    if (dot(offset, closing) <= 0 || speed < 0.1 * unit.speed) return;
    const double time = dot(offset, closing) / (speed * speed);
    const double beside = cross(closing, offset) / speed;
    const double missing = kApart * (unit.radius + other.radius) / 2 - std::abs(beside);
    if (time >= first || missing <= 0) return;
    first = time;
    const double share = unit.is_settled ? 1 : other.is_settled ? 0.25 : 0.5;
    const double side = beside > -0.1 * std::min(unit.radius, other.radius) ? -1 : 1;
    sidestep = left_normal(closing) * (side * share * missing / (speed * std::max(time, kSoonest / unit.pace())));
  });
  return limited(sidestep, unit.speed);
}

// A unit borrows the rank of one that pushes it, so that a push passes through a crowd, whatever the ranks within it.
void Steering::find_neighbours(std::uint32_t id) {
  constexpr double kLossPerUnit = 0.01;
  constexpr std::int64_t kPushLifetime = 32;
  const Unit& unit = units_[id];
  Motion& motion = motions_[id];
  motion.rank = motion.own_rank;
  near_.clear();
  neighbours_.for_each_near(unit.position, [&](std::uint32_t other_id) {
    const Unit& other = units_[other_id];
    const Neighbour neighbour{other.position, unit.radius + other.radius, std::min(unit.radius, other.radius), other_id,
                              false};
    if (other_id == id || !is_within(unit.position, other.position, neighbour.touching + 0.7 * unit.radius)) return;
    near_.push_back(neighbour);
    const Motion& pusher = motions_[other_id];
    if (!is_within(unit.position, other.position, neighbour.touching - kPushed * neighbour.give) ||
        pusher.rank + kLossPerUnit >= motion.rank || pusher.pushed_at < steps_ - kPushLifetime)
      return;
    motion.rank = pusher.rank + kLossPerUnit;
    motion.pushed_at = pusher.pushed_at;
  });
  if (!motion.is_pushed()) motion.pushed_at = steps_;
  motion.is_held_up = false;
  for (Neighbour& other : near_) {
    other.has_right_of_way = std::pair(motions_[other.id].rank, other.id) < std::pair(motion.rank, id);
    motion.is_held_up = motion.is_held_up || other.has_right_of_way;
  }
}

void Steering::move(std::uint32_t id, double seconds) {
  Unit& unit = units_[id];
  const Motion& motion = motions_[id];
  find_neighbours(id);
  const double longest = 1.2 * unit.speed * seconds;
  const Point velocity = unit.is_settled
                             ? motion.sidestep
                             : unit.velocity + limited(desired_velocity(unit, motion, seconds) - unit.velocity,
                                                       unit.speed * unit.pace() * seconds / kSecondsToTopSpeed);
  Point move = slid(unit, unit.position + velocity * seconds, longest) - unit.position;
  for (int halvings = 0; move != Point{} && !may_move(unit, unit.position + move, longest); ++halvings) {
    move = halvings < 3 ? walls_.pushed_clear(unit.position + move * 0.5, unit.radius) - unit.position : Point{};
  }
  unit.position = unit.position + move;
  unit.velocity = move * (1 / seconds);
}

Point Steering::desired_velocity(const Unit& unit, const Motion& motion, double seconds) const {
  const Point ahead = motion.aim - unit.position;
  const Point heading = ahead * (1 / std::max(norm(ahead), unit.speed * seconds));
  const double braking = std::min(std::sqrt(unit.remaining / unit.radius), 1.0);

  // One that is pushed stops pressing on, or two could wedge each other in a door for good.
  Point wish = heading * (motion.is_pushed() ? 0 : braking) + motion.sidestep * (1 / unit.speed);
  for (const Neighbour& other : near_) {
    const double personal_space = other.touching * kApart / 2;
    if (!other.has_right_of_way || !is_within(unit.position, other.position, personal_space)) continue;
    const Point away = unit.position - other.position;
    wish = wish + away * ((personal_space / norm(away) - 1) / unit.radius);
  }

  // Only sideways: a door's corners must not hold a unit back.
  const Point from_wall = walls_.offset_from_walls(unit.position);
  const double shyness = WallField::kTouchReach * unit.radius;
  if (dot(from_wall, from_wall) < shyness * shyness && !unit.is_making_for_slot) {
    const Point sideways = left_normal(heading);
    wish = wish + sideways * (0.4 * dot(sideways, from_wall) * (shyness / norm(from_wall) - 1) / unit.radius);
  }
  return limited(wish, 1) * unit.speed;
}

Point Steering::slid(const Unit& unit, Point target, double longest) const {
  for (int round = 0; round < 4; ++round) {
    const Point before = target;
    for (const Neighbour& other : near_) {
      const double wanted = other.touching - (other.has_right_of_way ? 0 : kLeaning * other.give);

      // Units at rest put up with a little, or they would never stop shuffling.
      if (!is_within(target, other.position,
                     unit.is_settled ? std::min(wanted, other.touching - kPushed * other.give) : wanted))
        continue;
      target = other.position + (target - other.position) * (wanted / distance(target, other.position));
    }
    if (target == unit.position) break;
    target = walls_.pushed_clear(unit.position + limited(target - unit.position, longest), unit.radius);
    if (target == before) break;
  }
  return target;
}

bool Steering::may_move(const Unit& unit, Point target, double longest) const {
  const auto is_too_near = [&](const Neighbour& other) {
    return is_within(target, other.position, other.touching - kDeepest * other.give);
  };
  return is_within(unit.position, target, 1.5 * longest) && walls_.fits(target, unit.radius * (1 - 1e-9)) &&
         std::ranges::none_of(near_, is_too_near);
}

}  // namespace navbench
