#include "lab/tasks/generate/awkward_maps.hpp"

#include <array>

namespace navbench {
namespace {

void paint_box(TileMap& tiles, CellBox box, Tile tile) {
  box.grown(0, tiles.width(), tiles.height()).for_each([&](Cell cell) { tiles.at(cell.x, cell.y) = tile; });
}

Cell any_cell_of(const TileMap& tiles, Random& random) {
  return {random.between(0, tiles.width() - 1), random.between(0, tiles.height() - 1)};
}

void add_random_queries(AwkwardCase& to, int count, Random& random) {
  for (int i = 0; i < count; ++i) {
    const Cell start = any_cell_of(to.tiles, random);
    to.queries.emplace_back(start, any_cell_of(to.tiles, random));
  }
}

}  // namespace

TileMap generate_awkward_map(Random& random, int max_side, bool is_flat) {
  const int width = random.between(max_side / 2 + 1, max_side);
  TileMap tiles(width, random.between(max_side / 2 + 1, max_side), Ground::land);
  const int largest = random.between(1, 4);
  const double clutter = 0.05 + 0.3 * random.fraction();
  for (int count = static_cast<int>(clutter * width * tiles.height() / (largest * largest)); count > 0; --count) {
    const Cell at = any_cell_of(tiles, random);
    const Cell end{at.x + random.between(1, largest), at.y + random.between(1, largest)};
    const std::array kinds{Tile{}, Tile{Ground::water}, Tile{Ground::land, 1, 1, 1, 1}};
    paint_box(tiles, {at, end}, kinds.at(is_flat ? 0 : random.below(kinds.size())));
  }
  return tiles;
}

AwkwardCase generate_small_case(Random& random, int max_side, bool is_flat) {
  constexpr int kQueries = 40;
  AwkwardCase result{generate_awkward_map(random, max_side, is_flat)};
  add_random_queries(result, kQueries, random);
  result.queries.front().second = result.queries.front().first;
  return result;
}

AwkwardCase generate_large_case(Random& random, int width, int height) {
  constexpr int kCellsPerBlock = 800;
  constexpr int kMaxBlockSide = 16;
  constexpr int kRandomQueries = 8;
  AwkwardCase result{TileMap(width, height, Ground::land)};
  // The border stays free, so that the corners are connected.
  for (int count = width * height / kCellsPerBlock; count > 0; --count) {
    const Cell at{random.between(1, width - kMaxBlockSide - 1), random.between(1, height - kMaxBlockSide - 1)};
    paint_box(result.tiles, {at, {at.x + random.between(1, kMaxBlockSide), at.y + random.between(1, kMaxBlockSide)}},
              {});
  }
  paint_box(result.tiles, {{width / 2, 0}, {width / 2 + 1, height - 1}}, {});
  result.queries = {{{0, 0}, {width - 1, height - 1}},
                    {{width - 1, 0}, {0, height - 1}},
                    {{0, 0}, {width - 1, 0}},
                    {{width / 2 + 1, 0}, {width / 2 - 1, 0}}};
  add_random_queries(result, kRandomQueries, random);
  return result;
}

AwkwardCase generate_long_path_case(Random& random) {
  constexpr int kWidth = 1000;
  constexpr int kLanes = 111;
  constexpr int kPitch = 3;  // two rows of floor, and one of wall
  constexpr int kBetweenPillars = 100;
  AwkwardCase result{TileMap(kWidth, kLanes * kPitch - 1, Ground::land)};
  for (int lane = 0; lane < kLanes; ++lane) {
    const int y = lane * kPitch;
    const int wall_from = lane % 2 == 0 ? 0 : 2;
    paint_box(result.tiles, {{wall_from, y + 2}, {wall_from + kWidth - 2, y + 3}}, {});
    for (int pillar = 0; pillar < kWidth / kBetweenPillars; ++pillar)
      result.tiles.at(pillar * kBetweenPillars + random.between(4, kBetweenPillars - 4), y + pillar % 2) = {};
  }
  // Paths of rising length, so that the first fault tells how long a path may be.
  for (const int lane : {0, 2, 6, 20, 40, kLanes - 1}) result.queries.push_back({{0, 0}, {kWidth - 1, lane * kPitch}});
  result.queries.push_back({{kWidth - 1, (kLanes - 1) * kPitch}, {0, 0}});
  return result;
}

// Searches mark the cells that they reach with their number, so that nothing needs clearing. Once that number wraps, a
// cell looks reached if it never was, or if it was last reached exactly one period ago. So those queries have sealed
// rooms of their own, and all the others are single steps in one more room.
AwkwardCase generate_long_sequence_case() {
  constexpr int kPitch = 6;
  constexpr int kRoomsAcross = 5;
  constexpr std::array kPeriods{1 << 7, 1 << 8, 1 << 15, 1 << 16};
  constexpr int kFirstVisit = 8;
  constexpr int kQueriesAfterLastWrap = 32;
  AwkwardCase result{TileMap(kRoomsAcross * kPitch, (kRoomsAcross + 1) * kPitch, Ground::out_of_bounds)};
  int rooms = 0;
  const auto across_new_room = [&] {
    const Cell corner{rooms % kRoomsAcross * kPitch, rooms / kRoomsAcross * kPitch};
    ++rooms;
    paint_box(result.tiles, {corner, corner.stepped(kSouthEast, kPitch - 1)}, {Ground::land});
    paint_box(result.tiles, {corner.stepped(kSouthEast), corner.stepped(kSouthEast, 3)}, {});
    return std::pair(corner, corner.stepped(kSouthEast, kPitch - 2));
  };

  const Cell filler = across_new_room().first;
  result.queries.assign(kPeriods.back() + kQueriesAfterLastWrap, {filler, filler.stepped(kEast)});
  int visit = kFirstVisit;
  for (const int period : kPeriods) {
    // A count may start at 0 or at 1, and may skip 0 when it wraps.
    for (int query = period - 2; query <= period + 1; ++query) result.queries[query] = across_new_room();
    for (const int later : {period - 1, period}) {
      const auto [start, goal] = result.queries[visit] = across_new_room();
      result.queries[visit++ + later] = {goal, start};
    }
  }
  return result;
}

}  // namespace navbench
