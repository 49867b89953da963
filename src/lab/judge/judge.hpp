#pragma once

#include "engine/reachability.hpp"
#include "lab/check/checker.hpp"
#include "lab/results/row.hpp"

namespace navbench {

// Turns the answers of one model into checked rows. Nothing here is timed.
class Judge {
 public:
  // With `chords`, paths are another program's: arcs may have been replaced by chords of up to 5 degrees, and on a
  // surface they may be in single precision. Throws Unsupported.
  Judge(World& world, Model model, Endpoints endpoints, bool chords = false);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // Those of a grid map, which outlive this. They tell its kinds of ground apart.
  void set_tiles(const TileMap& tiles) { tiles_ = &tiles; }

  const Placement& placement() const { return placement_; }
  Reachability& reachability() { return reachability_; }
  Query query_of(const Row& row) const;

  Fault check(const Query& query, Status status, const Path& path) {
    return checker_.check(query, placement_.model(), status, path);
  }

  // Of a legal walk on an unknown map, which claims to have followed shortest paths of the map as then known. The check
  // searches the whole map at each surprise, so it is made only for a point on a small one.
  Fault check_steps(const Query& query, const Path& walk, int sight) const;

  // Fills the columns that describe the answer; a failed check makes the row `wrong`. Where the query has another goal
  // than the row, that is the nearest one, and a path to it is `partial`.
  void record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path);

  // A later pass may be stopped sooner or later than the row's, but may not contradict it.
  Fault compare_with_earlier(const Row& row, const Query& query, Status status, const Answer& answer) const;

  // Of a query that is known to have no path.
  std::string explain_failure(const Query& query);

  // By how much two costs may differ and still be equal.
  double tolerance(double cost) const;

  // The share of its length that the row's path may have lost to chords.
  double chord_loss(const Row& row) const;
  // What it may have saved by straying from a surface.
  double rounding_loss(const Row& row, const Query& query) const;

 private:
  std::string format_path(const std::vector<Position>& line) const;

  Placement placement_;
  Reachability reachability_;
  const World& space_;
  bool chords_;
  Checker checker_;
  const TileMap* tiles_ = nullptr;
};

void mark_wrong(Row& row, std::string fault);

}  // namespace navbench
