#pragma once

#include "algorithms/grid/hpa/direct_runs.hpp"
#include "core/search/packed_cell.hpp"

namespace navbench {

// The abstract graph of HPA*. Level 0 is the grid, level 1 cuts it into square clusters, and a cluster of each further
// level is two by two of the level below. The nodes of a cluster are its cells with a transition that leads out of it,
// and every two of them are joined by their distance inside it.
class ClusterGraph final : public Index {
 public:
  static constexpr std::string_view kName = "cluster graph";

  struct Cluster {
    std::vector<PackedCell> nodes;
    std::vector<double> distances;  // a row for each node; infinite where there is no path
  };

  ClusterGraph(World& world, std::size_t cluster_side, std::size_t level_count);

  const GridMap& map() const { return map_; }
  const DirectRuns& runs() const { return runs_; }
  int level_count() const { return static_cast<int>(levels_.size()); }

  // The lowest level on which two cells are in one cluster, or more than level_count().
  int common_level(Cell a, Cell b) const {
    return 1 + static_cast<int>(
                   std::bit_width(static_cast<unsigned>((band_[a.x] ^ band_[b.x]) | (band_[a.y] ^ band_[b.y]))));
  }
  CellBox cluster_box(Cell cell, int level) const;

  // Calls visit(cell, cost) for each edge that stays in this cell's cluster. On level 0 that is the cluster of level 1.
  template <class Visit>
  void for_each_inner_edge(Cell from, int level, Visit visit) const {
    const CellId id = map_.id(from);
    if (level == 0) {
      for (const unsigned direction : Directions(map_.moves(id))) {
        const Cell to = from.stepped(direction);
        if (common_level(from, to) == 1) visit(to, runs_.costs().step(id, direction));
      }
      return;
    }
    const Cluster& cluster = cluster_at(from, level);
    const double* distance = &cluster.distances[levels_[level - 1].node_at[id] * cluster.nodes.size()];
    for (const PackedCell to : cluster.nodes) visit(to.cell(), *distance++);
  }

  // Likewise for the transitions that leave it.
  template <class Visit>
  void for_each_transition(Cell from, int level, Visit visit) const {
    const CellId id = map_.id(from);
    for (const unsigned direction : Directions(transitions_[id])) {
      const Cell to = from.stepped(direction);
      if (common_level(from, to) > level) visit(to, runs_.costs().step(id, direction));
    }
  }

  IndexSize size() const override;
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Builder;

  struct Level {
    int columns;
    std::vector<Cluster> clusters;
    IdVector<CellId, std::uint16_t> node_at;  // a node's position in its cluster
  };

  std::size_t cluster_position(Cell cell, int level) const {
    return (band_[cell.y] >> (level - 1)) * levels_[level - 1].columns + (band_[cell.x] >> (level - 1));
  }
  const Cluster& cluster_at(Cell cell, int level) const {
    return levels_[level - 1].clusters[cluster_position(cell, level)];
  }

  const GridMap& map_;
  DirectRuns runs_;
  int cluster_side_;
  std::vector<std::uint16_t> band_;  // a coordinate divided by the side of a cluster
  IdVector<CellId, Moves> transitions_;
  std::vector<Level> levels_;
};

}  // namespace navbench
