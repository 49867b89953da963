#pragma once

#include <span>
#include <vector>

#include "grid/clique_hierarchy.hpp"

namespace navbench {

// Repairs the hierarchy of PRA* from the cells up. On each level, the groups that hold a changed node are dissolved,
// and their members are merged again by the usual rules; the groups that result are the next level's changed nodes.
class HierarchyEditor {
 public:
  HierarchyEditor(const GridMap& map, CliqueHierarchy& hierarchy);

  // The cells are those whose moves have changed. True where there are now more group ids than before.
  bool update(std::span<const CellId> changed);

 private:
  // What one level leaves for the next.
  struct Damage {
    std::vector<GroupId> changed;
    std::vector<GroupId> bereft;  // one level higher: they have lost a member
  };

  template <class Level>
  Damage regroup(Level level, std::span<const typename Level::Id> changed, std::span<const GroupId> bereft,
                 std::size_t height);

  GroupId new_group();
  void add_spare_groups();

  const GridMap& map_;
  CliqueHierarchy& hierarchy_;
  IdVector<GroupId, std::vector<std::uint32_t>> members_;  // the numbers of cells or of groups; none for a spare id
  std::vector<GroupId> spare_;
};

}  // namespace navbench
