#include "lab/config/plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/notice.hpp"
#include "engine/placement.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/meshes/mesh_files.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/query_file.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "io/scenarios/timeline.hpp"
#include "io/text/sha256.hpp"
#include "lab/tasks/generate/scenarios.hpp"
#include "lab/tasks/generate/workload.hpp"

namespace navbench {
namespace {

std::string content_bytes(const MapContent& content) {
  if (content.is_grid()) return content.tiles().bytes();
  IndexWriter writer;
  if (content.is_surface()) {
    const IndexedTriangles mesh = list_triangles(*content.surface());
    writer.write(mesh.vertices, mesh.triangles);
    for (const Surface::Link& link : content.surface()->links)
      writer.write(link.from.in_space(), link.to.in_space(), link.cost);
    return writer.bytes();
  }
  for (const auto& ring : content.polygons().rings) writer.write(ring.points, ring.is_hole, ring.is_obstacle);
  for (const auto& line : content.polygons().lines) writer.write(line);
  writer.write(content.polygons().walls);
  return writer.bytes();
}

// Reads each map once.
class MapSurvey {
 public:
  MapSurvey(const Selection& selection, Plan& plan, const Notify& notify)
      : selection_(selection), plan_(plan), notify_(notify), finder_(selection.map, selection.map_folder) {}

  void add_maps(PlannedScenario& planned) {
    if (planned.heading.is_changing && !planned.heading.starts_as_map) return add_patches(planned);
    for (const MapReference& stated : planned.heading.maps) {
      MapSource source = selection_.source_of(finder_.find(planned.heading.file, stated));
      if (!sizes_.contains(source.file)) survey(source, source.read(notify_));
      const std::optional<Point> size = sizes_[source.file];
      if (size && !staggered_.contains(source.file) && (stated.width != 0 || stated.height != 0) &&
          *size != Point{stated.width, stated.height}) {
        check_scaling(planned.heading.file, stated, source.file, *size);
        source.width = stated.width;
        source.height = stated.height;
        if (with_own_coordinates_.contains(source.file)) source.read();
      }
      planned.maps.push_back(source);
      planned.models.push_back(size ? Model::grid : Model::plane);
    }
    if (planned.heading.is_changing) add_edits(planned, MapFinder({}, selection_.map_folder));
  }

  PlannedScenario draw_for(const MapSource& source, const QueryDraw& draw) {
    const std::filesystem::path& file = source.file;
    if (!selection_.map.empty()) throw InputError(file, "this input is a map itself; leave out --map");
    const MapContent content = source.read(notify_);
    survey(source, content);
    const bool is_listed = !selection_.query_file.empty();
    PlannedScenario planned{.heading = {file},
                            .set = set_name(file),
                            .maps = {source},
                            .models = {content.is_grid() ? Model::grid : Model::plane},
                            .filter = selection_.filter,
                            .draw = draw,
                            .is_listed = is_listed};
    if (content.is_surface()) planned.layers = content.surface()->layers();
    planned.draw.may_grow = draw.may_grow && !is_listed && draw.edit_every == 0;
    planned.drawn = format_scenario(draw.edit_every > 0 ? draw_workload(planned, content)
                                    : is_listed         ? list_queries(planned)
                                                        : draw_first_queries(source, content, draw));
    planned.heading = planned.reread(planned.filter.query.value_or(0) + 1);
    return planned;
  }

  // Throws InputError for the line of a query whose ends cannot be places of its map.
  void check_ends(const PlannedScenario& planned, const ScenarioQuery& query, const std::filesystem::path& file) {
    const MapSource& map = planned.maps[query.map];
    const bool is_on_surface = surfaces_.contains(map.file);
    if (is_on_surface && last_surface_.first != map.file) last_surface_ = {map.file, map.read().surface()};
    try {
      for (const Position end : {query.written_start(), query.written_goal()}) {
        if (is_on_surface && !end.has_z()) last_surface_.second->place(end);
        if (!is_on_surface) require_no_height(end);
      }
      if ((planned.heading.is_changing || planned.models[query.map] == Model::grid) && !in_metres_.contains(map.file))
        require_cells(query.start, query.goal);
    } catch (const InputError& error) {
      throw InputError(file, query.line, error.what());
    }
  }

  std::vector<std::string> scalings;

 private:
  Scenario draw_first_queries(const MapSource& source, const MapContent& content, const QueryDraw& draw) const {
    World world = source.build(content);
    Scenario scenario = draw_queries(world, "map", draw.count, draw.seed, draw.radius);
    if (scenario.queries.empty())
      throw InputError(source.file,
                       "found no two places that are connected; check --blocked and --radius, and look at it with "
                       "'navbench render'");
    notify_(fmt::format("{}: read as {}; drew {} queries with seed {}", source.file.string(), content.description,
                        scenario.queries.size(), draw.seed));
    return scenario;
  }

  Scenario draw_workload(const PlannedScenario& planned, const MapContent& content) {
    const MapSource& source = planned.maps.front();
    const std::vector<ScenarioQuery> listed =
        planned.is_listed ? list_queries(planned).queries : std::vector<ScenarioQuery>();
    const Workload workload{planned.draw.edit_every, planned.is_listed ? listed.size() : planned.draw.count,
                            planned.draw.radius};
    if (workload.queries < 2) throw InputError(source.file, "--edit-every needs two queries or more");
    Scenario scenario;
    try {
      scenario = generate_workload(content, source.as_declared_by(content).rule, workload, planned.draw.seed);
    } catch (const InputError& error) {
      throw InputError(source.file, error.what());
    }
    scenario.maps.front().stated_path = "map";
    if (planned.is_listed) scenario.queries = listed;
    notify_(fmt::format("{}: read as {}; drew {} edits for {} queries with seed {}{}", source.file.string(),
                        content.description, scenario.edits.size(), workload.queries, planned.draw.seed,
                        workload.queries_per_edit() == workload.edit_every
                            ? ""
                            : fmt::format("; their time is weighed as for one edit in {}", workload.edit_every)));
    return scenario;
  }

  Scenario list_queries(const PlannedScenario& planned) {
    plan_.inputs.push_back(hash_file(selection_.query_file));
    Scenario scenario{.maps = {{"map"}}, .queries = read_query_file(TextFile(selection_.query_file, notify_))};
    for (const ScenarioQuery& query : scenario.queries) check_ends(planned, query, selection_.query_file);
    return scenario;
  }

  void add_patches(PlannedScenario& planned) {
    const Scenario& scenario = planned.heading;
    const MapReference& map = scenario.maps.front();
    if (selection_.reading != MapReading())
      throw InputError(scenario.file,
                       "the patches of a changing map say themselves what a wall is; leave out --blocked, --only, "
                       "--bounds, --crs and the options of a mesh");
    planned.maps.push_back({finder_.find(scenario.file, map), selection_.rule});
    note_problem(planned.maps.front().as_declared_by({TileMap(1, 1)}));
    planned.patch_file = planned.maps.front().file;
    if (!selection_.rule.is_uniform() && !selection_.rule.costs.lists('.')) {
      throw InputError(scenario.file, 1,
                       "a changing map starts as the letter '.', which has no cost; add it to --costs");
    }
    add_edits(planned, finder_);
  }

  void add_edits(PlannedScenario& planned, const MapFinder& finder) {
    const Scenario& scenario = planned.heading;
    planned.models = {scenario.stated_model};
    if (!scenario.patch_file.stated_path.empty()) planned.patch_file = finder.find(scenario.file, scenario.patch_file);
    if (!planned.patch_file.empty()) plan_.inputs.push_back(hash_file(planned.patch_file));
    Timeline(scenario, planned.read_patches(notify_), planned.maps.front()).check_edits();
  }

  // A run has one rule, and one kind of coordinates.
  void note_problem(const MapSource& declared) {
    if (!first_map_.empty() && (declared.rule != plan_.rule || declared.reading != plan_.reading)) {
      throw InputError(declared.file,
                       fmt::format("of this map and {}, only one {}; run them apart", first_map_.string(),
                                   declared.rule != plan_.rule ? "has hexagons" : "declares degrees"));
    }
    if (first_map_.empty()) first_map_ = declared.file;
    plan_.rule = declared.rule;
    plan_.reading = declared.reading;
  }

  // A polygon map has no size.
  void survey(const MapSource& source, const MapContent& content) {
    std::ranges::move(hash_map(source, content), std::back_inserter(plan_.inputs));
    note_problem(source.as_declared_by(content));
    if (!content.frame.numbers_cells()) in_metres_.insert(source.file);
    if (content.frame.is_staggered()) staggered_.insert(source.file);
    if (content.frame.crs || content.frame.origin != Point{}) with_own_coordinates_.insert(source.file);
    sizes_[source.file] =
        content.is_grid() ? std::optional(real({content.tiles().width(), content.tiles().height()})) : std::nullopt;
    if (!content.is_grid()) source.build(content, notify_);
    if (!content.is_surface()) return;
    surfaces_.insert(source.file);
    last_surface_ = {source.file, content.surface()};
  }

  void check_scaling(const std::filesystem::path& scenario, const MapReference& stated,
                     const std::filesystem::path& map, Point size) {
    const bool is_small_integer = std::ranges::all_of(std::array{stated.width, stated.height}, [](double side) {
      return side == std::floor(side) && std::abs(side) <= kMaxCellsPerSide;
    });
    if (!is_small_integer || !is_allowed_size(static_cast<int>(stated.width), static_cast<int>(stated.height))) {
      throw InputError(scenario, stated.line,
                       fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", stated.width,
                                   stated.height, kMaxCellsPerSide, kMaxCells));
    }
    if (size == Point{stated.height, stated.width}) {
      throw InputError(
          scenario, stated.line,
          fmt::format("the scenario says {}x{}, but {} is {}x{}; width and height seem swapped, so put the width first",
                      stated.width, stated.height, map.string(), size.x, size.y));
    }
    scalings.push_back(
        fmt::format("{} from {}x{} to {}x{}", map.filename().string(), size.x, size.y, stated.width, stated.height));
  }

  const Selection& selection_;
  Plan& plan_;
  const Notify& notify_;
  MapFinder finder_;
  std::map<std::filesystem::path, std::optional<Point>> sizes_;
  std::filesystem::path first_map_;
  std::set<std::filesystem::path> surfaces_;
  std::pair<std::filesystem::path, std::shared_ptr<const Surface>> last_surface_;
  std::set<std::filesystem::path> in_metres_;
  std::set<std::filesystem::path> staggered_;  // the size of such a grid is not the one that its editor shows
  std::set<std::filesystem::path> with_own_coordinates_;  // reading one of these refuses to scale it
};

}  // namespace

HashedFile hash_file(const std::filesystem::path& file) {
  return {plain_name(file), file.string(), sha256(read_bytes(file))};
}

std::vector<HashedFile> hash_map(const MapSource& source, const MapContent& content) {
  if (source.in_memory) return {{plain_name(source.file), "", sha256(content_bytes(content))}};
  std::vector<HashedFile> files{hash_file(source.file)};
  for (const auto& file : content.companions) files.push_back(hash_file(file));
  return files;
}

void require_cells(Position start, Position goal) {
  for (const Position end : {start, goal}) {
    if (end.x == std::floor(end.x) && end.y == std::floor(end.y)) continue;
    throw InputError(fmt::format("({}, {}) is no cell; on a grid map, give integers", end.x, end.y));
  }
}

std::vector<std::uint32_t> QueryFilter::select(const Scenario& scenario) const {
  std::vector<std::uint32_t> positions;
  if (query) {
    if (*query < scenario.queries.size()) positions.push_back(static_cast<std::uint32_t>(*query));
    return positions;
  }
  for (std::size_t position = 0; position < scenario.queries.size(); position += every) {
    const std::int64_t bucket = scenario.queries[position].bucket;
    if (bucket >= min_bucket && bucket <= max_bucket) positions.push_back(static_cast<std::uint32_t>(position));
  }
  return positions;
}

bool PlannedScenario::draw_more(Scenario& scenario, World& world) const {
  constexpr std::size_t kMaxQueries = 2000;
  constexpr std::uint64_t kSeedStride = 0x9e3779b97f4a7c15;
  if (!draw.may_grow || scenario.queries.size() >= kMaxQueries) return false;
  const Scenario more =
      draw_queries(world, "map", draw.count, draw.seed + kSeedStride * scenario.queries.size(), draw.radius);
  if (more.queries.empty()) return false;
  // By way of their text, so that they are exactly those that --save-scenario writes.
  std::ranges::copy(read_scenario({heading.file, format_scenario(more)}).queries, std::back_inserter(scenario.queries));
  return true;
}

Json PlannedScenario::describe(std::size_t position) const {
  Json described = Json::array();
  for (const MapSource& map : maps) {
    described.push_back({{"name", plain_name(map.file)},
                         {"path", map.in_memory ? "" : map.file.string()},
                         {"size", map.width == 0 ? Json() : Json(fmt::format("{}x{}", map.width, map.height))}});
  }
  return {{"position", position},
          {"set", set},
          {"scenario", plain_name(heading.file)},
          {"changing", heading.is_changing},
          {"maps", described},
          {"rows", 0},
          {"indexes", 0}};
}

Scenario PlannedScenario::reread(std::size_t min_queries) const {
  if (!drawn.empty()) {
    Scenario scenario = read_scenario({heading.file, drawn});
    if (scenario.queries.size() >= min_queries) return scenario;
    World world = maps.front().load();
    while (scenario.queries.size() < min_queries) {
      if (!draw_more(scenario, world)) break;
    }
    return scenario;
  }
  std::string bytes = read_bytes(heading.file);
  if (navbench::sha256(bytes) != sha256)
    throw InputError(heading.file, "this file changed during the run; put it back, and run the same command again");
  return read_scenario({heading.file, std::move(bytes)});
}

MapContent PlannedScenario::map_at(const MapSource& map, std::size_t query) const {
  if (!heading.is_changing) return map.read();
  const Scenario scenario = reread();
  const Patches patches = read_patches();
  Timeline timeline(scenario, patches, map);
  timeline.skip_to(query);
  return timeline.content();
}

Patches PlannedScenario::read_patches(const Notify& notify) const {
  if (patch_file.empty()) return {};
  return navbench::read_patches(TextFile(patch_file, notify), maps.front().rule.costs);
}

void PlannedScenario::describe_query(const Scenario& scenario, std::size_t position, Row& row) const {
  const ScenarioQuery& query = scenario.queries[position];
  row.set = set;
  row.scenario = plain_name(scenario.file);
  row.map = plain_name(maps[query.map].file);
  row.query = static_cast<std::int64_t>(position);
  row.bucket = is_listed ? std::nullopt : std::optional(query.bucket);
  row.set_ends(query.written_start(), query.written_goal());
  row.scenario_length = models[query.map] && !is_listed ? std::optional(query.length) : std::nullopt;
}

std::size_t Plan::query_count() const {
  std::size_t count = 0;
  for (const PlannedScenario& planned : scenarios) count += planned.selected_count;
  return count;
}

std::size_t Plan::drawn_count() const {
  return std::ranges::count_if(scenarios, [](const PlannedScenario& planned) { return !planned.drawn.empty(); });
}

Plan make_plan(const Selection& selection, const Notify& notify, const std::optional<QueryDraw>& draw) {
  Plan plan{.rule = selection.rule, .reading = selection.reading};
  MapSurvey survey(selection, plan, notify);
  const auto add = [&](PlannedScenario planned) {
    planned.selected_count = planned.filter.select(planned.heading).size();
    for (const ScenarioQuery& query : std::exchange(planned.heading.queries, {}))
      survey.check_ends(planned, query, planned.heading.file);
    planned.heading.edits = std::vector<Edit>();
    plan.scenarios.push_back(std::move(planned));
  };
  for (const auto& file : find_scenarios(selection.inputs)) {
    PlannedScenario planned;
    if (is_bare_map(file)) {
      if (!draw) throw InputError(file, "this looks like a map, not a scenario; give it as --map FILE");
      planned = survey.draw_for(selection.source_of(file), *draw);
    } else {
      if (!selection.query_file.empty())
        throw InputError(file, "a scenario has its own queries; leave out --query-file, or give its map");
      if (draw && draw->edit_every > 0)
        throw InputError(file, "--edit-every draws edits and queries for a map; give the scenario's map");
      HashedFile hashed = hash_file(file);
      planned = {.heading = read_scenario(TextFile(file, notify)),
                 .set = set_name(file),
                 .sha256 = hashed.sha256,
                 .filter = selection.filter};
      hashed.name = planned.set + "/" + hashed.name;
      plan.inputs.push_back(hashed);
      survey.add_maps(planned);
    }
    add(std::move(planned));
  }
  for (const MapSource& map : selection.loaded_maps) add(survey.draw_for(map, draw.value()));
  if (const auto& scalings = survey.scalings; !scalings.empty()) {
    notify(fmt::format("scaling {}, the size that its scenario states{}", scalings.front(),
                       scalings.size() > 1 ? fmt::format(", and {} more likewise", scalings.size() - 1) : ""));
  }
  return plan;
}

}  // namespace navbench
