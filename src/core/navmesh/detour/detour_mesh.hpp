#pragma once

#include <array>
#include <memory>
#include <string_view>

#include <DetourNavMesh.h>

#include "core/world/world.hpp"

namespace navbench {

// It stands beside every ratio against Detour. docs/algorithms.md has the method.
inline constexpr const char* kDetourCaveat =
    NAVBENCH_DETOUR_ASSERTS ? "This Detour library has its assertions on. Built as for a game, it measured 8% faster."
                            : "";

struct PolygonTile;

// Detour's mesh of the ground on which the centre of a disc may stand. Our y is Detour's z, and its heights are 0.
//
// It has one tile unless that comes near Detour's limits, and otherwise as few as will do.
class DetourMesh : public Index {
 public:
  static constexpr std::string_view kName = "detour mesh";
  static constexpr unsigned short kWalkableFlag = 1;

  using Position = std::array<float, 3>;

  // The radius is in the world's own units. At least `min_tiles` tiles span the map. Throws Unsupported, which names
  // the limit of Detour that the map passes.
  DetourMesh(World& world, double radius, std::size_t min_tiles = 1);

  // DetourCrowd asks for a mesh that it may change, but only reads it.
  dtNavMesh& nav_mesh() const { return *nav_mesh_; }
  std::size_t polygon_count() const { return polygon_count_; }
  std::size_t tile_count() const { return tile_count_; }

  // Whether the mesh is the ground itself, and Detour's floats decide every side test on it rightly. If not, it keeps
  // a small margin from the walls, so that its paths are legal even so.
  bool is_exact() const { return is_exact_; }

  // In Detour's units, how far from the mesh a place can be at which the disc fits.
  double margin() const { return margin_; }
  // Of a mesh whose vertices all lie on voxels, and else 0.
  int voxels_per_unit() const { return voxels_per_unit_; }

  // Detour's units to one of the world's own: 1 on a grid, and a power of two on a polygon map.
  double scale() const { return scale_; }
  Position to_detour(Point point) const {
    return {static_cast<float>(point.x * scale_), 0, static_cast<float>(point.y * scale_)};
  }
  Point to_plane(const float* position) const { return {position[0] / scale_, position[2] / scale_}; }

  IndexSize size() const override {
    return {bytes_, {{"polygons", polygon_count_}, {"vertices", vertex_count_}, {"tiles", tile_count_}}};
  }

 protected:
  DetourMesh() = default;

  std::unique_ptr<dtNavMesh> nav_mesh_ = std::make_unique<dtNavMesh>();
  double scale_ = 1;
  bool is_exact_ = false;
  double margin_ = 0;
  int voxels_per_unit_ = 0;
  std::size_t polygon_count_ = 0;
  std::size_t vertex_count_ = 0;
  std::size_t tile_count_ = 0;
  std::size_t bytes_ = 0;

 private:
  void add_tile(const PolygonTile& tile, double voxels_per_unit);
};

}  // namespace navbench
