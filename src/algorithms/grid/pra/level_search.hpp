#pragma once

#include <bit>

#include "algorithms/grid/pra/corridor.hpp"
#include "core/search/planner.hpp"

namespace navbench {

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

// Where a search may stop: at the goal's own node, or at any child of the last node of a truncated path.
struct RefinementTarget {
  CliqueHierarchy::Position aim;
  GroupId cut_at = kNo<GroupId>;
};

template <class Queue>
class LevelSearch {
 public:
  explicit LevelSearch(const CliqueHierarchy& hierarchy)
      : hierarchy_(hierarchy), costs_(hierarchy.group_count()), reached_from_(hierarchy.group_count()) {}

  // A* on one level. Without a corridor it may go anywhere. The target can be reached.
  [[gnu::flatten]] void run(GroupId start, GroupId goal, RefinementTarget target, const RefinementCorridor* corridor,
                            std::vector<GroupId>& route, SearchStatistics& total) {
    const auto is_target = [&](GroupId group) {
      return target.cut_at == kNo<GroupId> ? group == goal : hierarchy_.parent(group) == target.cut_at;
    };
    const auto estimate = [&](GroupId group) { return hierarchy_.distance(hierarchy_.position(group), target.aim); };
    SearchStatistics statistics{.generated = 1};
    costs_.reset();
    costs_.set(start, 1);
    reached_from_[start] = kNo<GroupId>;
    open_.clear(1 + estimate(start));
    GroupId group = start;
    for (; !is_target(group); group = open_.pop()) {
      const Distance g = costs_.close(group);
      if (g == 0) continue;
      ++statistics.expanded;

      const auto links = hierarchy_.links(group);
      for (std::size_t first = 0; first < links.size(); first += kLinksAtOnce) {
        const auto some = links.subspan(first, std::min(kLinksAtOnce, links.size() - first));
        for (std::uint64_t better = better_links(some, g, corridor); better != 0; better &= better - 1) {
          const auto [next, cost] = some[std::countr_zero(better)];
          const Distance f = g + cost + estimate(next);
          __builtin_prefetch(hierarchy_.links(next).data());
          costs_.set(next, g + cost);
          reached_from_[next] = group;
          open_.push(f, next);
          ++statistics.generated;
        }
      }
      statistics.note_open(open_.size());
    }
    statistics.memory_bytes = statistics.generated * (sizeof(std::uint64_t) + sizeof(GroupId)) +
                              statistics.peak_open * decltype(open_)::kEntryBytes;
    total.add_search(statistics);

    route.clear();
    for (; group != kNo<GroupId>; group = reached_from_[group]) route.push_back(group);
    std::ranges::reverse(route);
  }

 private:
  using Distance = CliqueHierarchy::Distance;

  static constexpr std::size_t kLinksAtOnce = 64;

  // A bit for each link that leads to a better cost. That is hard to predict, so there is no branch. Nor is there a
  // store, for whose address the loads of the next link would wait.
  std::uint64_t better_links(std::span<const CliqueHierarchy::Link> links, Distance g,
                             const RefinementCorridor* corridor) const {
    std::uint64_t better = 0;
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      assert(g + link->cost >= g);
      const bool is_allowed = corridor == nullptr || corridor->admits(link->to);
      better = 2 * better + (std::uint64_t{costs_.is_better(link->to, g + link->cost)} & std::uint64_t{is_allowed});
    }
    return better;
  }

  const CliqueHierarchy& hierarchy_;
  GroupCosts costs_;
  IdVector<GroupId, GroupId> reached_from_;
  Queue open_;
};

}  // namespace navbench
