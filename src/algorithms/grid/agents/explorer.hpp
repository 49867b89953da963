#pragma once

#include "algorithms/grid/agents/known_tiles.hpp"
#include "algorithms/grid/agents/walk_record.hpp"
#include "core/search/agent.hpp"
#include "core/search/step_costs.hpp"

namespace navbench {

// Walks an unknown map with any planner on cells; see docs/agents.md. The planner is made on a world of its own, which
// holds only what the agent knows, and is asked again when a surprise spoils the rest of its path.
class Explorer final : public Planner {
 public:
  using MakePlanner = std::function<std::unique_ptr<Planner>(World&)>;

  // The world has cells, and the tiles, if any, are its own. Both outlive this. The radius is in cells. Throws
  // Unsupported.
  Explorer(World& truth, const TileMap* tiles, int sight, double radius, MakePlanner make);

  void begin_query(WalkRecord& record) override;
  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override;

  // Of the world of an agent that has seen nothing.
  const std::vector<IndexReport>& reports() const { return reports_; }

 private:
  class Walk;

  void build_world();
  void drop_planner();
  void make_planner();
  void forget();

  const GridMap& true_cells_;  // for the disc
  int sight_;
  double radius_;
  MakePlanner make_planner_;
  KnownTiles known_;
  std::optional<World> world_;
  const GridMap* cells_ = nullptr;    // of that world, for the disc
  const StepCosts* costs_ = nullptr;  // likewise, where ground has costs
  std::unique_ptr<Planner> planner_;  // null from a change that outdates it until it is next needed
  Agent* agent_ = nullptr;            // the planner, where it is one
  std::vector<IndexReport> reports_;
  bool has_walked_ = false;

  WalkRecord* record_ = nullptr;  // for the next walk
  WalkRecord own_record_;
  Piece piece_;
  Answer plan_;
};

}  // namespace navbench
