#include "lab/tasks/generate/grid_maps.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "core/base/random.hpp"
#include "core/world/grid_map.hpp"
#include "lab/tasks/generate/terrain.hpp"

namespace navbench {
namespace {

struct Box {
  int left;
  int top;
  int width;
  int height;

  Cell middle() const { return {left + width / 2, top + height / 2}; }
};

// Leaves the outermost tiles alone.
template <class Visit>
void for_each_inner_tile(TileMap& map, Box box, Visit visit) {
  for (int y = std::max(box.top, 1); y < std::min(box.top + box.height, map.height() - 1); ++y) {
    for (int x = std::max(box.left, 1); x < std::min(box.left + box.width, map.width() - 1); ++x) {
      visit(map.at(x, y), x, y);
    }
  }
}

void fill(TileMap& map, Box box, Ground ground) {
  for_each_inner_tile(map, box, [&](Tile& tile, int, int) { tile.ground = ground; });
}

void dig_corridor(TileMap& map, Cell from, Cell to, int width) {
  fill(map, {std::min(from.x, to.x), from.y, std::abs(to.x - from.x) + width, width}, Ground::land);
  fill(map, {to.x, std::min(from.y, to.y), width, std::abs(to.y - from.y) + width}, Ground::land);
}

// A room with cut corners, and pillars where it is large.
Cell dig_room(TileMap& map, Box plot, Random& random) {
  const int width = random.between(plot.width / 2, plot.width - 2);
  const int height = random.between(plot.height / 2, plot.height - 2);
  const Box room{plot.left + random.between(1, plot.width - width - 1),
                 plot.top + random.between(1, plot.height - height - 1), width, height};
  const int cut = random.between(0, std::min(width, height) / 3);
  const bool has_pillars = random.chance(0.4);
  for_each_inner_tile(map, room, [&](Tile& tile, int x, int y) {
    const int inset_x = std::min(x - room.left, room.left + width - 1 - x);
    const int inset_y = std::min(y - room.top, room.top + height - 1 - y);
    const bool pillar = has_pillars && inset_x / 2 == 2 && inset_y / 2 == 2;
    if (inset_x + inset_y >= cut && !pillar) tile.ground = Ground::land;
  });
  return room.middle();
}

// Halves the plot until it holds one room, and joins the halves. Returns the middles of its rooms.
std::vector<Cell> dig_dungeon(TileMap& map, Box plot, int corridor_width, Random& random) {
  constexpr int kLargestPlot = 40;
  if (std::max(plot.width, plot.height) <= kLargestPlot) return {dig_room(map, plot, random)};
  Box first = plot;
  Box second = plot;
  if (plot.width > plot.height) {
    first.width = random.between(plot.width * 2 / 5, plot.width * 3 / 5);
    second.left += first.width;
    second.width -= first.width;
  } else {
    first.height = random.between(plot.height * 2 / 5, plot.height * 3 / 5);
    second.top += first.height;
    second.height -= first.height;
  }
  std::vector<Cell> rooms = dig_dungeon(map, first, corridor_width, random);
  const std::vector<Cell> others = dig_dungeon(map, second, corridor_width, random);
  const auto nearest = [](const std::vector<Cell>& cells, Cell to) {
    return std::ranges::min(cells, {}, [&](Cell cell) { return std::abs(cell.x - to.x) + std::abs(cell.y - to.y); });
  };
  // A second corridor closes a loop.
  for (int corridors = random.between(1, 2); corridors > 0; --corridors) {
    const Cell to = nearest(others, rooms[random.below(rooms.size())]);
    dig_corridor(map, nearest(rooms, to), to, corridor_width);
  }
  rooms.insert(rooms.end(), others.begin(), others.end());
  return rooms;
}

// Depth-first carving: exactly one route between any two lanes.
void carve_maze(TileMap& map, int lane_width, Random& random) {
  const int pitch = lane_width + 1;
  const auto is_uncarved = [&](Cell cell) {
    return cell.x > 0 && cell.y > 0 && cell.x + lane_width < map.width() && cell.y + lane_width < map.height() &&
           map.at(cell.x, cell.y).ground != Ground::land;
  };
  std::vector<Cell> trail{{1, 1}};
  dig_corridor(map, trail.back(), trail.back(), lane_width);
  while (!trail.empty()) {
    std::vector<Cell> choices;
    for (unsigned direction = 0; direction < kStraightDirections; ++direction) {
      const Cell next = trail.back().stepped(direction, pitch);
      if (is_uncarved(next)) choices.push_back(next);
    }
    if (choices.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = choices[random.below(choices.size())];
    dig_corridor(map, trail.back(), next, lane_width);
    trail.push_back(next);
  }
}

// A mesa with cliffs all round, but for a ramp up its left side and one up its top. A ramp stops short of the
// far corner, whose height a file would take from the low ground.
void raise_plateau(TileMap& map, Box box, Random& random) {
  constexpr int kRampWidth = 4;
  for_each_inner_tile(map, box, [](Tile& tile, int, int) { tile = {Ground::land, 1, 1, 1, 1}; });
  const Box left_ramp{box.left - 1, box.top + random.between(0, box.height - kRampWidth - 1), 1, kRampWidth};
  for_each_inner_tile(map, left_ramp, [](Tile& tile, int, int) { tile = {Ground::land, 0, 1, 0, 1}; });
  const Box top_ramp{box.left + random.between(0, box.width - kRampWidth - 1), box.top - 1, kRampWidth, 1};
  for_each_inner_tile(map, top_ramp, [](Tile& tile, int, int) { tile = {Ground::land, 0, 0, 1, 1}; });
}

// Returns the number of tiles covered.
int spread_clump(TileMap& map, int radius, Ground ground, Random& random) {
  const Cell middle{random.between(0, map.width() - 1), random.between(0, map.height() - 1)};
  int covered = 0;
  const Box box{middle.x - radius, middle.y - radius, 2 * radius + 1, 2 * radius + 1};
  for_each_inner_tile(map, box, [&](Tile& tile, int x, int y) {
    const int dx = x - middle.x;
    const int dy = y - middle.y;
    if (dx * dx + dy * dy > radius * (radius + 1) || tile.ground != Ground::land) return;
    tile.ground = ground;
    ++covered;
  });
  return covered;
}

void grow_forest(TileMap& map, double tree_density, Random& random) {
  constexpr int kPlot = 64;
  const int plot_width = std::min(kPlot, map.width());
  const int plot_height = std::min(kPlot, map.height());
  for (int top = 0; top + plot_height <= map.height(); top += plot_height) {
    for (int left = 0; left + plot_width <= map.width(); left += plot_width) {
      if (left + top > 0 && random.chance(0.4)) continue;
      const int width = random.between(plot_width / 3, plot_width * 2 / 3);
      const int height = random.between(plot_height / 3, plot_height * 2 / 3);
      raise_plateau(map,
                    {left + random.between(3, plot_width - width - 2),
                     top + random.between(3, plot_height - height - 2), width, height},
                    random);
    }
  }
  const int area = (map.width() - 2) * (map.height() - 2);
  for (int ponds = area / (4 * kPlot * kPlot); ponds > 0; --ponds) {
    spread_clump(map, random.between(5, 12), Ground::water, random);
  }
  for (int trees = 0; trees < tree_density * area;) {
    trees += spread_clump(map, random.between(0, 6), Ground::trees, random);
  }
}

}  // namespace

TileMap generate_map(const MapRecipe& recipe) {
  Random random(recipe.seed);
  TileMap map(recipe.width, recipe.height, recipe.kind == MapKind::forest ? Ground::land : Ground::out_of_bounds);
  switch (recipe.kind) {
    case MapKind::dungeon:
      dig_dungeon(map, {0, 0, recipe.width, recipe.height}, recipe.passage_width, random);
      break;
    case MapKind::forest:
      grow_forest(map, recipe.tree_density, random);
      break;
    case MapKind::maze:
      carve_maze(map, recipe.passage_width, random);
      break;
    case MapKind::terrain:
      lay_terrain(map, recipe.tree_density, random);
      break;
    case MapKind::round:
      throw std::logic_error("round obstacles make a polygon map");
  }
  return map;
}

}  // namespace navbench
