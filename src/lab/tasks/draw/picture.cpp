#include "lab/tasks/draw/picture.hpp"

#include <fmt/format.h>

#include "algorithms/grid/pra/clique_hierarchy.hpp"
#include "algorithms/plane/tra/reduction.hpp"
#include "algorithms/plane/voronoi/voronoi_graph.hpp"
#include "core/base/names.hpp"
#include "core/base/stamped.hpp"
#include "core/search/grid_planner.hpp"
#include "io/maps/wkt.hpp"
#include "lab/tasks/draw/hexagons.hpp"

namespace navbench {
namespace {

constexpr const char* kObstacle = "#9a9a9a";
constexpr const char* kOrange = "#e69f00";
constexpr const char* kSkyBlue = "#56b4e9";
constexpr const char* kYellow = "#f0e442";
constexpr const char* kBlue = "#0072b2";
constexpr const char* kVermilion = "#d55e00";
constexpr const char* kPurple = "#cc79a7";

Svg::Figure rectangle(Point least, Point most) { return {least, {most.x, least.y}, most, {least.x, most.y}}; }

// The places are half a radius apart, so the squares of one row are joined.
std::vector<Svg::Figure> cover_with_squares(std::vector<Point> places, double radius) {
  std::ranges::sort(places, {}, [](Point place) { return std::pair(place.y, place.x); });
  std::vector<Svg::Figure> runs;
  for (std::size_t first = 0, last = 0; first < places.size(); first = ++last) {
    while (last + 1 < places.size() && distance(places[last], places[last + 1]) < radius &&
           places[last].y == places[last + 1].y)
      ++last;
    runs.push_back(rectangle(places[first] - Point{radius, radius}, places[last] + Point{radius, radius}));
  }
  return runs;
}

std::vector<Cell> cells_along(const Path& path) {
  std::vector<Cell> cells;
  for (const Point point : path.points) {
    const Cell end{static_cast<int>(point.x), static_cast<int>(point.y)};
    if (cells.empty()) cells.push_back(end);
    for (Cell at = cells.back(); at != end; at = cells.back())
      cells.push_back({at.x + std::clamp(end.x - at.x, -1, 1), at.y + std::clamp(end.y - at.y, -1, 1)});
  }
  return cells;
}

// The shear of hexagons leaves two corners of the grid empty, and those are left out.
Svg canvas_for(engine::Map& map, const Projection& projection) {
  const World& world = map.world();
  if (!map.rule().is_on_hexagons() && !projection.is_oblique())
    return {world.frame().to_user({}), world.frame().to_user(world.extent())};
  Point least{INFINITY, INFINITY};
  Point most{-INFINITY, -INFINITY};
  const auto take_in = [&](const Point3& own) {
    const Point point = projection(own);
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  };
  if (projection.is_oblique()) {
    for (const TriangleId triangle : world.surface().ground().triangles()) {
      for (const Point corner : world.surface().ground().corners(triangle))
        take_in({corner, world.surface().height_at(triangle, corner)});
    }
  } else {
    map.cell_numbers().for_each([&](Cell number) {
      for (const Point corner : hexagon_round(map.cell_of_number(number))) take_in({corner});
    });
  }
  return {least, most};
}

}  // namespace

Picture::Picture(engine::Map& map) : world_(map.world()), projection_(world_), svg_(canvas_for(map, projection_)) {
  if (projection_.is_oblique()) {
    add_floors();
  } else if (world_.rule().is_on_hexagons()) {
    add_hexagons(map);
  } else {
    add_walkable_area();
  }
  if (world_.rule().costs.are_values()) {
    add_cost_surface();
  } else if (!world_.rule().is_uniform()) {
    add_costs();
  } else if (map.content().is_grid()) {
    add_ground(map.content().tiles());
  }
}

void Picture::add_hexagons(const engine::Map& map) {
  std::array<Figures, 2> cells;
  map.cell_numbers().for_each([&](Cell number) {
    const Cell cell = map.cell_of_number(number);
    cells[world_.grid().walkable(cell) ? 1 : 0].push_back(hexagon_round(cell));
  });
  const double width = std::min(0.6, svg_.pixels(0.04));
  draw("obstacles", cells[0], world_.frame(), {.fill = kObstacle, .stroke = kFineLine, .width = width});
  draw("walkable", cells[1], world_.frame(), {.fill = "white", .stroke = kFineLine, .width = width});
}

void Picture::add_walkable_area() {
  draw("obstacles", {rectangle({}, world_.extent())}, world_.frame(), {.fill = kObstacle});
  const auto& [lattice, ground_at, mesh] = world_.index<Triangulation>();
  Figures outlines;
  StampedSet<VertexId> done(mesh.vertex_count());
  for (VertexId vertex : mesh.vertices()) {
    if (!done.contains(vertex)) outlines.emplace_back();
    for (; done.insert(vertex); vertex = mesh.tip(mesh.wall_out(vertex)))
      outlines.back().push_back(real(mesh.point(vertex)));
  }
  draw("walkable", outlines, lattice_frame(), {.fill = "white"});
}

void Picture::add_ground(const TileMap& tiles) {
  for (const Ground ground : {Ground::water, Ground::trees}) {
    const Figures cells =
        cell_runs(world_.grid(), [&](Cell cell) { return tiles.at(cell.x, cell.y).ground == ground; });
    draw_cells(ground == Ground::water ? "water" : "trees", cells, world_.frame(),
               {.fill = ground == Ground::water ? kSkyBlue : kGreen, .opacity = 0.45});
  }
}

void Picture::add_layer(Layer layer, int level) {
  if (world_.rule().is_on_hexagons() && layer != Layer::grid && layer != Layer::pra)
    throw Unsupported("a map of hexagons has no mesh; show only grid and pra");
  if (projection_.is_oblique()) {
    if (layer != Layer::mesh) throw Unsupported("of a mesh with floors or links, only the layer mesh can be shown");
    return add_faces();
  }
  switch (layer) {
    case Layer::grid:
      return add_grid();
    case Layer::mesh:
    case Layer::degrees:
      return add_triangles(layer == Layer::degrees);
    case Layer::polygons:
      return add_polygons();
    case Layer::pra:
      return add_hierarchy(level);
    case Layer::voronoi:
      return add_voronoi();
  }
}

void Picture::add_grid() {
  const World& cells = world_.with_cells();
  const GridMap& map = cells.grid();
  if (!world_.has_cells()) {
    draw("blocked", cell_runs(map, [&](Cell cell) { return !map.walkable(cell); }), cells.frame(),
         {.fill = kVermilion, .opacity = 0.35});
    svg_.add_to_legend(kVermilion, "blocked cells");
  }
  if (map.rule().is_on_hexagons()) return;  // They are outlined in any case.
  Figures lines;
  for (int x = 0; x <= map.width(); ++x) lines.push_back({real({x, 0}), real({x, map.height()})});
  for (int y = 0; y <= map.height(); ++y) lines.push_back({real({0, y}), real({map.width(), y})});
  draw("grid", lines, cells.frame(),
       {.stroke = kFineLine, .width = std::min(0.6, svg_.pixels(0.08 / cells.frame().scale))});
}

void Picture::add_triangles(bool by_degree) {
  const Mesh& mesh = world_.index<NavMesh>().mesh();
  const std::array colours{kPurple, kYellow, kSkyBlue, kVermilion};
  for (std::size_t degree = 0; by_degree && degree < colours.size(); ++degree) {
    const auto& reduction = world_.index<Reduction>();
    Figures triangles;
    for (const TriangleId triangle : mesh.triangles()) {
      if (reduction.place(triangle).degree == degree) triangles.push_back(mesh.corners(triangle));
    }
    draw(fmt::format("degree-{}", degree), triangles, lattice_frame(), {.fill = colours[degree], .opacity = 0.6});
    if (!triangles.empty())
      svg_.add_to_legend(colours[degree], fmt::format("degree {} ({})", degree, triangles.size()));
  }
  Figures edges;
  for (const EdgeId edge : mesh.edges()) {
    if (!mesh.is_wall(edge) && edge < mesh.twin(edge))
      edges.push_back({real(mesh.origin_point(edge)), real(mesh.tip_point(edge))});
  }
  draw("mesh", edges, lattice_frame(), {.stroke = kFineLine, .width = 0.5});
}

void Picture::add_polygons() {
  const auto& mesh = world_.index<ConvexMesh>();
  Figures sides;
  for (const PolygonId polygon : mesh.polygons()) {
    for (const ConvexMesh::Side& side : mesh.sides_of(polygon)) {
      if (!side.is_wall() && polygon < side.beyond) sides.push_back({real(side.origin), real(mesh.tip(side))});
    }
  }
  draw("polygons", sides, lattice_frame(), {.stroke = kFineLine, .width = 0.6});
}

void Picture::add_hierarchy(int level) {
  World& cells = world_.with_cells();
  const auto& hierarchy = cells.index<CliqueHierarchy>();
  IdVector<CellId, GroupId> group_of;
  std::map<GroupId, std::size_t> colour_of;
  for (const CellId cell : cells.grid().ids()) {
    GroupId group = hierarchy.parent(cell);
    for (int above = 1; above < level && group != kNo<GroupId> && hierarchy.parent(group) != kNo<GroupId>; ++above)
      group = hierarchy.parent(group);
    group_of.push_back(group);
    if (group != kNo<GroupId>) colour_of.try_emplace(group, SIZE_MAX);
  }

  // Each group takes a colour that none of its neighbours has, if there is one.
  const std::array colours{kSkyBlue, kYellow, kPurple, kOrange, kGreen, kBlue, kVermilion};
  Figures links;
  Figures nodes;
  for (auto& [group, colour] : colour_of) {
    unsigned taken = 0;
    for (const auto& link : hierarchy.links(group)) {
      if (link.to > group) continue;
      taken |= 1U << colour_of.at(link.to);
      links.push_back({hierarchy.middle(group), hierarchy.middle(link.to)});
    }
    colour = std::countr_one(taken) % colours.size();
    nodes.push_back({hierarchy.middle(group)});
  }
  for (std::size_t colour = 0; colour < colours.size(); ++colour) {
    const auto has_colour = [&](Cell cell) {
      const GroupId group = group_of[cells.grid().id(cell)];
      return group != kNo<GroupId> && colour_of[group] == colour;
    };
    draw_cells("groups", cell_runs(cells.grid(), has_colour), cells.frame(),
               {.fill = colours[colour], .opacity = 0.45});
  }
  draw("links", links, cells.frame(), {.stroke = kInk, .width = 0.5});
  draw("nodes", nodes, cells.frame(),
       {.stroke = kInk, .width = std::min(5.0, svg_.pixels(0.4 * level / cells.frame().scale))});
  svg_.add_to_legend(kInk, fmt::format("level {} of PRA* ({} groups)", level, nodes.size()));
}

void Picture::add_voronoi() {
  const auto& graph = world_.flat().index<VoronoiGraph>();
  const auto& mesh = world_.flat().index<ConvexMesh>();
  Figures curves;
  for (const auto id : graph.curves()) {
    const Point from = graph[graph[id].ends[0]].point;
    const Point to = graph[graph[id].ends[1]].point;
    if (mesh.locate(mesh.lattice().to_plane((from + to) * 0.5)).polygon == kNo<PolygonId>) continue;
    Bisector(graph[id].sites).append_chords(from, to, 0, curves.emplace_back(1, from));
  }
  draw("voronoi", curves, lattice_frame(), {.stroke = kGreen, .width = 0.9});
  svg_.add_to_legend(kGreen, "Voronoi diagram");
}

void Picture::add_searches(std::span<const Row> rows, Endpoints endpoints, int sight) {
  const std::array colours{kVermilion, kBlue, kPurple, kGreen, kOrange, kInk};
  for (const Row& row : rows) {
    if (projection_.is_oblique() && !row.path.empty()) uncover_floors(parse_linestring(row.path));
  }
  const bool cost_is_length = world_.rule().cost_is_length() && world_.layers() != Layers::links;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const std::string colour = colours[i % colours.size()];
    const std::string outcome = row.status == Status::ok ? fmt::format("{} {:.2f}", cost_is_length ? "length" : "cost",
                                                                       row.cost_or_length().value_or(0))
                                                         : std::string(name_of(row.status));
    svg_.add_to_legend(colour, fmt::format("{}{}: {}", row.algorithm,
                                           row.radius > 0 ? fmt::format(", radius {}", row.radius) : "", outcome));
    if (row.status == Status::unsupported) continue;

    const Placement placement(world_, row.model, endpoints);
    const Query query = placement.query(row.start(), row.goal(), row.radius);
    // The search runs once more, untimed, to leave its nodes in a planner that is still at hand.
    const bool has_answered = row.status != Status::limit && row.time_ns && row.clock == "navbench";
    if (rows.size() == 1 && sight == 0 && has_answered && !row.algorithm.starts_with("plugin:") &&
        !projection_.is_oblique()) {
      engine::Map held(world_);  // The caller may hold the locks of its own.
      engine::Pathfinder pathfinder(held, Spec(row.algorithm), {.radius = row.radius});
      Answer answer;
      Sketch sketch;
      pathfinder.planner().find_path(query, SearchClock(), answer);
      pathfinder.planner().sketch(sketch);
      add_sketch(std::move(sketch), placement.frame());
    }
    const bool is_walk =
        row.model == Model::grid && has_path(row.status) && !row.path.empty() && (sight > 0 || row.calls > 1);
    const std::vector<Cell> walk = is_walk && rows.size() == 1
                                       ? cells_along(placement.adopt(parse_linestring(row.path), query))
                                       : std::vector<Cell>();
    draw_walls();
    if (!walk.empty() && sight > 0) add_unseen(walk, placement.space(), sight);
    if (!row.path.empty()) {
      const Figures line{projection_.of_written(parse_linestring(row.path))};
      if (row.radius > 0 && !projection_.is_oblique())
        svg_.draw("swept", line, {.stroke = colour, .width = svg_.pixels(2 * row.radius), .opacity = 0.35});
      svg_.draw("path", line,
                {.stroke = colour, .width = projection_.is_oblique() && i == 0 && rows.size() > 1 ? 5.5 : 2.5});
    }
    const auto mark = [&](std::string_view name, const Point3& end, const Svg::Style& style) {
      svg_.draw(name, Figures{{projection_.is_oblique() ? projection_(end) : placement.frame().to_picture(end.plan)}},
                style);
    };
    mark("start", query.start_in_space(), {.stroke = kInk, .width = 11});
    mark("goal", query.goal_in_space(), {.stroke = kInk, .width = 13});
    mark("goal", query.goal_in_space(), {.stroke = "white", .width = 7});
    if (!walk.empty()) add_agent(walk, placement.frame(), colour);
  }
}

void Picture::add_groups(const Scene& scene, const SceneOutcome& outcome) {
  const std::array colours{kVermilion, kBlue, kGreen, kPurple, kOrange, kSkyBlue};
  constexpr double kTimesAsFast = 8;
  const double seconds = std::clamp(static_cast<double>(outcome.steps) * kTimeStep / kTimesAsFast, 2.0, 40.0);
  const bool is_one = scene.groups.size() == 1;
  for (std::size_t i = 0; i < scene.groups.size(); ++i) {
    const double radius = scene.groups[i].radius;
    svg_.draw("goal-area", cover_with_squares(outcome.groups[i].goal_places, radius),
              {.fill = kYellow, .opacity = 0.7});
  }
  svg_.add_to_legend(kYellow, "goal area");
  draw_walls();
  for (const SceneOutcome::Change& change : outcome.changes)
    svg_.show_from(change.when, seconds, rectangle(change.least, change.most), change.blocks ? kInk : "white");
  for (std::size_t i = 0; i < scene.groups.size(); ++i) {
    const GroupOrders& group = scene.groups[i];
    const std::string colour = colours[i % colours.size()];
    Figures ends;
    for (const Point point : outcome.groups[i].frames.back()) ends.push_back({point});
    svg_.draw(
        "ends", ends,
        {.stroke = is_one ? kBlue : colour, .width = svg_.pixels(2 * group.radius), .opacity = is_one ? 0.4 : 0.2});
    if (is_one) svg_.add_to_legend(kBlue, "where they end");
    svg_.add_to_legend(colour, fmt::format("{}{} units", is_one ? "" : group.name + ": ", group.agents));
  }
  for (std::size_t i = 0; i < scene.groups.size(); ++i)
    svg_.animate(outcome.groups[i].frames, scene.groups[i].radius, colours[i % colours.size()], seconds);
}

void Picture::add_sketch(Sketch sketch, const Frame& frame) {
  if (!sketch.expanded.empty()) {
    const std::size_t points = sketch.expanded.front().size();
    draw_cells("expanded", std::move(sketch.expanded), frame,
               points > 2 ? Svg::Style{.fill = kPurple, .opacity = 0.4}
                          : Svg::Style{.stroke = kBlue, .width = points == 1 ? 5.0 : 1.0, .opacity = 0.6});
    svg_.add_to_legend(points > 2 ? kPurple : kBlue, "search nodes");
  }
  if (sketch.channel.empty()) return;
  draw("channel", std::move(sketch.channel), frame, {.fill = kYellow, .stroke = kOrange, .width = 0.6, .opacity = 0.7});
  svg_.add_to_legend(kYellow, "channel");
}

void Picture::draw(std::string_view name, Figures figures, const Frame& frame, const Svg::Style& style) {
  for (Svg::Figure& figure : figures) {
    for (Point& point : figure) point = frame.to_picture(point);
  }
  svg_.draw(name, figures, style);
}

void Picture::draw_cells(std::string_view name, Figures runs, const Frame& frame, const Svg::Style& style) {
  draw(name, world_.rule().is_on_hexagons() ? as_hexagons(runs) : std::move(runs), frame, style);
}

// Over the layers and under the paths.
void Picture::draw_walls() {
  if (std::exchange(has_walls_, true)) return;
  const Figures lines = wall_lines(world_);
  draw("walls", lines, world_.frame(), {.stroke = kInk, .width = lines.size() > 20'000 ? 0.4 : 1.2});
}

Frame Picture::lattice_frame() const {
  const double scale = Lattice(world_).scale();
  return {world_.frame().origin * scale, world_.frame().scale * scale};
}

std::string Picture::finish() {
  draw_walls();
  return svg_.text();
}

}  // namespace navbench
