#pragma once

#include <optional>
#include <unordered_map>

#include "crowd/wall_field.hpp"

namespace navbench {

// The places round a point where a disc of radius 1 fits, nearest first by the way there. They lie on a square lattice.
class Surroundings {
 public:
  static constexpr double kSpacing = 0.5;

  // A place covers the square of ground that a disc there would.
  static constexpr double kCover = 2 * kSpacing;

  struct Place {
    Point point;
    double distance;
    std::uint32_t towards_centre;
    double area;  // of the ground that this place and the nearer ones cover
  };

  // Keeps `clearance` from the walls once it has reached that, and goes on until it covers `area` or is shut in. It
  // stays within `bounds`, if there are any.
  Surroundings(const WallField& walls, Point centre, double clearance, double area,
               const Surroundings* bounds = nullptr);

  const std::vector<Place>& places() const { return places_; }

  // The nearest to the centre of those that cover the point. A disc fits at the point, so no wall is between.
  const Place* find(Point point) const;

  // Up to so many places that are well apart, nearest first. Each one's distance counts as up to `jitter` more.
  std::vector<Point> pick_apart(std::size_t count, double jitter, std::uint64_t seed) const;

  // From the centre.
  std::vector<Point> way_to(const Place& place) const;

 private:
  Point centre_;
  LatticePoint least_;  // of the places, in steps from the centre
  LatticePoint most_;
  std::vector<Place> places_;
  std::unordered_map<std::uint64_t, std::uint32_t>
      squares_;  // by their least corner: the nearest place that covers them
};

}  // namespace navbench
