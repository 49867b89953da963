#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "algorithms/registry.hpp"
#include "engine/edit_lock.hpp"
#include "io/maps/editing.hpp"
#include "io/maps/map_source.hpp"

namespace navbench {

enum class UpdateMode : std::uint8_t { in_place, rebuild };
constexpr std::array<std::string_view, 2> names_of(UpdateMode) { return {"in-place", "rebuild"}; }

namespace engine {

// A map and its indexes. Pathfinders on several threads may search it while it is edited.
//
// Until the first edit, all pathfinders share one world, or for exact ends its polygons. An index that is updated in
// place serves only one radius, so from then on each spec, radius and kind of ends has a world of its own.
class Map {
 public:
  // Throws InputError.
  explicit Map(const MapSource& source, const Notify& notify = ignore_notice)
      : Map(source, source.read(notify), notify) {}
  // For what has been read already.
  Map(MapSource source, MapContent content, const Notify& notify = ignore_notice);
  // Searches a world that was built without tiles or polygons to keep, so it cannot be edited. The world outlives this.
  explicit Map(World& world);

  // Pathfinders that are made from now on search a world of their own at once, and not from the first edit.
  void expect_edits(UpdateMode mode) { update_mode_ = mode; }
  // Pathfinders that are made from now on build that world as well, and keep it for the first edit.
  void prepare_for_edits(bool prepares) { prepares_for_edits_ = prepares; }

  // Writes the patch with its top left at the cell of this number, once the searches under way have ended. Throws
  // InputError.
  void edit(Cell at, const TileMap& patch);
  // Likewise, but each cell keeps its height.
  void edit_ground(Cell at, const TileMap& patch);
  // Likewise from a number for each cell, by rows, which means what it did when the map was read.
  void edit_numbers(Cell at, int width, int height, const double* numbers);

  // Of a grid map: the cells as edits number them, and where each of those lies in the grid.
  CellBox cell_numbers() const { return navbench::cell_numbers(content_); }
  Cell cell_of_number(Cell number) const { return navbench::cell_of_number(content_, number); }

  // As Spec::updates_in_place, for this map.
  bool updates_in_place(const Spec& spec, double radius) const;

  // A copy of the map as it stands, from which another can be loaded.
  MapSource snapshot();

  const MovementRule& rule() const { return source_.rule; }

  // Keeps edits and the building of indexes away, for whoever uses the next three while other threads use the map.
  std::pair<std::shared_lock<EditLock>, std::unique_lock<std::mutex>> hold();
  const MapContent& content() const { return content_; }
  // The map as it stands.
  World& world() { return *shared_space()->world; }
  // Likewise, with a grid as the polygons round its cells. Throws Unsupported for a mesh with floors or links.
  World& polygons() { return polygon_space()->world->flat(); }

 private:
  friend class Pathfinder;

  struct Space {
    std::shared_ptr<World> world;
    std::uint64_t generation = 0;  // rises when its planners must be made again
    std::shared_ptr<Space> after_first_edit = {};
  };

  struct User {
    const Spec& spec;
    double radius;
    bool has_exact_ends;
    std::function<void(World&)> build_indexes;
  };

  void require_editable(Cell at, const TileMap& patch) const;
  // The tiles in the box have changed.
  void follow(CellBox box);
  std::shared_ptr<Space> shared_space();
  std::shared_ptr<Space> polygon_space();
  std::shared_ptr<Space> space_for(const User& user);
  std::shared_ptr<Space> updated_space(const User& user);
  static std::shared_ptr<Space> space_of(World world);

  MapSource source_;
  MapContent content_;
  std::optional<UpdateMode> update_mode_;  // none while no edit has come or is expected
  std::atomic<bool> prepares_for_edits_ = false;
  std::uint64_t edit_count_ = 0;
  std::shared_ptr<Space> shared_;
  std::shared_ptr<Space> polygons_;
  // By algorithm, spec, radius and exact ends. One that no pathfinder uses goes at the next edit.
  std::map<std::tuple<const Algorithm*, std::string, double, bool>, std::shared_ptr<Space>> updated_;
  EditLock access_;      // searches hold it shared, and an edit alone
  std::mutex building_;  // held as well while a planner or an index is made
};

}  // namespace engine

}  // namespace navbench
