#include "algorithms/plane/detour/detour_search.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace navbench {
namespace {

bool is_closed(const dtNode& node) { return (node.flags & DT_NODE_CLOSED) != 0; }

}  // namespace

void DetourSearch::prepare(const dtNavMesh& mesh, std::size_t polygon_count, std::size_t tile_count,
                           std::size_t max_nodes, double scale, Point origin) {
  // Each query clears a table that grows with the pool, so the pool is no larger than a search can fill. A polygon
  // has one more node for each seam that it is entered over.
  const std::size_t needed = polygon_count * (tile_count > 1 ? DT_MAX_STATES_PER_NODE : 1);
  const std::size_t nodes = std::max<std::size_t>(std::min(needed, max_nodes), 4);
  if (dtStatusFailed(query_.init(&mesh, static_cast<int>(nodes)))) throw std::bad_alloc();
  channel_.resize(nodes);
  corners_.resize(3 * (2 * nodes + 2));
  scale_ = scale;
  origin_ = origin;
}

Status DetourSearch::find_channel(const End& start, const End& goal, const SearchClock& clock, Answer& answer) {
  const dtStatus found = query_.findPath(start.polygon, goal.polygon, start.position.data(), goal.position.data(),
                                         &filter_, channel_.data(), &channel_size_, static_cast<int>(channel_.size()));
  assert(dtStatusSucceed(found));
  if (start.polygon != goal.polygon) report_search(clock, answer.statistics);
  if (dtStatusDetail(found, DT_PARTIAL_RESULT)) {
    if (!dtStatusDetail(found, DT_OUT_OF_NODES)) return Status::no_path;
    answer.hit_cap = true;
    answer.note = fmt::format("Detour's pool of {} nodes ran out", channel_.size());
    return Status::limit;
  }
  return Status::ok;
}

Status DetourSearch::run(const End& start, const End& goal, const SearchClock& clock, Answer& answer) {
  if (const Status status = find_channel(start, goal, clock, answer); status != Status::ok) return status;
  query_.findStraightPath(start.position.data(), goal.position.data(), channel_.data(), channel_size_, corners_.data(),
                          nullptr, nullptr, &corner_count_, static_cast<int>(corners_.size() / 3));
  return Status::ok;
}

void DetourSearch::sketch(Sketch& sketch, const std::function<Point(const float*)>& to_plane) const {
  const auto corners_of = [&](dtPolyRef reference) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    query_.getAttachedNavMesh()->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    Sketch::Figure figure;
    for (const std::size_t vertex : std::span(polygon->verts, polygon->vertCount))
      figure.push_back(to_plane(&tile->verts[3 * vertex]));
    return figure;
  };
  for (int i = 0; i < channel_size_; ++i) sketch.channel.push_back(corners_of(channel_[i]));
  if (channel_size_ < 2) return;
  for (const dtNode& node : nodes()) {
    if (is_closed(node)) sketch.expanded.push_back(corners_of(node.id));
  }
}

std::span<const dtNode> DetourSearch::nodes() const {
  const dtNodePool& pool = *query_.getNodePool();
  return {pool.getNodeAtIdx(1), static_cast<std::size_t>(pool.getNodeCount())};
}

// Detour keeps no counts, and no order of expansions, so these are read from what is left in its pool.
void DetourSearch::report_search(const SearchClock& clock, SearchStatistics& statistics) const {
  statistics.generated = nodes().size();
  statistics.expanded = static_cast<std::uint64_t>(std::ranges::count_if(nodes(), is_closed));
  statistics.peak_open = statistics.generated - statistics.expanded;
  statistics.memory_bytes = nodes().size_bytes();
  if (clock.is_due(1)) trace(clock);
}

void DetourSearch::trace(const SearchClock& clock) const {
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
                       {Point{node->pos[0], node->pos[2]} - origin_ * scale_},
                       node->cost,
                       node->total,
                       scale_};
    });
  }
}

}  // namespace navbench
