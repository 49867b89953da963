#include "core/navmesh/nav_mesh_update.hpp"

#include <iterator>

#include "core/navmesh/local_walls.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

constexpr int kUnitsPerCell = 2;
constexpr VertexId kUnusedVertex{0};

std::vector<Segment> lattice_walls_near(const GridMap& map, CellBox box, double gap) {
  std::vector<Segment> walls = walls_near(map, box, gap);
  for (Segment& wall : walls) {
    for (LatticePoint& end : wall) end = {end.x * kUnitsPerCell, end.y * kUnitsPerCell};
  }
  return walls;
}

std::vector<Segment> without(const std::vector<Segment>& walls, const std::vector<Segment>& others) {
  std::vector<Segment> rest;
  std::ranges::set_difference(walls, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

// Which triangles the disc can pass between. A label is a leader of its own, beyond the ids of all triangles.
struct NavMesh::Updater::Passages {
  NavMesh& nav;
  double width;

  std::uint32_t label(TriangleId triangle) const {
    const TriangleId leader = nav.merges_[triangle].into;
    return leader == kNo<TriangleId> ? kNoLabel
                                     : number(leader) - static_cast<std::uint32_t>(nav.mesh().triangle_count());
  }
  void set_label(TriangleId triangle, std::uint32_t label) {
    nav.merges_[triangle] = {kInfinity, static_cast<TriangleId>(nav.mesh().triangle_count() + label)};
  }
  template <class Visit>
  void for_each_neighbour(TriangleId triangle, Visit visit) const {
    for (const EdgeId edge : edges_of(triangle)) {
      if (nav.width(edge) >= width) visit(triangle_of(nav.mesh().twin(edge)));
    }
  }
};

NavMesh::Updater::Updater(const GridMap& map, NavMesh& nav, double radius)
    : map_(map),
      nav_(nav),
      mesh_(nav.mesh_),
      gap_(2 * radius),
      width_(nav.lattice().needed_width(radius)),
      steps_(static_cast<int>(nav.lattice().scale()) / kUnitsPerCell),
      cdt_({map.width() * kUnitsPerCell, map.height() * kUnitsPerCell}) {
  // The second vertex makes point location cover the whole map.
  mesh_ = Mesh({{}, {on_lattice({map.width() * kUnitsPerCell, map.height() * kUnitsPerCell})}}, {});
  nav_.merges_.clear();
  add_spare_triangles(0);
  repair({{0, 0}, {map.width(), map.height()}});
  nav_.locator_.compact();
}

void NavMesh::Updater::before_change(CellBox box) { old_walls_ = lattice_walls_near(map_, box, gap_); }

bool NavMesh::Updater::repair(CellBox box) {
  const std::size_t old_id_count = mesh_.triangle_count() + mesh_.vertex_count();
  std::vector<Segment> walls = lattice_walls_near(map_, box, gap_);
  cdt_.replace_walls(without(old_walls_, walls), without(walls, old_walls_));

  // Walls that stay count too: the ground beside one may have changed.
  walls.insert(walls.end(), old_walls_.begin(), old_walls_.end());
  for (std::size_t i = walls.size(); i-- > 0;) walls.push_back({walls[i][1], walls[i][0]});
  find_differences(std::move(walls));
  for (const TriangleId triangle : outdated_) nav_.locator_.erase(mesh_, triangle);
  for (const TriangleId triangle : outdated_) remove_triangle(triangle);
  add_triangles();
  return mesh_.triangle_count() + mesh_.vertex_count() > old_id_count;
}

std::uint64_t NavMesh::Updater::key_of(const Segment& edge) {
  static_assert(kMaxCellsPerSide * kUnitsPerCell < 1 << 16);
  std::uint64_t key = 0;
  for (const LatticePoint end : edge)
    key = key << 32 | static_cast<std::uint32_t>(end.x) << 16 | static_cast<std::uint32_t>(end.y);
  return key;
}

Segment NavMesh::Updater::ends_of(EdgeId edge) const {
  return {in_half_cells(mesh_.origin_point(edge)), in_half_cells(mesh_.tip_point(edge))};
}

NavMesh::Updater::Triangle NavMesh::Updater::flat_left_of(EdgeId edge) const {
  const auto [from, to] = ends_of(edge);
  return {{from, to, in_half_cells(mesh_.origin_point(previous(edge)))},
          {mesh_.is_wall(edge), mesh_.is_wall(next(edge)), mesh_.is_wall(previous(edge))}};
}

// No wall crosses a triangle, so the cell at its middle speaks for all of it.
std::optional<NavMesh::Updater::Triangle> NavMesh::Updater::walkable_left_of(const Segment& edge) const {
  const auto triangle = cdt_.left_of(edge);
  if (!triangle) return std::nullopt;
  const auto& [a, b, c] = triangle->corners;
  return map_.walkable_cell_at(real({a.x + b.x + c.x, a.y + b.y + c.y}) * (1.0 / (3 * kUnitsPerCell))) ? triangle
                                                                                                       : std::nullopt;
}

// Spreads from these edges for as long as the flat mesh and the triangulation disagree on what lies to the left.
void NavMesh::Updater::find_differences(std::vector<Segment> pending) {
  outdated_.clear();
  missing_.clear();
  std::unordered_set<std::uint64_t> missing_edges;
  const auto spread_from = [&](const Triangle& triangle) {
    for (std::size_t side = 0; side < 3; ++side) {
      const LatticePoint from = triangle.corners[side];
      const LatticePoint to = triangle.corners[(side + 1) % 3];
      if (side > 0) pending.push_back({from, to});
      if (!triangle.is_wall[side]) pending.push_back({to, from});
    }
  };
  while (!pending.empty()) {
    const Segment edge = pending.back();
    pending.pop_back();
    const auto wanted = missing_edges.contains(key_of(edge)) ? std::nullopt : walkable_left_of(edge);
    if (const auto found = edges_.find(key_of(edge)); found != edges_.end()) {
      const EdgeId flat = found->second;
      if (wanted == flat_left_of(flat)) continue;
      spread_from(flat_left_of(flat));
      outdated_.push_back(triangle_of(flat));
      for (const EdgeId side : edges_of(triangle_of(flat))) edges_.erase(key_of(ends_of(side)));
    }
    if (!wanted) continue;
    spread_from(*wanted);
    missing_.push_back(*wanted);
    for (std::size_t side = 0; side < 3; ++side)
      missing_edges.insert(key_of({wanted->corners[side], wanted->corners[(side + 1) % 3]}));
  }
}

// Its vertices go too. Whatever is left of their sectors borders on a new triangle, and gets a vertex with that.
void NavMesh::Updater::remove_triangle(TriangleId triangle) {
  for (const EdgeId edge : edges_of(triangle)) {
    const VertexId vertex = mesh_.origin(edge);
    if (std::exchange(mesh_.edit(vertex).wall_out, kNo<EdgeId>) != kNo<EdgeId>) spare_vertices_.push_back(vertex);
    mesh_.edit(edge) = {kUnusedVertex};
    nav_.widths_[edge] = -1;
  }
  relabeller_.forget(Passages{nav_, width_}.label(triangle));
  nav_.merges_[triangle] = {};
  spare_triangles_.push_back(triangle);
}

void NavMesh::Updater::add_triangles() {
  if (spare_triangles_.size() < missing_.size()) add_spare_triangles(missing_.size());
  std::vector<TriangleId> added(spare_triangles_.rbegin(), spare_triangles_.rbegin() + std::ssize(missing_));
  spare_triangles_.resize(spare_triangles_.size() - added.size());
  const auto for_each_side = [&](auto visit) {
    for (std::size_t i = 0; i < added.size(); ++i) {
      for (const EdgeId edge : edges_of(added[i])) {
        const auto& [corners, is_wall] = missing_[i];
        visit(edge, corners[number(edge) % 3], corners[number(next(edge)) % 3], is_wall[number(edge) % 3]);
      }
    }
  };
  for_each_side([&](EdgeId edge, LatticePoint from, LatticePoint to, bool) { edges_[key_of({from, to})] = edge; });
  std::vector<TriangleId> seeds = added;
  for_each_side([&](EdgeId edge, LatticePoint from, LatticePoint to, bool is_wall) {
    if (is_wall) return;
    const EdgeId twin = mesh_.edit(edge).twin = edges_.at(key_of({to, from}));
    mesh_.edit(twin).twin = edge;
    nav_.widths_[edge] = distance(on_lattice(from), on_lattice(to));
    seeds.push_back(triangle_of(twin));
  });

  new_vertices_.clear();
  for_each_side([&](EdgeId edge, LatticePoint from, LatticePoint, bool) {
    if (mesh_.origin(edge) == kUnusedVertex) add_sector(edge, on_lattice(from));
  });
  for (const VertexId vertex : new_vertices_) {
    const LatticePoint point = mesh_.point(vertex);
    mesh_.edit(vertex).is_corner =
        is_reflex(mesh_.tip_point(mesh_.wall_out(vertex)) - point, mesh_.origin_point(mesh_.wall_in(vertex)) - point);
  }
  for (const TriangleId triangle : added) nav_.locator_.insert(mesh_, triangle);
  relabeller_.repair(Passages{nav_, width_}, seeds);
}

void NavMesh::Updater::add_sector(EdgeId edge, LatticePoint point) {
  while (!mesh_.is_wall(edge)) edge = next(mesh_.twin(edge));
  if (spare_vertices_.empty()) add_spare_vertices();
  const VertexId vertex = new_vertices_.emplace_back(spare_vertices_.back());
  spare_vertices_.pop_back();
  mesh_.edit(vertex) = {point, edge};
  for (; edge != kNo<EdgeId>; edge = mesh_.twin(previous(edge))) mesh_.edit(edge).origin = vertex;
}

// Point location is built again, with squares to suit the new number of triangles.
void NavMesh::Updater::add_spare_triangles(std::size_t wanted) {
  const std::size_t old_count = mesh_.triangle_count();
  const std::size_t count = (old_count + wanted) * 5 / 4 + 64;
  mesh_.resize_triangles(count, kUnusedVertex);
  nav_.widths_.resize(old_count * 3);
  nav_.widths_.resize(count * 3, -1);
  nav_.merges_.resize(2 * count);
  for (const TriangleId triangle : mesh_.triangles()) {
    TriangleId& leader = nav_.merges_[triangle].into;
    if (leader != kNo<TriangleId>) leader = static_cast<TriangleId>(number(leader) + count - old_count);
  }
  for (std::size_t id = count; id-- > old_count;) spare_triangles_.push_back(static_cast<TriangleId>(id));
  relabeller_.resize(count);
  edges_.reserve(3 * count);
  nav_.locator_ = Locator(mesh_);
}

void NavMesh::Updater::add_spare_vertices() {
  const std::size_t old_count = mesh_.vertex_count();
  mesh_.resize_vertices(std::max(old_count * 5 / 4 + 64, mesh_.triangle_count() * 5 / 4));
  for (std::size_t id = mesh_.vertex_count(); id-- > old_count;) spare_vertices_.push_back(static_cast<VertexId>(id));
}

std::unique_ptr<IndexUpdater> NavMesh::make_updater(const GridMap& map, double radius) {
  return std::make_unique<Updater>(map, *this, radius);
}

}  // namespace navbench
