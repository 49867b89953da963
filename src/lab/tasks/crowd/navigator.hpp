#pragma once

#include <memory>
#include <span>

#include "lab/tasks/crowd/group_path.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// One unit's progress along its route.
struct Course {
  std::shared_ptr<const GroupPath> route;  // none where it has no path
  std::size_t waypoint = 0;
  double departs_at = 0;
  double lane = 0.5;
  bool is_in_lane = false;  // or else it heads for the waypoint itself

  // It heads for the last detour point, then the one before, and so on to the waypoint. Each is in sight of the one
  // after it.
  std::vector<Point> detour;
  Point in_sight_from;  // where it last saw what it heads for
  int steps_since_look = 0;

  // It has been near this point for so long, though nobody was in its way.
  Point lingers_at;
  double lingered_for = 0;

  Point target() const { return is_in_lane ? (*route)[waypoint].in_lane(lane) : (*route)[waypoint].point; }
  Point aim() const { return detour.empty() ? target() : detour.back(); }
};

// Keeps units on their routes.
class Navigator {
 public:
  Navigator(const WallField& walls, const TerrainField& terrain) : walls_(walls), terrain_(terrain) {}

  // The unit sees the line's first point.
  static void send_along(const Unit& unit, Course& course, const std::vector<Point>& line);

  // Likewise, but it keeps its lane of a band as wide as the one that it is in. Otherwise a whole army would file round
  // each corner of its goal area.
  void send_abreast(const Unit& unit, Course& course, const std::vector<Point>& line, Queueing queueing) const;

  // Units join their lanes where they see them. The others go by way of their neighbours, or else get no route. The
  // courses have their lanes.
  void share(const std::shared_ptr<const GroupPath>& route, std::span<Unit> units, std::span<Course> courses) const;

  // Moves the unit's aim on as far as it can see, and sets what remains of its way. A unit that was pushed out of sight
  // of its aim leaves a detour point where it last saw it. While its aim is far off, it looks only now and then.
  void guide(Unit& unit, Course& course, bool may_change_lane) const;

  // A path's arcs are chords, which cut in by a thousandth.
  bool sees(const Unit& unit, Point point) const { return walls_.is_clear(unit.position, point, 0.995 * unit.radius); }

 private:
  bool sees_near(const Unit& unit, Point point) const;
  bool join_lane(const Unit& unit, Course& course) const;
  bool shorten_detour(const Unit& unit, Course& course) const;
  bool try_waypoint(const Unit& unit, Course& course, std::size_t waypoint, bool in_lane) const;
  bool would_cut_dear_ground(const Unit& unit, const Course& course) const;
  void adopt_lane(const Unit& unit, Course& course) const;
  void advance(const Unit& unit, Course& course) const;
  void find_way_back(const Unit& unit, Course& course) const;

  const WallField& walls_;
  const TerrainField& terrain_;
};

}  // namespace navbench
