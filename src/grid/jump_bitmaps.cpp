#include "grid/jump_bitmaps.hpp"

namespace navbench {

JumpBitmaps::JumpBitmaps(World& world) : map_(world.grid()), last_position_(map_.width() * map_.height() - 1) {
  for (auto& words : words_) words.resize(last_position_ / 64 + 2);
  for (int y = 0; y < map_.height(); ++y) {
    for (int x = 0; x < map_.width(); ++x) {
      const CellId id = map_.id({x, y});
      const Moves here = map_.moves(id);
      // A cell with every move has no wall next to it and forces nothing; one with none is never scanned through.
      if (here == 0xFF || !map_.walkable(id)) continue;
      for (unsigned direction = 0; direction < kStraightDirections; ++direction) {
        const bool blocked = !has(here, direction);
        const bool jumps = !blocked && forced_moves(direction, map_.moves(map_.neighbour(id, direction)), here) != 0;
        const std::uint32_t at = position({x, y}, direction);
        words_[direction][at / 64].stop |= static_cast<std::uint64_t>(blocked || jumps) << at % 64;
        words_[direction][at / 64].jump |= static_cast<std::uint64_t>(jumps) << at % 64;
      }
    }
  }
}

int JumpBitmaps::free_steps(Cell from, unsigned direction) const {
  Run total{0, true};
  while (total.ends_at_jump_point) {
    const Run run = scan(direction, position(from, direction) + total.steps);
    total = {total.steps + run.steps, run.ends_at_jump_point};
  }
  return total.steps;
}

}  // namespace navbench
