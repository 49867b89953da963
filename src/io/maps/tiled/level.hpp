#pragma once

#include <map>
#include <set>

#include "io/maps/tiled/object_cells.hpp"

namespace navbench::tiled {

// What --blocked and --costs may call a thing: names, and properties as `key=value`.
using Labels = std::vector<std::string>;

struct Chunk {
  std::int64_t x = 0;  // in cells
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::vector<std::uint32_t> ids;
};

struct Object {
  ObjectShape shape;  // in cells
  Labels labels;
};

struct Layer {
  Labels labels;  // those of its groups too
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

// A map of Tiled, with its tilesets and templates read and its groups flattened.
struct Level {
  bool is_infinite = false;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::vector<Layer> layers;                    // from the bottom
  std::map<std::uint32_t, Labels> tile_labels;  // by id
  std::vector<std::string> layer_names;
  std::set<std::string> properties;
  std::vector<std::filesystem::path> companions;
};

Level read_level(TextFile file);

}  // namespace navbench::tiled
