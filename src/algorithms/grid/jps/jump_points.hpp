#pragma once

#include "algorithms/grid/jps/cell_marks.hpp"
#include "algorithms/grid/jps/jump_bitmaps.hpp"
#include "core/base/spare_ids.hpp"

namespace navbench {

enum class JumpPointId : std::uint32_t {};

// The straight runs that may follow a run in this direction. There are some only after a leading run, which is
// diagonal, or vertical with four moves.
inline Moves turns_after(const MovementRule& rule, unsigned direction) {
  if (rule.moves == MoveSet::four) return direction == kSouth || direction == kNorth ? 1U << kEast | 1U << kWest : 0;
  return natural_moves(direction) & ~(1U << direction);
}

// The cells at which some run stops, in the order of the grid. When the grid changes, it also finds those whose runs
// can tell, so that an index of jumps need redo no others.
class JumpPoints {
 public:
  struct JumpPoint {
    Cell cell;
    Moves arrivals = 0;          // the directions of the runs that stop here; none for an id that is not in use
    Moves departures = 0;        // in which a path may go on
    Moves sharp_departures = 0;  // those of them that are forced, and lead no other run
  };

  // Runs that leave the point in these directions, or their branches, may now end elsewhere.
  struct Outdated {
    JumpPointId point;
    Moves directions;
  };

  JumpPoints(const GridMap& map, const JumpBitmaps& bitmaps);

  // Unused ones too.
  IdRange<JumpPointId> ids() const { return points_.ids(); }
  std::size_t id_count() const { return points_.size(); }
  const JumpPoint& operator[](JumpPointId id) const { return points_[id]; }
  // None where the cell is no jump point.
  JumpPointId at(Cell cell) const { return ids_[map_.id(cell)]; }
  const IdVector<CellId, JumpPointId>& ids_by_cell() const { return ids_; }

  std::size_t bytes() const { return bytes_of(points_, ids_) + marks_.bytes(); }

  // Calls visit(id, steps) for each jump point up to the next wall, nearest first, until that returns false.
  template <class Visit>
  void for_each_ahead(Cell from, unsigned direction, Visit visit) const {
    marks_.for_each_ahead(from, direction, bitmaps_.free_steps(from, direction),
                          [&](int steps) { return visit(at(from.stepped(direction, steps)), steps); });
  }

  // Adds spare ids.
  void expect_edits();
  // After the bitmaps. The result lasts until the next call, and includes the points that came or went. The id of one
  // that went stays unused until then, and keeps its cell.
  std::span<const Outdated> update(const GridChange& change);

 private:
  JumpPoint classify(Cell cell) const;
  CellBox reclassify(const GridChange& change);
  void outdate(JumpPointId point, unsigned directions);
  void outdate_behind(Cell cell, unsigned direction);
  void outdate_runs_into(CellBox zone, unsigned straight);

  const GridMap& map_;
  const JumpBitmaps& bitmaps_;
  IdVector<JumpPointId, JumpPoint> points_;
  IdVector<CellId, JumpPointId> ids_;
  CellMarks marks_;

  std::optional<SpareIds<JumpPointId>> spare_;
  IdVector<JumpPointId, Moves> outdated_directions_;  // all 0 between updates
  std::vector<Outdated> outdated_;
  std::vector<int> run_lengths_;
};

}  // namespace navbench
