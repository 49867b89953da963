#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <typeinfo>
#include <variant>

#include "core/world/build_progress.hpp"
#include "core/world/grid_map.hpp"
#include "core/world/index_store.hpp"
#include "core/world/polygon_map.hpp"
#include "core/world/query.hpp"
#include "core/world/surface.hpp"

namespace navbench {

// One map and its indexes, each built at its first use and then shared.
class World {
 public:
  World(const TileMap& tiles, const MovementRule& rule, Frame frame = {});
  // With a cell size other than 0, the polygons are rasterised as well.
  World(const std::function<Outline()>& make_outline, double cell_size, MovementRule rule = {});
  // Where the surface is flat, `make_in_plan` gives the same map as polygons, on the same lattice, once that is needed.
  World(const std::shared_ptr<const Surface>& surface, std::function<World()> make_in_plan,
        MovementRule raster_rule = {});

  const MovementRule& rule() const;

  // A world has cells, an outline or a surface. Planners work in its own units, and the engine converts.
  bool has_cells() const { return std::holds_alternative<Grid>(*ground_); }
  // Whether the user names a place by the integers of its cell.
  bool has_integer_ends() const { return has_cells() && frame_.numbers_cells(); }
  const GridMap& grid() const { return std::get<Grid>(*ground_).cells; }
  bool is_surface() const { return std::holds_alternative<Floors>(*ground_); }
  const Surface& surface() const { return *std::get<Floors>(*ground_).surface; }
  Layers layers() const { return is_surface() ? surface().layers() : Layers::flat; }
  // Throws Unsupported for a surface with floors or links.
  const Outline& outline() const { return is_surface() ? in_plan().outline() : plane().outline; }
  const Frame& frame() const { return frame_; }
  // The greatest x and y; the least are 0, or a little more.
  Point extent() const {
    if (is_surface()) return real(surface().extent());
    return real(has_cells() ? LatticePoint{grid().width(), grid().height()} : outline().walls.extent());
  }
  // A disc fits a gap that is at most this much narrower than itself.
  double tolerance() const;

  // Itself, or a surface as polygons. Throws Unsupported for one with floors or links.
  World& flat() { return is_surface() ? hand_over_to(in_plan()) : *this; }
  // Itself or its raster. Throws Unsupported.
  World& with_cells();
  // The world in which a model's paths lie: a polygon map's raster, for the grid. Throws Unsupported.
  World& for_model(Model model);
  // The cells and steps that are left to a disc. Throws Unsupported.
  World& narrowed(double radius);

  template <class Type, class... Options>
  const Type& index(Options... options) {
    IndexStore::Recipe recipe{std::string(Type::kName), [&] { return std::make_unique<Type>(*this, options...); }};
    (add_to_name(recipe.name, option_text(options)), ...);
    if constexpr (std::is_constructible_v<Type, World&, IndexReader&, Options...>) {
      recipe.load = [&](IndexReader& saved) { return std::make_unique<Type>(*this, saved, options...); };
      IndexWriter writer;
      writer.write(std::string(typeid(Type).name()), options...);
      recipe.identity = writer.bytes();
    }
    return indexes_.find_or_build<Type>(recipe, options...);
  }

  // Indexes that are asked for from now on are reported as used by this algorithm.
  void set_user(std::string user, double radius = 0) { indexes_.set_user(std::move(user), radius); }
  std::vector<IndexReport> reports() const;

  // A long build, and an outside program, report to it, and give up once its stop is requested.
  void set_monitor(BuildMonitor monitor) { monitor_ = std::move(monitor); }
  const std::stop_token& stop_token() const { return monitor_.stop; }
  const BuildMonitor& monitor() const { return monitor_; }

  // Indexes that can be saved are kept there.
  void set_archive(std::shared_ptr<IndexArchive> archive);

  // Said before any index is built, so that an algorithm can choose those that follow edits.
  void expect_edits() { expects_edits_ = true; }
  bool expects_edits() const { return expects_edits_; }
  // Readies the indexes of a grid for update(), for one radius. Planners that were made before are no longer valid.
  void begin_updates(double radius);
  // The tiles in the box have changed. Indexes with an updater follow, and the others are dropped. True where planners
  // that were made before are no longer valid.
  bool update(const TileMap& tiles, CellBox box);

 private:
  struct Grid {
    GridMap cells;
    std::map<double, std::unique_ptr<World>> narrowed = {};  // by radius
  };

  struct Plane {
    Outline outline;
    MovementRule raster_rule;
    std::unique_ptr<World> raster = {};
  };

  struct Floors {
    std::shared_ptr<const Surface> surface;
    std::function<World()> make_in_plan;
    MovementRule raster_rule;
    std::unique_ptr<World> in_plan = {};
  };
  using AnyGround = std::variant<Grid, Plane, Floors>;

  World& in_plan() const;
  const Plane& plane() const { return std::get<Plane>(*ground_); }
  World(const std::function<GridMap()>& make_grid, Frame frame);

  IndexReport build_grid(const std::function<GridMap()>& make_grid);
  IndexReport build_outline(const std::function<Outline()>& make_outline, MovementRule raster_rule);
  World& hand_over_to(World& derived) const;

  static void add_to_name(std::string& name, const std::string& option) { name += option.empty() ? "" : ":" + option; }
  static std::string option_text(const std::string& option) { return option; }
  static std::string option_text(std::size_t option) { return std::to_string(option); }
  std::string option_text(double length) const;
  template <class Option>
  static auto option_text(const Option& option) -> decltype(option.text()) {
    return option.text();
  }

  std::unique_ptr<AnyGround> ground_;  // never null; indexes refer to it, so it must not move
  Frame frame_;
  IndexStore indexes_;
  BuildMonitor monitor_;
  bool expects_edits_ = false;
};

}  // namespace navbench
