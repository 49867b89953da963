#pragma once

#include <mutex>
#include <shared_mutex>
#include <span>

#include "algorithms/registry.hpp"
#include "io/maps/map_source.hpp"

namespace navbench {

// A map that planners on several threads search, and that may be edited meanwhile.
//
// Until the first edit, all planners share one world. An index that is updated in place serves only one radius, so from
// then on each spec and radius has a world of its own.
class SharedMap {
 public:
  struct Space {
    std::unique_ptr<World> world;
    std::uint64_t generation = 0;  // rises when its planners must be made again
  };

  SharedMap(const MapSource& source, const MapContent& content, const Notify& notify = ignore_notice);

  // Throws InputError. The letters are as make_tiles() takes them.
  void edit(Cell at, const TileMap& patch);

  // Searches hold it shared, and an edit alone. The rest of this class needs it held.
  std::shared_mutex& access() { return access_; }
  // Held as well while a planner or an index is made.
  std::mutex& building() { return building_; }

  std::uint64_t edit_count() const { return edit_count_; }
  const std::optional<TileMap>& tiles() const { return tiles_; }
  const MovementRule& rule() const { return rule_; }

  // The map as it stands, with no updaters.
  std::shared_ptr<Space> fixed_space();
  // Where this planner is to be made. `as_polygons` is for exact ends on a grid.
  std::shared_ptr<Space> space_for(const Spec& spec, double radius, bool as_polygons);

 private:
  MovementRule rule_;
  Frame frame_;
  std::optional<TileMap> tiles_;
  std::uint64_t edit_count_ = 0;
  std::shared_ptr<Space> fixed_;
  std::shared_ptr<Space> polygons_;
  std::map<std::pair<const Algorithm*, std::string>, std::map<double, std::weak_ptr<Space>>> updated_;
  std::shared_mutex access_;
  std::mutex building_;
};

// From rows of letters. Throws InputError.
TileMap make_tiles(int width, int height, std::string_view letters, const MovementRule& rule);

MapContent make_polygons(const std::vector<std::vector<Point>>& ground,
                         const std::vector<std::vector<Point>>& obstacles);

}  // namespace navbench
