#include "core/navmesh/editable_convex_mesh.hpp"

#include "core/navmesh/convex_builder.hpp"
#include "core/navmesh/mesh_editor.hpp"
#include "core/search/relabeller.hpp"

namespace navbench {

// Dissolves each polygon that lost a triangle, and merges again only there. New polygons are appended.
//
// A bridge is a side that is the only way into a part of the map. An edit may make a way round one, and it is then no
// longer pruned. New bridges are not looked for. Instead all polygons are numbered again once edits have made a quarter
// as many as there were, which also puts neighbours back side by side in memory.
class EditableConvexMesh::Updater final : public IndexUpdater {
 public:
  Updater(const GridMap& map, EditableConvexMesh& convex)
      : convex_(convex), mesh_(*convex.own_triangles_), editor_(map, mesh_, convex.lattice(), 0), builder_(convex) {
    convex.locator_ = Locator(editor_);
    convex.editor_ = &editor_;
    renew_order();
  }

  void before_change(CellBox edited) override { editor_.before_change(edited); }

  bool update(const GridChange& grid_change) override {
    const MeshChange& change = editor_.repair(grid_change.edited);
    convex_.polygon_of_.resize(mesh_.triangle_count(), kNo<PolygonId>);
    const PolygonId in_order = dissolve(change);
    // Ground that replaces nothing has no place in the order.
    if (!loose_.empty() && (in_order == kNo<PolygonId> || convex_.polygon_count() + loose_.size() > max_polygons_)) {
      renew_order();
    } else {
      merge_loose(in_order);
      for (const VertexId vertex : change.new_vertices) rename(vertex);
    }
    return change.has_more_ids;
  }

 private:
  // By its number in the order. A block is a set of polygons that no bridge divides, and is named by its first.
  struct Place {
    std::uint32_t block = kNoLabel;
    // Only for the first of a block.
    std::uint32_t parent = kNoLabel;  // the block before the bridge
    std::uint32_t behind = 0;         // the polygons behind the bridge
    SideId bridge = kNo<SideId>;      // either of its sides; none where it is no longer one
  };

  struct Neighbours {
    EditableConvexMesh& convex;

    std::uint32_t label(PolygonId polygon) const { return convex.component(polygon); }
    void set_label(PolygonId polygon, std::uint32_t label) { convex.polygons_[number(polygon)].component = label; }
    template <class Visit>
    void for_each_neighbour(PolygonId polygon, Visit visit) const {
      for (const Side& side : convex.sides_of(polygon)) {
        if (!side.is_wall()) visit(side.beyond);
      }
    }
  };

  static bool is_bridge(const Side& side) {
    return !side.is_wall() && (side.first_useful != 0 || side.useful_count != UINT32_MAX);
  }
  static bool leads_inward(const Side& bridge) { return bridge.useful_count <= INT32_MAX; }

  // Loose triangles never join a polygon that stays, so in time there are too many polygons, and all are merged anew.
  void renew_order() {
    constexpr std::size_t kOrdersPerMerge = 4;
    if (order_count_++ % kOrdersPerMerge == 0) {
      builder_.build_all();
    } else {
      builder_.merge(loose_);
      builder_.number_all();
    }
    // Less room would make queries faster, and edits slower.
    max_polygons_ = convex_.polygon_count() * 5 / 4 + 64;
    convex_.polygons_.reserve(max_polygons_ + 1);
    convex_.sides_.reserve(2 * convex_.sides_.size());
    convex_.origins_.reserve(convex_.sides_.capacity());
    relabeller_ = Relabeller<PolygonId>(max_polygons_);
    is_dissolved_.assign(max_polygons_, false);
    places_.resize(convex_.polygon_count());
    for (const PolygonId polygon : convex_.polygons()) {
      relabeller_.count(convex_.component(polygon));
      // The depth-first search came in by the first side.
      const Side& entry = convex_.sides_of(polygon).front();
      const std::uint32_t before = entry.is_wall() ? kNoLabel : places_[number(entry.beyond)].block;
      places_[number(polygon)] = entry.is_wall()    ? Place{number(polygon)}
                                 : is_bridge(entry) ? Place{number(polygon), before, 0 - entry.useful_count, entry.twin}
                                                    : Place{before};
    }
  }

  // Lists the triangles that now have no polygon. Returns the place in the order of one of the polygons that are gone.
  PolygonId dissolve(const MeshChange& change) {
    PolygonId in_order = kNo<PolygonId>;
    for (const TriangleId triangle : change.removed) {
      const PolygonId polygon = std::exchange(convex_.polygon_of_[triangle], kNo<PolygonId>);
      if (is_dissolved_[number(polygon)]) continue;
      is_dissolved_[number(polygon)] = true;
      relabeller_.forget(convex_.component(polygon));
      if (in_order == kNo<PolygonId>) in_order = convex_.in_order(polygon);
      forget_bridges(in_order, convex_.in_order(polygon));
      forget_bridges(convex_.in_order(polygon), in_order);
    }
    loose_ = change.added;
    for (std::size_t done = 0; done < loose_.size();) {
      for (const EdgeId edge : edges_of(loose_[done++])) {
        if (mesh_.is_wall(edge)) continue;
        const TriangleId beyond = triangle_of(mesh_.twin(edge));
        PolygonId& polygon = convex_.polygon_of_[beyond];
        if (polygon == kNo<PolygonId> || !is_dissolved_[number(polygon)]) continue;
        polygon = kNo<PolygonId>;
        loose_.push_back(beyond);
      }
    }
    return in_order;
  }

  // Those that have the one polygon behind them, but not the other.
  void forget_bridges(PolygonId one, PolygonId other) {
    for (std::uint32_t block = places_[number(one)].block;
         places_[block].parent != kNoLabel && number(other) - block >= places_[block].behind;
         block = places_[block].parent) {
      const SideId bridge = std::exchange(places_[block].bridge, kNo<SideId>);
      if (bridge == kNo<SideId>) continue;
      for (const SideId side : {bridge, convex_[bridge].twin}) {
        convex_.sides_[side].first_useful = 0;
        convex_.sides_[side].useful_count = UINT32_MAX;
      }
    }
  }

  void merge_loose(PolygonId in_order) {
    const std::size_t first_polygon = convex_.polygon_count();
    const std::size_t first_side = convex_.sides_.size();
    builder_.build_some(loose_);
    seeds_.clear();
    for (const PolygonId polygon : IdRange<PolygonId>(first_polygon, convex_.polygon_count())) {
      convex_.polygons_[number(polygon)].in_order = in_order;
      seeds_.push_back(polygon);
    }
    for (const SideId id : IdRange<SideId>(first_side, convex_.sides_.size())) {
      Side& side = convex_.sides_[id];
      if (side.is_wall() || number(side.twin) >= first_side) continue;
      seeds_.push_back(side.beyond);
      const Side& across = convex_[side.twin];
      if (!is_bridge(across)) continue;
      side.first_useful = across.first_useful + across.useful_count;
      side.useful_count = 0 - across.useful_count;
      places_[(leads_inward(side) ? side : across).first_useful].bridge = id;
    }
    relabeller_.repair(Neighbours{convex_}, seeds_);
  }

  // In the polygons that stay.
  void rename(VertexId vertex) {
    mesh_.for_each_edge_from(vertex, [&](EdgeId edge) {
      const SideId side = builder_.side_of(edge);
      if (side == kNo<SideId>) return;
      convex_.origins_[number(side)] = vertex;
      convex_.sides_[side].corner = mesh_.is_corner(vertex) ? vertex : kNo<VertexId>;
    });
  }

  EditableConvexMesh& convex_;
  Mesh& mesh_;
  MeshEditor editor_;
  Builder builder_;
  std::size_t order_count_ = 0;
  std::size_t max_polygons_ = 0;
  std::vector<Place> places_;
  std::vector<bool> is_dissolved_;
  Relabeller<PolygonId> relabeller_{0};
  std::vector<TriangleId> loose_;
  std::vector<PolygonId> seeds_;
};

EditableConvexMesh::EditableConvexMesh(World& world)
    : EditableConvexMesh(world, std::make_unique<Mesh>(Mesh({}, {}))) {}

EditableConvexMesh::EditableConvexMesh(World& world, std::unique_ptr<Mesh> triangles)
    : ConvexMesh(Lattice(world), *triangles),
      own_triangles_(std::move(triangles)),
      updater_(std::make_unique<Updater>(world.grid(), *this)) {}

EditableConvexMesh::~EditableConvexMesh() = default;

IndexSize EditableConvexMesh::size() const {
  IndexSize size = ConvexMesh::size();
  size.bytes += own_triangles_->bytes() + editor_->bytes();
  return size;
}

std::unique_ptr<IndexUpdater> EditableConvexMesh::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::move(updater_);
}

}  // namespace navbench
