#pragma once

#include <map>
#include <optional>

#include "lab/tasks/crowd/sparse_grid.hpp"
#include "lab/tasks/crowd/wall_field.hpp"

namespace navbench {

// Discs that stand well apart from each other.
class Occupancy {
 public:
  // False, and nothing is added, where there is no room.
  bool add(Point point, double radius);

 private:
  std::multimap<LatticePoint, std::pair<Point, double>> discs_;  // by square
};

// The places round a point where a disc fits, nearest first by the way there. They lie on a square lattice.
class Surroundings {
 public:
  struct Place {
    Point point;
    double distance;
    std::uint32_t towards_centre;
    double area;  // of the ground that this place and the nearer ones cover
  };

  // Keeps `clearance` from the walls once it has reached that, and goes on until it covers `area` or is shut in. It
  // stays within `bounds`, if there are any.
  Surroundings(const WallField& walls, Point centre, double radius, double clearance, double area,
               const Surroundings* bounds = nullptr);

  // A place covers the square of ground that a disc there would.
  const std::vector<Place>& places() const { return places_; }

  // The nearest to the centre of those that cover the point. A disc fits at the point, so no wall is between.
  const Place* find(Point point) const;

  // Adds up to so many places at which there is room, nearest first. Each one's distance counts as up to `jitter` radii
  // more.
  std::vector<Point> pick_apart(std::size_t count, double jitter, std::uint64_t seed, Occupancy& taken) const;

  // From the centre.
  std::vector<Point> way_to(const Place& place) const;

 private:
  Point centre_;
  double radius_;
  LatticePoint least_;  // of the places, in steps from the centre
  LatticePoint most_;
  std::vector<Place> places_;
  SparseGrid<std::uint32_t> squares_;  // by their least corner: one more than the nearest place that covers them
};

}  // namespace navbench
