#pragma once

#include <optional>

#include "dynamic/hierarchy_editor.hpp"
#include "dynamic/relabeller.hpp"
#include "grid/components.hpp"
#include "grid/jump_bitmaps.hpp"

namespace navbench {

class ComponentEditor {
 public:
  ComponentEditor(const GridMap& map, Components& components);
  void update(std::span<const CellId> changed);

 private:
  const GridMap& map_;
  Components& components_;
  Relabeller<CellId> relabeller_;
  std::vector<CellId> seeds_;
};

// Keeps a grid, and those of its indexes that are given, in step with the tiles.
class GridEditor {
 public:
  struct Indexes {
    Components* components;
    JumpBitmaps* bitmaps;
    CliqueHierarchy* hierarchy;
  };

  // The radius is the one to which the grid is narrowed, if it is.
  GridEditor(GridMap& map, Terrain terrain, double radius, Indexes indexes);

  // True where an index has outgrown the scratch memory of its planners.
  bool update(const TileMap& tiles, CellBox box);

 private:
  void update_moves(const TileMap& tiles, CellBox box);
  void update_bitmaps(CellBox box);

  GridMap& map_;
  Terrain terrain_;
  double radius_;
  int reach_;  // how far from a tile the moves can depend on it
  JumpBitmaps* bitmaps_;
  std::optional<ComponentEditor> components_;
  std::optional<HierarchyEditor> hierarchy_;
  std::vector<CellId> changed_;
};

}  // namespace navbench
