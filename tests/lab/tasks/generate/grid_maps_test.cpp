#include "lab/tasks/generate/grid_maps.hpp"

#include "io/maps/map_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(MapFile, GeneratedMapsSurviveWriting) {
  for (const MapKind kind : {MapKind::dungeon, MapKind::forest, MapKind::maze}) {
    for (const int side : {16, 41, 150}) {
      const TileMap tiles = generate_map({.kind = kind, .width = side, .height = 90, .seed = 5});
      const GridMap made(tiles, {Terrain::hog});
      const GridMap read(read_map({"m.map", format_map(tiles)}), {Terrain::hog});
      EXPECT_GT(made.walkable_count(), 200U);
      EXPECT_EQ(made.has_thin_walls(), kind == MapKind::forest);
      for (const CellId cell : made.ids()) ASSERT_EQ(made.moves(cell), read.moves(cell));
    }
  }
}

}  // namespace
}  // namespace navbench
