// The Detour library of Recast Navigation: findNearestPoly, findPath and findStraightPath on our polygons.

#include <algorithm>
#include <optional>

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <fmt/format.h>

#include "algorithms/plane/detour/mesh_margin.hpp"
#include "core/navmesh/detour/detour_mesh.hpp"
#include "core/search/algorithm.hpp"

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
    mesh_ = &world_.index<DetourMesh>(radius, min_tiles_);
    if (!mesh_->is_exact()) margin_.emplace(world_);
    // Each query clears a table that grows with the pool, so the pool is no larger than a search can fill. A polygon
    // has one more node for each seam that it is entered over.
    const std::size_t needed = mesh_->polygon_count() * (mesh_->tile_count() > 1 ? DT_MAX_STATES_PER_NODE : 1);
    const std::size_t nodes = std::max<std::size_t>(std::min(needed, max_nodes_), 4);
    if (dtStatusFailed(query_.init(&mesh_->nav_mesh(), static_cast<int>(nodes)))) throw std::bad_alloc();
    channel_.resize(nodes);
    corners_.resize(3 * (2 * nodes + 2));
  }

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    channel_size_ = 0;
    const End start = locate(query.start, query.radius);
    const End goal = locate(query.goal, query.radius);
    if (start.polygon == 0 || goal.polygon == 0)
      return fail(query, Status::invalid_endpoint, "an end lies on ground that erosion took from Detour's mesh",
                  answer);
    if (start.is_moved || goal.is_moved) {
      if (const Status status = margin_->explain_failure(query); status != Status::limit) return status;
    }

    const dtStatus found =
        query_.findPath(start.polygon, goal.polygon, start.position.data(), goal.position.data(), &filter_,
                        channel_.data(), &channel_size_, static_cast<int>(channel_.size()));
    assert(dtStatusSucceed(found));
    if (start.polygon != goal.polygon) report_search(clock, answer.statistics);
    if (dtStatusDetail(found, DT_PARTIAL_RESULT)) {
      if (!dtStatusDetail(found, DT_OUT_OF_NODES))
        return fail(query, Status::no_path, "erosion closed a passage in Detour's mesh", answer);
      answer.hit_cap = true;
      answer.note = fmt::format("Detour's pool of {} nodes ran out", channel_.size());
      return Status::limit;
    }

    int count = 0;
    query_.findStraightPath(start.position.data(), goal.position.data(), channel_.data(), channel_size_,
                            corners_.data(), nullptr, nullptr, &count, static_cast<int>(corners_.size() / 3));
    // The ends are the query's own, which floats may have rounded.
    answer.path.points.push_back(query.start);
    if (start.is_moved) answer.path.points.push_back(mesh_->to_plane(start.position.data()));
    for (std::size_t i = 1; i + 1 < static_cast<std::size_t>(count); ++i)
      answer.path.points.push_back(mesh_->to_plane(&corners_[3 * i]));
    if (goal.is_moved) answer.path.points.push_back(mesh_->to_plane(goal.position.data()));
    answer.path.points.push_back(query.goal);
    return Status::ok;
  }

  void sketch(Sketch& sketch) override {
    for (int i = 0; i < channel_size_; ++i) sketch.channel.push_back(corners_of(channel_[i]));
    if (channel_size_ < 2) return;
    for (const dtNode& node : nodes()) {
      if (is_closed(node)) sketch.expanded.push_back(corners_of(node.id));
    }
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
    query_.findNearestPoly(end.position.data(), kNoReach.data(), &filter_, &end.polygon, nearest.data(), &is_inside);
    if (!margin_) return end.polygon != 0 && holds(end.polygon, point) ? end : locate_on_border(point);
    if (is_inside) return end;

    // The tip of a polygon round an arc stands out by a twelfth of the radius.
    const auto reach = static_cast<float>(radius * mesh_->scale() / 2 + 0.125);
    const DetourMesh::Position box{reach, 1, reach};
    query_.findNearestPoly(end.position.data(), box.data(), &filter_, &end.polygon, nearest.data());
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
    query_.queryPolygons(position.data(), kNoReach.data(), &filter_, &finder);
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

  Sketch::Figure corners_of(dtPolyRef reference) const {
    Sketch::Figure figure;
    for_each_side(reference, [&](Point from, Point /*to*/) { figure.push_back(from); });
    return figure;
  }

  // On an exact mesh, Detour's failure is the answer.
  Status fail(const Query& query, Status status, const char* cause, Answer& answer) {
    if (margin_) status = margin_->explain_failure(query);
    if (status == Status::limit) {
      answer.hit_cap = true;
      answer.note = cause;
    }
    return status;
  }

  std::span<const dtNode> nodes() const {
    const dtNodePool& pool = *query_.getNodePool();
    return {pool.getNodeAtIdx(1), static_cast<std::size_t>(pool.getNodeCount())};
  }
  static bool is_closed(const dtNode& node) { return (node.flags & DT_NODE_CLOSED) != 0; }

  // Detour keeps no counts, and no order of expansions, so these are read from what is left in its pool.
  void report_search(const SearchClock& clock, SearchStatistics& statistics) const {
    statistics.generated = nodes().size();
    statistics.expanded = static_cast<std::uint64_t>(std::ranges::count_if(nodes(), is_closed));
    statistics.peak_open = statistics.generated - statistics.expanded;
    statistics.memory_bytes = nodes().size_bytes();
    if (clock.is_due(1)) trace(clock);
  }

  void trace(const SearchClock& clock) const {
    std::vector<const dtNode*> closed;
    for (const dtNode& node : nodes()) {
      if (is_closed(node)) closed.push_back(&node);
    }
    std::ranges::stable_sort(closed, {}, &dtNode::cost);
    const dtNodePool& pool = *query_.getNodePool();
    for (const dtNode* const node : closed) {
      std::uint32_t parent = node->pidx;
      while (parent != 0 && !is_closed(*pool.getNodeAtIdx(parent))) parent = pool.getNodeAtIdx(parent)->pidx;
      clock.note([&] {
        return Expansion{pool.getNodeIdx(node),
                         parent == 0 ? Expansion::kNoParent : parent,
                         {Point{node->pos[0], node->pos[2]}},
                         node->cost,
                         node->total,
                         mesh_->scale()};
      });
    }
  }

  World& world_;
  Point extent_;
  std::size_t max_nodes_;
  std::size_t min_tiles_;
  const DetourMesh* mesh_ = nullptr;
  std::optional<MeshMargin> margin_;  // where the mesh is not exact
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> channel_;
  int channel_size_ = 0;
  std::vector<float> corners_;
};

}  // namespace

Algorithm detour_algorithm() {
  Algorithm algorithm{
      "detour",
      Model::plane,
      "the Detour library of Recast Navigation, on our polygons",
      "the shortest path in one channel of its mesh",
      kInfinity,
      {{"nodes", "65535", "the maximum size of the node pool", Parameter::Kind::integer, 4, kMaxDetourNodes},
       {"tiles", "1", "the minimum number of tiles across the map, rounded up to a power of two",
        Parameter::Kind::integer, 1, 256}},
      construct<DetourPlanner>};
  algorithm.caveat = kDetourCaveat;
  return algorithm;
}

}  // namespace navbench
