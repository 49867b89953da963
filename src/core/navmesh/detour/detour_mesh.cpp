#include "core/navmesh/detour/detour_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numbers>

#include <DetourNavMeshBuilder.h>
#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/navmesh/detour/tiles.hpp"

namespace navbench {
namespace {

static_assert(PolygonTile::kMaxSides == DT_VERTS_PER_POLYGON);

// A polygon's reference has 32 bits, of which Detour keeps 10.
constexpr int kReferenceBits = 22;

// Up to this area, a float holds every product of two distances in half cells.
constexpr double kMaxExactCells = 0x1p22;

// With this many voxels across the map, the funnel's floats err by less than half of one.
constexpr double kMaxVoxels = 0x1p21;
constexpr double kMaxVoxelsPerUnit = 4096;
constexpr double kUnitsAcrossPolygonMap = 512;

// Detour's funnel skips a portal that is this near to the start.
constexpr double kFunnelTolerance = 0.001;

double power_of_two_from(double value) { return std::exp2(std::ceil(std::log2(value))); }

Border border_for(World& world, double radius, double scale, double voxels_per_unit) {
  // Half a voxel for the floats, and one for the cuts between tiles.
  const double clearance = (radius * scale + kFunnelTolerance) * voxels_per_unit + 1.5;
  return eroded_border(world, scale * voxels_per_unit, clearance, std::numbers::pi / (radius == 0 ? 2 : 4));
}

}  // namespace

DetourMesh::DetourMesh(World& world, double radius, std::size_t min_tiles) {
  const double span = power_of_two_from(std::max({world.extent().x, world.extent().y, 1.0}));
  scale_ = world.has_cells() ? 1 : kUnitsAcrossPolygonMap / span;
  is_exact_ = world.has_cells() && radius == 0 && world.extent().x * world.extent().y <= kMaxExactCells;
  // The tip of a polygon round an arc stands out by a twelfth of the radius.
  margin_ = radius * scale_ / 2 + 0.125;
  const double voxels_per_unit = std::min(kMaxVoxelsPerUnit, kMaxVoxels / (span * scale_));
  const Border border =
      is_exact_ ? exact_border(world, voxels_per_unit) : border_for(world, radius, scale_, voxels_per_unit);

  // The corners of tiles are corners of cells.
  double side = std::max(span * scale_ / static_cast<double>(std::bit_ceil(min_tiles)), 1.0);
  std::vector<PolygonTile> tiles;
  for (;; side /= 2) {
    if (world.stop_token().stop_requested()) throw Interrupted();
    const auto voxels = static_cast<std::int32_t>(side * voxels_per_unit);
    if (side > 1 && has_too_many_walls(border, voxels)) continue;
    tiles = cut_into_tiles(border, voxels);
    std::size_t max_polygons = 1;
    for (const PolygonTile& tile : tiles) max_polygons = std::max(max_polygons, tile.polygon_count());
    const bool fits = std::ranges::all_of(tiles, &PolygonTile::fits_detour);
    if (!fits && side <= 1) {
      throw Unsupported(fmt::format("even the smallest tile passes Detour's limit of {} vertices and {} polygons",
                                    PolygonTile::kMaxVertices, PolygonTile::kMaxPolygons));
    }
    if (!fits) continue;
    const auto width = static_cast<float>(side);
    const dtNavMeshParams layout{
        {}, width, width, std::max(static_cast<int>(tiles.size()), 1), static_cast<int>(max_polygons)};
    if (std::bit_ceil(tiles.size()) * std::bit_ceil(max_polygons) > 1U << kReferenceBits) {
      throw Unsupported(
          fmt::format("{} tiles of up to {} polygons pass Detour's limit of {} bits for a polygon's number",
                      tiles.size(), max_polygons, kReferenceBits));
    }
    if (dtStatusFailed(nav_mesh_->init(&layout))) throw std::bad_alloc();
    break;
  }
  for (const PolygonTile& tile : tiles) add_tile(tile, voxels_per_unit);
}

void DetourMesh::add_tile(const PolygonTile& tile, double voxels_per_unit) {
  constexpr int kStepsAcrossTile = 1 << 15;
  const float side = nav_mesh_->getParams()->tileWidth;
  const Point low = real({tile.column, tile.row}) * side;
  std::vector<unsigned short> coarse;
  std::vector<float> fine;
  for (const LatticePoint vertex : tile.vertices) {
    const Point place = real(vertex) * (1 / voxels_per_unit);
    const Point steps = (place - low) * (kStepsAcrossTile / side);
    coarse.insert(coarse.end(), {static_cast<unsigned short>(steps.x), 0, static_cast<unsigned short>(steps.y)});
    fine.insert(fine.end(), {static_cast<float>(place.x), 0, static_cast<float>(place.y)});
  }
  const std::vector<unsigned short> flags(tile.polygon_count(), kWalkableFlag);
  const std::vector<unsigned char> areas(tile.polygon_count());
  dtNavMeshCreateParams source{.verts = coarse.data(),
                               .vertCount = static_cast<int>(tile.vertices.size()),
                               .polys = tile.polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = static_cast<int>(tile.polygon_count()),
                               .nvp = PolygonTile::kMaxSides,
                               .tileX = tile.column,
                               .tileY = tile.row,
                               .bmin = {static_cast<float>(low.x), 0, static_cast<float>(low.y)},
                               .bmax = {static_cast<float>(low.x + side), 1, static_cast<float>(low.y + side)},
                               .walkableHeight = 1,
                               .walkableClimb = 1,
                               .cs = side / kStepsAcrossTile,
                               .ch = 1,
                               .buildBvTree = true};
  unsigned char* data = nullptr;
  int bytes = 0;
  if (!dtCreateNavMeshData(&source, &data, &bytes)) throw std::bad_alloc();
  // The builder takes 16 bits a coordinate, which is enough for its tree of boxes. The floats after the header take
  // more.
  static_assert(sizeof(dtMeshHeader) % 4 == 0);
  std::memcpy(data + sizeof(dtMeshHeader), fine.data(), bytes_of(fine));
  [[maybe_unused]] const dtStatus status = nav_mesh_->addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr);
  assert(dtStatusSucceed(status));

  polygon_count_ += tile.polygon_count();
  vertex_count_ += tile.vertices.size();
  ++tile_count_;
  bytes_ += static_cast<std::size_t>(bytes);
}

}  // namespace navbench
