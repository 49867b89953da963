// The Detour library of Recast Navigation: findNearestPoly, findPath and findStraightPath on our polygons.

#include <algorithm>
#include <optional>

#include "algorithms/plane/detour/detour_search.hpp"
#include "algorithms/plane/detour/mesh_margin.hpp"
#include "algorithms/plane/detour/voxel_funnel.hpp"
#include "core/navmesh/detour/cached_detour_mesh.hpp"
#include "core/navmesh/detour/detour_mesh.hpp"
#include "core/navmesh/detour/surface_tiles.hpp"
#include "core/search/algorithm.hpp"
#include "core/search/components.hpp"

namespace navbench {
namespace {

constexpr std::size_t kMaxDetourNodes = DT_NULL_IDX;
constexpr DetourMesh::Position kNoReach{0, 1, 0};

class DetourPlanner final : public Planner {
 public:
  DetourPlanner(World& world, const Settings& settings)
      : world_(world),
        extent_(world.extent()),
        max_nodes_(settings.count("nodes")),
        min_tiles_(settings.count("tiles")) {}

  void prepare(double radius) override {
    if (world_.expects_edits() && min_tiles_ > 1) {
      const auto& cached = world_.index<CachedDetourMesh>(radius, min_tiles_);
      cached.require_whole();
      if (cached.is_exact()) components_ = &world_.index<Components>();
      mesh_ = &cached;
    } else {
      mesh_ = &world_.index<DetourMesh>(radius, min_tiles_);
    }
    if (!mesh_->is_exact()) margin_.emplace(world_);
    search_.prepare(mesh_->nav_mesh(), mesh_->polygon_count(), mesh_->tile_count(), max_nodes_, mesh_->scale());
  }

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    search_.forget();
    const End start = locate(query.start, query.radius);
    const End goal = locate(query.goal, query.radius);
    if (start.polygon == 0 || goal.polygon == 0)
      return fail(query, Status::invalid_endpoint, "an end lies on ground that erosion took from Detour's mesh",
                  answer);
    if (start.is_moved || goal.is_moved) {
      if (const Status status = margin_->explain_failure(query); status != Status::limit) return status;
    }

    const auto search = mesh_->voxels_per_unit() == 0 ? &DetourSearch::run : &DetourSearch::find_channel;
    const Status status =
        (search_.*search)({start.polygon, start.position}, {goal.polygon, goal.position}, clock, answer);
    if (status == Status::no_path) {
      return fail(query, status,
                  margin_ ? "erosion closed a passage in Detour's mesh" : "Detour dropped a link between two tiles",
                  answer);
    }
    if (status != Status::ok) return status;

    // The ends are the query's own, which floats may have rounded.
    answer.path.points.push_back(query.start);
    if (start.is_moved) answer.path.points.push_back(mesh_->to_plane(start.position.data()));
    if (mesh_->voxels_per_unit() == 0) {
      search_.for_each_bend([&](const float* bend) { answer.path.points.push_back(mesh_->to_plane(bend)); });
    } else {
      funnel_.pull(mesh_->nav_mesh(), mesh_->voxels_per_unit(), search_.channel(), answer.path.points.back(),
                   goal.is_moved ? mesh_->to_plane(goal.position.data()) : query.goal, answer.path.points);
    }
    if (goal.is_moved) answer.path.points.push_back(mesh_->to_plane(goal.position.data()));
    answer.path.points.push_back(query.goal);
    return Status::ok;
  }

  void sketch(Sketch& sketch) override {
    search_.sketch(sketch, [&](const float* position) { return mesh_->to_plane(position); });
  }

 private:
  struct End {
    dtPolyRef polygon = 0;
    DetourMesh::Position position{};
    bool is_moved = false;  // onto the mesh, from its margin
  };

  End locate(Point point, double radius) const {
    if (!(point.x >= 0 && point.y >= 0 && point.x <= extent_.x && point.y <= extent_.y)) return {};
    End end{0, mesh_->to_detour(point)};
    DetourMesh::Position nearest{};
    bool is_inside = false;
    search_.query().findNearestPoly(end.position.data(), kNoReach.data(), &search_.filter(), &end.polygon,
                                    nearest.data(), &is_inside);
    if (!margin_) return end.polygon != 0 && holds(end.polygon, point) ? end : locate_on_border(point);
    if (is_inside) return end;

    const auto reach = static_cast<float>(mesh_->margin());
    const DetourMesh::Position box{reach, 1, reach};
    search_.query().findNearestPoly(end.position.data(), box.data(), &search_.filter(), &end.polygon, nearest.data());
    if (end.polygon == 0 || !margin_->is_clear(point, mesh_->to_plane(nearest.data()), radius)) return {};
    return {end.polygon, nearest, true};
  }

  // Detour may choose either side of a thin wall, or of a pinch, for a point that lies on it.
  End locate_on_border(Point point) const {
    struct Finder final : dtPolyQuery {
      Finder(const DetourPlanner& owner, Point sought) : planner(owner), point(sought) {}
      void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references, int count) override {
        for (int i = 0; i < count; ++i) found = planner.holds(references[i], point) ? references[i] : found;
      }
      const DetourPlanner& planner;
      Point point;
      dtPolyRef found = 0;
    } finder(*this, point);
    const DetourMesh::Position position = mesh_->to_detour(point);
    search_.query().queryPolygons(position.data(), kNoReach.data(), &search_.filter(), &finder);
    return {finder.found, position};
  }

  // On an exact mesh, after the nudge that every end gets.
  bool holds(dtPolyRef reference, Point point) const {
    bool is_inside = true;
    for_each_side(reference, [&](Point a, Point b) {
      const double side = cross(b - a, point - a);
      is_inside = is_inside && (side != 0 ? side < 0 : b.y != a.y ? b.y > a.y : b.x < a.x);
    });
    return is_inside;
  }

  // Clockwise.
  template <class Visit>
  void for_each_side(dtPolyRef reference, Visit visit) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh_->nav_mesh().getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    const auto corner = [&](int i) { return mesh_->to_plane(&tile->verts[3 * std::size_t{polygon->verts[i]}]); };
    for (int i = 0, before = polygon->vertCount - 1; i < polygon->vertCount; before = i++)
      visit(corner(before), corner(i));
  }

  // On an exact mesh, Detour's failure is the answer, unless a side of a tile has more neighbours than it links.
  Status fail(const Query& query, Status status, const char* cause, Answer& answer) {
    if (margin_) status = margin_->explain_failure(query);
    const auto component_at = [&](Point end) {
      return components_->of(world_.grid().id(world_.grid().walkable_cell_at(end).value()));
    };
    if (components_ != nullptr && status == Status::no_path && component_at(query.start) == component_at(query.goal))
      status = Status::limit;
    if (status == Status::limit) {
      answer.hit_cap = true;
      answer.note = cause;
    }
    return status;
  }

  World& world_;
  Point extent_;
  std::size_t max_nodes_;
  std::size_t min_tiles_;
  const DetourMesh* mesh_ = nullptr;
  std::optional<MeshMargin> margin_;        // where the mesh is not exact
  const Components* components_ = nullptr;  // where it is, but comes from the tile cache
  DetourSearch search_;
  VoxelFunnel funnel_;
};

}  // namespace

Algorithm detour_algorithm() {
  const auto make = [](World& world, const Settings& settings) {
    const bool takes_own_polygons =
        world.is_surface() && (world.layers() != Layers::flat || fits_detour(world.surface()));
    return takes_own_polygons ? make_detour_on_surface(world, settings)
                              : construct<DetourPlanner>(world.flat(), settings);
  };
  Algorithm algorithm{
      "detour",
      Model::plane,
      "the Detour library of Recast Navigation, on a mesh's own polygons or else on ours",
      "the shortest path in one channel of its mesh",
      kInfinity,
      {{"nodes", "65535", "the maximum size of the node pool", Parameter::Kind::integer, 4, kMaxDetourNodes},
       {"tiles", "1", "the minimum number of tiles across the map; above 1, DetourTileCache follows a changing grid",
        Parameter::Kind::integer, 1, 256}},
      make};
  algorithm.layers = Layers::links;  // A disc needs polygons that are eroded, and navbench erodes only flat ones.
  algorithm.is_single_precision = true;
  algorithm.caveat = kDetourCaveat;
  return algorithm;
}

}  // namespace navbench
