#include "algorithms/grid/jps/jump_bitmaps.hpp"

namespace navbench {

namespace {

// Eighths of a turn from a direction.
constexpr unsigned turned(unsigned direction, int eighths) {
  const unsigned compass = direction < kStraightDirections ? 2 * direction : 2 * (direction - kStraightDirections) + 1;
  const unsigned result = (compass + static_cast<unsigned>(eighths)) % kDirections;
  return result / 2 + result % 2 * kStraightDirections;
}

// With four moves, a vertical step plays the part of the diagonal one: a path takes it as early as it can.
Moves forced_of_four(const GridMap& map, CellId cell, unsigned arrival) {
  if (arrival != kEast && arrival != kWest) return 0;
  const CellId behind = map.neighbour_behind(cell, arrival);
  unsigned forced = 0;
  for (const unsigned side : {kSouth, kNorth}) {
    if (!has(map.moves(behind), side) || !has(map.moves(map.neighbour(behind, side)), arrival)) forced |= 1U << side;
  }
  return static_cast<Moves>(forced & map.moves(cell));
}

}  // namespace

Moves forced_moves(const GridMap& map, CellId cell, unsigned arrival) {
  if (map.rule().moves == MoveSet::four) return forced_of_four(map, cell, arrival);
  const CellId behind = map.neighbour_behind(cell, arrival);
  unsigned forced = 0;
  for (const int side : {1, -1}) {
    const auto direction = [&](int eighths) { return turned(arrival, side * eighths); };
    const auto force_unless = [&](bool has_shortcut, int eighths) {
      forced |= has_shortcut ? 0 : 1U << direction(eighths);
    };
    const bool can_veer = has(map.moves(behind), direction(1));
    const unsigned after_veering = can_veer ? map.moves(map.neighbour(behind, direction(1))) : 0;
    if (arrival < kStraightDirections) {
      force_unless(has(after_veering, arrival), 1);
      force_unless(can_veer, 2);
      force_unless(has(map.moves(behind), direction(2)), 3);
    } else {
      force_unless(has(after_veering, direction(1)), 2);
      force_unless(can_veer, 3);
    }
  }
  return static_cast<Moves>(forced & map.moves(cell));
}

Moves moves_after_jump(const GridMap& map, CellId cell, unsigned arrival) {
  if (!has(map.moves(cell), turned(arrival, 4))) return 0;
  const Moves forced = forced_moves(map, cell, arrival);
  return forced == 0 ? 0 : forced | (natural_moves(arrival) & map.moves(cell));
}

JumpBitmaps::Bitmap::Bitmap(const GridMap& map, unsigned direction) {
  // Adds a linear function to the places, shifted so that its least value is 0, and returns how many values it has.
  const auto add_coordinate = [&](int per_x, int per_y, Place unit) -> std::size_t {
    const int across = per_x * (map.width() - 1);
    const int down = per_y * (map.height() - 1);
    origin_ -= (std::min(across, 0) + std::min(down, 0)) * unit;
    per_x_ += per_x * unit;
    per_y_ += per_y * unit;
    return std::abs(across) + std::abs(down) + 1;
  };
  const int dx = kStepX[direction];
  const int dy = kStepY[direction];
  line_count_ = add_coordinate(dy, -dx, Place{1} << 32);
  // Along a diagonal either axis would do, and the shorter one needs fewer windows.
  const bool goes_by_x = dy == 0 || (dx != 0 && map.width() <= map.height());
  const std::size_t positions = goes_by_x ? add_coordinate(dx, 0, 1) : add_coordinate(0, dy, 1);
  windows_.resize((positions + 63) / 64 * line_count_);
}

void JumpBitmaps::Bitmap::set(Cell cell, bool stops, bool jumps) {
  Window& window = windows_[at(cell).window()];
  const std::uint64_t bit = std::uint64_t{1} << at(cell).bit();
  window = {(window.stops & ~bit) | (stops ? bit : 0), (window.jumps & ~bit) | (jumps ? bit : 0)};
}

JumpBitmaps::JumpBitmaps(World& world)
    : map_(world.grid()), has_plain_corners_(map_.rule().moves != MoveSet::four && !map_.has_lone_diagonals()) {
  for (unsigned direction = 0; direction < kDirections; ++direction) bitmaps_[direction] = Bitmap(map_, direction);
  for (unsigned arrival = 0; arrival < kStraightDirections; ++arrival) {
    for (unsigned behind = 0; behind < 256; ++behind) {
      unsigned moves = natural_moves(arrival);
      for (const int side : {1, -1}) {
        if (!has(behind, turned(arrival, side))) moves |= 1U << turned(arrival, side) | 1U << turned(arrival, 2 * side);
      }
      moves_after_[arrival][behind] = static_cast<Moves>(moves);
    }
  }
  for (int y = 0; y < map_.height(); ++y) {
    for (int x = 0; x < map_.width(); ++x) mark({x, y});
  }
}

[[gnu::flatten]] void JumpBitmaps::mark(Cell cell) {
  const CellId id = map_.id(cell);

  // Without lone diagonals, a cell with every move forces nothing on its neighbours.
  if (!map_.walkable(id) || (map_.moves(id) == 0xFF && !map_.has_lone_diagonals())) return;
  for (unsigned direction = 0; direction < kDirections; ++direction) {
    const bool blocked = !has(map_.moves(id), direction);
    const bool jumps = !blocked && forced_moves(map_, map_.neighbour(id, direction), direction) != 0;
    if (blocked || jumps) bitmaps_[direction].set(cell, true, jumps);
  }
}

IndexSize JumpBitmaps::size() const {
  IndexSize size;
  for (const Bitmap& bitmap : bitmaps_) size.bytes += bitmap.bytes();
  return size;
}

[[gnu::flatten]] int JumpBitmaps::free_steps(Cell from, unsigned direction) const {
  Run total{0, true};
  while (total.ends_at_jump_point) {
    const Run run = scan(from.stepped(direction, total.steps), direction);
    total = {total.steps + run.steps, run.ends_at_jump_point};
  }
  return total.steps;
}

// Each bit depends on a cell and its neighbours, so a change reaches one cell further than the moves that it affects.
class JumpBitmaps::Updater final : public IndexUpdater {
 public:
  explicit Updater(JumpBitmaps& bitmaps) : bitmaps_(bitmaps) {}

  bool update(const GridChange& change) override {
    change.affected.grown(1, bitmaps_.map_.width(), bitmaps_.map_.height()).for_each([&](Cell cell) {
      for (Bitmap& bitmap : bitmaps_.bitmaps_) bitmap.set(cell, false, false);
      bitmaps_.mark(cell);
    });
    return false;
  }

 private:
  JumpBitmaps& bitmaps_;
};

std::unique_ptr<IndexUpdater> JumpBitmaps::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
