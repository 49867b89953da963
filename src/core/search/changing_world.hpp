#pragma once

#include <functional>
#include <memory>

#include "core/search/planner.hpp"
#include "core/world/world.hpp"

namespace navbench {

enum class UpdateMode : std::uint8_t { in_place, rebuild };
constexpr std::array<std::string_view, 2> names_of(UpdateMode) { return {"in-place", "rebuild"}; }

// One planner on a map that changes, with indexes of its own. Those that cannot be updated in place are built again
// when the planner is next asked for.
class ChangingWorld {
 public:
  using MakePlanner = std::function<std::unique_ptr<Planner>(World&)>;

  // The tiles outlive this. Throws Unsupported, as does planner().
  ChangingWorld(const TileMap& tiles, MovementRule rule, double radius, UpdateMode mode, MakePlanner make_planner);

  // The tiles in the box have changed.
  void update(CellBox box);
  Planner& planner();
  World& world() { return *world_; }
  // Of the indexes as they were first built.
  const std::vector<IndexReport>& reports() const { return reports_; }

 private:
  const TileMap& tiles_;
  MovementRule rule_;
  UpdateMode mode_;
  MakePlanner make_planner_;
  std::unique_ptr<World> world_;
  std::vector<IndexReport> reports_;
  std::unique_ptr<Planner> planner_;
};

}  // namespace navbench
