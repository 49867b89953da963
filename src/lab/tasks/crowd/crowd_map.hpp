#pragma once

#include "engine/map.hpp"
#include "lab/tasks/crowd/terrain_field.hpp"
#include "lab/tasks/crowd/wall_field.hpp"

namespace navbench {

// The map as a crowd uses it, between two changes.
class CrowdMap {
 public:
  // `unit` is the largest radius, in the user's units. The map outlives this, and is not edited meanwhile.
  CrowdMap(engine::Map& map, double unit)
      : without_costs_(map.rule().is_uniform() ? nullptr
                                               : std::make_unique<World>([&] { return map.polygons().outline(); }, 0)),
        world_(without_costs_ ? *without_costs_ : map.polygons()),
        scale_(unit * world_.frame().scale),
        walls_(world_.outline().walls, 1 / scale_) {
    if (!without_costs_) return;
    const Frame& cells = map.world().frame();
    terrain_ = {map.world(), cells.to_own(world_.frame().to_user({})), unit * cells.scale};
  }

  // A polygon map.
  World& world() const { return world_; }
  const WallField& walls() const { return walls_; }
  const TerrainField& terrain() const { return terrain_; }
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
  std::unique_ptr<World> without_costs_;  // for algorithms of the plane, which refuse them
  World& world_;
  double scale_;
  WallField walls_;
  TerrainField terrain_;
};

}  // namespace navbench
