#include "crowd/group_simulation.hpp"

#include <numbers>

#include <fmt/format.h>

#include "base/names.hpp"
#include "check/path_rules.hpp"
#include "cleaning/clean_polygons.hpp"
#include "navmesh/triangulation.hpp"
#include "results/statistics.hpp"

namespace navbench {
namespace {

// On a grid a query's ends are rounded to half cells, but units stand anywhere.
PolygonMap as_polygons(World& world) {
  const auto& [lattice, mesh] = world.index<Triangulation>();
  PolygonMap map{"the map", PolygonMap::Rule::walls};
  for (const EdgeId edge : mesh.edges()) {
    if (mesh.is_wall(edge))
      map.walls.push_back({lattice.to_plane(mesh.origin_point(edge)), lattice.to_plane(mesh.tip_point(edge))});
  }
  return map;
}

class GroupSimulation {
 public:
  GroupSimulation(World& world, const GroupOrders& orders)
      : orders_(orders),
        world_(world),
        own_radius_(orders.radius * world.frame().scale),
        checked_walls_(world),
        walls_(world.outline().walls, 1 / own_radius_, Crowd::kReach) {
    const Spec spec(orders.spec);
    if (spec.algorithm().needs_cells || spec.algorithm().max_radius < kInfinity)
      throw InputError("a group needs an algorithm that moves discs in the plane, such as tra");
    if (own_radius_ < 1e4) throw InputError("the radius is too small beside this map; raise --radius");
    for (const double radius : {1.0, kPreferredClearance})
      planners_[radius] = spec.make_planner(world, radius * orders.radius);
  }

  GroupOutcome run(Point start, Point goal) {
    constexpr double kGivingUpAfter = 60;
    Crowd crowd(walls_, place(start, "start"), place(goal, "goal"), orders_.agents, orders_.seed,
                [this](Point from, Point to, double radius) { return search(from, to, radius); });
    timed(outcome_.planning_ns, [&] {
      if (!crowd.plan(orders_.plan))
        throw InputError("there is no path for a disc of this radius; choose other ends, or lower --radius");
    });
    for (; outcome_.steps < orders_.max_steps && !crowd.is_at_rest() && crowd.stalled_for() < kGivingUpAfter;
         ++outcome_.steps) {
      if (outcome_.steps % steps_per_frame_ == 0) add_frame(crowd);
      timed(outcome_.steering_ns, [&] { crowd.find_headings(); });
      if (crowd.has_lost_units()) timed(outcome_.planning_ns, [&] { crowd.plan_for_the_lost(); });
      timed(outcome_.slot_assignment_ns, [&] { crowd.assign_goal_slots(); });
      timed(outcome_.steering_ns, [&] { crowd.move(); });
      count_overlaps(crowd.units());
    }
    add_frame(crowd);
    for (const Unit& unit : crowd.units()) {
      if (crowd.has_arrived(unit)) outcome_.arrival_times.push_back(unit.settled_at);
    }
    outcome_.floods = crowd.floods();
    outcome_.goal_area = crowd.goal_area().back().area * orders_.radius * orders_.radius;
    for (const auto& place : crowd.goal_area()) outcome_.goal_places.push_back(to_user(place.point));
    return std::move(outcome_);
  }

 private:
  template <class Work>
  static void timed(Nanoseconds& total, Work work) {
    const Stopwatch watch;
    work();
    total += watch.elapsed();
  }

  Point to_user(Point point) const { return world_.frame().to_user(point * own_radius_); }

  Point place(Point user, const std::string& name) const {
    const Point own = world_.frame().to_own(user);
    if (checked_walls_.is_walkable(own) && walls_.fits(own * (1 / own_radius_), 1 - 1e-9))
      return own * (1 / own_radius_);
    throw InputError(fmt::format("a disc of radius {} does not fit at the {}; choose a point further from the walls",
                                 orders_.radius, name));
  }

  std::vector<Point> search(Point from, Point to, double radius) {
    ++outcome_.searches;
    answer_.clear();
    if (planners_[radius]->find_path({from * own_radius_, to * own_radius_, radius * own_radius_}, SearchClock(),
                                     answer_) != Status::ok)
      return {};
    std::vector<Point> line = to_polyline(answer_.path);
    for (Point& point : line) point = point * (1 / own_radius_);
    return line;
  }

  // With the checker's walls and a sweep, which the steering does not use.
  void count_overlaps(std::span<const Unit> units) {
    sorted_.clear();
    for (const Unit& unit : units) {
      sorted_.push_back(unit.position);
      if (outcome_.steps > 0 && unit.velocity == Point{}) continue;
      const double room = own_radius_ * (1 - 1e-8);
      if (nearest_approach(checked_walls_, {{unit.position * own_radius_}, {}}, room).distance < room)
        ++outcome_.wall_overlaps;
    }
    std::ranges::sort(sorted_, {}, [](Point point) { return point.x + point.y / 3; });
    for (auto first = sorted_.begin(); first != sorted_.end(); ++first) {
      for (auto second = first + 1; second != sorted_.end() && dot(*second - *first, {1, 1.0 / 3}) < 2.2; ++second) {
        const double overlap = 2 - distance(*first, *second);
        outcome_.deepest_overlap = std::max(outcome_.deepest_overlap, overlap);
        outcome_.overlaps += overlap > 0.2 ? 1 : 0;
      }
    }
  }

  // When there are too many, every other one goes.
  void add_frame(const Crowd& crowd) {
    constexpr std::size_t kMaxFrames = 600;
    auto& frames = outcome_.frames;
    if (frames.size() == kMaxFrames) {
      for (std::size_t i = 1; 2 * i < kMaxFrames; ++i) frames[i] = std::move(frames[2 * i]);
      frames.resize(kMaxFrames / 2);
      steps_per_frame_ *= 2;
    }
    frames.emplace_back();
    for (const Unit& unit : crowd.units()) frames.back().push_back(to_user(unit.position));
  }

  const GroupOrders& orders_;
  World& world_;
  double own_radius_;
  WallMap checked_walls_;
  WallField walls_;
  std::map<double, std::unique_ptr<Planner>> planners_;  // by radius, in radii
  Answer answer_;
  std::vector<Point> sorted_;
  std::size_t steps_per_frame_ = 2;
  GroupOutcome outcome_;
};

}  // namespace

GroupOutcome simulate_group(World& world, const GroupOrders& orders) {
  if (!world.rule().is_default())
    throw InputError(
        "a group moves at any angle on ground of one cost; leave out --moves, --diagonal-cost and --costs");
  if (!world.has_cells()) return GroupSimulation(world, orders).run(orders.start, orders.goal);
  World polygons([&] { return clean_polygons(as_polygons(world)); }, 0);
  return GroupSimulation(polygons, orders).run(orders.start + Point{0.5, 0.5}, orders.goal + Point{0.5, 0.5});
}

Table describe_group(const GroupOrders& orders, const GroupOutcome& outcome) {
  constexpr auto kEvery = Table::Panel::every;
  constexpr auto kSecond = Table::Panel::second;
  const auto number = [](auto value) { return static_cast<double>(value); };
  Values times;
  for (const double time : outcome.arrival_times) times.add(time);
  const double unit_steps = number(orders.agents * std::max<std::size_t>(outcome.steps, 1));
  return {{{"plan", "plan", 0, kEvery},
           {"algorithm", ""},
           {"agents", "agents"},
           {"radius", "radius", -1},
           {"seed", ""},
           {"searches", "searches"},
           {"planning_ms", "planning ms", 3},
           {"floods", "floods"},
           {"berthing_ms", "berthing ms", 1},
           {"steering_ms", "steering ms", 1},
           {"steps", "steps"},
           {"steering_ns_per_unit_step", "ns a unit and step"},
           {"arrivals", "arrivals", 0, kSecond},
           {"stuck", "stuck", 0, kSecond},
           {"mean_arrival_s", "mean arrival s", 1, kSecond},
           {"last_arrival_s", "last s", 1, kSecond},
           {"overlaps", "overlaps", 0, kSecond},
           {"deepest_overlap", "deepest, radii", 3, kSecond},
           {"wall_overlaps", "wall overlaps", 0, kSecond},
           {"goal_area", "goal area", 1, kSecond},
           {"unit_area", "units' area", 1, kSecond}},
          {{std::string(name_of(orders.plan)),
            orders.spec,
            number(orders.agents),
            orders.radius,
            number(orders.seed),
            number(outcome.searches),
            number(outcome.planning_ns) / 1e6,
            number(outcome.floods),
            number(outcome.slot_assignment_ns) / 1e6,
            number(outcome.steering_ns) / 1e6,
            number(outcome.steps),
            number(outcome.steering_ns) / unit_steps,
            number(outcome.arrival_times.size()),
            number(orders.agents - outcome.arrival_times.size()),
            Table::cell(times.mean()),
            Table::cell(times.quantile(1)),
            number(outcome.overlaps),
            outcome.deepest_overlap,
            number(outcome.wall_overlaps),
            outcome.goal_area,
            number(orders.agents) * std::numbers::pi * orders.radius * orders.radius}}};
}

}  // namespace navbench
