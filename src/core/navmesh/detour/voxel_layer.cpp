#include "core/navmesh/detour/voxel_layer.hpp"

#include <DetourTileCacheBuilder.h>

namespace navbench {
namespace {

// Detour's bits for our straight directions, whose y is its z.
constexpr std::array<std::uint8_t, kStraightDirections> kDetourDirection = {4, 2, 1, 8};

}  // namespace

VoxelLayer::VoxelLayer(const GridMap& map, int cells_per_side, int voxels_per_cell, double radius)
    : map_(map),
      cells_per_side_(cells_per_side),
      voxels_per_cell_(voxels_per_cell),
      side_(cells_per_side * voxels_per_cell),
      radius_(radius) {}

bool VoxelLayer::read(Cell tile) {
  for (auto* const array : {&heights, &areas, &connections}) array->assign(position({0, side_}), 0);
  const Cell least{tile.x * cells_per_side_, tile.y * cells_per_side_};
  const CellBox cells{least, least.stepped(kSouthEast, cells_per_side_)};
  if (voxels_per_cell_ > 1) {
    erode(cells);
  } else if (!read_cells(cells.grown(0, map_.width(), map_.height()))) {
    return false;
  }

  walkable_count_ = perimeter_ = run_count_ = max_runs_ = 0;
  for (int y = 0; y < side_; ++y) {
    int runs = 0;
    for (int x = 0; x < side_; ++x) {
      if (areas[position({x, y})] == DT_TILECACHE_NULL_AREA) continue;
      // The high four bits are portals, which lead to the next tile.
      std::uint8_t& bits = connections[position({x, y})];
      const unsigned outward = (x == 0 ? kDetourDirection[kWest] : 0) | (x == side_ - 1 ? kDetourDirection[kEast] : 0) |
                               (y == 0 ? kDetourDirection[kNorth] : 0) |
                               (y == side_ - 1 ? kDetourDirection[kSouth] : 0);
      bits = static_cast<std::uint8_t>((bits & ~outward) | (bits & outward) << 4);
      ++walkable_count_;
      perimeter_ += 4 - (bits & 1) - (bits >> 1 & 1) - (bits >> 2 & 1) - (bits >> 3 & 1);
      runs += (bits & kDetourDirection[kWest]) == 0 ? 1 : 0;
    }
    run_count_ += runs;
    max_runs_ = std::max(max_runs_, runs);
  }
  return true;
}

void VoxelLayer::connect(Cell voxel, unsigned straight) { connections[position(voxel)] |= kDetourDirection[straight]; }

bool VoxelLayer::read_cells(CellBox cells) {
  bool has_thin_walls = false;
  cells.for_each([&](Cell cell) {
    const Cell voxel{cell.x - cells.least.x, cell.y - cells.least.y};
    const Moves moves = map_.moves(map_.id(cell));
    if (moves == 0 && !map_.walkable(map_.id(cell))) return;
    areas[position(voxel)] = DT_TILECACHE_WALKABLE_AREA;
    connections[position(voxel)] = (moves & 1) << 2 | (moves & 2) | (moves & 4) >> 2 | (moves & 8);
    for (const unsigned side : Directions(~moves & (1U << kEast | 1U << kSouth)))
      has_thin_walls |= cells.contains(cell.stepped(side)) && map_.walkable(cell.stepped(side));
  });
  return !has_thin_walls || raise_parts_apart(cells);
}

// The library joins voxels that are side by side, unless their heights differ. So each connected part of the tile, such
// as land or water, gets a height of its own. False where a thin wall has one part on both sides.
bool VoxelLayer::raise_parts_apart(CellBox cells) {
  constexpr int kRise = 3;  // Vertices that are any closer are welded.
  const auto height = [&](Cell cell) -> std::uint8_t& {
    return heights[position({cell.x - cells.least.x, cell.y - cells.least.y})];
  };
  int next_height = 0;
  bool are_apart = true;
  cells.for_each([&](Cell seed) {
    if (!are_apart || !map_.walkable(seed) || height(seed) != 0) return;
    next_height += kRise;
    are_apart = next_height <= UINT8_MAX;
    height(seed) = static_cast<std::uint8_t>(next_height);
    for (pending_.assign(1, seed); are_apart && !pending_.empty();) {
      const Cell cell = pending_.back();
      pending_.pop_back();
      for (unsigned side = 0; side < kStraightDirections; ++side) {
        const Cell next = cell.stepped(side);
        if (!cells.contains(next)) continue;
        if (!map_.can_step(cell, side)) {
          are_apart = are_apart && height(next) != next_height;
        } else if (std::exchange(height(next), height(seed)) == 0) {
          pending_.push_back(next);
        }
      }
    }
  });
  return are_apart;
}

// A voxel is free where all of it keeps the radius from every wall, and touches none.
void VoxelLayer::erode(CellBox cells) {
  const int rimmed = side_ + 2;
  const auto is_free = [&](Cell voxel) -> std::uint8_t& { return is_free_[(voxel.y + 1) * rimmed + voxel.x + 1]; };
  const CellBox voxels{{-1, -1}, {side_ + 1, side_ + 1}};
  const auto cell_of = [&](int voxel) { return (voxel + voxels_per_cell_) / voxels_per_cell_ - 1; };
  is_free_.resize(static_cast<std::size_t>(rimmed) * rimmed);
  voxels.for_each([&](Cell voxel) {
    is_free(voxel) = map_.walkable(Cell{cells.least.x + cell_of(voxel.x), cells.least.y + cell_of(voxel.y)}) ? 1 : 0;
  });

  const double clearance = radius_ * voxels_per_cell_;
  const int reach = static_cast<int>(std::min<double>(clearance, kMaxCellsPerSide * voxels_per_cell_)) + 1;
  list_walls_near(map_, cells.grown(reach / voxels_per_cell_ + 1, map_.width(), map_.height()), 0, walls_);
  for (const auto& [from, to, ground] : walls_) {
    const Cell low{(from.x - cells.least.x) * voxels_per_cell_, (from.y - cells.least.y) * voxels_per_cell_};
    const Cell high{(to.x - cells.least.x) * voxels_per_cell_, (to.y - cells.least.y) * voxels_per_cell_};
    const CellBox near{{std::max(low.x - reach, -1), std::max(low.y - reach, -1)},
                       {std::min(high.x + reach, side_ + 1), std::min(high.y + reach, side_ + 1)}};
    near.for_each([&](Cell voxel) {
      const Point gap = real(
          {std::max({0, low.x - voxel.x - 1, voxel.x - high.x}), std::max({0, low.y - voxel.y - 1, voxel.y - high.y})});
      if (dot(gap, gap) < clearance * clearance || gap == Point{}) is_free(voxel) = 0;
    });
  }

  CellBox{{0, 0}, {side_, side_}}.for_each([&](Cell voxel) {
    if (is_free(voxel) == 0) return;
    areas[position(voxel)] = DT_TILECACHE_WALKABLE_AREA;
    for (unsigned side = 0; side < kStraightDirections; ++side) {
      if (is_free(voxel.stepped(side)) != 0) connect(voxel, side);
    }
  });
}

void VoxelLayer::divide_into_rows() {
  CellBox{{0, 0}, {side_, side_}}.for_each([&](Cell voxel) {
    if (std::uint8_t& area = areas[position(voxel)]; area != DT_TILECACHE_NULL_AREA) area = 1 + voxel.y % 2;
  });
}

}  // namespace navbench
