#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/world/world.hpp"

namespace navbench {

// The move masks again, laid out so that a row is scanned 64 cells at a time. Each bit depends on the four cells round
// one corner alone. Line y is the top of row y.
//
//   line y      ####a-------b######      An opening (a, b) is a stretch of a line that no wall touches.
//   row y     L|                   |R    A span (L, R) is a stretch of a row between two walls, and so is convex.
class RowBitmaps final : public Index {
 public:
  static constexpr std::string_view kName = "row bitmaps";

  struct Stretch {
    int left;
    int right;
  };

  explicit RowBitmaps(World& world);

  // Of a walkable cell.
  int span_left(Cell cell) const { return last_set(&Word::walls, cell.y, cell.x); }
  int span_right(Cell cell) const { return first_set(&Word::walls, cell.y, cell.x + 1); }
  Stretch span_of(Cell cell) const { return {span_left(cell), span_right(cell)}; }

  bool touches_wall(int line, int x) const { return (words_of(line)[x >> 6].touched >> (x & 63) & 1) != 0; }
  // The first such corner from x on.
  int next_touching(int line, int x) const { return first_set(&Word::touched, line, x); }
  int previous_touching(int line, int x) const { return last_set(&Word::touched, line, x); }
  bool is_open(int line, int x) const { return (words_of(line)[x >> 6].open >> (x & 63) & 1) != 0; }

  // Calls visit(Stretch) for each opening that overlaps the stretch. The first is cut off at the stretch's left end.
  template <class Visit>
  void for_each_opening(int line, Stretch within, Visit visit) const {
    const Word* const words = words_of(line);
    for (int x = within.left; x < within.right;) {
      const std::uint64_t open = words[x >> 6].open >> (x & 63);
      if (open == 0) {
        x = (x | 63) + 1;
        continue;
      }
      const int left = x + std::countr_zero(open);
      if (left >= within.right) return;
      x = next_touching(line, left + 1);
      visit(Stretch{left, x});
    }
  }

  IndexSize size() const override { return {bytes_of(words_), {}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  // For 64 corners of a line. The corners on the map's border touch a wall, so every scan ends.
  struct Word {
    std::uint64_t walls = 0;    // the edge below the corner cannot be crossed
    std::uint64_t open = 0;     // the edge to its right can
    std::uint64_t touched = 0;  // one of its four edges cannot
  };

  const Word* words_of(int line) const { return words_.data() + line * words_per_line_; }

  int first_set(std::uint64_t Word::*bits, int line, int x) const {
    const Word* const words = words_of(line);
    int position = x >> 6;
    std::uint64_t word = words[position].*bits & UINT64_MAX << (x & 63);
    while (word == 0) word = words[++position].*bits;
    return 64 * position + std::countr_zero(word);
  }
  int last_set(std::uint64_t Word::*bits, int line, int x) const {
    const Word* const words = words_of(line);
    int position = x >> 6;
    std::uint64_t word = words[position].*bits & UINT64_MAX >> (63 - (x & 63));
    while (word == 0) word = words[--position].*bits;
    return 64 * position + 63 - std::countl_zero(word);
  }

  // The corners of these cells.
  void mark(CellBox cells);

  const GridMap& map_;
  int words_per_line_;
  std::vector<Word> words_;
};

}  // namespace navbench
