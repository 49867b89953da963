#include "core/navmesh/mesh_editor.hpp"

namespace navbench {
namespace {

constexpr VertexId kUnusedVertex{0};

}  // namespace

MeshEditor::MeshEditor(const GridMap& map, Mesh& mesh, const Lattice& lattice, double gap)
    : map_(map), mesh_(mesh), scale_(static_cast<int>(lattice.scale())), gap_(gap), cdt_(triangulate_all()) {
  mesh_ = Mesh({}, {});
  spare_vertices_.reserve(2 * new_walls_.size());
  copy_touched();
}

EditableCdt MeshEditor::triangulate_all() {
  list_walls_near(map_, {{0, 0}, {map_.width(), map_.height()}}, gap_, new_walls_);
  return {difference(new_walls_, {}, added_walls_), {map_.width() * scale_, map_.height() * scale_}};
}

const MeshEditor::Segments& MeshEditor::difference(const std::vector<GridWall>& walls,
                                                   const std::vector<GridWall>& others, Segments& result) const {
  result.clear();
  for (const GridWall& wall : walls) {
    if (std::ranges::binary_search(others, wall)) continue;
    result.push_back({{{wall.from.x * scale_, wall.from.y * scale_}, {wall.to.x * scale_, wall.to.y * scale_}}});
  }
  return result;
}

const MeshChange& MeshEditor::repair(CellBox edited) {
  list_walls_near(map_, edited, gap_, new_walls_);
  cdt_.replace_walls(difference(old_walls_, new_walls_, removed_walls_),
                     difference(new_walls_, old_walls_, added_walls_));
  copy_touched();
  return change_;
}

// No wall crosses a triangle, so the cell at its middle speaks for all of it.
bool MeshEditor::is_walkable(TriangleId original) const {
  if (cdt_.triangles().is_erased(original)) return false;
  const auto [a, b, c] = cdt_.triangles().corners(original);
  const Point sum = a + b + c;
  return map_.walkable_cell_at({sum.x / (3.0 * scale_), sum.y / (3.0 * scale_)}).has_value();
}

void MeshEditor::copy_touched() {
  const LinkedTriangles& all = cdt_.triangles();
  const std::size_t old_id_count = mesh_.triangle_count() + mesh_.vertex_count();
  copy_of_.resize(all.triangle_count(), kNo<TriangleId>);
  change_.removed.clear();
  originals_.clear();
  for (std::size_t done = 0; done < cdt_.touched().size();) {
    const TriangleId original = cdt_.touched()[done++];
    if (copy_of_[original] != kNo<TriangleId>) remove_triangle(std::exchange(copy_of_[original], kNo<TriangleId>));
    const bool walkable = is_walkable(original);
    if (walkable) originals_.push_back(original);
    // The ground may have changed under triangles that have not.
    for (const EdgeId edge : edges_of(original)) {
      if (all.twin(edge) == kNo<EdgeId> || cdt_.is_constrained(edge)) continue;
      const TriangleId beyond = triangle_of(all.twin(edge));
      if (walkable != (copy_of_[beyond] != kNo<TriangleId>)) cdt_.touch(beyond);
    }
  }
  add_triangles();
  change_.has_more_ids = mesh_.triangle_count() + mesh_.vertex_count() > old_id_count;
}

// Its vertices go too. Whatever is left of their sectors borders on a new triangle, and gets a vertex with that.
void MeshEditor::remove_triangle(TriangleId triangle) {
  for (const EdgeId edge : edges_of(triangle)) {
    const VertexId vertex = mesh_.origin(edge);
    if (std::exchange(mesh_.edit(vertex).wall_out, kNo<EdgeId>) != kNo<EdgeId>) spare_vertices_.give_back(vertex);
    mesh_.edit(edge) = {kUnusedVertex};
  }
  spare_triangles_.give_back(triangle);
  change_.removed.push_back(triangle);
}

void MeshEditor::add_triangles() {
  const LinkedTriangles& all = cdt_.triangles();
  const auto copy_of = [&](EdgeId edge) {
    return static_cast<EdgeId>(number(first_edge(copy_of_[triangle_of(edge)])) + number(edge) % 3);
  };
  spare_triangles_.reserve(originals_.size());
  mesh_.resize_triangles(spare_triangles_.count(), kUnusedVertex);
  mesh_.resize_vertices(spare_vertices_.count());
  change_.added.clear();
  for (const TriangleId original : originals_) change_.added.push_back(copy_of_[original] = spare_triangles_.take());
  for (const TriangleId original : originals_) {
    for (const EdgeId edge : edges_of(original)) {
      if (cdt_.is_constrained(edge)) continue;
      mesh_.edit(copy_of(edge)).twin = copy_of(all.twin(edge));
      mesh_.edit(copy_of(all.twin(edge))).twin = copy_of(edge);
    }
  }

  change_.new_vertices.clear();
  for (const TriangleId original : originals_) {
    for (const EdgeId edge : edges_of(original)) {
      if (mesh_.origin(copy_of(edge)) == kUnusedVertex) add_sector(copy_of(edge), all.origin(edge));
    }
  }
  for (const VertexId vertex : change_.new_vertices) {
    const LatticePoint point = mesh_.point(vertex);
    mesh_.edit(vertex).is_corner =
        is_reflex(mesh_.tip_point(mesh_.wall_out(vertex)) - point, mesh_.origin_point(mesh_.wall_in(vertex)) - point);
  }
}

void MeshEditor::add_sector(EdgeId edge, LatticePoint point) {
  while (!mesh_.is_wall(edge)) edge = next(mesh_.twin(edge));
  const VertexId vertex = change_.new_vertices.emplace_back(spare_vertices_.take());
  mesh_.resize_vertices(spare_vertices_.count());
  mesh_.edit(vertex) = {point, edge};
  mesh_.for_each_edge_from(vertex, [&](EdgeId spoke) { mesh_.edit(spoke).origin = vertex; });
}

}  // namespace navbench
