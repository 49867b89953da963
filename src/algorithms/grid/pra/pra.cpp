// Partial-Refinement A* (Sturtevant and Buro, 2005).

#include <algorithm>
#include <vector>

#include "algorithms/grid/pra/bucket_queue.hpp"
#include "algorithms/grid/pra/clique_hierarchy.hpp"
#include "algorithms/grid/pra/level_search.hpp"
#include "core/search/agent.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

template <class Labels, class GroupQueue, class CellList>
class PartialRefinement final : public Agent {
 public:
  PartialRefinement(World& world, const Settings& settings)
      : Agent(world),
        hierarchy_(world.index<CliqueHierarchy>()),
        k_(settings.count("k")),
        corridor_(hierarchy_, settings.flag("widen")),
        level_search_(hierarchy_),
        labels_(world),
        open_cells_(labels_.usual_steps(), labels_.octile()) {}

  void begin_walk(const Request& /*request*/) override {
    piece_edges_ = k_;
    piece_starts_.clear();
  }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    // Planning is deterministic, so a second plan from one cell would go round in a circle.
    if (std::ranges::find(piece_starts_, request.start) != piece_starts_.end()) {
      piece_edges_ = std::min<std::size_t>(2 * piece_edges_, std::max<std::size_t>(k_, kMaxCells));
      piece_starts_.clear();
    }
    piece_starts_.push_back(request.start);
    const auto reached = refine(request, answer.statistics);
    if (!reached) return false;
    add_way(labels_, request.start, *reached, piece);
    if (!answer.first_time_ns && k_ < kMaxCells) answer.first_time_ns = request.clock.elapsed();
    return *reached == request.goal || !request.clock.expired();
  }

  // On a map that has changed, a second plan from one cell is another.
  void notice(CellBox /*box*/) override { piece_starts_.clear(); }

 private:
  using Target = RefinementTarget;

  void sketch(Sketch& sketch) override { sketch_closed(labels_, sketch); }

  // Plans on every level, from the top down. Returns the cell at which the piece ends.
  std::optional<Cell> refine(const Request& request, SearchStatistics& statistics) {
    climb(request.start, request.goal);
    // The search starts half-way up, and is unrestricted there.
    const std::size_t top = (ancestors_.size() - 1) / 2;
    Target target;
    for (std::size_t level = top + 1; level-- > 0;) {
      const auto [from, to] = ancestors_[level];
      if (target.cut_at == kNo<GroupId>) target.aim = hierarchy_.position(to);
      level_search_.run(from, to, target, level == top ? nullptr : &corridor_, route_, statistics);
      target = truncate_route(piece_edges_, target.cut_at != kNo<GroupId>);
      request.clock.note([&] { return describe_route(); });
      corridor_.mark(route_, level == 0);
    }
    return refine_to_cells(target, request, statistics);
  }

  // Lists the ancestors of both cells, up to the first that they share.
  void climb(Cell start, Cell goal) {
    ancestors_.assign(1, {hierarchy_.parent(map().id(start)), hierarchy_.parent(map().id(goal))});
    while (ancestors_.back().first != ancestors_.back().second) {
      const auto [from, to] = ancestors_.back();
      assert(hierarchy_.parent(from) != kNo<GroupId> && hierarchy_.parent(to) != kNo<GroupId>);
      ancestors_.emplace_back(hierarchy_.parent(from), hierarchy_.parent(to));
    }
  }

  // Keeps the first k edges. Once a level has been truncated, every level below ends short of the goal too.
  Target truncate_route(std::size_t k, bool is_truncated_above) {
    const bool is_too_long = route_.size() - 1 > k;
    if (is_too_long) route_.resize(k + 1);
    return {hierarchy_.position(route_.back()), is_too_long || is_truncated_above ? route_.back() : kNo<GroupId>};
  }

  std::optional<Cell> refine_to_cells(Target target, const Request& request, SearchStatistics& statistics) {
    const Cell aim = target.cut_at == kNo<GroupId> ? request.goal : CliqueHierarchy::cell_at(target.aim);
    const auto is_target = [&, goal = map().id(request.goal), cut_at = target.cut_at](CellId cell, auto /*g*/) {
      return cut_at == kNo<GroupId> ? cell == goal : hierarchy_.parent(cell) == cut_at;
    };
    const auto in_corridor = [&](CellId cell) { return corridor_.admits(cell); };
    prefetch_corridor();
    return search_cells(labels_, open_cells_.towards(aim), request.start, is_target, in_corridor, request.clock,
                        statistics);
  }

  Expansion describe_route() const {
    Expansion route{.id = number(route_.front()), .parent = Expansion::kNoParent, .is_route = true};
    for (const GroupId group : route_) route.figure.push_back(hierarchy_.middle(group));
    return route;
  }

  // The search of the cells would meet each new row of them with a cache miss; here those overlap.
  void prefetch_corridor() {
    for (const GroupId group : route_) {
      const Cell cell = CliqueHierarchy::cell_at(hierarchy_.position(group));
      for (int y = std::max(cell.y - 3, 0); y < std::min(cell.y + 5, map().height()); ++y) {
        const CellId id = map().id({cell.x, y});
        labels_.prefetch(id);
        hierarchy_.prefetch_parent(id);
      }
    }
  }

  const CliqueHierarchy& hierarchy_;
  std::size_t k_;

  std::size_t piece_edges_ = 0;  // k, or more where that led in a circle
  std::vector<std::pair<GroupId, GroupId>> ancestors_;
  std::vector<GroupId> route_;
  std::vector<Cell> piece_starts_;
  RefinementCorridor corridor_;
  LevelSearch<GroupQueue> level_search_;
  Labels labels_;
  CellList open_cells_;
};

template <class Labels>
using PraOnBuckets = PartialRefinement<Labels, BucketQueue<GroupId>, typename Labels::FastList>;
template <class Labels>
using PraOnHeaps = PartialRefinement<Labels, BinaryHeap<CliqueHierarchy::Distance, GroupId>,
                                     OctileList<typename Labels::Number, BinaryHeap>>;

std::unique_ptr<Planner> make_pra(World& world, const Settings& settings) {
  if (uses_heap(settings)) return construct_for_rule<PraOnHeaps>(world, settings);
  return construct_for_rule<PraOnBuckets>(world, settings);
}

}  // namespace

Algorithm pra_algorithm() {
  return Algorithm{"pra",
                   Model::grid,
                   "PRA*: A* on a hierarchy of cliques, refined level by level",
                   "near-optimal",
                   kInfinity,
                   {{"k", "inf", "edges of each path that are refined before planning again", Parameter::Kind::integer,
                     1, kInfinity},
                    Parameter::flag("widen", "true", "refine within the neighbours of the path above, too"),
                    queue_parameter()},
                   make_pra}
      .taking(Rules::hexagons_too);
}

}  // namespace navbench
