#include "core/navmesh/detour/cached_detour_mesh.hpp"

#include <bit>

#include "core/base/error.hpp"
#include "core/navmesh/detour/tile_cache_hooks.hpp"
#include "core/navmesh/detour/voxel_layer.hpp"

namespace navbench {
namespace {

constexpr int kMinTileVoxels = 8;
// A portal's ends are stored in 255ths of its side, and must round to the right voxel.
constexpr int kMaxTileVoxels = 64;
constexpr int kFineVoxelsPerCell = 4;
// So small that heights, which only keep parts apart, add nothing to a length.
constexpr float kVoxelHeight = 0x1p-20F;

}  // namespace

// The tiles of one size.
class CachedDetourMesh::Tiles {
 public:
  enum class Outcome : std::uint8_t { built, needs_finer_voxels, needs_smaller_tiles };

  explicit Tiles(CachedDetourMesh& mesh)
      : mesh_(mesh),
        columns_((mesh.map_.width() - 1) / mesh.cells_per_tile_ + 1),
        rows_((mesh.map_.height() - 1) / mesh.cells_per_tile_ + 1),
        layer_(mesh.map_, mesh.cells_per_tile_, mesh.voxels_per_unit_, mesh.radius_) {
    // A polygon's reference has 32 bits, of which Detour keeps 10.
    survey_.max_polygons = (1 << 22) / static_cast<int>(std::bit_ceil(static_cast<unsigned>(columns_ * rows_)));
    if (!fit_references()) return;
    const auto side = static_cast<float>(mesh.cells_per_tile_);
    const dtNavMeshParams layout{{}, side, side, columns_ * rows_, survey_.max_polygons};
    const dtTileCacheParams params{.cs = 1 / static_cast<float>(mesh.voxels_per_unit_),
                                   .ch = kVoxelHeight,
                                   .width = layer_.side(),
                                   .height = layer_.side(),
                                   .walkableHeight = 1,
                                   .walkableClimb = kVoxelHeight,
                                   .maxTiles = columns_ * rows_,
                                   .maxObstacles = 1};
    mesh.nav_mesh_ = std::make_unique<dtNavMesh>();
    mesh.tile_count_ = static_cast<std::size_t>(columns_) * rows_;
    mesh.bytes_ = mesh.vertex_count_ = 0;
    if (dtStatusFailed(mesh.nav_mesh_->init(&layout)) ||
        dtStatusFailed(cache_.init(&params, &scratch_, &no_compression_, &survey_)))
      throw std::bad_alloc();
  }

  bool fit_references() const { return survey_.max_polygons >= 2 * kMinTileVoxels; }
  std::size_t polygon_count() const { return polygon_count_; }

  Outcome build(CellBox cells) {
    const int side = mesh_.cells_per_tile_;
    Outcome outcome = Outcome::built;
    const CellBox tiles{{cells.least.x / side, cells.least.y / side},
                        {(cells.most.x - 1) / side + 1, (cells.most.y - 1) / side + 1}};
    tiles.for_each([&](Cell tile) {
      if (outcome == Outcome::built) outcome = build_tile(tile);
    });
    return outcome;
  }

 private:
  // The library cuts a long contour short without a word, and has room for only 16 neighbours of a region.
  Outcome build_tile(Cell tile) {
    constexpr int kMaxRuns = 8;
    if (!layer_.read(tile)) return Outcome::needs_finer_voxels;
    if (layer_.max_runs_in_a_row() <= kMaxRuns && replace(tile)) return Outcome::built;
    layer_.divide_into_rows();
    constexpr int kMaxRegions = 240;
    return layer_.run_count() <= kMaxRegions && replace(tile) ? Outcome::built : Outcome::needs_smaller_tiles;
  }

  // False where the polygons are not the layer's ground.
  bool replace(Cell tile) {
    dtNavMesh& nav_mesh = *mesh_.nav_mesh_;
    count(tile, -1);
    nav_mesh.removeTile(nav_mesh.getTileRefAt(tile.x, tile.y, 0), nullptr, nullptr);
    cache_.removeTile(cache_.getTileRef(cache_.getTileAt(tile.x, tile.y, 0)), nullptr, nullptr);
    if (layer_.walkable_count() == 0) return true;

    const auto width = static_cast<float>(mesh_.cells_per_tile_);
    const auto voxels = static_cast<unsigned char>(layer_.side());
    const std::array low{static_cast<float>(tile.x) * width, static_cast<float>(tile.y) * width};
    dtTileCacheLayerHeader header{.magic = DT_TILECACHE_MAGIC,
                                  .version = DT_TILECACHE_VERSION,
                                  .tx = tile.x,
                                  .ty = tile.y,
                                  .bmin = {low[0], 0, low[1]},
                                  .bmax = {low[0] + width, 1, low[1] + width},
                                  .width = voxels,
                                  .height = voxels};
    unsigned char* data = nullptr;
    int bytes = 0;
    dtCompressedTileRef stored = 0;
    if (dtStatusFailed(dtBuildTileCacheLayer(&no_compression_, &header, layer_.heights.data(), layer_.areas.data(),
                                             layer_.connections.data(), &data, &bytes)) ||
        dtStatusFailed(cache_.addTile(data, bytes, DT_COMPRESSEDTILE_FREE_DATA, &stored)))
      throw std::bad_alloc();
    survey_.twice_area = survey_.perimeter = 0;
    survey_.is_sound = true;
    const dtStatus status = cache_.buildNavMeshTile(stored, &nav_mesh);
    count(tile, 1);
    return dtStatusSucceed(status) && survey_.is_sound &&
           survey_.twice_area == std::int64_t{2} * layer_.walkable_count() && survey_.perimeter == layer_.perimeter();
  }

  void count(Cell tile, std::ptrdiff_t sign) {
    const dtMeshTile* const built = mesh_.nav_mesh_->getTileAt(tile.x, tile.y, 0);
    if (built == nullptr) return;
    polygon_count_ += sign * built->header->polyCount;
    mesh_.vertex_count_ += sign * built->header->vertCount;
    mesh_.bytes_ += sign * (built->dataSize + cache_.getTileAt(tile.x, tile.y, 0)->dataSize);
  }

  CachedDetourMesh& mesh_;
  int columns_;
  int rows_;
  std::size_t polygon_count_ = 0;
  VoxelLayer layer_;
  NoCompression no_compression_;
  TileScratch scratch_;
  PolygonSurvey survey_;
  dtTileCache cache_;
};

CachedDetourMesh::CachedDetourMesh(World& world, double radius, std::size_t min_tiles)
    : map_(world.grid()),
      radius_(radius),
      cells_per_tile_(static_cast<int>(std::bit_ceil(static_cast<std::size_t>(std::max(map_.width(), map_.height()))) /
                                       std::bit_ceil(min_tiles))) {
  voxels_per_unit_ = radius == 0 ? 1 : kFineVoxelsPerCell;
  build_all();
}

CachedDetourMesh::~CachedDetourMesh() = default;

void CachedDetourMesh::require_whole() const {
  if (!tiles_)
    throw Unsupported("at no size do the map's tiles keep within the limits of DetourTileCache; give tiles=1");
}

void CachedDetourMesh::build_all() {
  for (int cells = cells_per_tile_;;) {
    cells_per_tile_ = cells = std::clamp(cells, kMinTileVoxels / voxels_per_unit_, kMaxTileVoxels / voxels_per_unit_);
    tiles_ = std::make_unique<Tiles>(*this);
    const auto outcome = tiles_->fit_references() ? tiles_->build({{0, 0}, {map_.width(), map_.height()}})
                                                  : Tiles::Outcome::needs_smaller_tiles;
    if (outcome == Tiles::Outcome::built) break;
    if (outcome == Tiles::Outcome::needs_finer_voxels) {
      voxels_per_unit_ = kFineVoxelsPerCell;
    } else if (cells /= 2; cells * voxels_per_unit_ < kMinTileVoxels) {
      return tiles_.reset();
    }
  }
  is_exact_ = voxels_per_unit_ == 1;
  margin_ = 2.0 / voxels_per_unit_;
  polygon_count_ = tiles_->polygon_count();
}

// A search sizes its pool by the number of polygons, so that rises in large steps.
bool CachedDetourMesh::update(const GridChange& change) {
  if (change.changed.empty()) return false;
  const int reach = is_exact_ ? 0 : static_cast<int>(std::min<double>(radius_, kMaxCellsPerSide)) + 2;
  if (!tiles_ || tiles_->build(change.changed.grown(reach, map_.width(), map_.height())) != Tiles::Outcome::built) {
    build_all();
    return true;
  }
  if (tiles_->polygon_count() <= polygon_count_) return false;
  polygon_count_ = tiles_->polygon_count() * 5 / 4;
  return true;
}

std::unique_ptr<IndexUpdater> CachedDetourMesh::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<FunctionUpdater>([this](const GridChange& change) { return update(change); });
}

}  // namespace navbench
