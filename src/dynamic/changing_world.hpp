#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "core/planner.hpp"
#include "dynamic/grid_editor.hpp"
#include "dynamic/mesh_editor.hpp"
#include "dynamic/upkeep.hpp"

namespace navbench {

// One planner on a map that changes, with indexes of its own. Those that have an editor are repaired at each change.
// The others are dropped, and built again when the planner is next asked for.
class ChangingWorld {
 public:
  using MakePlanner = std::function<std::unique_ptr<Planner>(World&)>;

  // The tiles outlive this. Throws Unsupported, as does planner().
  ChangingWorld(const TileMap& tiles, Terrain terrain, double radius, Upkeep upkeep, MakePlanner make_planner);

  // The tiles in the box have changed.
  void update(CellBox box);

  Planner& planner();
  World& world() { return *world_; }

  // Of the indexes as they were first built.
  const std::vector<IndexReport>& reports() const { return reports_; }

 private:
  template <class Index>
  static Index* find(World& world, std::string_view name = Index::kName);
  void add_grid_editor(World& world);
  void drop_unedited_indexes();

  const TileMap& tiles_;
  Terrain terrain_;
  double radius_;
  Upkeep upkeep_;
  MakePlanner make_planner_;
  std::unique_ptr<World> world_;
  std::vector<IndexReport> reports_;
  std::vector<World*> stages_;  // the world, and its narrowed form if it has one
  std::deque<GridEditor> grid_editors_;
  std::optional<MeshEditor> mesh_editor_;
  std::unique_ptr<Planner> planner_;
};

}  // namespace navbench
