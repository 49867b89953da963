#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/base/ids.hpp"
#include "core/world/cell.hpp"

namespace navbench {

// A bit for each cell, laid out by rows, by columns and by both diagonals, so that any line is read 64 cells at a time.
class CellMarks {
 public:
  CellMarks(int width, int height)
      : lines_{
            Lines{0, 1, width}, {0, height, 1}, {(height - 1) * height, height, 1 - height}, {0, height, 1 + height}} {
    for (std::size_t family = 0; family < lines_.size(); ++family) {
      const std::size_t bits = std::size_t{1} * (family < 2 ? width : width + height) * height;
      lines_[family].words.resize(bits / 64 + 1);
    }
  }

  std::size_t bytes() const { return bytes_of(lines_[0].words, lines_[1].words, lines_[2].words, lines_[3].words); }

  void set(Cell cell, bool is_marked) {
    for (Lines& lines : lines_) {
      const std::uint32_t at = lines.position(cell);
      std::uint64_t& word = lines.words[at / 64];
      word = (word & ~(std::uint64_t{1} << at % 64)) | std::uint64_t{is_marked} << at % 64;
    }
  }

  // Calls visit(steps) for each marked cell among the next `max_steps`, nearest first, until that returns false.
  template <class Visit>
  void for_each_ahead(Cell from, unsigned direction, int max_steps, Visit visit) const {
    const Lines& lines = lines_[direction / kStraightDirections * 2 + direction % 2];
    const bool rises = direction % kStraightDirections < 2;
    const std::uint32_t first = lines.position(from);
    for (int steps = 1; steps <= max_steps;) {
      const std::uint32_t at = rises ? first + steps : first - steps;
      const int left_in_word = static_cast<int>(rises ? 64 - at % 64 : at % 64 + 1);
      const std::uint64_t word = lines.words[at / 64];
      const int to_mark = rises ? std::countr_zero(word >> at % 64) : std::countl_zero(word << (63 - at % 64));
      steps += std::min(to_mark, left_in_word);
      if (to_mark < left_in_word && (steps > max_steps || !visit(steps++))) return;
    }
  }

 private:
  // Positions rise by one with each step east, south, south-east or south-west.
  struct Lines {
    int origin;
    int per_x;
    int per_y;
    std::vector<std::uint64_t> words = {};

    std::uint32_t position(Cell cell) const { return origin + cell.x * per_x + cell.y * per_y; }
  };

  std::array<Lines, 4> lines_;
};

}  // namespace navbench
