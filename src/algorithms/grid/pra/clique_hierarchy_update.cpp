#include "algorithms/grid/pra/clique_hierarchy_update.hpp"

#include "algorithms/grid/pra/clique_merger.hpp"

namespace navbench {
namespace {

template <class Id>
void sort_distinct(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

CliqueHierarchy::Updater::Updater(const GridMap& map, CliqueHierarchy& hierarchy)
    : map_(map), hierarchy_(hierarchy), members_(hierarchy.group_count()) {
  const auto enrol = [&](auto node) {
    if (hierarchy.parent(node) != kNo<GroupId>) members_[hierarchy.parent(node)].push_back(number(node));
  };
  for (const CellId cell : map.ids()) enrol(cell);
  for (const GroupId group : members_.ids()) enrol(group);
  add_spare_groups();
  hierarchy_.links_.compact();
}

void CliqueHierarchy::Updater::add_spare_groups() {
  const std::size_t old_count = members_.size();
  members_.resize(old_count + old_count / 4 + 64);
  hierarchy_.resize_groups(members_.size());
  for (std::size_t id = members_.size(); id-- > old_count;) spare_.push_back(static_cast<GroupId>(id));
}

GroupId CliqueHierarchy::Updater::new_group() {
  if (spare_.empty()) add_spare_groups();
  const GroupId group = spare_.back();
  spare_.pop_back();
  return group;
}

template <class Level>
CliqueHierarchy::Updater::LevelChange CliqueHierarchy::Updater::regroup(Level level,
                                                                        std::span<const typename Level::Id> changed,
                                                                        std::span<const GroupId> orphaned,
                                                                        std::size_t height) {
  using Id = typename Level::Id;
  LevelChange change;
  std::vector<Id> loose(changed.begin(), changed.end());
  std::vector<GroupId> relinked;
  const auto dissolve = [&](GroupId group) {
    if (group == kNo<GroupId> || members_[group].empty()) return;
    for (const std::uint32_t member : members_[group]) {
      if (level.parent(Id{member}) != group) continue;
      level.parent(Id{member}) = kNo<GroupId>;
      loose.push_back(Id{member});
    }
    members_[group].clear();
    for (const auto& link : hierarchy_.links(group)) relinked.push_back(link.to);
    change.orphaned.push_back(std::exchange(hierarchy_.groups_[group].parent, kNo<GroupId>));
    spare_.push_back(group);
  };
  for (const GroupId group : orphaned) dissolve(group);
  for (const Id node : changed) dissolve(level.parent(node));

  // Neighbours that stand alone join in, or edits would leave ever more of them, and the hierarchy would deepen.
  std::vector<Id> nodes;
  for (const Id node : std::vector(loose)) {
    level.list_neighbours(node, nodes);
    for (const Id neighbour : nodes) {
      const GroupId group = level.parent(neighbour);
      if (group != kNo<GroupId> && members_[group].size() == 1) dissolve(group);
    }
  }

  sort_distinct(loose);
  Merger merger(level);
  merger.merge(loose, height, [&] { return new_group(); });
  for (const Id node : loose) {
    if (level.parent(node) == kNo<GroupId>) continue;
    members_[level.parent(node)].push_back(number(node));
    change.changed.push_back(level.parent(node));
  }
  sort_distinct(change.changed);

  const auto members_of = [&](GroupId group) {
    nodes.clear();
    for (const std::uint32_t member : members_[group]) nodes.push_back(Id{member});
    return std::span<const Id>(nodes);
  };
  const auto relink = [&](GroupId group) {
    hierarchy_.links_.assign(number(group), merger.find_links(members_of(group), hierarchy_));
  };
  for (const GroupId group : change.changed) merger.place(group, members_of(group), hierarchy_);
  for (const GroupId group : change.changed) {
    relink(group);
    for (const auto& link : hierarchy_.links(group)) relinked.push_back(link.to);
  }
  sort_distinct(relinked);
  for (const GroupId group : relinked) {
    if (!members_[group].empty() && !std::ranges::binary_search(change.changed, group)) relink(group);
  }
  return change;
}

bool CliqueHierarchy::Updater::update(const GridChange& grid_change) {
  const std::size_t old_count = members_.size();
  LevelChange change = regroup(CellLevel(map_, hierarchy_), std::span(grid_change.changed_cells), {}, 1);
  for (std::size_t height = 2; !change.changed.empty() || !change.orphaned.empty(); ++height) {
    change = regroup(GroupLevel(hierarchy_), std::span<const GroupId>(change.changed), change.orphaned, height);
  }
  return members_.size() > old_count;
}

std::unique_ptr<IndexUpdater> CliqueHierarchy::make_updater(const GridMap& map, double /*radius*/) {
  return std::make_unique<Updater>(map, *this);
}

}  // namespace navbench
