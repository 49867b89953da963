#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/pathfinder.hpp"
#include "lab/results/row.hpp"
#include "lab/tasks/crowd/group_simulation.hpp"
#include "lab/tasks/draw/projection.hpp"
#include "lab/tasks/draw/svg.hpp"

namespace navbench {

enum class Layer : std::uint8_t { grid, mesh, degrees, polygons, pra, voronoi };
constexpr std::array<std::string_view, 6> names_of(Layer) {
  return {"grid", "mesh", "degrees", "polygons", "pra", "voronoi"};
}

// A map with its indexes and searches drawn on it. Its colours are Okabe and Ito's, which colour-blind readers can tell
// apart.
class Picture {
 public:
  // The map outlives this, and does not change meanwhile.
  explicit Picture(engine::Map& map);

  // `level` is of PRA*'s hierarchy, from 1. Throws Unsupported.
  void add_layer(Layer layer, int level);

  // The paths of one query, a row each. A single search also shows its nodes and its channel. On an unknown map a
  // single walk shows what the agent had seen, and one that came in pieces is animated.
  void add_searches(std::span<const Row> rows, Endpoints endpoints, int sight = 0);

  // The goal is as the user writes it.
  void add_flow_field(Point goal);
  void add_groups(const Scene& scene, const SceneOutcome& outcome);

  std::string finish();

 private:
  using Figures = std::vector<Svg::Figure>;

  static constexpr const char* kInk = "#1a1a1a";
  static constexpr const char* kFineLine = "#707070";
  static constexpr const char* kGreen = "#009e73";

  void add_walkable_area();
  void add_floors();
  void add_faces();
  void uncover_floors(const std::vector<Position>& line);
  void draw_floors(const std::vector<TriangleId>& triangles, double opacity);
  Svg::Figure seen_obliquely(TriangleId triangle) const;
  void add_hexagons(const engine::Map& map);
  void add_ground(const TileMap& tiles);
  void add_costs();
  void add_cost_surface();
  void add_grid();
  void add_triangles(bool by_degree);
  void add_polygons();
  void add_hierarchy(int level);
  void add_voronoi();
  void add_sketch(Sketch sketch, const Frame& frame);
  void add_unseen(const std::vector<Cell>& walk, const World& cells, int sight);
  void add_agent(const std::vector<Cell>& walk, const Frame& frame, const std::string& colour);
  void draw(std::string_view name, Figures figures, const Frame& frame, const Svg::Style& style);
  // Likewise for runs of cells, which may be hexagons.
  void draw_cells(std::string_view name, Figures runs, const Frame& frame, const Svg::Style& style);
  void draw_walls();
  Frame lattice_frame() const;

  World& world_;
  Projection projection_;
  Svg svg_;
  bool has_walls_ = false;
};

}  // namespace navbench
