#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lab/tasks/crowd/queueing.hpp"
#include "lab/tasks/crowd/terrain_field.hpp"
#include "lab/tasks/crowd/wall_field.hpp"

namespace navbench {

// A path as closely spaced waypoints, and a band beside it in which a group moves abreast. Each unit keeps to one
// lane: a share of the way from the band's right border to its left one.
//
//     left   ----.__          __.----
//                   `--####--'
//     path   o  o  o  o  o  o  o  o  o
//                 __.--####--.__
//     right  ----'              `----
class GroupPath {
 public:
  struct Waypoint {
    Point point;
    double remaining = 0;
    Point across = {};  // of length 1, to the left
    double right = 0;   // the band's borders, as offsets to the left
    double left = 0;

    Point in_lane(double lane) const { return point + across * (right + (left - right) * lane); }
  };

  // By what remains of the route at its two ends.
  struct Stretch {
    double entry;
    double exit;
  };

  // The band has no width yet.
  GroupPath(const std::vector<Point>& line, double radius);

  // Sets the band to all the free ground up to this far on either side.
  void measure_room(const WallField& walls, double reach);
  // Narrows it to ground that is about as cheap as the path's, but not to where the queue would cost more than it
  // saves.
  void keep_to_cheap_ground(const TerrainField& terrain, Queueing queueing);
  // The least width of the ground that the band covers there; infinite where the stretch is empty.
  double narrowest(Stretch stretch) const;
  // Of the mean lane, with the queueing at the band's narrowest place.
  double cost(const TerrainField& terrain, Queueing queueing) const;

  // Leaves the left half of the room to a group that comes the other way, where they would meet.
  void keep_right_of(const GroupPath& other, double speed, double other_speed, double seconds_to_pass);

  // Leaves it no width at its end, so that fit_formation() makes the lanes meet gradually.
  void taper() { waypoints_.back().left = waypoints_.back().right = 0; }

  // Narrows the band to a formation that spans these offsets, and makes its borders gentle.
  void fit_formation(double right, double left, Queueing queueing);

  // Where the band first runs through the other's at an angle; with `within`, only through that stretch of it.
  std::optional<Stretch> first_crossing(const GroupPath& other, std::optional<Stretch> within) const;

  // The nearest, of those that are not much further along the route than the point is from its start.
  std::size_t waypoint_beside(Point point) const;
  const Waypoint& operator[](std::size_t i) const { return waypoints_[i]; }
  std::size_t last() const { return waypoints_.size() - 1; }

 private:
  double turn_at(std::size_t i) const;
  void limit_slopes();

  double radius_;
  double reach_ = 0;
  std::vector<Waypoint> waypoints_;
};

}  // namespace navbench
