#include "lab/tasks/crowd/group_simulation.hpp"

#include <fmt/format.h>

#include "lab/config/plan.hpp"
#include "lab/judge/judge.hpp"
#include "lab/tasks/crowd/contact_counter.hpp"
#include "lab/tasks/crowd/detour_driver.hpp"
#include "lab/tasks/crowd/own_driver.hpp"

namespace navbench {
namespace {

std::string prefix_of(const std::string& origin) { return origin.empty() ? "" : origin + ": "; }

void require_sound(const World& world, const Scene& scene) {
  constexpr double kMaxRadiusRatio = 10;
  constexpr std::array kRadiiPerSecond{0.1, 100.0};
  if (world.frame().is_staggered()) throw InputError("a group needs a map whose rows are not staggered");
  MovementRule without_costs = world.rule();
  without_costs.costs = {};
  if (!without_costs.is_default() || without_costs.step_cost != StepCost::mean)
    throw InputError("a group moves at any angle; leave out --moves, --diagonal-cost and --step-cost");
  if (!world.rule().is_uniform() && scene.steering == SteeringKind::detour)
    throw InputError("DetourCrowd's mesh has no terrain costs here; leave out --costs or --steering");
  const Spec spec(scene.spec);
  require_loaded({&spec, 1});
  if (spec.algorithm().needs_cells || spec.algorithm().max_radius < kInfinity)
    throw InputError("a group needs an algorithm that moves discs in the plane, such as tra");
  const double largest = std::ranges::max(scene.groups, {}, &GroupOrders::radius).radius;
  std::size_t agents = 0;
  for (const GroupOrders& group : scene.groups) {
    try {
      if (world.has_integer_ends()) require_cells(group.start, group.goal.value_or(group.start));
      if ((agents += group.agents) > GroupOrders::kMaxAgents)
        throw InputError(fmt::format("a scene may have {} units in all", GroupOrders::kMaxAgents));
      if (group.radius * kMaxRadiusRatio < largest)
        throw InputError("a radius must be at least a tenth of the largest; raise it");
      if (const double pace = group.top_speed() / group.radius; pace < kRadiiPerSecond[0] || pace > kRadiiPerSecond[1])
        throw InputError(fmt::format("the speed must be from {:g} to {:g} for this radius",
                                     kRadiiPerSecond[0] * group.radius, kRadiiPerSecond[1] * group.radius));
    } catch (const InputError& error) {
      throw InputError(prefix_of(group.origin) + error.what());
    }
  }
  if (!scene.changes.empty() && !world.rule().is_uniform() && world.rule().costs.of('@') != TerrainCosts::kWall)
    throw InputError("--costs gives a cost to '@', which a change writes for a wall; leave it out");
  if (!scene.changes.empty() && !world.has_cells())
    throw InputError(prefix_of(scene.changes.front().origin) +
                     "only a grid map can change; convert this one with --cell-size first");
}

class Simulation {
 public:
  // A scene that has changes edits its own copy of the map.
  Simulation(engine::Map& level, const Scene& scene, const Notify& notify, std::stop_token stop)
      : source_(level.world()),
        copy_(scene.changes.empty() ? nullptr : std::make_unique<engine::Map>(level.snapshot())),
        level_(copy_ ? *copy_ : level),
        stop_(std::move(stop)),
        scene_(scene),
        notify_(notify),
        unit_(std::ranges::max(scene.groups, {}, &GroupOrders::radius).radius) {
    for (const MapChange& change : scene.changes) pending_.push_back(in_own_cells(change));
    load_map();
    if (map_->scale() < 1e4) throw InputError("the radius is too small beside this map; raise --radius");
    std::vector<Crowd::Orders> orders;
    for (const GroupOrders& group : scene.groups) orders.push_back(place_orders(group));
    crowd_.emplace(map_->walls(), orders, scene.seed, outcome_.costs);
    outcome_.groups.resize(orders.size());
    start_driver();
  }

  SceneOutcome run(const ShareDone& share_done) {
    constexpr double kGivingUpAfter = 60;
    constexpr std::size_t kStepsBetweenReports = 16;
    // No unit may go more than a third of its radius at once.
    double fastest_pace = 0;
    for (const Group& group : crowd_->groups()) fastest_pace = std::max(fastest_pace, group.units.front().pace());
    const int substeps = static_cast<int>(std::ceil(fastest_pace / 1.25));
    const auto awaits_change = [&] { return !pending_.empty() && pending_.back().time > crowd_->time() - kTimeStep; };
    const auto goes_on = [&] {
      return awaits_change() || (!crowd_->is_at_rest() && crowd_->stalled_for() < kGivingUpAfter);
    };
    ContactCounter counter;
    for (; outcome_.steps < scene_.max_steps && goes_on(); ++outcome_.steps) {
      if (stop_.stop_requested()) throw Interrupted();
      if (outcome_.steps % steps_per_frame_ == 0) add_frame();
      const bool has_changed = make_due_changes();
      for (int i = 0; i < substeps; ++i) crowd_->step(map_->walls(), map_->terrain(), *driver_, kTimeStep / substeps);
      counter.count(crowd_->units(), *checked_walls_, map_->scale(), outcome_.steps == 0 || has_changed);
      if (share_done && outcome_.steps % kStepsBetweenReports == 0) share_done(share_of_way_done());
    }
    outcome_.is_cut_short = goes_on();
    outcome_.contacts = counter.contacts();
    add_frame();
    describe_the_end();
    return std::move(outcome_);
  }

 private:
  World& polygons() { return map_->world(); }
  Point to_user(Point point) { return polygons().frame().to_user(point * map_->scale()); }
  Point to_crowd(Point user) { return polygons().frame().to_own(user) * (1 / map_->scale()); }

  double share_of_way_done() {
    double remaining = 0;
    for (const Unit& unit : crowd_->units())
      remaining += unit.is_settled || std::isinf(unit.remaining) ? 0 : unit.remaining;
    most_remaining_ = std::max(most_remaining_, remaining);
    return most_remaining_ > 0 ? 1 - remaining / most_remaining_ : 0;
  }

  MapChange in_own_cells(MapChange change) const {
    const LatticePoint shift = source_.has_integer_ends() ? rounded(source_.frame().origin) : LatticePoint{};
    for (Cell* const corner : {&change.box.least, &change.box.most})
      *corner = {corner->x - shift.x, corner->y - shift.y};
    if (!source_.grid().contains(change.box.least) || !source_.grid().contains(change.box.most.stepped(kNorthWest)))
      throw InputError(fmt::format("{}this change is outside the {}x{} map; move it", prefix_of(change.origin),
                                   source_.grid().width(), source_.grid().height()));
    return change;
  }

  // A grid's polygons are framed by the whole map, so that a change does not move the crowd's coordinates.
  void load_map() {
    map_.emplace(level_, unit_);
    checked_walls_.emplace(polygons());
  }

  void start_driver() {
    driver_ = scene_.steering == SteeringKind::detour ? make_detour_driver(*map_, *crowd_, outcome_.costs)
                                                      : make_own_driver(*map_, *crowd_, scene_, outcome_.costs);
  }

  Point place(Point written) {
    return polygons().frame().from_written(written + (source_.has_integer_ends() ? Point{0.5, 0.5} : Point{})) *
           (1 / map_->scale());
  }

  bool fits(Point point, double radius) const {
    return checked_walls_->is_walkable(real(rounded(point * map_->scale()))) &&
           map_->walls().fits(point, radius * (1 - 1e-9));
  }

  Crowd::Orders place_orders(const GroupOrders& group) {
    Crowd::Orders orders{place(group.start),        std::nullopt,           group.agents, group.radius / unit_,
                         group.top_speed() / unit_, prefix_of(group.origin)};
    if (!fits(orders.start, orders.radius))
      throw InputError(
          fmt::format("{}a disc of radius {} does not fit at the start; choose a point further from the walls",
                      orders.origin, group.radius));
    if (group.goal) orders.goal = reachable_goal(orders, place(*group.goal));
    return orders;
  }

  Query query_between(Point start, Point goal, double radius) const {
    const auto own = [&](Point point) { return real(rounded(point * map_->scale())); };
    return {own(start), own(goal), radius * map_->scale()};
  }

  Point reachable_goal(const Crowd::Orders& orders, Point goal) {
    const Query query = query_between(orders.start, goal, orders.radius);
    Judge judge(polygons(), Model::plane, Endpoints::center);
    const bool may_open = std::ranges::count(pending_, false, &MapChange::blocks) > 0 && fits(goal, orders.radius);
    if (judge.reachability().connects(query) || (may_open && !scene_.seeks_nearest)) return goal;
    const std::string cause = judge.explain_failure(query);
    if (!scene_.seeks_nearest)
      throw InputError(
          fmt::format("{}there is no path: {}; choose another goal, or give --nearest", orders.origin, cause));
    const Point nearest = map_->walls().pushed_clear(
        judge.reachability().nearest_goal(query).plan * (1 / map_->scale()), orders.radius * 1.001);
    notify_(fmt::format("{}{}; the group goes to the nearest point that it can reach, {:.6g} from the goal",
                        orders.origin, cause, distance(nearest, goal) * unit_));
    return nearest;
  }

  std::array<Point, 2> corners_of(CellBox box) const {
    return {source_.frame().to_user(real({box.least.x, box.least.y})),
            source_.frame().to_user(real({box.most.x, box.most.y}))};
  }

  // A wall does not go up on a unit. It waits until the ground is clear.
  bool must_wait(const MapChange& change) {
    if (change.time > crowd_->time()) return true;
    const auto [least, most] = corners_of(change.box);
    const Point low = to_crowd(least);
    const Point high = to_crowd(most);
    return change.blocks && std::ranges::any_of(crowd_->units(), [&](const Unit& unit) {
             return distance(unit.position, {std::clamp(unit.position.x, low.x, high.x),
                                             std::clamp(unit.position.y, low.y, high.y)}) < unit.radius * 1.001;
           });
  }

  // Ground that is freed is level with the cell before it. With costs, it is what the map had there at first, or else
  // as cheap as any.
  TileMap patch_for(const MapChange& change) const {
    const TileMap& tiles = level_.content().tiles();
    const auto [least, most] = change.box;
    const std::uint8_t height = tiles.at(std::max(least.x - 1, 0), least.y).top_right;
    const GridMap& grid = source_.grid();
    const CellId cheapest = grid.rule().is_uniform() ? CellId{} : cheapest_cell(grid);
    TileMap patch(most.x - least.x, most.y - least.y);
    change.box.for_each([&](Cell cell) {
      Tile tile = tiles.at(cell.x, cell.y);
      if (!change.blocks && tile.ground == Ground::out_of_bounds && tile.top_left == 0)
        tile = {Ground::land, height, height, height, height};
      tile.ground = change.blocks ? Ground::out_of_bounds : Ground::land;
      tile.own_letter = 0;
      const Cell within{cell.x - change.box.least.x, cell.y - change.box.least.y};
      if (!change.blocks && !source_.rule().is_uniform()) {
        const CellId like = grid.walkable(cell) ? grid.id(cell) : cheapest;
        if (grid.rule().costs.are_values()) {
          patch.set_cost(within, grid.cost(like));
        } else {
          tile.own_letter = grid.letter(like);
        }
      }
      patch.at(within.x, within.y) = tile;
    });
    return patch;
  }

  bool make_due_changes() {
    const auto due = std::ranges::find_if_not(pending_, [&](const MapChange& change) { return must_wait(change); });
    if (due == pending_.end()) return false;
    const MapChange change = *due;
    // It overrules an earlier one on the same cells that is still waiting.
    pending_.erase(due);
    std::erase_if(pending_, [&](const MapChange& earlier) {
      return earlier.time < change.time && earlier.box.least == change.box.least && earlier.box.most == change.box.most;
    });
    const CellBox box = change.box;
    driver_.reset();
    const Cell first = level_.cell_numbers().least;
    level_.edit({first.x + box.least.x, first.y + box.least.y}, patch_for(change));

    const auto [least, most] = corners_of(box);
    outcome_.changes.push_back({least, most, change.blocks, static_cast<double>(outcome_.steps)});
    load_map();
    for (Group& group : crowd_->groups()) group.has_free_goal = fits(group.goal, group.radius());
    crowd_->follow_change(map_->walls(), to_crowd((least + most) * 0.5), distance(least, most) / 2 / unit_);
    start_driver();
    make_due_changes();
    return true;
  }

  // When there are too many, every other one goes.
  void add_frame() {
    const bool is_full = outcome_.groups.front().frames.size() >= scene_.max_frames;
    if (is_full) steps_per_frame_ *= 2;
    for (std::size_t group = 0; group < outcome_.groups.size(); ++group) {
      auto& frames = outcome_.groups[group].frames;
      for (std::size_t i = 1; is_full && 2 * i < frames.size(); ++i) frames[i] = std::move(frames[2 * i]);
      if (is_full) frames.resize((frames.size() + 1) / 2);
      frames.emplace_back();
      for (const Unit& unit : crowd_->groups()[group].units) frames.back().push_back(to_user(unit.position));
    }
  }

  bool is_cut_off(const Group& group) {
    const auto late = std::ranges::find(group.units, false, &Unit::is_settled);
    return late != group.units.end() &&
           !Judge(polygons(), Model::plane, Endpoints::center)
                .reachability()
                .connects(query_between(late->position, group.goal, 0.999 * group.radius()));
  }

  void describe_the_end() {
    for (const MapChange& change : pending_)
      notify_(prefix_of(change.origin) + "this change was not made, as units stood there or the simulation had ended");
    for (SceneOutcome::Change& change : outcome_.changes) change.when /= static_cast<double>(outcome_.steps);
    for (std::size_t i = 0; i < outcome_.groups.size(); ++i) {
      const Group& group = crowd_->groups()[i];
      GroupOutcome& outcome = outcome_.groups[i];
      for (const Unit& unit : group.units) {
        if (unit.is_settled && !group.own_goal) outcome.arrival_times.push_back(unit.settled_at);
        outcome.total_cost += unit.cost * unit_;
      }
      if (!outcome_.changes.empty() && is_cut_off(group))
        notify_(prefix_of(scene_.groups[i].origin) + "a change has left this group with no path to its goal");
      if (!group.area) continue;
      outcome.goal_area = group.area->places().back().area * unit_ * unit_;
      for (const auto& covered : group.area->places()) outcome.goal_places.push_back(to_user(covered.point));
    }
  }

  const World& source_;  // before any change
  std::unique_ptr<engine::Map> copy_;
  engine::Map& level_;
  std::stop_token stop_;
  const Scene& scene_;
  const Notify& notify_;
  double unit_;                     // the largest radius
  std::vector<MapChange> pending_;  // by time
  SceneOutcome outcome_;
  std::optional<CrowdMap> map_;
  std::optional<WallMap> checked_walls_;
  std::optional<Crowd> crowd_;
  std::unique_ptr<Driver> driver_;
  std::size_t steps_per_frame_ = 2;
  double most_remaining_ = 0;  // of the ways of all units together
};

}  // namespace

SceneOutcome simulate_scene(engine::Map& map, const Scene& scene, const Notify& notify, std::stop_token stop,
                            const ShareDone& share_done) {
  require_sound(map.world(), scene);
  const Spec spec(scene.spec);
  const std::string_view timed =
      scene.steering == SteeringKind::detour ? std::string_view("detour") : spec.algorithm().name;
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.name == timed && !algorithm.caveat.empty()) notify(algorithm.caveat);
  }
  return Simulation(map, scene, notify, std::move(stop)).run(share_done);
}

}  // namespace navbench
