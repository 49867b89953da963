#pragma once

#include <functional>
#include <optional>
#include <span>

#include "base/ids.hpp"
#include "crowd/unit.hpp"
#include "crowd/wall_field.hpp"

namespace navbench {

// The paths that units follow, and their progress along them.
class Navigator {
 public:
  // One search: the points of a path for a disc of this radius, or none.
  using Search = std::function<std::vector<Point>(Point from, Point to, double radius)>;

  Navigator(const WallField& walls, Point goal, Search search)
      : walls_(walls), goal_(goal), search_(std::move(search)) {}

  // The first waypoint of a new path to the goal.
  std::optional<WaypointId> plan_from(Point start);
  void plan_for(Unit& unit);

  // The unit sees the first point.
  void send_along(Unit& unit, const std::vector<Point>& line);
  bool sees(Point from, Point to) const;

  // Units that see the path join it. Those that see only other units go by way of them. Any others get no path.
  void share(WaypointId first, std::span<Unit> units) const;

  // Moves the unit's aim on as far as it can see, and sets its heading. A unit that was pushed out of sight of its aim
  // leaves a detour point where it last saw it.
  void guide(Unit& unit) const;

 private:
  struct Waypoint {
    Point point;
    double remaining;  // 0 at the end of a path; the others are followed by the next id
  };

  WaypointId add_path(const std::vector<Point>& line);
  Point aim_of(const Unit& unit) const {
    return unit.detour.empty() ? waypoints_[unit.waypoint].point : unit.detour.back();
  }
  void find_way_back(Unit& unit) const;
  double remaining_of(const Unit& unit) const;

  const WallField& walls_;
  Point goal_;
  Search search_;
  IdVector<WaypointId, Waypoint> waypoints_;
};

}  // namespace navbench
