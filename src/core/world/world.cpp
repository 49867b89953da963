#include "core/world/world.hpp"

#include <algorithm>
#include <cassert>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/world/rasterise.hpp"

namespace navbench {

World::World(const TileMap& tiles, const MovementRule& rule, Frame frame)
    : World([&] { return GridMap(tiles, rule); }, std::move(frame)) {}

World::World(const std::function<GridMap()>& make_grid, Frame frame)
    : frame_(std::move(frame)), indexes_(build_grid(make_grid)) {}

World::World(const std::function<Outline()>& make_outline, double cell_size, MovementRule rule)
    : indexes_(build_outline(make_outline, std::move(rule))) {
  frame_ = outline().frame;
  if (cell_size == 0) return;
  const Raster raster = rasterise(outline(), cell_size);
  std::get<Plane>(*ground_).raster.reset(
      new World([&] { return GridMap(raster.tiles, plane().raster_rule); }, raster.frame));
}

World::World(const std::shared_ptr<const Surface>& surface, std::function<World()> make_in_plan,
             MovementRule raster_rule)
    : ground_(std::make_unique<AnyGround>(Floors{surface, std::move(make_in_plan), std::move(raster_rule)})),
      frame_(surface->frame()),
      indexes_({"surface",
                surface->build_ns,
                {surface->bytes(),
                 {{"triangles", surface->ground().triangle_count()}, {"walls", surface->walls().segments.size()}}}}) {}

const MovementRule& World::rule() const {
  if (is_surface()) return std::get<Floors>(*ground_).raster_rule;
  return has_cells() ? grid().rule() : plane().raster_rule;
}

World& World::in_plan() const {
  if (layers() != Layers::flat)
    throw Unsupported(fmt::format("this needs a flat map, and the mesh has {}", describe(layers())));
  auto& floors = std::get<Floors>(*ground_);
  if (!floors.in_plan) floors.in_plan = std::make_unique<World>(floors.make_in_plan());
  return *floors.in_plan;
}

IndexReport World::build_grid(const std::function<GridMap()>& make_grid) {
  const Stopwatch watch;
  ground_ = std::make_unique<AnyGround>(Grid{make_grid()});
  return {"moves", watch.elapsed(), {grid().bytes(), {{"cells", grid().walkable_count()}}}};
}

IndexReport World::build_outline(const std::function<Outline()>& make_outline, MovementRule raster_rule) {
  const Stopwatch watch;
  ground_ = std::make_unique<AnyGround>(Plane{make_outline(), std::move(raster_rule)});
  const Walls& walls = outline().walls;
  return {"outline", watch.elapsed(), {bytes_of(walls.points, walls.segments), {{"walls", walls.segments.size()}}}};
}

World& World::with_cells() {
  if (has_cells()) return *this;
  if (is_surface()) return flat().with_cells();
  if (!plane().raster) throw Unsupported("a polygon map has no cells until --cell-size rasterises it");
  return hand_over_to(*plane().raster);
}

World& World::for_model(Model model) {
  if (model == Model::grid) return with_cells();
  if (rule().is_on_hexagons())
    throw Unsupported("paths at any angle need square cells or polygons, and this map has hexagons");
  return *this;
}

World& World::narrowed(double radius) {
  if (radius > 0 && rule().is_on_hexagons()) throw Unsupported("on hexagons only a point can move; leave out --radius");
  // No disc can cut a corner, however small it is.
  if (radius == 0 || (radius <= kRadiusOfOneCell && !rule().cuts_corners())) return *this;
  radius = std::max(radius, kRadiusOfOneCell);
  std::unique_ptr<World>& world = std::get<Grid>(*ground_).narrowed[radius];
  if (!world) world.reset(new World([&] { return grid().narrowed(radius); }, frame_));
  return hand_over_to(*world);
}

World& World::hand_over_to(World& derived) const {
  derived.set_user(indexes_.user(), indexes_.user_radius());
  derived.monitor_ = monitor_;
  derived.expects_edits_ = expects_edits_;
  if (indexes_.archive() != nullptr && derived.indexes_.archive() == nullptr) derived.set_archive(indexes_.archive());
  return derived;
}

std::string World::option_text(double length) const { return fmt::format("{:.15g}", length / frame_.scale); }

void World::set_archive(std::shared_ptr<IndexArchive> archive) {
  IndexWriter map;
  map.write(frame_.origin, frame_.scale, has_cells());
  if (has_cells()) {
    grid().describe(map);
  } else if (is_surface()) {
    map.write(surface().ground().half_edges());
  } else {
    map.write(outline().walls.points, outline().walls.segments);
  }
  indexes_.set_archive(std::move(archive), map.bytes());
}

std::vector<IndexReport> World::reports() const {
  std::vector<IndexReport> reports = indexes_.reports();
  if (is_surface()) {
    const bool has_plan = std::get<Floors>(*ground_).in_plan != nullptr;
    for (IndexReport& report : has_plan ? in_plan().reports() : std::vector<IndexReport>()) {
      if (std::ranges::count(reports, report.name, &IndexReport::name) > 0) report.name += " in plan";
      reports.push_back(std::move(report));
    }
    return reports;
  }
  if (!has_cells()) {
    if (plane().raster) std::ranges::move(plane().raster->reports(), std::back_inserter(reports));
    return reports;
  }
  for (const auto& [radius, world] : std::get<Grid>(*ground_).narrowed) {
    for (IndexReport& report : world->reports()) {
      report.name += " at radius " + option_text(radius);
      reports.push_back(std::move(report));
    }
  }
  return reports;
}

void World::begin_updates(double radius) {
  assert(has_cells());
  indexes_.set_archive(nullptr);  // what it holds is of the map as it was
  indexes_.make_updaters(grid(), radius);
  // What only served to build an updated index does not come back.
  indexes_.drop_fixed_indexes();
  for (const auto& [narrowed_to, world] : std::get<Grid>(*ground_).narrowed) world->begin_updates(radius);
}

bool World::update(const TileMap& tiles, CellBox box) {
  bool outdates_planners = indexes_.drop_fixed_indexes();
  indexes_.before_change(box);
  if (indexes_.update(std::get<Grid>(*ground_).cells.update(tiles, box))) outdates_planners = true;
  for (const auto& [radius, world] : std::get<Grid>(*ground_).narrowed) {
    if (world->update(tiles, box)) outdates_planners = true;
  }
  return outdates_planners;
}

}  // namespace navbench
