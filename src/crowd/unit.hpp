#pragma once

// Throughout this folder, lengths are in radii and times in seconds.

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/point.hpp"

namespace navbench {

inline constexpr double kTimeStep = 1.0 / 16;
inline constexpr double kTopSpeed = 4;

// How far a unit looks ahead.
inline constexpr double kSight = 7;

// Paths keep this far from the walls where they can, as a crowd gets through a gap of its exact width only slowly.
inline constexpr double kPreferredClearance = 1.1;

enum class WaypointId : std::uint32_t {};

struct Unit {
  Point position;
  Point velocity;

  // It heads for the last detour point, then the one before, and so on to the waypoint. Each is in sight of the one
  // after it.
  WaypointId waypoint{};
  std::vector<Point> detour;
  bool has_path = false;
  Point in_sight_from;  // where it last saw what it heads for

  Point heading;  // of length 1 at top speed
  double remaining = 0;

  // Once it has entered the goal area: its place there, and the length of the way to that from where it entered.
  std::optional<Point> goal_slot;
  std::optional<double> way_to_slot;

  // Of two units, the one with the lower rank has right of way. One that is pushed borrows its pusher's.
  double own_rank = 0;
  double rank = 0;
  std::int64_t pushed_at = 0;  // the step at which that rank left its owner, so that no push goes round for ever

  double least_remaining = 0;
  double stalled_for = 0;

  // It has been near this point since then, though nobody was in its way.
  Point lingers_at;
  double lingers_since = 0;
  bool is_held_up = false;

  bool is_settled = false;
  double settled_at = 0;
};

}  // namespace navbench
