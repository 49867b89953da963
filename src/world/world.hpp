#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/clock.hpp"
#include "world/grid_map.hpp"
#include "world/polygon_map.hpp"

namespace navbench {

struct IndexSize {
  std::size_t bytes = 0;
  std::vector<std::pair<std::string, std::uint64_t>> counts;
};

struct IndexReport {
  std::string name;
  Nanoseconds build_ns = 0;  // without the indexes that it is built from
  IndexSize size;
  std::vector<std::string> used_by;
  std::set<double> radii;  // at which it is used
};

// One map and its indexes, each built at its first use and then shared.
//
// An index is a class with a constructor (World&, options...), a constant kName, and size().
class World {
 public:
  World(const TileMap& tiles, Terrain terrain);

  // With a cell size other than 0, the polygons are rasterised as well.
  World(const std::function<Outline()>& make_outline, double cell_size);

  // A world has either cells or an outline. Planners work in its own units, and the runner converts.
  bool has_cells() const { return grid_ != nullptr; }
  const GridMap& grid() const { return *grid_; }
  const Outline& outline() const { return *outline_; }
  const Frame& frame() const { return frame_; }

  // The greatest x and y; the least are 0, or a little more.
  Point extent() const {
    return real(has_cells() ? LatticePoint{grid_->width(), grid_->height()} : outline_->walls.extent());
  }

  // A disc fits a gap that is at most this much narrower than itself.
  double tolerance() const;

  // Itself or its raster. Throws Unsupported.
  World& with_cells();

  // The cells and steps that are left to a disc.
  World& narrowed(double radius);

  template <class Index, class... Options>
  const Index& index(Options... options) {
    std::string name(Index::kName);
    ((name += ":" + option_text(options)), ...);
    return *static_cast<const Index*>(find_or_build(name, [&] {
      auto built = std::make_shared<Index>(*this, options...);
      return Built{built, built->size()};
    }));
  }

  // Indexes that are asked for from now on are reported as used by this algorithm.
  void set_user(std::string user, double radius = 0);
  std::vector<IndexReport> reports() const;

 private:
  friend class ChangingWorld;
  static constexpr std::string_view kGridName = "moves";

  struct Built {
    std::shared_ptr<void> index;
    IndexSize size;
  };
  struct Entry {
    IndexReport report;
    std::shared_ptr<void> index;  // null once a change of the map has outdated it
    std::vector<std::size_t> sources;
  };

  World(const std::function<GridMap()>& make_grid, Frame frame);

  static std::string option_text(const std::string& option) { return option; }
  static std::string option_text(std::size_t option) { return std::to_string(option); }
  std::string option_text(double length) const;

  const void* find_or_build(const std::string& name, const std::function<Built()>& build);
  void note_use(std::size_t entry);

  std::vector<Entry> entries_;
  std::string user_;
  double user_radius_ = 0;
  std::vector<std::size_t> asked_for_;  // by the builds under way, innermost last
  Nanoseconds total_build_ns_ = 0;

  // One of these is the first entry.
  const GridMap* grid_ = nullptr;
  const Outline* outline_ = nullptr;
  Frame frame_;
  std::unique_ptr<World> raster_;
  std::map<double, std::unique_ptr<World>> narrowed_;
};

}  // namespace navbench
