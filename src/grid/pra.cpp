// Partial-Refinement A* (Sturtevant and Buro, 2005).

#include <algorithm>
#include <vector>

#include "core/stamped.hpp"
#include "grid/bucket_queue.hpp"
#include "grid/cell_search.hpp"
#include "grid/clique_hierarchy.hpp"
#include "grid/grid_planner.hpp"

namespace navbench {
namespace {

// The g of each group in one word with its search's age, which counts down; compare CellLabels. An expanded group's is
// 0.
class GroupCosts {
 public:
  explicit GroupCosts(std::size_t count) : words_(count, UINT64_MAX) {}

  void reset() {
    if (age_ == 0) {
      std::ranges::fill(words_, UINT64_MAX);
      age_ = kOldest;
    }
    age_ -= std::uint64_t{1} << 32;
  }

  bool is_better(GroupId group, std::uint32_t g) const { return (age_ | g) < words_[group]; }
  void set(GroupId group, std::uint32_t g) { words_[group] = age_ | g; }
  std::uint32_t close(GroupId group) { return static_cast<std::uint32_t>(std::exchange(words_[group], age_)); }

 private:
  static constexpr std::uint64_t kOldest = UINT64_MAX << 32;

  IdVector<GroupId, std::uint64_t> words_;
  std::uint64_t age_ = kOldest;
};

class PartialRefinement final : public GridPlanner {
 public:
  PartialRefinement(World& world, const Settings& settings)
      : GridPlanner(world),
        hierarchy_(world.index<CliqueHierarchy>()),
        piece_edges_(settings.count("k")),
        widen_(settings.flag("widen")),
        corridor_(hierarchy_.group_count()),
        costs_(hierarchy_.group_count()),
        reached_from_(hierarchy_.group_count()),
        labels_(map()) {}

 private:
  using Distance = CliqueHierarchy::Distance;
  using Position = CliqueHierarchy::Position;

  // Where a search on one level may stop: at the goal's own node, or at any child of the last node of a cut path.
  struct Target {
    Position aim;
    GroupId cut_at = kNo<GroupId>;
  };

  void sketch(Sketch& sketch) override { labels_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    std::size_t piece_edges = piece_edges_;
    piece_starts_.clear();
    if (request.start == request.goal) answer.path.points.push_back(request.start.centre());
    for (Cell at = request.start; at != request.goal;) {
      // Planning is deterministic, so a second plan from one cell would go round in a circle.
      if (std::ranges::find(piece_starts_, at) != piece_starts_.end()) {
        piece_edges *= 2;
        piece_starts_.clear();
      }
      piece_starts_.push_back(at);
      const auto reached = plan_piece(at, request, piece_edges, answer);
      if (!reached) return false;
      at = *reached;
      if (!answer.first_time_ns && piece_edges_ < kMostCells) answer.first_time_ns = request.watch.elapsed();
      if (at != request.goal && request.watch.expired()) return false;
    }
    return true;
  }

  std::optional<Cell> plan_piece(Cell start, const Request& request, std::size_t piece_edges, Answer& answer) {
    climb(start, request.goal);
    // The search starts half-way up, and is unrestricted there.
    const std::size_t top = (ancestors_.size() - 1) / 2;
    Target target;
    for (std::size_t level = top + 1; level-- > 0;) {
      const auto [from, to] = ancestors_[level];
      if (target.cut_at == kNo<GroupId>) target.aim = hierarchy_.position(to);
      search_groups(from, to, target, level != top, answer.effort);
      if (route_.size() - 1 > piece_edges) {
        route_.resize(piece_edges + 1);
        target.cut_at = route_.back();
      } else if (target.cut_at != kNo<GroupId>) {
        target.cut_at = route_.back();
      }
      request.watch.note([&] { return describe_route(); });
      target.aim = hierarchy_.position(route_.back());
      mark_corridor(level == 0);
    }

    const Cell aim = target.cut_at == kNo<GroupId> ? request.goal
                                                   : Cell{target.aim.x / CliqueHierarchy::kStepsPerCell,
                                                          target.aim.y / CliqueHierarchy::kStepsPerCell};
    const auto is_target = [&, goal = map().id(request.goal), cut_at = target.cut_at](CellId cell, Cost) {
      return cut_at == kNo<GroupId> ? cell == goal : hierarchy_.parent(cell) == cut_at;
    };
    const auto in_corridor = [&](CellId cell) { return corridor_.contains(hierarchy_.parent(cell)); };
    prefetch_corridor();
    const auto reached =
        search_cells(labels_, open_cells_.towards(aim), start, is_target, in_corridor, request.watch, answer.effort);
    if (!reached) return std::nullopt;
    if (!answer.path.points.empty()) answer.path.points.pop_back();
    labels_.append_path(start, *reached, answer.path);
    return reached;
  }

  // Lists the ancestors of both cells, up to the first that they share.
  void climb(Cell start, Cell goal) {
    ancestors_.assign(1, {hierarchy_.parent(map().id(start)), hierarchy_.parent(map().id(goal))});
    while (ancestors_.back().first != ancestors_.back().second) {
      const auto [from, to] = ancestors_.back();
      ancestors_.emplace_back(hierarchy_.parent(from), hierarchy_.parent(to));
    }
  }

  // A* on one level. Leaves the path in route_.
  void search_groups(GroupId start, GroupId goal, Target target, bool in_corridor, Effort& total) {
    const auto is_target = [&](GroupId group) {
      return target.cut_at == kNo<GroupId> ? group == goal : hierarchy_.parent(group) == target.cut_at;
    };
    const auto estimate = [&](GroupId group) {
      return CliqueHierarchy::distance(hierarchy_.position(group), target.aim);
    };
    Effort effort{.generated = 1};
    costs_.reset();
    costs_.set(start, 1);
    reached_from_[start] = kNo<GroupId>;
    open_groups_.clear(1 + estimate(start));
    GroupId group = start;
    for (; !is_target(group); group = open_groups_.pop()) {
      const Distance g = costs_.close(group);
      if (g == 0) continue;
      ++effort.expanded;

      // Which links lead to a better cost is hard to predict, so they are collected without a branch.
      const auto links = hierarchy_.links(group);
      if (better_.size() < links.size()) better_.resize(links.size());
      std::size_t count = 0;
      for (const CliqueHierarchy::Link& link : links) {
        better_[count] = link;
        const bool is_allowed = !in_corridor || corridor_.contains(hierarchy_.parent(link.to));
        count +=
            static_cast<std::size_t>(costs_.is_better(link.to, g + link.cost)) & static_cast<std::size_t>(is_allowed);
      }
      for (const auto [next, cost] : std::span(better_).first(count)) {
        costs_.set(next, g + cost);
        reached_from_[next] = group;
        __builtin_prefetch(hierarchy_.links(next).data());
        __builtin_prefetch(hierarchy_.links(next).data() + hierarchy_.links(next).size() - 1);
        open_groups_.push(g + cost + estimate(next), next);
      }
      effort.generated += count;
      effort.note_open(open_groups_.size());
    }
    effort.memory_bytes = effort.generated * (sizeof(std::uint64_t) + sizeof(GroupId)) +
                          effort.peak_open * decltype(open_groups_)::kEntryBytes;
    total.add_search(effort);

    route_.clear();
    for (; group != kNo<GroupId>; group = reached_from_[group]) route_.push_back(group);
    std::ranges::reverse(route_);
  }

  Expansion describe_route() const {
    Expansion route{.id = number(route_.front()), .parent = Expansion::kNoParent, .is_route = true};
    for (const GroupId group : route_) route.figure.push_back(hierarchy_.middle(group));
    return route;
  }

  // The search of the cells would meet each new row of them with a cache miss; here those overlap.
  void prefetch_corridor() {
    for (const GroupId group : route_) {
      const Position middle = hierarchy_.position(group);
      const Cell cell{middle.x / CliqueHierarchy::kStepsPerCell, middle.y / CliqueHierarchy::kStepsPerCell};
      for (int y = std::max(cell.y - 3, 0); y < std::min(cell.y + 5, map().height()); ++y) {
        const CellId id = map().id({cell.x, y});
        __builtin_prefetch(labels_.data() + number(id));
        hierarchy_.prefetch_parent(id);
      }
    }
  }

  // For the cells, room beside the middle of a straight run gains little that the room at its ends does not.
  void mark_corridor(bool is_for_cells) {
    const auto step_to = [&](std::size_t i) {
      const Position from = hierarchy_.position(route_[i - 1]);
      const Position to = hierarchy_.position(route_[i]);
      return std::pair(to.x - from.x, to.y - from.y);
    };
    corridor_.clear();
    for (std::size_t i = 0; i < route_.size(); ++i) {
      corridor_.insert(route_[i]);
      const bool runs_straight = is_for_cells && i > 1 && i + 2 < route_.size() && step_to(i - 1) == step_to(i) &&
                                 step_to(i) == step_to(i + 1) && step_to(i + 1) == step_to(i + 2);
      if (!widen_ || runs_straight) continue;
      for (const auto& link : hierarchy_.links(route_[i])) corridor_.insert(link.to);
    }
  }

  const CliqueHierarchy& hierarchy_;
  std::size_t piece_edges_;
  bool widen_;

  std::vector<std::pair<GroupId, GroupId>> ancestors_;
  std::vector<GroupId> route_;
  std::vector<Cell> piece_starts_;
  StampedSet<GroupId> corridor_;  // the groups whose children the next search may enter
  GroupCosts costs_;
  IdVector<GroupId, GroupId> reached_from_;
  std::vector<CliqueHierarchy::Link> better_;
  BucketQueue<GroupId> open_groups_;
  CellLabels labels_;
  RiseQueues open_cells_{octile_cost};
};

}  // namespace

Algorithm pra_algorithm() {
  return {
      "pra",
      Model::grid,
      "PRA*: A* on a hierarchy of cliques, refined level by level",
      "near-optimal",
      kInfinity,
      {{"k", "inf", "edges of each path that are refined before planning again", Parameter::Kind::whole, 1, kInfinity},
       Parameter::flag("widen", "true", "refine within the neighbours of the path above, too")},
      construct<PartialRefinement>};
}

}  // namespace navbench
