#pragma once

#include <array>
#include <cstdlib>
#include <map>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "core/world/cell.hpp"
#include "core/world/tile_map.hpp"

namespace navbench {

// Which kinds of ground can be walked; see docs/formats.md.
enum class Terrain : std::uint8_t { standard, hog, land };
constexpr std::array<std::string_view, 3> names_of(Terrain) { return {"standard", "hog", "land"}; }

// A diagonal step needs both cells beside it, one of them, or none; or there are no diagonal steps. Hexagons lie
// in axial coordinates, where their six steps are the straight ones, north-east and south-west.
enum class MoveSet : std::uint8_t { eight, eight_cut, eight_any, four, six };
constexpr std::array<std::string_view, 5> names_of(MoveSet) { return {"8", "8-cut", "8-any", "4", "6"}; }
inline constexpr Moves kHexagonMoves = 0x0F | 1U << kSouthWest | 1U << kNorthEast;

// The number of steps between two hexagons, on open ground.
inline int hexagon_distance(Cell a, Cell b) {
  return (std::abs(a.x - b.x) + std::abs(a.y - b.y) + std::abs(a.x - b.x + a.y - b.y)) / 2;
}

// What the length of a step is multiplied by: the mean cost of its two cells, or the cost of the one entered. `block`
// is as `mean`, but a diagonal step takes the mean of the walkable cells of its 2x2 block.
enum class StepCost : std::uint8_t { mean, entered, block };
constexpr std::array<std::string_view, 3> names_of(StepCost) { return {"mean", "entered", "block"}; }

// The cost of each letter of a map, or else the word that each cell has its own.
class TerrainCosts {
 public:
  static constexpr double kWall = 0;
  static constexpr double kMinCost = 1e-6;
  static constexpr double kMaxCost = 1e9;

  // Of a cell's own cost. Measured data has extremes that nobody would type.
  static constexpr double kMinValue = 1e-15;
  static constexpr double kMaxValue = 1e15;

  // Such a map has only the letters `.` and `@`, and TileMap::cost() has the rest.
  static TerrainCosts values() {
    TerrainCosts costs;
    costs.set('.', 1);
    costs.are_values_ = true;
    return costs;
  }
  bool are_values() const { return are_values_; }

  auto operator<=>(const TerrainCosts&) const = default;

  bool empty() const { return by_letter_.empty(); }
  void set(char letter, double cost) {
    if (empty()) by_letter_ = std::vector<double>(256, kUnlisted);
    by_letter_[static_cast<unsigned char>(letter)] = cost;
  }
  bool lists(char letter) const { return !empty() && listed(letter) != kUnlisted; }
  // `@` and `O` are walls unless they are listed.
  bool knows(char letter) const { return lists(letter) || letter == '@' || letter == 'O'; }
  double of(char letter) const { return std::max(listed(letter), kWall); }
  // 0 where there are no costs.
  char cheapest_letter() const {
    char cheapest = 0;
    for (char letter = 1; !empty() && letter < 127; ++letter) {
      if (of(letter) != kWall && (cheapest == 0 || of(letter) < of(cheapest))) cheapest = letter;
    }
    return cheapest;
  }

  // A value that is no letter, such as a colour, stands for the letter that has its cost.
  void name(const std::string& value, char letter) { letters_by_name_[value] = letter; }
  const std::map<std::string, char>& names() const { return letters_by_name_; }

 private:
  static constexpr double kUnlisted = -1;

  double listed(char letter) const { return by_letter_[static_cast<unsigned char>(letter)]; }

  std::vector<double> by_letter_;
  std::map<std::string, char> letters_by_name_;
  bool are_values_ = false;
};

// Which steps between cells are legal, and what they cost. Move masks, step costs, heuristics, the checker and the
// optimum are all derived from this one value.
struct MovementRule {
  Terrain terrain = Terrain::standard;  // does not apply where there are costs
  MoveSet moves = MoveSet::eight;
  double diagonal_cost = std::numbers::sqrt2;  // 1 on hexagons
  TerrainCosts costs;
  StepCost step_cost = StepCost::mean;

  auto operator<=>(const MovementRule&) const = default;

  bool is_uniform() const { return costs.empty(); }
  bool cuts_corners() const { return moves == MoveSet::eight_cut || moves == MoveSet::eight_any; }
  bool is_on_hexagons() const { return moves == MoveSet::six; }
  bool cost_is_length() const {
    return is_uniform() && (moves == MoveSet::four || is_on_hexagons() || diagonal_cost == std::numbers::sqrt2);
  }
  bool is_symmetric() const { return is_uniform() || step_cost != StepCost::entered; }
  // That of the published benchmarks, whatever the terrain.
  bool is_default() const { return moves == MoveSet::eight && cost_is_length(); }
  // The cheapest way to a diagonal neighbour on open ground of cost 1.
  double diagonal_distance() const { return moves == MoveSet::four ? 2 : diagonal_cost; }

  bool can_walk(const Tile& tile) const {
    if (!is_uniform()) return costs.of(tile.letter()) != TerrainCosts::kWall;
    return tile.ground == Ground::land || (tile.ground == Ground::water && terrain != Terrain::land) ||
           (tile.ground == Ground::trees && terrain == Terrain::hog);
  }
  // Whether a unit on the first tile, which is walkable, could stand on the second.
  bool shares_ground(const Tile& tile, const Tile& other) const {
    return is_uniform() ? tile.ground == other.ground : can_walk(other);
  }
};

}  // namespace navbench
