#include "convert/convert.hpp"

#include "base/text.hpp"
#include "convert/shapes.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/polygon_files.hpp"

namespace navbench {
namespace {

// A point where walls pinch is listed once for each free sector, so that no reader can slip through it.
TriangleList list_triangles(World& world) {
  const auto& [lattice, mesh] = world.index<Triangulation>();
  TriangleList list;
  for (const VertexId vertex : mesh.vertices()) {
    list.points.push_back(world.frame().to_user(lattice.to_plane(mesh.point(vertex))));
    auto& fan = list.fans.emplace_back();
    for (EdgeId edge = mesh.wall_out(vertex); edge != kNo<EdgeId>; edge = mesh.twin(previous(edge)))
      fan.push_back(number(triangle_of(edge)));
    fan.push_back(-1);
  }
  list.triangles.resize(mesh.triangle_count());
  for (const EdgeId edge : mesh.edges()) {
    auto& triangle = list.triangles[number(triangle_of(edge))];
    triangle.corners[number(edge) % 3] = number(mesh.origin(edge));
    triangle.neighbours[number(edge) % 3] =
        mesh.is_wall(edge) ? -1 : std::int64_t{number(triangle_of(mesh.twin(edge)))};
  }
  return list;
}

}  // namespace

MapFormat map_format_of(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".map") return MapFormat::map;
  if (extension == ".mesh") return MapFormat::mesh3;
  if (extension == ".poly") return MapFormat::poly;
  if (extension == ".wkt") return MapFormat::wkt;
  if (extension == ".geojson" || extension == ".json") return MapFormat::geojson;
  throw InputError(file,
                   "cannot tell the format; end the name in .map, .mesh, .poly, .wkt or .geojson, or give --format");
}

std::string format_world(World& world, MapFormat format) {
  if (format == MapFormat::map) return format_free_blocked_map(world.with_cells().grid());
  if (world.index<Triangulation>().mesh.triangle_count() == 0)
    throw InputError("the map has no walkable area; check --terrain");
  if (format <= MapFormat::mesh3) return format_mesh(list_triangles(world), static_cast<int>(format));
  if (has_thin_walls(world)) {
    throw InputError(
        "the map has walls of no thickness (cliffs, or the shore of water that can be walked), which only a "
        ".mesh can hold; write that, or try --terrain land");
  }
  const std::vector<Shape> shapes = trace_shapes(world);
  if (format == MapFormat::wkt) return format_wkt(shapes);
  return format == MapFormat::geojson ? format_geojson(shapes) : format_poly(shapes, format == MapFormat::polygon);
}

std::string convert_map(const MapSource& source, MapFormat format, const Notify& notify) {
  const std::optional<TileMap> tiles = source.load_tiles(notify);
  if (!tiles || format != MapFormat::map) {
    World world = source.load(notify);
    return format_world(world, format);
  }
  std::string text = format_map(*tiles);
  const MovementRule every_edge{.terrain = Terrain::hog, .costs = source.rule.costs};
  const GridMap original(*tiles, every_edge);
  const GridMap copy(read_map({source.file, text}, source.rule.costs), every_edge);
  for (const CellId cell : original.ids()) {
    if (original.moves(cell) != copy.moves(cell))
      throw InputError(source.file, "a .map cannot hold these scaled ramps; write a .mesh");
  }
  return text;
}

}  // namespace navbench
