#pragma once

// Throughout this folder, times are in seconds, and lengths in radii of the scene's largest unit. A constant that is
// a length counts in the radii of the unit at hand, and one that is a time counts at that unit's pace.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

inline constexpr double kSecondsToTopSpeed = 0.25;

// How far a unit looks ahead.
inline constexpr double kSight = 7;

// Paths keep this far from the walls where they can, as a crowd gets through a gap of its exact width only slowly.
inline constexpr double kPreferredClearance = 1.1;

// Between the centres of two units that stand in formation.
inline constexpr double kApart = 2.1;

// What is known of a unit, whoever steers it.
struct Unit {
  Point position;
  Point velocity;
  double radius = 1;
  double speed = 4;
  std::uint32_t group = 0;

  double remaining = 0;    // of its way
  double cost = 0;         // of the way that it has come
  double speed_share = 1;  // that the ground under it allows

  // Its place in the goal area, and how far in that lies. It makes for that once it has entered the area.
  std::optional<Point> slot;
  double slot_depth = 0;
  bool is_making_for_slot = false;

  bool is_settled = false;
  bool is_displaced = false;  // it was settled, and has been pushed out of the goal area
  double settled_at = 0;
  double least_remaining = INFINITY;
  double stalled_for = 0;

  // 1 at four radii a second.
  double pace() const { return speed / (4 * radius); }
};

}  // namespace navbench
