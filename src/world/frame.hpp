#pragma once

#include "geometry/point.hpp"

namespace navbench {

// Between the user's coordinates and a world's own: cells, or the lattice of a polygon map.
struct Frame {
  Point origin;      // in own units, so that it is an integer
  double scale = 1;  // own units to one of the user's

  Point to_own(Point user) const { return user * scale - origin; }
  Point to_user(Point own) const { return {(own.x + origin.x) / scale, (own.y + origin.y) / scale}; }
};

}  // namespace navbench
