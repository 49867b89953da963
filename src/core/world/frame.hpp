#pragma once

#include <memory>
#include <optional>

#include "core/geometry/point.hpp"
#include "core/world/cell.hpp"

namespace navbench {

// A coordinate reference system in which ends and paths are written, where that is not the plane in which the map is
// measured and drawn: degrees, a robot's metres with y upward, or the cells of staggered rows.
class Crs {
 public:
  virtual ~Crs() = default;
  virtual Point to_plane(Point written) const = 0;
  virtual Point from_plane(Point plane) const = 0;

  // Where places are written as the cells of staggered rows or columns: all of those.
  virtual std::optional<CellBox> staggered_cells() const { return std::nullopt; }
  // The plane of hexagons is sheared, and this undoes that.
  virtual Point to_picture(Point plane) const { return plane; }
};

// Between the user's plane and a world's own units: cells, or the lattice of a polygon map.
struct Frame {
  Point origin;      // in own units, so that it is an integer
  double scale = 1;  // own units to one of the user's
  std::shared_ptr<const Crs> crs;
  // Of the lattice on which a grid's meshes lie. Half cells hold all centres and corners; exact ends need more.
  int steps_per_cell = 2;

  Point to_own(Point user) const { return user * scale - origin; }
  Point to_user(Point own) const { return {(own.x + origin.x) / scale, (own.y + origin.y) / scale}; }

  // Likewise for points as files and options write them.
  Point from_written(Point written) const { return to_own(crs ? crs->to_plane(written) : written); }
  Point to_written(Point own) const { return crs ? crs->from_plane(to_user(own)) : to_user(own); }
  Point to_picture(Point own) const { return crs ? crs->to_picture(to_user(own)) : to_user(own); }

  bool is_staggered() const { return crs && crs->staggered_cells(); }
  bool takes_exact_ends() const { return steps_per_cell > 2; }
  // On a grid: whether the user names a place by the integers of its cell.
  bool numbers_cells() const { return !crs || is_staggered(); }
};

}  // namespace navbench
