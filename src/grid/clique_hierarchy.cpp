#include "grid/clique_hierarchy.hpp"

#include <algorithm>
#include <bit>

namespace navbench {

// The two kinds of level that a Merger can read.
class CliqueHierarchy::CellLevel {
 public:
  using Id = CellId;

  CellLevel(const GridMap& map, CliqueHierarchy& hierarchy) : map_(map), hierarchy_(hierarchy) {}

  IdRange<Id> ids() const { return map_.ids(); }
  GroupId& parent(Id node) { return hierarchy_.cell_parents_[node]; }
  Position position(Id node) const {
    const Cell cell = map_.cell(node);
    return {cell.x * kStepsPerCell, cell.y * kStepsPerCell};
  }
  void list_neighbours(Id node, std::vector<Id>& neighbours) const {
    neighbours.clear();
    for (unsigned moves = map_.moves(node); moves != 0; moves &= moves - 1) {
      neighbours.push_back(map_.neighbour(node, std::countr_zero(moves)));
    }
  }
  bool adjacent(Id a, Id b) const {
    for (unsigned moves = map_.moves(a); moves != 0; moves &= moves - 1) {
      if (map_.neighbour(a, std::countr_zero(moves)) == b) return true;
    }
    return false;
  }

 private:
  const GridMap& map_;
  CliqueHierarchy& hierarchy_;
};

class CliqueHierarchy::GroupLevel {
 public:
  using Id = GroupId;

  GroupLevel(IdRange<Id> ids, CliqueHierarchy& hierarchy) : ids_(ids), hierarchy_(hierarchy) {}

  IdRange<Id> ids() const { return ids_; }
  GroupId& parent(Id node) { return hierarchy_.groups_[node].parent; }
  Position position(Id node) const { return hierarchy_.position(node); }
  void list_neighbours(Id node, std::vector<Id>& neighbours) const {
    neighbours.clear();
    for (const Link& link : hierarchy_.links(node)) neighbours.push_back(link.to);
  }
  bool adjacent(Id a, Id b) const { return std::ranges::count(hierarchy_.links(a), b, &Link::to) > 0; }

 private:
  IdRange<Id> ids_;
  CliqueHierarchy& hierarchy_;
};

// Adds the level above one level.
template <class Level>
class CliqueHierarchy::Merger {
  using Id = typename Level::Id;

 public:
  Merger(Level level, CliqueHierarchy& hierarchy) : level_(level), hierarchy_(hierarchy) {}

  void add_level() {
    // Aligned squares go first: they keep open ground a regular grid on every level.
    const int square_side = kStepsPerCell << std::min<std::size_t>(hierarchy_.level_count_, 16);
    merge_cliques(4, [&](Id a, Id b) {
      const Position first = level_.position(a);
      const Position second = level_.position(b);
      return first.x / square_side == second.x / square_side && first.y / square_side == second.y / square_side;
    });
    for (const std::size_t size : {4, 3, 2}) merge_cliques(size, [](Id, Id) { return true; });
    place_leftovers();
    const Lists<Id> members = number_groups();
    place_groups(members);
    link_groups(members);
  }

 private:
  // Until number_groups(), a node's parent is its group's position in the order of merging.
  bool is_free(Id node) { return level_.parent(node) == kNo<GroupId>; }
  GroupId new_group() { return static_cast<GroupId>(group_count_++); }

  template <class MayJoin>
  void merge_cliques(std::size_t size, MayJoin may_join) {
    for (const Id node : level_.ids()) {
      if (!is_free(node)) continue;
      level_.list_neighbours(node, neighbours_);
      std::erase_if(neighbours_, [&](Id other) { return !is_free(other) || !may_join(node, other); });
      clique_.assign(1, node);
      if (!complete_clique(size, 0)) continue;
      const GroupId group = new_group();
      for (const Id member : clique_) level_.parent(member) = group;
    }
  }

  bool complete_clique(std::size_t size, std::size_t first_candidate) {
    if (clique_.size() == size) return true;
    for (std::size_t i = first_candidate; i < neighbours_.size(); ++i) {
      const Id candidate = neighbours_[i];
      const auto is_adjacent = [&](Id member) { return level_.adjacent(member, candidate); };
      if (!std::all_of(clique_.begin() + 1, clique_.end(), is_adjacent)) continue;
      clique_.push_back(candidate);
      if (complete_clique(size, i + 1)) return true;
      clique_.pop_back();
    }
    return false;
  }

  // Every neighbour of a leftover has a group by now, or the two would have been paired.
  void place_leftovers() {
    for (const Id node : level_.ids()) {
      if (!is_free(node)) continue;
      level_.list_neighbours(node, neighbours_);
      if (neighbours_.empty()) continue;
      level_.parent(node) = neighbours_.size() == 1 ? level_.parent(neighbours_.front()) : new_group();
    }
  }

  // In the order of their first members, so that groups that are close on the map are close in memory.
  Lists<Id> number_groups() {
    std::vector<std::uint32_t> rank(group_count_, UINT32_MAX);
    std::uint32_t ranked = 0;
    std::vector<std::pair<std::uint32_t, Id>> memberships;
    for (const Id node : level_.ids()) {
      if (is_free(node)) continue;
      std::uint32_t& group_rank = rank[number(level_.parent(node))];
      if (group_rank == UINT32_MAX) group_rank = ranked++;
      memberships.emplace_back(group_rank, node);
      level_.parent(node) = static_cast<GroupId>(hierarchy_.groups_.size() + group_rank);
    }
    return {group_count_, memberships};
  }

  void place_groups(const Lists<Id>& members) {
    for (std::size_t group = 0; group < group_count_; ++group) {
      const auto count = static_cast<std::int32_t>(members[group].size());
      Position sum{count / 2, count / 2};
      for (const Id member : members[group]) {
        sum = {sum.x + level_.position(member).x, sum.y + level_.position(member).y};
      }
      hierarchy_.groups_.add({{sum.x / count, sum.y / count}});
    }
  }

  void link_groups(const Lists<Id>& members) {
    std::vector<GroupId> linked;
    for (std::size_t i = 0; i < group_count_; ++i) {
      const GroupId group = level_.parent(members[i].front());
      linked.assign(1, group);
      for (const Id member : members[i]) {
        level_.list_neighbours(member, neighbours_);
        for (const Id neighbour : neighbours_) {
          const GroupId other = level_.parent(neighbour);
          if (std::ranges::find(linked, other) != linked.end()) continue;
          linked.push_back(other);
          hierarchy_.links_.add({other, distance(hierarchy_.position(group), hierarchy_.position(other))});
        }
      }
      hierarchy_.links_.close_list();
    }
  }

  Level level_;
  CliqueHierarchy& hierarchy_;
  std::size_t group_count_ = 0;
  std::vector<Id> neighbours_;
  std::vector<Id> clique_;
};

CliqueHierarchy::CliqueHierarchy(World& world) : cell_parents_(world.grid().id_count(), kNo<GroupId>) {
  Merger(CellLevel(world.grid(), *this), *this).add_level();
  for (std::size_t first = 0; first < groups_.size();) {
    ++level_count_;
    const std::size_t last = groups_.size();
    Merger(GroupLevel({first, last}, *this), *this).add_level();
    first = last;
  }
}

IndexSize CliqueHierarchy::size() const {
  return {bytes_of(cell_parents_, groups_) + links_.bytes(), {{"levels", level_count_}, {"groups", groups_.size()}}};
}

}  // namespace navbench
