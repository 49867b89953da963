#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "core/base/names.hpp"
#include "core/base/text.hpp"
#include "engine/pathfinder.hpp"
#include "front/python/bindings.hpp"
#include "front/python/interrupt.hpp"
#include "front/python/python_algorithm.hpp"
#include "io/maps/from_memory.hpp"
#include "io/maps/wkt.hpp"
#include "lab/config/run_config.hpp"
#include "lab/judge/likely_cause.hpp"
#include "lab/tasks/draw/picture.hpp"
#include "lab/tasks/draw/query_scene.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

using MapHandle = std::shared_ptr<engine::Map>;
using PointArray = py::array_t<double, py::array::c_style | py::array::forcecast>;
using Letters = py::array_t<std::uint8_t, py::array::c_style | py::array::forcecast>;
using Numbers = PointArray;
using Place = std::variant<std::array<double, 2>, std::array<double, 3>>;

std::vector<Point> points_in(const PointArray& array) {
  if (array.size() > 0 && (array.ndim() != 2 || array.shape(1) != 2))
    throw InputError("points come as an array of n rows and 2 columns, x and y");
  std::vector<Point> points(array.size() / 2);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {array.data()[2 * i], array.data()[2 * i + 1]};
  return points;
}

PointArray array_of(std::span<const Point> points) {
  static_assert(sizeof(Point) == 2 * sizeof(double));
  return PointArray({std::ssize(points), py::ssize_t{2}}, reinterpret_cast<const double*>(points.data()));
}

Position position_of(const Place& place) {
  return std::visit([](const auto& numbers) { return std::make_from_tuple<Position>(numbers); }, place);
}

std::vector<Position> positions_in(const PointArray& array) {
  if (array.size() == 0) return {};
  if (array.ndim() != 2 || (array.shape(1) != 2 && array.shape(1) != 3))
    throw InputError("places come as an array of n rows and 2 columns, x and y, or on a mesh in space 3");
  std::vector<Position> places;
  for (const double* row = array.data(); row != array.data() + array.size(); row += array.shape(1))
    places.emplace_back(row[0], row[1], array.shape(1) == 3 ? row[2] : NAN);
  return places;
}

PointArray array_of(const std::vector<Position>& places) {
  const bool has_z = !places.empty() && places.front().has_z();
  PointArray array({std::ssize(places), py::ssize_t{has_z ? 3 : 2}});
  double* next = array.mutable_data();
  for (const Position& place : places) {
    *next++ = place.x;
    *next++ = place.y;
    if (has_z) *next++ = place.z;
  }
  return array;
}

// The width and the height.
std::pair<int, int> size_of(const py::array& cells) {
  if (cells.ndim() != 2) throw InputError("cells come as an array of two dimensions, indexed [y, x]");
  const auto side = [&](int axis) { return static_cast<int>(std::min<py::ssize_t>(cells.shape(axis), INT32_MAX)); };
  return {side(1), side(0)};
}

TileMap tiles_in(const Letters& letters, const MovementRule& rule) {
  const auto [width, height] = size_of(letters);
  return make_tiles(width, height,
                    {reinterpret_cast<const char*>(letters.data()), static_cast<std::size_t>(letters.size())}, rule);
}

// `read` gives its content.
MapHandle make_map(const RunConfig& config, const MapSource& source,
                   const std::function<MapContent(const Notify&)>& read) {
  MapHandle map;
  run_interruptibly([&](const BuildMonitor& monitor) {
    std::ranges::for_each(config.remarks, monitor.notify);
    map = std::make_shared<engine::Map>(source, read(monitor.notify), monitor.notify);
  });
  return map;
}

MapHandle map_from_file(const RunConfig& config, const std::string& file,
                        const std::optional<std::array<int, 2>>& size) {
  MapSource source = config.selection.source_of(file);
  if (size && !is_allowed_size((*size)[0], (*size)[1]))
    throw InputError("a map cannot be scaled to that size; give both sides, within the limits");
  if (size) std::tie(source.width, source.height) = std::tuple_cat(*size);
  return make_map(config, source, [&](const Notify& notify) { return source.read(notify); });
}

// A scenario's map, as it stands at one of its queries.
MapHandle map_at_query(RunConfig config, const std::string& scenario, std::size_t query) {
  config.selection.inputs = {scenario};
  const MapSource source = find_scene(config, query).source;
  return make_map(config, source, [&](const Notify& notify) { return source.read(notify); });
}

MapHandle map_from_letters(const RunConfig& config, const Letters& letters) {
  MapContent content{tiles_in(letters, config.selection.rule)};
  return make_map(config, config.selection.source_of("the array"), [&](const Notify&) { return std::move(content); });
}

MapHandle map_from_numbers(const RunConfig& config, const Numbers& numbers) {
  const MapSource source = config.selection.source_of("the array");
  return make_map(config, source, [&, size = size_of(numbers), first = numbers.data()](const Notify& notify) {
    return MapContent{make_tiles(size.first, size.second, first, source.reading.blocked, source.rule.costs, notify),
                      "an array of numbers"};
  });
}

MapHandle map_from_polygons(const RunConfig& config, const std::vector<PointArray>& ground,
                            const std::vector<PointArray>& obstacles) {
  std::array<std::vector<std::vector<Point>>, 2> rings;
  std::ranges::transform(ground, std::back_inserter(rings[0]), points_in);
  std::ranges::transform(obstacles, std::back_inserter(rings[1]), points_in);
  MapSource source = config.selection.source_of("the polygons");
  source.reading.crs = source.reading.crs.value_or(CrsName::plane);
  return make_map(config, source, [&](const Notify&) { return make_polygons(rings[0], rings[1]); });
}

// Calls `use` with the map as it stands, without the interpreter's lock.
template <class Use>
auto with_world(engine::Map& map, Use use) {
  const py::gil_scoped_release unlocked;
  const auto held = map.hold();
  World& world = map.world();
  world.set_monitor({});
  return use(world);
}

py::array_t<bool> walkable_cells(engine::Map& map) {
  const GridMap grid = with_world(map, [](World& world) { return world.with_cells().grid(); });
  const bool is_grid = map.content().is_grid();
  const CellBox box = is_grid ? map.cell_numbers() : CellBox{{0, 0}, {grid.width(), grid.height()}};
  py::array_t<bool> cells({box.most.y - box.least.y, box.most.x - box.least.x});
  bool* next = cells.mutable_data();
  box.for_each([&](Cell number) { *next++ = grid.walkable(is_grid ? map.cell_of_number(number) : number); });
  return cells;
}

bool has_costs_of_numbers(const engine::Map& map) {
  const TerrainCosts& costs = map.rule().costs;
  if (costs.lists('.')) return costs.are_values();
  return std::ranges::any_of(std::string_view("0123456789"), [&](char digit) { return costs.lists(digit); }) ||
         std::ranges::any_of(costs.names(), [](const auto& name) { return parse_real(name.first).has_value(); });
}

std::string draw_map(engine::Map& map, const std::vector<std::string>& layers, int level) {
  return with_world(map, [&](World& /*world*/) {
    Picture picture(map);
    for (const std::string& layer : layers) picture.add_layer(parse_name<Layer>(layer, "layer"), level);
    return picture.finish();
  });
}

// From the coordinates that files and options write, to those of the map's picture.
PointArray to_picture(engine::Map& map, const PointArray& written) {
  const std::vector<Position> line = positions_in(written);
  return array_of(with_world(map, [&](World& world) { return Projection(world).of_written(line); }));
}

// Likewise for the ends of a query, once a run has placed them.
PointArray ends_in_picture(engine::Map& map, const Place& start, const Place& goal, const std::string& model,
                           const std::string& endpoints) {
  return array_of(with_world(map, [&](World& world) {
    const Placement placement(world, parse_name<Model>(model, "model"), parse_name<Endpoints>(endpoints, "endpoints"));
    const Query query = placement.query(position_of(start), position_of(goal), 0);
    if (const Projection projection(world); projection.is_oblique())
      return std::array{projection(query.start_in_space()), projection(query.goal_in_space())};
    return std::array{placement.frame().to_picture(query.start), placement.frame().to_picture(query.goal)};
  }));
}

// Python's threads may share one, so they take turns.
class SharedFinder {
 public:
  SharedFinder(const MapHandle& map, const py::handle& algorithm, const RunConfig& config, engine::Ends ends)
      : map_(map) {
    const std::vector<Spec> specs = specs_from(algorithm);
    const TimingOptions& timing = config.timing;
    if (specs.size() != 1 || timing.radii.size() != 1)
      throw InputError("a Pathfinder takes one algorithm and one radius");
    require_loaded(specs);
    const engine::Pathfinder::Options options{
        timing.radii.front(), timing.endpoints, ends, timing.limit_per_query, timing.index_cache, {}, timing.sight};
    run_interruptibly([&](const BuildMonitor& monitor) { finder_.emplace(*map, specs.front(), options, monitor); });
  }

  py::tuple find_path(const Place& start, const Place& goal, bool or_nearest) {
    const engine::Route found =
        take_turn([&] { return finder_->find(position_of(start), position_of(goal), or_nearest); });
    return py::make_tuple(name_of(found.status), found.length, found.cost, found.proven, found.expanded,
                          found.surface_length, array_of(found.points));
  }

  // A column for each member of Found, but the points of all paths are in one array, with the end of each path's.
  py::tuple find_paths(const PointArray& start_array, const PointArray& goal_array, bool or_nearest) {
    const std::vector<Position> starts = positions_in(start_array);
    const std::vector<Position> goals = positions_in(goal_array);
    if (starts.size() != goals.size()) throw InputError("there are not as many starts as goals");
    const py::ssize_t count = std::ssize(starts);
    py::array_t<std::uint8_t> statuses(count);
    py::array_t<double> lengths(count);
    py::array_t<double> costs(count);
    py::array_t<bool> proven(count);
    py::array_t<std::int64_t> expanded(count);
    py::array_t<std::int64_t> ends(count);
    py::array_t<double> surface_lengths(count);
    std::vector<Position> points;
    run_interruptibly([&](const BuildMonitor& monitor) {
      const std::lock_guard lock(mutex_);
      for (py::ssize_t i = 0; i < count && !monitor.stop.stop_requested(); ++i) {
        const engine::Route& found = finder_->find(starts[i], goals[i], or_nearest, &monitor.stop);
        points.insert(points.end(), found.points.begin(), found.points.end());
        statuses.mutable_data()[i] = static_cast<std::uint8_t>(found.status);
        lengths.mutable_data()[i] = found.length;
        costs.mutable_data()[i] = found.cost;
        proven.mutable_data()[i] = found.proven;
        expanded.mutable_data()[i] = static_cast<std::int64_t>(found.expanded);
        surface_lengths.mutable_data()[i] = found.surface_length;
        ends.mutable_data()[i] = std::ssize(points);
      }
    });
    return py::make_tuple(statuses, lengths, costs, proven, expanded, surface_lengths, array_of(points), ends);
  }

  std::vector<double> nearest_reachable(const Place& start, const Place& goal) {
    const Position nearest =
        take_turn([&] { return finder_->nearest_reachable(position_of(start), position_of(goal)); });
    return nearest.has_z() ? std::vector{nearest.x, nearest.y, nearest.z} : std::vector{nearest.x, nearest.y};
  }

  std::string indexes() const {
    Json reports = Json::array();
    for (const IndexReport& report : finder_->reports()) reports.push_back(to_json(report));
    return dump(reports);
  }

  std::string draw(const Place& start, const Place& goal, const std::string& status, double cost,
                   const PointArray& points) {
    Row row{.algorithm = finder_->spec().text(),
            .model = finder_->spec().model(),
            .radius = finder_->options().radius,
            .status = parse_name<Status>(status, "status")};
    row.set_ends(position_of(start), position_of(goal));
    if (points.size() > 0) {
      row.cost = cost;
      row.path = format_linestring(positions_in(points));
    }
    // A picture shows the search only of a row that navbench timed, and so between cells.
    const bool is_between_cells = finder_->options().ends == engine::Ends::in_cells ||
                                  (finder_->options().ends == engine::Ends::as_given && has_integer_ends(row));
    if (finder_->spec().algorithm().origin == Origin::built_in && is_between_cells) {
      row.clock = "navbench";
      row.time_ns = 0;
    }
    return with_world(*map_, [&](World& /*world*/) {
      Picture picture(*map_);
      picture.add_searches({&row, 1}, finder_->options().endpoints, finder_->options().sight);
      return picture.finish();
    });
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> take_turn(Work work) {
    const py::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex_);
    return work();
  }

  MapHandle map_;
  std::optional<engine::Pathfinder> finder_;
  std::mutex mutex_;
};

}  // namespace

void bind_routes(py::module_& module) {
  module.attr("STATUSES") = names_of(Status{});
  py::class_<engine::Map, MapHandle>(module, "Map")
      .def_static("from_file", map_from_file)
      .def_static("from_letters", map_from_letters)
      .def_static("from_numbers", map_from_numbers)
      .def_static("from_polygons", map_from_polygons)
      .def_static("at_query", map_at_query)
      .def("as_it_stands",
           [](const MapHandle& map) {
             const py::gil_scoped_release unlocked;
             return map->content().is_grid() ? std::make_shared<engine::Map>(map->snapshot()) : map;
           })
      .def("to_picture", to_picture)
      .def("ends_in_picture", ends_in_picture)
      .def("walkable", walkable_cells)
      .def("draw", draw_map)
      .def("has_costs_of_numbers", has_costs_of_numbers)
      .def("edit_numbers",
           [](engine::Map& map, int x, int y, const Numbers& numbers) {
             const auto [width, height] = size_of(numbers);
             const double* const first = numbers.data();
             const py::gil_scoped_release unlocked;
             map.edit_numbers({x, y}, width, height, first);
           })
      .def("prepare_for_edits", &engine::Map::prepare_for_edits)
      .def("fill",
           [](engine::Map& map, int x, int y, int width, int height, const std::string& ground) {
             const py::gil_scoped_release unlocked;
             map.edit_ground({x, y}, patch_of_ground(width, height, ground, map.rule()));
           })
      .def("edit", [](engine::Map& map, int x, int y, const Letters& letters) {
        const TileMap patch = tiles_in(letters, map.rule());
        const py::gil_scoped_release unlocked;
        map.edit_ground({x, y}, patch);
      });
  py::enum_<engine::Ends>(module, "Ends")
      .value("in_cells", engine::Ends::in_cells)
      .value("exact", engine::Ends::exact)
      .value("as_given", engine::Ends::as_given);
  py::class_<SharedFinder>(module, "Finder")
      .def(py::init<const MapHandle&, const py::handle&, const RunConfig&, engine::Ends>())
      .def("find_path", &SharedFinder::find_path)
      .def("find_paths", &SharedFinder::find_paths)
      .def("nearest_reachable", &SharedFinder::nearest_reachable)
      .def("indexes", &SharedFinder::indexes)
      .def("draw", &SharedFinder::draw);
}

}  // namespace navbench
