#include "check/checker.hpp"

#include <fmt/format.h>

#include "core/names.hpp"

namespace navbench {

Fault Checker::check(const Query& query, Model model, Status status, const Path& path) {
  if (status != Status::ok && status != Status::no_path && status != Status::invalid_endpoint) return std::nullopt;
  const Status expected = expected_status(query, model);
  const bool may_be_too_wide = status == Status::no_path && expected == Status::ok && query.radius > kRadiusOfOneCell;
  if (status != expected && !may_be_too_wide) {
    return fmt::format("the answer is {}, but should be {}", name_of(status), name_of(expected));
  }
  return status == Status::ok ? check_path(query, model, path) : std::nullopt;
}

Status Checker::expected_status(const Query& query, Model model) {
  const double radius = model == Model::plane ? query.radius : 0;
  if (!fits(query.start, radius) || !fits(query.goal, radius)) return Status::invalid_endpoint;
  return region_of(query.start) == region_of(query.goal) ? Status::ok : Status::no_path;
}

bool Checker::fits(Point point, double radius) const {
  return map_.walkable_cell_at(point) && (radius == 0 || !check_clearance(map_, {{point}, {}}, radius));
}

Fault Checker::check_path(const Query& query, Model model, const Path& path) const {
  if (path.points.empty()) return "the path is empty";
  for (const Point point : path.points) {
    const bool on_map = point.x >= -kClearanceTolerance && point.x <= map_.width() + kClearanceTolerance &&
                        point.y >= -kClearanceTolerance && point.y <= map_.height() + kClearanceTolerance;
    if (!on_map) return describe(point) + " is off the map";
  }
  constexpr double kSamePoint = 1e-7;
  if (distance(path.points.front(), query.start) > kSamePoint) {
    return fmt::format("the path starts at {}, not {}", describe(path.points.front()), describe(query.start));
  }
  if (distance(path.points.back(), query.goal) > kSamePoint) {
    return fmt::format("the path ends at {}, not {}", describe(path.points.back()), describe(query.goal));
  }
  if (model == Model::grid) return check_grid_steps(map_, path);
  return query.radius == 0 ? check_point_path(map_, path) : check_clearance(map_, path, query.radius * kept_share_);
}

std::uint32_t Checker::region_of(Point point) {
  regions_.resize(map_.id_count());
  const CellId seed = map_.id(map_.walkable_cell_at(point).value());
  if (regions_[seed] != 0) return regions_[seed];
  regions_[seed] = ++region_count_;
  for (std::vector<CellId> pending{seed}; !pending.empty();) {
    const CellId cell = pending.back();
    pending.pop_back();
    for (unsigned side = 0; side < kStraightDirections; ++side) {
      const CellId next = map_.neighbour(cell, side);
      if (!has(map_.moves(cell), side) || regions_[next] != 0) continue;
      regions_[next] = region_count_;
      pending.push_back(next);
    }
  }
  return region_count_;
}

}  // namespace navbench
