#pragma once

#include "core/navmesh/detour/detour_mesh.hpp"

namespace navbench {

// Detour's mesh of a changing grid as games keep it, with DetourTileCache: each tile is made from a stored layer of
// voxels, and an edit replaces the layers that it touches.
class CachedDetourMesh final : public DetourMesh {
 public:
  static constexpr std::string_view kName = "detour tile cache";

  // As for a DetourMesh, but a tile has 8 to 64 voxels a side.
  CachedDetourMesh(World& world, double radius, std::size_t min_tiles);
  ~CachedDetourMesh() override;

  // Throws Unsupported where the map, as it now stands, passes a limit of the library.
  void require_whole() const;

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Tiles;

  void build_all();
  bool update(const GridChange& change);

  const GridMap& map_;
  double radius_;
  int cells_per_tile_;
  std::unique_ptr<Tiles> tiles_;  // null while the map passes a limit
};

}  // namespace navbench
