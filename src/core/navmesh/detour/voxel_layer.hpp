#pragma once

#include <cstdint>
#include <vector>

#include "core/navmesh/local_walls.hpp"

namespace navbench {

// One tile of a grid as the layer of voxels that DetourTileCache stores. The arrays are by rows.
class VoxelLayer {
 public:
  // With one voxel to a cell, the layer is the ground itself. With more, it is what is left to a disc of this radius.
  VoxelLayer(const GridMap& map, int cells_per_side, int voxels_per_cell, double radius);

  // False where one voxel to a cell cannot show a cliff of the tile.
  bool read(Cell tile);

  // Makes each run of a row a region of its own, which is slower to search, but which the library always gets right.
  void divide_into_rows();

  int side() const { return side_; }
  int walkable_count() const { return walkable_count_; }
  // In voxels, of the walls and of the tile's border.
  int perimeter() const { return perimeter_; }
  int run_count() const { return run_count_; }
  int max_runs_in_a_row() const { return max_runs_; }

  std::vector<std::uint8_t> heights;
  std::vector<std::uint8_t> areas;
  std::vector<std::uint8_t> connections;

 private:
  bool read_cells(CellBox cells);
  bool raise_parts_apart(CellBox cells);
  void erode(CellBox cells);
  void connect(Cell voxel, unsigned straight);
  std::size_t position(Cell voxel) const { return static_cast<std::size_t>(voxel.y) * side_ + voxel.x; }

  const GridMap& map_;
  int cells_per_side_;
  int voxels_per_cell_;
  int side_;
  double radius_;
  int walkable_count_ = 0;
  int perimeter_ = 0;
  int run_count_ = 0;
  int max_runs_ = 0;
  std::vector<std::uint8_t> is_free_;  // with a rim of one voxel
  std::vector<Cell> pending_;
  std::vector<GridWall> walls_;
};

}  // namespace navbench
