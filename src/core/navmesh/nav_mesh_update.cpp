#include "core/navmesh/mesh_editor.hpp"
#include "core/navmesh/nav_mesh.hpp"
#include "core/search/algorithm.hpp"
#include "core/search/relabeller.hpp"

namespace navbench {

// Keeps widths and connectivity in step with the triangles, for discs of one radius.
class NavMesh::Updater final : public IndexUpdater {
 public:
  Updater(const GridMap& map, NavMesh& nav, double radius)
      : nav_(nav),
        passages_{nav, nav.lattice().needed_width(radius)},
        editor_(map, nav.mesh_, nav.lattice(), 2 * radius) {
    nav_.locator_ = Locator(editor_);
    nav_.widths_.clear();
    nav_.merges_.clear();
    nav_.last_change_ = &editor_.last_change();
    follow(editor_.last_change());
  }

  void before_change(CellBox edited) override { editor_.before_change(edited); }
  bool update(const GridChange& change) override { return follow(editor_.repair(change.edited)); }

 private:
  // Which triangles the disc can pass between. A label is a leader of its own, beyond the ids of all triangles.
  struct Passages {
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

  bool follow(const MeshChange& change) {
    const Mesh& mesh = nav_.mesh();
    if (nav_.widths_.size() < mesh.edge_count()) make_room();
    for (const TriangleId triangle : change.removed) {
      for (const EdgeId edge : edges_of(triangle)) nav_.widths_[edge] = -1;
      relabeller_.forget(passages_.label(triangle));
      nav_.merges_[triangle] = {};
    }
    seeds_ = change.added;
    for (const TriangleId triangle : change.added) {
      for (const EdgeId edge : edges_of(triangle)) {
        if (mesh.is_wall(edge)) continue;
        nav_.widths_[edge] = mesh.length(edge);
        seeds_.push_back(triangle_of(mesh.twin(edge)));
      }
    }
    relabeller_.repair(passages_, seeds_);
    return change.has_more_ids;
  }

  void make_room() {
    const std::size_t old_count = nav_.widths_.size() / 3;
    const std::size_t count = nav_.mesh().triangle_count();
    nav_.widths_.resize(3 * count, -1);
    nav_.merges_.resize(2 * count);
    for (const TriangleId triangle : nav_.mesh().triangles()) {
      TriangleId& leader = nav_.merges_[triangle].into;
      if (leader != kNo<TriangleId>) leader = static_cast<TriangleId>(number(leader) + count - old_count);
    }
    relabeller_.resize(count);
  }

  NavMesh& nav_;
  Passages passages_;
  MeshEditor editor_;
  Relabeller<TriangleId> relabeller_{0};
  std::vector<TriangleId> seeds_;
};

std::unique_ptr<IndexUpdater> NavMesh::make_updater(const GridMap& map, double radius) {
  return std::make_unique<Updater>(map, *this, radius);
}

}  // namespace navbench
