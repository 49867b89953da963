#pragma once

#include <memory>

#include "core/geometry/point.hpp"

namespace navbench {

// A coordinate reference system in which ends and paths are written, where that is not the plane in which the map is
// measured and drawn: degrees, or a robot's metres with y upward.
class Crs {
 public:
  virtual ~Crs() = default;
  virtual Point to_plane(Point written) const = 0;
  virtual Point from_plane(Point plane) const = 0;
};

// Between the user's plane and a world's own units: cells, or the lattice of a polygon map.
struct Frame {
  Point origin;      // in own units, so that it is an integer
  double scale = 1;  // own units to one of the user's
  std::shared_ptr<const Crs> crs;

  Point to_own(Point user) const { return user * scale - origin; }
  Point to_user(Point own) const { return {(own.x + origin.x) / scale, (own.y + origin.y) / scale}; }

  // Likewise for points as files and options write them.
  Point from_written(Point written) const { return to_own(crs ? crs->to_plane(written) : written); }
  Point to_written(Point own) const { return crs ? crs->from_plane(to_user(own)) : to_user(own); }
};

}  // namespace navbench
