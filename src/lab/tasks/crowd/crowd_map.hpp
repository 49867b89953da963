#pragma once

#include "algorithms/registry.hpp"
#include "lab/tasks/crowd/wall_field.hpp"

namespace navbench {

// The map as a crowd uses it, between two changes.
class CrowdMap {
 public:
  // `unit` is the largest radius, in the user's units. The world is a polygon map, and outlives this.
  CrowdMap(World& world, double unit)
      : world_(world), scale_(unit * world.frame().scale), walls_(world.outline().walls, 1 / scale_) {}

  World& world() const { return world_; }
  const WallField& walls() const { return walls_; }
  // The world's own units to one of the crowd's.
  double scale() const { return scale_; }

  // The points of a path, or none.
  std::vector<Point> search(Planner& planner, Point from, Point to, double radius) const {
    Answer answer;
    if (planner.find_path({from * scale_, to * scale_, radius * scale_}, SearchClock(), answer) != Status::ok)
      return {};
    std::vector<Point> line = to_polyline(answer.path);
    for (Point& point : line) point = point * (1 / scale_);
    return line;
  }

 private:
  World& world_;
  double scale_;
  WallField walls_;
};

}  // namespace navbench
