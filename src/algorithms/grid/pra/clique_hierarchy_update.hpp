#pragma once

#include <span>
#include <vector>

#include "algorithms/grid/pra/clique_hierarchy.hpp"

namespace navbench {

// Repairs the hierarchy of PRA* from the cells up. On each level, the groups that hold a changed node are dissolved,
// and their members are merged again by the usual rules; the groups that result are the next level's changed nodes.
class CliqueHierarchy::Updater final : public IndexUpdater {
 public:
  Updater(const GridMap& map, CliqueHierarchy& hierarchy);

  bool update(const GridChange& grid_change) override;

 private:
  // What one level leaves for the next.
  struct LevelChange {
    std::vector<GroupId> changed;
    std::vector<GroupId> orphaned;  // one level higher: they have lost a member
  };

  template <class Level>
  LevelChange regroup(Level level, std::span<const typename Level::Id> changed, std::span<const GroupId> orphaned,
                      std::size_t height);

  GroupId new_group();
  void add_spare_groups();

  const GridMap& map_;
  CliqueHierarchy& hierarchy_;
  IdVector<GroupId, std::vector<std::uint32_t>> members_;  // the numbers of cells or of groups; none for a spare id
  std::vector<GroupId> spare_;
};

}  // namespace navbench
