#include "lab/tasks/crowd/own_driver.hpp"

#include "engine/pathfinder.hpp"
#include "lab/tasks/crowd/cheapest_lines.hpp"
#include "lab/tasks/crowd/crossings.hpp"
#include "lab/tasks/crowd/making_way.hpp"
#include "lab/tasks/crowd/mesh_field.hpp"
#include "lab/tasks/crowd/navigator.hpp"
#include "lab/tasks/crowd/steering.hpp"

namespace navbench {
namespace {

class OwnDriver final : public Driver {
 public:
  OwnDriver(const CrowdMap& map, Crowd& crowd, const Scene& scene, CrowdCosts& costs)
      : map_(map),
        polygons_(map.world()),
        units_(crowd.units()),
        groups_(crowd.groups()),
        plan_(scene.plan),
        costs_(costs),
        navigator_(map.walls(), map.terrain()),
        steering_(map.walls(), units_),
        making_way_(map.walls(), crowd,
                    [this](Point from, Point to, double radius) { return search_cheapest(from, to, radius); }),
        courses_(units_.size()) {
    const Spec spec(scene.spec);
    for (const Group& group : groups_) {
      for (const double clearance : {1.0, kPreferredClearance}) {
        const double radius = clearance * group.radius() * map.scale() / map.world().frame().scale;
        pathfinders_.try_emplace(clearance * group.radius(), polygons_, spec, engine::Pathfinder::Options{radius});
      }
    }
    map.world().index<NavMesh>();
    if (map.terrain().has_costs()) cheapest_.emplace(map, costs);
    add_time(costs_.planning_ns, [&] { plan(crowd.time() == 0); });
  }

  void send_to_slot(std::size_t unit, const std::vector<Point>& line) override {
    navigator_.send_abreast(units_[unit], courses_[unit], line, queueing_of(groups_[units_[unit].group]));
  }

  void step(double seconds) override {
    constexpr std::size_t kStepsBetweenRequests = 4;
    if (groups_.size() > 1 && steps_ % kStepsBetweenRequests == 0) add_time(costs_.steering_ns, [&] { make_way(); });
    add_time(costs_.steering_ns, [&] { find_aims(seconds); });
    if (!lost_.empty()) add_time(costs_.planning_ns, [&] { plan_for_the_lost(); });
    add_time(costs_.steering_ns, [&] { steering_.step(seconds); });
  }

 private:
  static Queueing queueing_of(const Group& group) { return Queueing::of(group.units.size(), group.radius()); }
  std::span<Course> courses_of(const Group& group) {
    return std::span(courses_).subspan(group.units.data() - units_.data(), group.units.size());
  }

  // For a disc that is a little wider, and for the true size only if that fails.
  template <class Search>
  std::vector<Point> find_line(Point from, Point to, double radius, Search search) const {
    const WallField& walls = map_.walls();
    const double wider = kPreferredClearance * radius;
    const Point eased_from = walls.pushed_clear(from, 1.01 * wider);
    const Point eased_to = walls.pushed_clear(to, 1.01 * wider);
    const std::vector<Point> line = walls.fits(eased_from, wider) && walls.fits(eased_to, wider)
                                        ? search(eased_from, eased_to, wider)
                                        : std::vector<Point>();
    return line.empty() ? search(from, to, radius) : line;
  }

  std::vector<Point> search_line(Point start, Point goal, double unit_radius) {
    return find_line(start, goal, unit_radius, [&](Point from, Point to, double radius) {
      ++costs_.searches;
      return map_.search(pathfinders_.at(radius).planner(), from, to, radius);
    });
  }

  std::vector<Point> read_field(Point start, const Group& group) {
    return find_line(start, group.goal, group.radius(), [&](Point from, Point to, double radius) {
      const Queueing in_own_units{queueing_of(group).area * map_.scale() * map_.scale()};
      MeshField& field = fields_.try_emplace({&group, radius}, map_.world(), in_own_units).first->second;
      const bool had_flooded = field.has_flooded();
      std::vector<Point> line = map_.search(field, from, to, radius);
      costs_.floods += field.has_flooded() != had_flooded ? 1 : 0;
      return line;
    });
  }

  std::vector<Point> cheaper_of(const std::vector<Point>& shortest, const std::vector<Point>& on_cells) const {
    const TerrainField& terrain = map_.terrain();
    return !on_cells.empty() && terrain.cost_along(on_cells) < terrain.cost_along(shortest) ? on_cells : shortest;
  }

  std::vector<Point> search_cheapest(Point start, Point goal, double radius) {
    const std::vector<Point> line = search_line(start, goal, radius);
    return cheapest_ ? cheaper_of(line, cheapest_->search(start, goal, radius)) : line;
  }

  std::vector<Point> read_cheapest(Point start, const Group& group) {
    const std::vector<Point> line = read_field(start, group);
    return cheapest_ ? cheaper_of(line, cheapest_->read_field(start, group.goal, group.radius())) : line;
  }

  // The cheapest route, unless the group would queue on it for longer than a wider one takes.
  std::optional<GroupPath> choose_route(const Group& group, Point start) {
    const Queueing queueing = queueing_of(group);
    const auto measured = [&](const std::vector<Point>& line) {
      std::optional<GroupPath> route;
      if (!line.empty()) route.emplace(line, group.radius()).measure_room(map_.walls(), queueing.open_length());
      if (route && cheapest_) route->keep_to_cheap_ground(map_.terrain(), queueing);
      return route;
    };
    const auto cost_of = [&](const GroupPath& route) { return route.cost(map_.terrain(), queueing); };
    const std::vector<Point> line = search_cheapest(start, group.goal, group.radius());
    std::optional<GroupPath> cheapest = measured(line);
    if (!cheapest || cost_of(*cheapest) < map_.terrain().cost_along(line) + kSight * group.radius()) return cheapest;
    std::optional<GroupPath> wide = measured(read_field(start, group));
    return wide && cost_of(*wide) < cost_of(*cheapest) ? std::move(wide) : std::move(cheapest);
  }

  // Of a group on its way: the unit that is furthest behind.
  static Point rear_of(const Group& group) {
    return std::ranges::max_element(group.units, {},
                                    [](const Unit& unit) { return unit.is_settled ? -1 : unit.remaining; })
        ->position;
  }

  void plan(bool is_at_outset) {
    std::vector<std::pair<const Group*, GroupPath>> routes;
    for (const Group& group : groups_) {
      if (plan_ != GroupPlan::shared || !group.area || group.is_idle ||
          std::ranges::all_of(group.units, &Unit::is_settled))
        continue;
      if (auto route = choose_route(group, is_at_outset ? group.start : rear_of(group)))
        routes.emplace_back(&group, std::move(*route));
    }
    marches_alone_ = routes.size() == 1;
    std::vector<Crossings::Journey> journeys;
    for (const auto& [group, route] : routes) {
      GroupPath own = route;
      for (const auto& [other, other_route] : routes) {
        const auto seconds_to_pass = [](const Group& of) { return 2 * queueing_of(of).open_length() / of.speed(); };
        if (other != group)
          own.keep_right_of(other_route, group->speed(), other->speed(),
                            seconds_to_pass(*group) + seconds_to_pass(*other));
      }
      journeys.push_back({group, share(*group, std::move(own))});
      if (is_at_outset) stagger_departures(*group, *journeys.back().route);
    }
    crossings_ = Crossings(journeys, groups_.size());
    for (std::size_t id = 0; id < units_.size(); ++id) {
      const Group& group = groups_[units_[id].group];
      const bool is_at_home = group.is_idle && group.admits(units_[id]);
      if (!courses_[id].route && !units_[id].is_settled && !is_at_home) plan_for(id);
    }
  }

  // Each unit's lane is where it stands, from right to left.
  std::shared_ptr<const GroupPath> share(const Group& group, GroupPath route) {
    const std::span<Course> courses = courses_of(group);
    const double widest = queueing_of(group).open_length() / 2;
    double right = 0;
    double left = 0;
    for (std::size_t i = 0; i < courses.size(); ++i) {
      const GroupPath::Waypoint& beside = route[route.waypoint_beside(group.units[i].position)];
      courses[i].lane = std::clamp(dot(group.units[i].position - beside.point, beside.across), -widest, widest);
      right = std::min(right, courses[i].lane);
      left = std::max(left, courses[i].lane);
    }
    for (Course& course : courses) course.lane = left > right ? (course.lane - right) / (left - right) : 0;
    if (right == -widest || left == widest) spread_evenly(group, route);
    route.fit_formation(right, left, queueing_of(group));
    auto shared = std::make_shared<const GroupPath>(std::move(route));
    navigator_.share(shared, group.units, courses);
    return shared;
  }

  // A group that does not stand in formation would crowd into a few lanes. So the units of each stretch of the route
  // share out all lanes, in their order from right to left.
  void spread_evenly(const Group& group, const GroupPath& route) {
    constexpr double kStretch = 12;
    std::map<int, std::vector<std::pair<double, Course*>>> stretches;
    for (std::size_t i = 0; i < group.units.size(); ++i) {
      const GroupPath::Waypoint& beside = route[route.waypoint_beside(group.units[i].position)];
      const Point offset = group.units[i].position - beside.point;
      const double remaining = beside.remaining - cross(offset, beside.across);
      stretches[static_cast<int>(remaining / (kStretch * group.radius()))].emplace_back(dot(offset, beside.across),
                                                                                        &courses_of(group)[i]);
    }
    for (auto& [stretch, abreast] : stretches) {
      std::ranges::sort(abreast);
      for (std::size_t i = 0; i < abreast.size(); ++i)
        abreast[i].second->lane = (static_cast<double>(i) + 0.5) / static_cast<double>(abreast.size());
    }
  }

  // Units that would only swell a long queue at the narrowest place ahead wait where they stand instead.
  void stagger_departures(const Group& group, const GroupPath& route) {
    constexpr double kLongestQueue = 300;  // units
    std::vector<std::pair<double, std::size_t>> by_remaining;
    for (const Unit& unit : group.units) {
      const std::size_t id = &unit - units_.data();
      if (courses_[id].route) by_remaining.emplace_back(unit.remaining, id);
    }
    if (by_remaining.empty()) return;
    std::ranges::sort(by_remaining);
    const double front = by_remaining.front().first;
    const double width = route.narrowest({front, queueing_of(group).open_length()});
    if (queueing_of(group).delay(width) == 0) return;
    const double spacing = Queueing::spacing(width, group.radius());
    for (double ahead = -kLongestQueue; const auto& [remaining, id] : by_remaining) {
      courses_[id].departs_at = (ahead++ * spacing - (remaining - front)) / group.speed();
      if (courses_[id].departs_at > 0) steering_.hold(id);
    }
  }

  void plan_for(std::size_t id) {
    Unit& unit = units_[id];
    const Group& group = groups_[unit.group];
    courses_[id] = {};
    if (!group.area) return;
    const Point goal = unit.slot.value_or(group.goal);
    const bool goes_straight = unit.slot && !cheapest_;
    const std::vector<Point> line = plan_ != GroupPlan::field ? search_cheapest(unit.position, goal, unit.radius)
                                    : goes_straight && navigator_.sees(unit, goal)
                                        ? std::vector{goal}
                                        : read_cheapest(unit.position, group);
    if (!line.empty()) Navigator::send_along(unit, courses_[id], line);
  }

  // The group plans again, as units do that have lost their way.
  void make_way() {
    const Group* const group = making_way_.redirect_one();
    if (group == nullptr) return;
    std::erase_if(fields_, [&](const auto& field) { return field.first.first == group; });
    for (const Unit& unit : group->units) lost_.push_back(&unit - units_.data());
  }

  // One that is in its goal area is shown the way to its slot again.
  void plan_for_the_lost() {
    for (const std::size_t id : std::exchange(lost_, {})) {
      Unit& unit = units_[id];
      unit.is_making_for_slot = false;
      if (!groups_[unit.group].admits(unit)) plan_for(id);
    }
  }

  void find_aims(double seconds) {
    ++steps_;
    time_ += seconds;
    crossings_.step(seconds);
    for (std::size_t id = 0; id < units_.size(); ++id) {
      Unit& unit = units_[id];
      Course& course = courses_[id];
      if ((unit.is_settled && unit.velocity == Point{}) || (time_ < course.departs_at && !unit.is_making_for_slot))
        continue;
      if (course.route) navigator_.guide(unit, course, marches_alone_ && steering_.is_queueing(id));
      const bool goes_on = course.route && !crossings_.must_wait(unit);
      steering_.set_aim(id, goes_on ? course.aim() : unit.position);
      if (goes_on && has_lost_its_path(id, seconds)) lost_.push_back(id);
    }
  }

  bool has_lost_its_path(std::size_t id, double seconds) {
    constexpr std::size_t kMaxDetourPoints = 200;
    constexpr double kLongestLingering = 3;
    const Unit& unit = units_[id];
    Course& course = courses_[id];
    course.lingered_for += seconds * unit.pace() * unit.speed_share;
    const bool has_lingered = course.lingered_for > kLongestLingering;
    const Point moved = unit.position - course.lingers_at;
    if (has_lingered || steering_.is_held_up(id) || unit.is_settled ||
        dot(moved, moved) > 4 * unit.radius * unit.radius) {
      course.lingers_at = unit.position;
      course.lingered_for = 0;
    }
    return has_lingered || course.detour.size() > kMaxDetourPoints;
  }

  const CrowdMap& map_;
  engine::Map polygons_;
  std::span<Unit> units_;
  std::span<const Group> groups_;
  GroupPlan plan_;
  CrowdCosts& costs_;
  std::map<double, engine::Pathfinder> pathfinders_;  // by radius
  std::map<std::pair<const Group*, double>, MeshField> fields_;
  std::optional<CheapestLines> cheapest_;  // where the ground has costs
  Navigator navigator_;
  Steering steering_;
  MakingWay making_way_;
  Crossings crossings_;
  std::vector<Course> courses_;
  std::vector<std::size_t> lost_;
  std::size_t steps_ = 0;
  double time_ = 0;
  bool marches_alone_ = false;  // otherwise lanes must hold, as they keep groups apart
};

}  // namespace

std::unique_ptr<Driver> make_own_driver(const CrowdMap& map, Crowd& crowd, const Scene& scene, CrowdCosts& costs) {
  return std::make_unique<OwnDriver>(map, crowd, scene, costs);
}

}  // namespace navbench
