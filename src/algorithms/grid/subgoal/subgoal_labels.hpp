#pragma once

#include "algorithms/grid/subgoal/subgoal_graph.hpp"
#include "core/base/fixed_array.hpp"

namespace navbench {

// Hub labels: any two subgoals that are connected share a hub that lies on a shortest path between them. They are made
// by a pruned Dijkstra from each subgoal (Akiba, Iwata and Yoshida, 2013), in falling order of contraction rank.
class SubgoalLabels final : public Index {
 public:
  static constexpr std::string_view kName = "subgoal labels";

  struct Entry {
    Cost distance;
    std::uint32_t hub;   // 0 for the highest rank; a label is sorted by this
    std::uint32_t step;  // the first on the way to the hub
  };

  // A subgoal in the tree of shortest paths to one hub. The steps of a tree lie together.
  struct Step {
    static constexpr std::uint32_t kAtHub = UINT32_MAX;

    PackedCell cell;
    PackedCell bend;  // on the way to the next
    std::uint32_t next;
  };

  SubgoalLabels(World& world, std::size_t max_megabytes);
  SubgoalLabels(World& /*world*/, IndexReader& saved, std::size_t /*max_megabytes*/) {
    saved.read(starts_, entries_, steps_, hubs_);
  }
  void save(IndexWriter& writer) const override { writer.write(starts_, entries_, steps_, hubs_); }

  std::span<const Entry> label(SubgoalId subgoal) const {
    return {entries_.data() + starts_[number(subgoal)], entries_.data() + starts_[number(subgoal) + 1]};
  }
  const Step& step(std::uint32_t position) const { return steps_[position]; }
  SubgoalId subgoal_of(std::uint32_t hub) const { return hubs_[hub]; }

  IndexSize size() const override {
    return {bytes_of(starts_, entries_, steps_, hubs_), {{"label_entries", entries_.size()}}};
  }

 private:
  FixedArray<std::uint32_t> starts_;
  FixedArray<Entry> entries_;
  FixedArray<Step> steps_;
  std::vector<SubgoalId> hubs_;
};

}  // namespace navbench
