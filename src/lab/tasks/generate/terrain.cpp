#include "lab/tasks/generate/terrain.hpp"

#include <algorithm>

#include "core/world/cell.hpp"

namespace navbench {
namespace {

// Smooth random values, one for each cell, in integers so that every machine gets the same.
class Noise {
 public:
  Noise(const TileMap& map, Random& random)
      : width_(map.width()), values_(static_cast<std::size_t>(width_) * map.height()) {
    for (const int spacing : {48, 24, 12, 6}) add_octave(spacing, map.height(), random);
    sorted_ = values_;
    std::ranges::sort(sorted_);
  }

  // Whether the cell is among this share of the lowest.
  bool is_below(Cell cell, double share) const {
    return at(cell) < sorted_[static_cast<std::size_t>(share * static_cast<double>(sorted_.size() - 1))];
  }

 private:
  int at(Cell cell) const { return values_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }

  void add_octave(int spacing, int height, Random& random) {
    const int columns = width_ / spacing + 2;
    std::vector<int> knots(static_cast<std::size_t>(columns) * (height / spacing + 2));
    for (int& knot : knots) knot = random.between(0, 1000);
    CellBox{{0, 0}, {width_, height}}.for_each([&](Cell cell) {
      const int* const above = &knots[cell.y / spacing * columns + cell.x / spacing];
      const auto blend = [&](int first, int second, int along) {
        return first * (spacing - along % spacing) + second * (along % spacing);
      };
      values_[static_cast<std::size_t>(cell.y) * width_ + cell.x] +=
          blend(blend(above[0], above[1], cell.x), blend(above[columns], above[columns + 1], cell.x), cell.y) / spacing;
    });
  }

  int width_;
  std::vector<int> values_;
  std::vector<int> sorted_;
};

// Two cells wide, in straight and diagonal stretches. It bridges water, and cuts through woods and rocks.
void lay_road(TileMap& map, Cell from, Cell to, Random& random) {
  while (from != to) {
    const bool goes_across = from.y == to.y || (from.x != to.x && random.chance(0.7));
    const bool goes_down = !goes_across || random.chance(0.5);
    for (int steps = random.between(4, 16); steps > 0; --steps) {
      CellBox{from, from.stepped(kSouthEast, 2)}.for_each([&](Cell cell) { map.at(cell.x, cell.y) = {Ground::land}; });
      if (goes_across) from.x += std::clamp(to.x - from.x, -1, 1);
      if (goes_down) from.y += std::clamp(to.y - from.y, -1, 1);
    }
  }
}

}  // namespace

void lay_terrain(TileMap& map, double tree_share, Random& random) {
  const Noise height(map, random);
  const Noise dryness(map, random);
  CellBox{{0, 0}, {map.width(), map.height()}}.for_each([&](Cell cell) {
    Tile& tile = map.at(cell.x, cell.y) = {.ground = Ground::land, .own_letter = 'G'};
    if (dryness.is_below(cell, tree_share)) tile = {Ground::trees};
    if (height.is_below(cell, 0.25)) tile = {.ground = Ground::land, .own_letter = 'S'};
    if (height.is_below(cell, 0.1)) tile = {Ground::water};
    if (!height.is_below(cell, 0.92)) tile = {Ground::out_of_bounds};
  });

  // Each district has a town, with a road to the town on its left and to the one above.
  constexpr int kDistrict = 80;
  const int columns = std::max(map.width() / kDistrict, 2);
  const int rows = std::max(map.height() / kDistrict, 2);
  std::vector<Cell> towns;
  CellBox{{0, 0}, {columns, rows}}.for_each([&](Cell district) {
    const auto place = [&](int position, int count, int side) {
      return random.between(position * (side - 2) / count, (position + 1) * (side - 2) / count);
    };
    const Cell town{place(district.x, columns, map.width()), place(district.y, rows, map.height())};
    if (district.x > 0) lay_road(map, town, towns.back(), random);
    if (district.y > 0) lay_road(map, town, towns[towns.size() - columns], random);
    towns.push_back(town);
  });
}

}  // namespace navbench
