#pragma once

#include <optional>
#include <unordered_map>

#include "group/wall_field.hpp"

namespace navbench {

// The places round a point where a disc of radius 1 fits, nearest first by the way there. They lie on a square lattice.
class Surroundings {
 public:
  static constexpr double kSpacing = 0.5;

  struct Place {
    Point point;
    double distance;
    std::uint32_t towards_centre;
    double area;  // of the lattice squares that touch this place or a nearer one
  };

  // Keeps `clearance` from the walls once it has reached that, and goes on until it covers `area` or is shut in.
  Surroundings(const WallField& walls, Point centre, double clearance, double area);

  const std::vector<Place>& places() const { return places_; }

  // The nearest to the centre among the corners of the point's square. The point is not within a square of a wall.
  const Place* find(Point point) const;

 private:
  Point centre_;
  std::vector<Place> places_;
  std::unordered_map<std::uint64_t, std::uint32_t>
      squares_;  // by their least corner: the nearest place that touches them
};

}  // namespace navbench
