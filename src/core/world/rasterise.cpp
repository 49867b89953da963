#include "core/world/rasterise.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/world/segment_grid.hpp"

namespace navbench {
namespace {

// Walls that run up and down alternately open and close each row of cell centres.
void fill_centres(TileMap& tiles, const std::vector<std::array<Point, 2>>& walls) {
  std::vector<std::vector<double>> crossings(tiles.height());
  for (auto [a, b] : walls) {
    if (a.y > b.y) std::swap(a, b);
    for (int y = std::max(static_cast<int>(std::ceil(a.y - 0.5)), 0); y < tiles.height() && y + 0.5 < b.y; ++y) {
      crossings[y].push_back(a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y));
    }
  }
  for (int y = 0; y < tiles.height(); ++y) {
    std::ranges::sort(crossings[y]);
    for (std::size_t i = 0; i + 1 < crossings[y].size(); i += 2) {
      for (int x = std::max(static_cast<int>(std::ceil(crossings[y][i] - 0.5)), 0);
           x < tiles.width() && x + 0.5 < crossings[y][i + 1]; ++x) {
        tiles.at(x, y).ground = Ground::land;
      }
    }
  }
}

// Each wall is moved a little into its obstacle and shortened, so that it spares the cells that it only borders.
void block_walls(TileMap& tiles, const std::vector<std::array<Point, 2>>& walls, double hair) {
  for (const auto& [a, b] : walls) {
    const Point along = (b - a) * (1 / distance(a, b));
    const Point inward = left_normal(along) * -hair;
    const Point trim = along * std::min(100 * hair, distance(a, b) / 2);
    // The margin keeps what lies off the map from being counted to its border.
    const Point margin{1, 1};
    for_each_square_near(a + inward + trim + margin, b + inward - trim + margin, 0, tiles.width() + 1,
                         tiles.height() + 1, [&](int x, int y) {
                           if (x >= 1 && y >= 1 && x <= tiles.width() && y <= tiles.height())
                             tiles.at(x - 1, y - 1).ground = Ground::out_of_bounds;
                         });
  }
}

}  // namespace

Raster rasterise(const Outline& outline, double cell_size) {
  const double hair = std::max(1e-7, 1 / (outline.frame.scale * cell_size));
  Point least{INFINITY, INFINITY};
  for (const LatticePoint point : outline.walls.points) {
    least = {std::min<double>(least.x, point.x), std::min<double>(least.y, point.y)};
  }
  Frame frame{{}, 1 / cell_size, outline.frame.crs};
  const auto in_cells = [&](Point point) { return frame.to_own(outline.frame.to_user(point)); };
  frame.origin = {std::floor(in_cells(least).x + hair), std::floor(in_cells(least).y + hair)};
  const Point most = in_cells(real(outline.walls.extent()));
  const Point size{std::max(std::ceil(most.x - hair), 1.0), std::max(std::ceil(most.y - hair), 1.0)};
  if (std::max(size.x, size.y) > kMaxCellsPerSide || size.x * size.y > kMaxCells) {
    throw InputError(
        fmt::format("--cell-size {} gives {}x{} cells, but a map may have {} a side and {} in all; raise it", cell_size,
                    size.x, size.y, kMaxCellsPerSide, kMaxCells));
  }

  std::vector<std::array<Point, 2>> walls;
  for (std::size_t i = 0; i < outline.walls.segments.size(); ++i) {
    walls.push_back({in_cells(real(outline.walls.from(i))), in_cells(real(outline.walls.to(i)))});
  }
  Raster raster{TileMap(static_cast<int>(size.x), static_cast<int>(size.y)), frame};
  fill_centres(raster.tiles, walls);
  block_walls(raster.tiles, walls, hair);
  return raster;
}

}  // namespace navbench
