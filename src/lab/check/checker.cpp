#include "lab/check/checker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/rules/grid_rule.hpp"
#include "core/world/tolerance.hpp"

namespace navbench {

Checker::Checker(const World& world, double kept_share) : walls_(world), kept_share_(kept_share) {
  if (!world.is_surface()) return;
  walker_.emplace(world);
  floor_clearance_.emplace(world.surface());
}

Fault Checker::check(const Query& query, Model model, Status status, const Path& path) {
  const auto should_be = [&](Status expected) {
    return fmt::format("the answer is {}, but should be {}", name_of(status), name_of(expected));
  };
  const auto ends_fit = [&](double radius) {
    return fits(query.start_in_space(), radius) && fits(query.goal_in_space(), radius);
  };
  // Within the tolerance, a disc may be said to fit or not.
  if (status == Status::invalid_endpoint) return ends_fit(query.radius) ? Fault("both ends are valid") : std::nullopt;
  if (status != Status::ok && status != Status::no_path) return std::nullopt;
  if (!ends_fit(least_allowed(query.radius))) return should_be(Status::invalid_endpoint);
  if (status == Status::ok) return check_path(query, model, path);
  // Regions are of a point, which under 8-any slips between obstacles that stop any disc.
  const double max_radius = walls_.world().rule().moves == MoveSet::eight_any ? 0 : kRadiusOfOneCell;
  const bool cells_decide = walls_.world().has_cells() && query.radius <= max_radius;
  return cells_decide && region_of(query.start) == region_of(query.goal) ? Fault(should_be(Status::ok)) : std::nullopt;
}

// Looks twice as far each time, from half a cell or about a thousandth of the map.
double Checker::clearance(const Query& query, const Path& path) {
  if (walker_) return floor_clearance_->nearest_approach(walker_->walk(query, path).steps, INFINITY).distance;
  for (double reach = walls_.world().has_cells() ? 0.75 : norm(walls_.extent()) / 1000;; reach *= 2) {
    const double distance = nearest_approach(walls_, path, reach).distance;
    if (distance < reach) return distance;
  }
}

bool Checker::fits(const Point3& end, double radius) {
  if (!walls_.is_walkable(end.plan)) return false;
  if (radius == 0) return true;
  if (!walker_) return nearest_approach(walls_, {{end.plan}, {}}, radius).distance >= radius;
  const Walk::Step in_place{end.plan, end.plan, {}, walls_.world().surface().locate(rounded(end.plan), end.height)};
  return floor_clearance_->nearest_approach({&in_place, 1}, radius).distance >= radius;
}

// A path that keeps its full radius from one side of a gap leaves the whole tolerance to the other side.
double Checker::least_allowed(double radius) const {
  const double shortfall = radius - needed_clearance(radius, walls_.world().tolerance());
  constexpr double kRoundingShare = 1.01;
  return radius - 2 * shortfall * kRoundingShare;
}

Fault Checker::check_path(const Query& query, Model model, const Path& path) {
  if (path.points.empty()) return "the path is empty";
  const double margin = walker_ ? walker_->margin(query) : walls_.touching();
  for (const Point point : path.points) {
    const bool on_map = point.x >= -margin && point.x <= walls_.extent().x + margin && point.y >= -margin &&
                        point.y <= walls_.extent().y + margin;
    if (!on_map) return walls_.describe(point) + " is off the map";
  }
  if (distance(path.points.front(), query.start) > margin) {
    return fmt::format("the path starts at {}, not {}", walls_.describe(path.points.front()),
                       walls_.describe(query.start));
  }
  if (distance(path.points.back(), query.goal) > margin) {
    return fmt::format("the path ends at {}, not {}", walls_.describe(path.points.back()), walls_.describe(query.goal));
  }
  if (model == Model::grid) {
    if (Fault fault = check_grid_steps(walls_, path, query.radius); fault || query.radius <= kRadiusOfOneCell)
      return fault;
  }
  if (query.radius == 0 && !walker_) return check_point_path(walls_, path);
  if (Fault fault = check_arcs(walls_, path)) return fault;
  const Walk* const walk = walker_ ? &walker_->walk(query, path) : nullptr;
  if (walk != nullptr && (walk->fault || query.radius == 0)) return walk->fault;
  const double needed = least_allowed(query.radius * kept_share_);
  const Approach approach = walk != nullptr ? floor_clearance_->nearest_approach(walk->steps, needed)
                                            : nearest_approach(walls_, path, needed);
  if (approach.distance >= needed) return std::nullopt;
  return fmt::format("the path comes within {:.6f} of the wall at {}", approach.distance / walls_.world().frame().scale,
                     walls_.describe(approach.wall));
}

std::uint32_t Checker::region_of(Point point) {
  const GridMap& map = walls_.world().grid();
  regions_.resize(map.id_count());
  const CellId seed = map.id(map.walkable_cell_at(point).value());
  if (regions_[seed] != 0) return regions_[seed];
  const bool diagonals_join_more = map.rule().moves == MoveSet::eight_any || map.rule().is_on_hexagons();
  regions_[seed] = ++region_count_;
  for (std::vector<CellId> pending{seed}; !pending.empty();) {
    const CellId cell = pending.back();
    pending.pop_back();
    for (unsigned side = 0; side < (diagonals_join_more ? kDirections : kStraightDirections); ++side) {
      const CellId next = map.neighbour(cell, side);
      if (!GridRule(map, 0).is_legal(map.cell(cell), map.cell(cell).stepped(side)) || regions_[next] != 0) continue;
      regions_[next] = region_count_;
      pending.push_back(next);
    }
  }
  return region_count_;
}

Fault check_form(const Path& path) {
  constexpr double kFarOff = 1e15;
  const auto is_near = [](Point point) { return std::abs(point.x) < kFarOff && std::abs(point.y) < kFarOff; };
  if (!std::ranges::all_of(path.points, is_near)) return "a point of the path is not a number, or is far off the map";
  std::size_t first_free = 0;
  for (const Arc& arc : path.arcs) {
    const bool is_in_order =
        arc.from >= first_free && arc.from < path.points.size() && arc.from + 1 < path.points.size();
    if (!is_in_order) return "the arcs of the path are out of order, or one starts at no step";
    if (!is_near(arc.centre) || !(std::abs(arc.sweep) < 4 * std::numbers::pi))
      return "an arc of the path has no sensible centre or sweep";
    first_free = arc.from + 1;
  }
  return std::nullopt;
}

}  // namespace navbench
