#pragma once

#include "core/world/grid_map.hpp"

namespace navbench {

// A grid as it really is. It may be edited between walks.
struct TrueMap {
  const GridMap& cells;
  const TileMap* tiles;  // null where all that can be walked is one kind of ground
};

// A map as an agent takes it to be: what it has not seen is free ground of the cheapest kind. Learning can only close a
// step or make it dearer.
//
// An unseen tile must join whatever lies beside it, so the true heights and kinds of ground are not copied. All is
// level land here: a cliff becomes a fence, and ground that the agent can never enter becomes a wall.
class KnownTiles {
 public:
  explicit KnownTiles(TrueMap truth);

  const TileMap& tiles() const { return tiles_; }
  // Round all that has been learnt.
  CellBox learnt() const { return learnt_; }

  // Returns whether unseen ground costs what it did before.
  bool forget();
  void start_at(Cell start);

  // The least box round the cells of `part` that are not as the agent takes them to be. `view` is all that is in sight.
  CellBox find_surprises(CellBox part, CellBox view);
  void learn(CellBox part, CellBox view);

 private:
  template <bool kLearns>
  bool reconcile(Cell cell, CellBox view);
  template <bool kLearns>
  bool reconcile_pinches(Cell cell, CellBox view);
  bool is_open(Cell cell) const;
  double least_value() const;

  TrueMap truth_;
  const MovementRule& rule_;
  double unseen_cost_;  // under `--costs values`
  TileMap blank_;
  TileMap tiles_;
  CellBox learnt_;
  Ground own_ground_ = Ground::land;
};

}  // namespace navbench
