#include "world/world.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "world/rasterise.hpp"

namespace navbench {

World::World(const TileMap& tiles, Terrain terrain) : World([&] { return GridMap(tiles, terrain); }, {}) {}

World::World(const std::function<GridMap()>& make_grid, Frame frame) : frame_(frame) {
  grid_ = static_cast<const GridMap*>(find_or_build(std::string(kGridName), [&] {
    auto grid = std::make_shared<GridMap>(make_grid());
    return Built{grid, {grid->bytes(), {{"cells", grid->walkable_count()}}}};
  }));
}

World::World(const std::function<Outline()>& make_outline, double cell_size) {
  outline_ = static_cast<const Outline*>(find_or_build("outline", [&] {
    auto outline = std::make_shared<Outline>(make_outline());
    const Walls& walls = outline->walls;
    return Built{outline, {bytes_of(walls.points, walls.segments), {{"walls", walls.segments.size()}}}};
  }));
  frame_ = outline_->frame;
  if (cell_size == 0) return;
  const Raster raster = rasterise(*outline_, cell_size);
  raster_.reset(new World([&] { return GridMap(raster.tiles, Terrain::land); }, raster.frame));
}

// Splitting a wall for a bottleneck may move it by a lattice unit or two.
double World::tolerance() const {
  return has_cells() ? kClearanceTolerance : std::max(kClearanceTolerance * frame_.scale, 4.0);
}

World& World::with_cells() {
  if (has_cells()) return *this;
  if (!raster_) throw Unsupported("a polygon map has no cells until --cell-size rasterises it");
  raster_->set_user(user_, user_radius_);
  return *raster_;
}

World& World::narrowed(double radius) {
  if (radius <= kRadiusOfOneCell) return *this;
  std::unique_ptr<World>& world = narrowed_[radius];
  if (!world) world.reset(new World([&] { return grid().narrowed(radius); }, frame_));
  world->set_user(user_, user_radius_);
  return *world;
}

std::string World::option_text(double length) const { return fmt::format("{:.15g}", length / frame_.scale); }

void World::set_user(std::string user, double radius) {
  user_ = std::move(user);
  user_radius_ = radius;
  asked_for_.clear();
  note_use(0);
}

std::vector<IndexReport> World::reports() const {
  std::vector<IndexReport> reports(entries_.size());
  std::ranges::transform(entries_, reports.begin(), &Entry::report);
  if (raster_) std::ranges::move(raster_->reports(), std::back_inserter(reports));
  for (const auto& [radius, world] : narrowed_) {
    for (IndexReport& report : world->reports()) {
      report.name += " at radius " + option_text(radius);
      reports.push_back(std::move(report));
    }
  }
  return reports;
}

const void* World::find_or_build(const std::string& name, const std::function<Built()>& build) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.report.name == name; });
  auto position = static_cast<std::size_t>(found - entries_.begin());
  const bool is_new = found == entries_.end();
  if (is_new || !found->index) {
    std::vector<std::size_t> outer = std::exchange(asked_for_, {});
    const Nanoseconds earlier_ns = total_build_ns_;
    const Stopwatch watch;
    Built built = build();
    const Nanoseconds own_ns = watch.elapsed() - (total_build_ns_ - earlier_ns);
    total_build_ns_ += own_ns;
    if (is_new) {
      position = entries_.size();
      entries_.emplace_back();
    }
    entries_[position].report = {name, own_ns, std::move(built.size)};
    entries_[position].index = std::move(built.index);
    entries_[position].sources = std::exchange(asked_for_, outer);
  }
  asked_for_.push_back(position);
  note_use(position);
  return entries_[position].index.get();
}

void World::note_use(std::size_t entry) {
  if (user_.empty()) return;
  IndexReport& report = entries_[entry].report;
  if (std::ranges::count(report.used_by, user_) == 0) report.used_by.push_back(user_);
  report.radii.insert(user_radius_);
  for (const std::size_t source : entries_[entry].sources) note_use(source);
}

}  // namespace navbench
