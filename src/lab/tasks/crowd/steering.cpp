#include "lab/tasks/crowd/steering.hpp"

namespace navbench {
namespace {

// Two units that are further apart cannot touch within a step.
constexpr double kNeighbourhood = 3;

// Allowed overlaps, in the smaller radius. A unit leans on one that must give way, which counts as pushed and then
// moves back to where they only touch.
constexpr double kOverlapOfAPush = 0.03;
constexpr double kOverlapOfLeaning = 0.15;
constexpr double kMaxOverlap = 0.18;

constexpr std::int64_t kStepsBetweenLooks = 4;
constexpr double kAtRest = 1e12;  // a rank

// Reynolds' truncate.
Point truncated(Point vector, double max_length) {
  const double square = dot(vector, vector);
  return square <= max_length * max_length ? vector : vector * (max_length / std::sqrt(square));
}

bool is_within(Point a, Point b, double reach) { return dot(b - a, b - a) < reach * reach; }

}  // namespace

Steering::Steering(const WallField& walls, std::span<Unit> units)
    : walls_(walls),
      units_(units),
      motion_of_(units.size()),
      has_many_groups_(units.front().group != units.back().group),
      candidates_(units.size()) {
  for (std::uint32_t id = 0; id < units.size(); ++id) motions_.push_back({units[id].position, units[id].radius, id});
  std::iota(motion_of_.begin(), motion_of_.end(), 0);
}

void Steering::set_aim(std::size_t unit, Point aim) {
  Motion& motion = motions_[motion_of_[unit]];
  motion.aim = aim;
  motion.is_waiting = motion.is_asleep = false;
}

// One unit after another, so that each step is checked against where the others really are. Those in front go first, so
// that they make room for those behind.
void Steering::step(double seconds) {
  constexpr std::int64_t kStepsBetweenSorts = 8;
  rank_units();
  if (steps_ % kStepsBetweenSorts == 0) sort_by_rank();
  if (has_many_groups_ && steps_ % kStepsBetweenLooks == 0) foresee_collisions();
  neighbours_.file(motions_, kNeighbourhood);
  ++steps_;
  for (Motion& motion : motions_) {
    if (motion.is_asleep) continue;
    if (&motion != &motions_.back()) __builtin_prefetch(&units_[(&motion + 1)->unit]);
    move(motion, seconds);
    note_move(motion);
  }
}

// Whoever has come further goes first. One that was pushed from its place waits for those on their way.
void Steering::rank_units() {
  constexpr double kDisplaced = 1e9;
  for (Motion& motion : motions_) {
    if (motion.is_asleep) continue;
    const Unit& unit = units_[motion.unit];
    const double ahead = unit.remaining - (unit.is_making_for_slot ? unit.slot_depth : 0);
    motion.own_rank = unit.is_settled ? kAtRest : unit.is_displaced ? kDisplaced + ahead : ahead;
  }
}

void Steering::sort_by_rank() {
  ranks_.clear();
  for (const Motion& motion : motions_) ranks_.emplace_back(motion.own_rank, ranks_.size());
  std::ranges::stable_sort(ranks_);  // Merging is faster on what is nearly in order.
  unsorted_ = motions_;
  for (std::uint32_t i = 0; i < motions_.size(); ++i) {
    motions_[i] = unsorted_[ranks_[i].second];
    motion_of_[motions_[i].unit] = i;
  }
}

void Steering::foresee_collisions() {
  in_sight_.file(units_, kSight);
  for (Motion& motion : motions_) {
    motion.sidestep = sidestep_for(motion.unit);
    if (motion.sidestep != Point{}) motion.is_asleep = false;
  }
}

// For the first collision that is to come, if both keep their velocities. Each of two moving units takes half of the
// change that avoids it, and one at rest takes all. Where they meet head-on, each keeps to its right.
Point Steering::sidestep_for(std::uint32_t id) const {
  constexpr double kLeastTime = 0.25;
  constexpr double kLeastClosingSpeed = 0.1;  // of its top speed
  constexpr double kHeadOn = 0.1;             // radii beside its course
  const auto velocity_of = [](const Unit& unit) { return unit.is_settled ? Point{} : unit.velocity; };
  const Unit& unit = units_[id];
  double time_horizon = 1 / unit.pace();
  Point sidestep;
  in_sight_.for_each_near(unit.position, [&](std::uint32_t other_id) {
    const Unit& other = units_[other_id];
    if (other.group == unit.group || (unit.is_settled && other.is_settled)) return;
    const Point offset = other.position - unit.position;
    const Point relative_velocity = velocity_of(unit) - velocity_of(other);
    const double speed = norm(relative_velocity);
    if (dot(offset, relative_velocity) <= 0 || speed < kLeastClosingSpeed * unit.speed) return;

    // At their closest approach, the other is this far to the left.
    const double time = dot(offset, relative_velocity) / (speed * speed);
    const double to_the_left = cross(relative_velocity, offset) / speed;
    const double shortfall = kApart * (unit.radius + other.radius) / 2 - std::abs(to_the_left);
    if (time >= time_horizon || shortfall <= 0) return;
    time_horizon = time;
    const double share = unit.is_settled ? 1 : other.is_settled ? 0.25 : 0.5;
    const double side = to_the_left > -kHeadOn * std::min(unit.radius, other.radius) ? -1 : 1;
    sidestep = left_normal(relative_velocity) *
               (side * share * shortfall / (speed * std::max(time, kLeastTime / unit.pace())));
  });
  return truncated(sidestep, unit.speed);
}

void Steering::move(Motion& motion, double seconds) {
  constexpr double kMaxStepRatio = 1.2;  // to a step at top speed, so that a unit that is pushed can get away
  constexpr int kMaxHalvings = 3;
  Unit& unit = units_[motion.unit];
  find_neighbours(motion);
  settle_right_of_way(motion);

  Point velocity = motion.sidestep;
  if (!unit.is_settled && !motion.is_waiting) {
    const double max_change = unit.speed * unit.pace() * seconds / kSecondsToTopSpeed;
    velocity = unit.velocity + truncated(preferred_velocity(unit, motion, seconds) - unit.velocity, max_change);
  }

  const double max_step = kMaxStepRatio * unit.speed * seconds;
  Point step = slide(unit, unit.position + velocity * seconds, max_step) - unit.position;
  for (int halvings = 0; step != Point{} && !may_move(unit, unit.position + step, max_step); ++halvings) {
    step = halvings < kMaxHalvings ? walls_.pushed_clear(unit.position + step * 0.5, unit.radius) - unit.position
                                   : Point{};
  }
  motion.position = unit.position = unit.position + step;
  unit.velocity = step * (1 / seconds);
}

void Steering::note_move(Motion& motion) {
  constexpr double kSlow = 0.3;  // shares of its speed, towards its aim
  constexpr double kFree = 0.7;
  const Unit& unit = units_[motion.unit];
  for (const Neighbour& other : near_) {
    if (is_within(unit.position, other.position, other.distance_at(kOverlapOfAPush))) other.motion->is_asleep = false;
  }
  const Point to_aim = motion.aim - unit.position;
  const double share = motion.is_queueing ? kFree : kSlow;
  motion.is_queueing =
      motion.is_held_up && dot(unit.velocity, to_aim) < share * unit.speed * unit.speed_share * norm(to_aim);
  const bool is_at_rest = motion.is_waiting || (unit.is_settled && motion.own_rank == kAtRest);
  motion.is_asleep = is_at_rest && unit.velocity == Point{} && !motion.is_pushed();
}

void Steering::find_neighbours(const Motion& motion) {
  constexpr double kMaxGap = 0.7;
  // Whether a candidate is near is hard to predict, so they are picked without a branch.
  std::size_t count = 0;
  neighbours_.for_each_near(motion.position, [&](std::uint32_t i) {
    const Motion& other = motions_[i];
    candidates_[count] = i;
    count +=
        static_cast<int>(is_within(motion.position, other.position, other.radius + (1 + kMaxGap) * motion.radius)) &
        static_cast<int>(&other != &motion);
  });
  near_.clear();
  for (const std::uint32_t i : std::span(candidates_).first(count)) {
    Motion& other = motions_[i];
    near_.push_back({other.position, motion.radius + other.radius, std::min(motion.radius, other.radius), &other});
  }
}

// A unit borrows the rank of one that pushes it, so that a push passes through a crowd, whatever the ranks within it.
void Steering::settle_right_of_way(Motion& motion) {
  constexpr double kLossPerUnit = 0.01;
  constexpr std::int64_t kPushLifetime = 32;
  motion.rank = motion.own_rank;
  for (const Neighbour& other : near_) {
    const Motion& pusher = *other.motion;
    if (!is_within(motion.position, other.position, other.distance_at(kOverlapOfAPush)) ||
        pusher.rank + kLossPerUnit >= motion.rank || pusher.pushed_at < steps_ - kPushLifetime)
      continue;
    motion.rank = pusher.rank + kLossPerUnit;
    motion.pushed_at = pusher.pushed_at;
  }
  if (!motion.is_pushed()) motion.pushed_at = steps_;
  motion.is_held_up = false;
  for (Neighbour& other : near_) {
    other.has_right_of_way = std::pair(other.motion->rank, other.motion->unit) < std::pair(motion.rank, motion.unit);
    motion.is_held_up = motion.is_held_up || other.has_right_of_way;
  }
}

// Each behaviour gives a share of the top speed.
Point Steering::preferred_velocity(const Unit& unit, const Motion& motion, double seconds) const {
  const Point to_aim = motion.aim - unit.position;
  const Point heading = to_aim * (1 / std::max(norm(to_aim), unit.speed * seconds));
  const double arrival = std::min(std::sqrt(unit.remaining / unit.radius), 1.0);

  // One that is pushed stops seeking, or two could wedge each other in a door for good.
  Point sum = heading * (motion.is_pushed() ? 0 : arrival) + motion.sidestep * (1 / unit.speed);
  for (const Neighbour& other : near_) {
    if (other.has_right_of_way) sum = sum + separation_from(other, unit);
  }
  if (!unit.is_making_for_slot) sum = sum + wall_avoidance(unit, heading);
  return truncated(sum, 1) * (unit.speed * unit.speed_share);
}

Point Steering::separation_from(const Neighbour& other, const Unit& unit) {
  const double personal_space = other.touching * kApart / 2;
  if (!is_within(unit.position, other.position, personal_space)) return {};
  const Point away = unit.position - other.position;
  return away * ((personal_space / norm(away) - 1) / unit.radius);
}

// Only sideways: a door's corners must not hold a unit back.
Point Steering::wall_avoidance(const Unit& unit, Point heading) const {
  constexpr double kWeight = 0.4;
  const Point from_wall = walls_.offset_from_walls(unit.position);
  const double wall_margin = WallField::kTouchReach * unit.radius;
  if (dot(from_wall, from_wall) >= wall_margin * wall_margin) return {};
  const Point sideways = left_normal(heading);
  return sideways * (kWeight * dot(sideways, from_wall) * (wall_margin / norm(from_wall) - 1) / unit.radius);
}

// Moves the target out of each neighbour in turn, and then out of the walls, until it stays where it is.
Point Steering::slide(const Unit& unit, Point target, double max_step) const {
  constexpr int kMaxRounds = 4;
  for (int round = 0; round < kMaxRounds; ++round) {
    const Point before = target;
    for (const Neighbour& other : near_) {
      const double wanted = other.has_right_of_way ? other.touching : other.distance_at(kOverlapOfLeaning);
      // Units at rest put up with a little, or they would never stop shuffling.
      const double tolerated = unit.is_settled ? std::min(wanted, other.distance_at(kOverlapOfAPush)) : wanted;
      if (is_within(target, other.position, tolerated))
        target = other.position + (target - other.position) * (wanted / distance(target, other.position));
    }
    if (target == unit.position) break;
    target = walls_.pushed_clear(unit.position + truncated(target - unit.position, max_step), unit.radius);
    if (target == before) break;
  }
  return target;
}

bool Steering::may_move(const Unit& unit, Point target, double max_step) const {
  constexpr double kMaxJump = 1.5;  // steps, with the push out of a wall
  const auto is_too_near = [&](const Neighbour& other) {
    return is_within(target, other.position, other.distance_at(kMaxOverlap));
  };
  return is_within(unit.position, target, kMaxJump * max_step) && walls_.fits(target, unit.radius * (1 - 1e-9)) &&
         std::ranges::none_of(near_, is_too_near);
}

}  // namespace navbench
