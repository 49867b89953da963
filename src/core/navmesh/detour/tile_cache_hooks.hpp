#pragma once

// The three things that DetourTileCache asks of its user.

#include <cstring>
#include <memory_resource>

#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include "core/navmesh/detour/detour_mesh.hpp"

namespace navbench {

// Layers are stored as they are, which is the fastest choice that a game has.
struct NoCompression final : dtTileCacheCompressor {
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*max_size*/, int* to_size) override {
    std::memcpy(to, from, *to_size = size);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int max_size, int* to_size) override {
    return compress(from, size, to, max_size, to_size);
  }
};

// As in the library's own sample, a tile's scratch memory is freed all at once.
struct TileScratch final : dtTileCacheAlloc {
  void reset() override { memory.release(); }
  void* alloc(std::size_t size) override { return memory.allocate(size); }
  void free(void* /*pointer*/) override {}

  std::vector<std::byte> buffer = std::vector<std::byte>(1 << 17);
  std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size()};
};

// Marks the polygons of a tile as walkable, and measures them.
struct PolygonSurvey final : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams* tile, unsigned char* /*areas*/, unsigned short* flags) override {
    constexpr unsigned kBorder = 0x8000;
    std::fill_n(flags, tile->polyCount, DetourMesh::kWalkableFlag);
    tile->walkableClimb = 1;
    for (std::ptrdiff_t i = 0; i < tile->polyCount; ++i) {
      const unsigned short* const polygon = tile->polys + 2 * i * tile->nvp;
      const std::ptrdiff_t sides = std::find(polygon, polygon + tile->nvp, DT_TILECACHE_NULL_IDX) - polygon;
      const auto corner = [&](std::ptrdiff_t at) {
        const unsigned short* const vertex = tile->verts + std::ptrdiff_t{3} * polygon[at < sides ? at : at - sides];
        return LatticePoint{vertex[0], vertex[2]};
      };
      for (std::ptrdiff_t side = 0; side < sides; ++side) {
        const LatticePoint along = corner(side + 1) - corner(side);
        const bool is_border = (polygon[tile->nvp + side] & kBorder) != 0;
        twice_area -= cross(corner(side), corner(side + 1));
        perimeter += is_border ? std::abs(along.x) + std::abs(along.y) : 0;
        is_sound &=
            !(is_border && along.x != 0 && along.y != 0) && cross(along, corner(side + 2) - corner(side + 1)) <= 0;
      }
    }
    is_sound &= tile->polyCount <= max_polygons;
    // It would not fit the references, so the library must not add it.
    if (tile->polyCount > max_polygons) tile->polyCount = 0;
  }

  int max_polygons = 0;
  std::int64_t twice_area = 0;
  std::int64_t perimeter = 0;
  bool is_sound = true;
};

}  // namespace navbench
