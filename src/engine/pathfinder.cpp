#include "engine/pathfinder.hpp"

#include "algorithms/grid/agents/explorer.hpp"
#include "engine/index_cache.hpp"

namespace navbench {

namespace engine {

Pathfinder::Pathfinder(Map& map, Spec spec, Options options, BuildMonitor monitor)
    : map_(map), spec_(std::move(spec)), options_(std::move(options)), monitor_(std::move(monitor)) {
  if (!(options_.radius >= 0 && std::isfinite(options_.radius)))
    throw InputError("the radius takes a number from 0 up");
  if (options_.sight < 0) throw InputError("the sight takes a number of cells from 1 up");
  if (options_.reported_as.empty()) options_.reported_as = spec_.text();
  if (spec_.model() == Model::grid || !map.content().is_grid()) options_.ends = Ends::in_cells;
  usual_.has_exact_ends = options_.ends == Ends::exact && !spec_.algorithm().needs_cells;

  const std::shared_lock searching(map_.access_);
  up_to_date(usual_);
  const std::lock_guard building(map_.building_);
  monitor_.check_budget = {};  // It is for the first build, and its clock would run on through the queries.
  const auto* const explorer = dynamic_cast<const Explorer*>(usual_.planner.get());
  reports_ = explorer != nullptr ? explorer->reports() : usual_.space->world->reports();
  std::erase_if(reports_, [&](const IndexReport& report) {
    return std::ranges::count(report.used_by, options_.reported_as) == 0;
  });
}

std::unique_ptr<Planner> Pathfinder::make_explorer(World& world) {
  const Origin origin = spec_.algorithm().origin;
  if (spec_.model() != Model::grid) throw Unsupported("it moves at any angle, and --sight is for steps between cells");
  if (origin == Origin::program)
    throw Unsupported("an outside program reads the whole map, so it cannot honour --sight");
  World& truth = world.with_cells();
  const double radius = options_.radius * truth.frame().scale;
  if (const auto reason = spec_.refusal(truth.rule(), radius)) throw Unsupported(*reason);
  // A user's own code may have an index only because its interface gives it one, so it may build that again.
  if (origin == Origin::built_in && !spec_.updates_in_place(truth.rule(), 0))
    throw Unsupported("it would build its index again at each surprise, so it cannot honour --sight");
  const TileMap* const tiles = map_.content().is_grid() ? &map_.content().tiles() : nullptr;
  return std::make_unique<Explorer>(truth, tiles, options_.sight, radius, [this, radius](World& known) {
    known.set_user(options_.reported_as, options_.radius);
    return spec_.make_planner(known, radius);
  });
}

std::unique_ptr<Planner> Pathfinder::make_planner(World& world) {
  if (options_.sight > 0) return make_explorer(world);
  world.set_monitor(monitor_);
  if (!options_.index_cache.empty() && !map_.update_mode_ && !map_.prepares_for_edits_)
    world.set_archive(std::make_shared<IndexCache>(options_.index_cache, monitor_.notify));
  world.set_user(options_.reported_as, options_.radius);
  // A budget is for this algorithm's indexes alone.
  const auto end_budget = [this](World* built) { built->set_monitor({monitor_.stop, monitor_.notify}); };
  const std::unique_ptr<World, decltype(end_budget)> budgeted(&world, end_budget);
  return spec_.make_planner(world, options_.radius);
}

Pathfinder::Search& Pathfinder::up_to_date(Search& search) {
  if (search.planner && search.edit_count == map_.edit_count_) return search;
  const std::lock_guard building(map_.building_);
  search.reachability.reset();
  search.placement.reset();
  auto space =
      map_.space_for({spec_, options_.radius, search.has_exact_ends, [this](World& world) { make_planner(world); }});
  if (space != search.space || space->generation != search.generation) search.planner.reset();
  search.space = std::move(space);
  search.generation = search.space->generation;
  if (!search.planner) search.planner = make_planner(*search.space->world);
  search.edit_count = map_.edit_count_;
  return search;
}

const Placement& Pathfinder::placement_of(Search& search) {
  if (up_to_date(search).placement) return *search.placement;
  const std::lock_guard building(map_.building_);
  return search.placement.emplace(*search.space->world, spec_.model(), options_.endpoints);
}

bool Pathfinder::is_exact(Point end) const {
  if (options_.ends != Ends::as_given) return options_.ends == Ends::exact;
  return !map_.content().frame.numbers_cells() || end.x != std::floor(end.x) || end.y != std::floor(end.y);
}

Pathfinder::Search& Pathfinder::search_between(Position& start, Position& goal) {
  if (options_.ends != Ends::as_given || spec_.algorithm().needs_cells) return usual_;
  const Placement& cells = placement_of(usual_);
  const Query in_cells = cells.query(start, goal, 0);
  const Point cell_start = cells.frame().to_written(in_cells.start);
  const Point cell_goal = cells.frame().to_written(in_cells.goal);
  if (!is_exact(start.xy())) start = cell_start;
  if (!is_exact(goal.xy())) goal = cell_goal;
  return start.xy() == cell_start && goal.xy() == cell_goal ? usual_ : exact_;
}

Point3 Pathfinder::nearest_goal(Search& search, const Query& query) {
  const Placement& placement = placement_of(search);
  const std::lock_guard building(map_.building_);
  placement.world().set_monitor({monitor_.stop, monitor_.notify});
  if (!search.reachability) search.reachability.emplace(placement);
  return search.reachability->nearest_goal(query);
}

void Pathfinder::run(Search& search, const Query& query, const std::stop_token* stop) {
  const Placement& placement = placement_of(search);
  answer_.clear();
  search.planner->begin_pass({&query, 1}, options_.limit_per_query);
  route_.status = search.planner->find_path(query, SearchClock(options_.limit_per_query, stop), answer_);
  const bool has_path = route_.status == Status::ok;
  route_.points.clear();
  const Placement::Measures measures =
      has_path ? placement.measure(query, answer_.path, &route_.points) : Placement::Measures{NAN, NAN};
  route_.length = measures.length;
  route_.cost = measures.cost;
  route_.surface_length = measures.surface_length;
  route_.proven = has_path && answer_.proven;
  route_.expanded = answer_.statistics.expanded;
}

// An algorithm that searches cells has found a path between theirs. All of a cell is free, so the rest is straight.
void Pathfinder::join(Point start, Point goal) {
  const Frame& frame = map_.content().frame;
  const auto extend = [&](Point end, Point reached, auto position) {
    if (!is_exact(end) || end == reached) return;
    route_.points.insert(position, end);
    route_.cost = route_.length += distance(frame.from_written(end), frame.from_written(reached)) / frame.scale;
    route_.proven = false;
  };
  extend(start, route_.points.front().xy(), route_.points.begin());
  if (route_.status == Status::ok) extend(goal, route_.points.back().xy(), route_.points.end());
}

const Route& Pathfinder::find(Position start, Position goal, bool or_nearest, const std::stop_token* stop) {
  if (or_nearest && options_.sight > 0) throw Unsupported(std::string(kNearestNeedsKnownMap));
  const std::shared_lock searching(map_.access_);
  Search& search = search_between(start, goal);
  Query query = placement_of(search).query(start, goal, options_.radius);
  query.is_single_precision = spec_.algorithm().is_single_precision;
  run(search, query, stop);
  if (or_nearest && (route_.status == Status::no_path || route_.status == Status::invalid_endpoint)) {
    query = query.towards(nearest_goal(search, query));
    run(search, query, stop);
    if (route_.status == Status::ok) route_.status = Status::partial;
  }
  if (spec_.algorithm().needs_cells && !route_.points.empty()) join(start.xy(), goal.xy());
  return route_;
}

Position Pathfinder::nearest_reachable(Position start, Position goal) {
  const std::shared_lock searching(map_.access_);
  Search& search = search_between(start, goal);
  const Placement& placement = placement_of(search);
  const Query query = placement.query(start, goal, options_.radius);
  return placement.written(nearest_goal(search, query), query);
}

}  // namespace engine

}  // namespace navbench
