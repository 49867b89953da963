#include "crowd/steering.hpp"

namespace navbench {
namespace {

constexpr double kNeighbourhood = 3;
constexpr double kLongestStep = 1.2 * kTopSpeed * kTimeStep;
constexpr double kTopAcceleration = 4 * kTopSpeed;

// Between centres. A unit leans on one that must give way, which then moves back to where they only touch.
constexpr double kPersonalSpace = 2.4;
constexpr double kTouching = 2;
constexpr double kPushed = 1.97;
constexpr double kLeaning = 1.85;
constexpr double kClosest = 1.82;

Point limited(Point vector, double most) { return vector * (most / std::max(norm(vector), most)); }

bool is_pushed(const Unit& unit) { return unit.rank < unit.own_rank; }

bool gives_way(const Unit& unit, const Unit& other) {
  return std::pair(other.rank, &other) < std::pair(unit.rank, &unit);
}

}  // namespace

// One unit after another, so that each step is checked against where the others really are.
void Steering::step(std::span<Unit> units) {
  ++steps_;
  neighbours_.file(units, kNeighbourhood);
  for (Unit& unit : units) {
    near_.clear();
    neighbours_.for_each_near(unit.position, [&](std::uint32_t id) {
      const Point offset = units[id].position - unit.position;
      if (&units[id] != &unit && dot(offset, offset) < kNeighbourhood * kNeighbourhood) near_.push_back(&units[id]);
    });
    borrow_rank(unit);
    unit.is_held_up = std::ranges::any_of(near_, [&](const Unit* other) { return gives_way(unit, *other); });
    const Point velocity =
        unit.is_settled ? Point{}
                        : unit.velocity + limited(desired_velocity(unit) - unit.velocity, kTopAcceleration * kTimeStep);
    Point move = slid(unit, unit.position + velocity * kTimeStep) - unit.position;
    for (int halvings = 0; move != Point{} && !may_move(unit, unit.position + move); ++halvings) {
      move = halvings < 3 ? walls_.pushed_clear(unit.position + move * 0.5, 1) - unit.position : Point{};
    }
    unit.position = unit.position + move;
    unit.velocity = move * (1 / kTimeStep);
  }
}

// So a push passes through a crowd, whatever the ranks within it.
void Steering::borrow_rank(Unit& unit) const {
  constexpr double kLossPerUnit = 0.01;
  constexpr std::int64_t kPushLifetime = 32;
  unit.rank = unit.own_rank;

  for (const Unit* const other : near_) {
    if (distance(unit.position, other->position) >= kPushed) continue;
    if (other->rank + kLossPerUnit >= unit.rank || other->pushed_at < steps_ - kPushLifetime) continue;
    unit.rank = other->rank + kLossPerUnit;
    unit.pushed_at = other->pushed_at;
  }
  if (!is_pushed(unit)) unit.pushed_at = steps_;
}

Point Steering::desired_velocity(const Unit& unit) const {
  constexpr double kSlowingDistance = 3;

  // One that is pushed stops pressing on, or two could wedge each other in a door for good.
  const Point following = unit.heading * (is_pushed(unit) ? 0 : std::min(unit.remaining / kSlowingDistance, 1.0));
  Point separation;
  Point cohesion;
  Point alignment;
  for (const Unit* const other : near_) {
    const Point away = unit.position - other->position;
    if (gives_way(unit, *other)) separation = separation + away * std::max(kPersonalSpace / norm(away) - 1, 0.0);
    if (other->is_settled) continue;
    cohesion = cohesion - away;
    alignment = alignment + other->velocity * (1 / kTopSpeed);
  }

  // Only sideways: a door's vertices must not hold a unit back.
  const Point from_wall = walls_.offset_from_walls(unit.position);
  const Point sideways = left_normal(unit.heading);
  const Point avoidance = sideways * (dot(sideways, from_wall) * (WallField::kTouchReach / norm(from_wall) - 1));
  return limited(following + separation + limited(cohesion, 1) * 0.05 + limited(alignment, 1) * 0.15 + avoidance * 0.4,
                 1) *
         kTopSpeed;
}

Point Steering::slid(const Unit& unit, Point target) const {
  for (int round = 0; round < 4; ++round) {
    const Point before = target;
    for (const Unit* const other : near_) {
      const double wanted = gives_way(unit, *other) ? kTouching : kLeaning;
      const double gap = distance(target, other->position);

      // Units at rest put up with a little, or they would never stop shuffling.
      if (gap >= (unit.is_settled ? std::min(wanted, kPushed) : wanted)) continue;
      target = other->position + (target - other->position) * (wanted / gap);
    }
    if (target == unit.position) break;
    target = walls_.pushed_clear(unit.position + limited(target - unit.position, kLongestStep), 1);
    if (target == before) break;
  }
  return target;
}

bool Steering::may_move(const Unit& unit, Point target) const {
  const auto keeps_away = [&](const Unit* other) { return distance(target, other->position) >= kClosest; };
  return distance(unit.position, target) <= 1.5 * kLongestStep && walls_.fits(target, 1 - 1e-9) &&
         std::ranges::all_of(near_, keeps_away);
}

}  // namespace navbench
