#include "front/api/route_finder.hpp"

#include "engine/index_cache.hpp"

namespace navbench {

RouteFinder::RouteFinder(std::shared_ptr<SharedMap> map, Spec spec, Options options, const BuildMonitor& monitor)
    : map_(std::move(map)), spec_(std::move(spec)), options_(std::move(options)) {
  if (!(options_.radius >= 0 && options_.radius <= 1e6))
    throw InputError("the radius takes a number from 0 to 1000000");
  require_loaded({&spec_, 1});
  if (spec_.model() == Model::grid) options_.has_exact_ends = false;
  if (options_.has_exact_ends && spec_.algorithm().needs_cells && map_->tiles())
    throw Unsupported(spec_.text() + " searches cells, so it takes no exact ends; use polyanya or tra");
  const std::shared_lock searching(map_->access());
  follow_edits(monitor);
  const std::lock_guard lock(map_->building());
  reports_ = space_->world->reports();
  std::erase_if(reports_,
                [&](const IndexReport& report) { return std::ranges::count(report.used_by, spec_.text()) == 0; });
}

void RouteFinder::follow_edits(const BuildMonitor& monitor) {
  if (planner_ && edit_count_ == map_->edit_count()) return;
  const std::lock_guard lock(map_->building());
  judge_.reset();
  auto space = map_->space_for(spec_, options_.radius, options_.has_exact_ends);
  if (space != space_ || space->generation != generation_) planner_.reset();
  space_ = std::move(space);
  generation_ = space_->generation;
  World& world = *space_->world;
  world.set_monitor(monitor);
  if (!options_.index_cache.empty() && map_->edit_count() == 0)
    world.set_archive(std::make_shared<IndexCache>(options_.index_cache, monitor.notify));
  world.set_user(spec_.text(), options_.radius);
  judge_.emplace(world, spec_.model(), options_.endpoints);
  if (!planner_) planner_ = spec_.make_planner(world, options_.radius);
  edit_count_ = map_->edit_count();
}

Query RouteFinder::pose(Point start, Point goal) {
  follow_edits();
  return judge_->query_of(start, goal, options_.radius);
}

// The first call builds an index.
Point RouteFinder::nearest_goal(const Query& query) {
  const std::lock_guard lock(map_->building());
  space_->world->set_monitor({});
  return judge_->nearest_goal(query);
}

void RouteFinder::search(const Query& query, const std::stop_token* stop) {
  answer_.clear();
  planner_->begin_pass({&query, 1}, options_.limit_per_query);
  found_.status = planner_->find_path(query, SearchClock(options_.limit_per_query, stop), answer_);
  const bool has_path = found_.status == Status::ok;
  const Frame& frame = judge_->frame();
  found_.points.clear();
  if (has_path) to_polyline(answer_.path, found_.points);
  for (Point& point : found_.points) point = frame.to_written(point);
  found_.length = has_path ? path_length(answer_.path) / frame.scale : 0;
  found_.cost = has_path && !map_->rule().cost_is_length() ? judge_->cost_of(answer_.path) : found_.length;
  found_.proven = has_path && answer_.proven;
  found_.expanded = answer_.statistics.expanded;
}

const RouteFinder::Found& RouteFinder::find(Point start, Point goal, bool or_nearest, const std::stop_token* stop) {
  const std::shared_lock searching(map_->access());
  Query query = pose(start, goal);
  search(query, stop);
  if (!or_nearest || (found_.status != Status::no_path && found_.status != Status::invalid_endpoint)) return found_;
  query.goal = nearest_goal(query);
  search(query, stop);
  if (found_.status == Status::ok) found_.status = Status::partial;
  return found_;
}

Point RouteFinder::nearest_reachable(Point start, Point goal) {
  const std::shared_lock searching(map_->access());
  const Point nearest = nearest_goal(pose(start, goal));
  return judge_->frame().to_written(nearest);
}

}  // namespace navbench
