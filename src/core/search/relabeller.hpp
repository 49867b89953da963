#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include "core/base/ids.hpp"
#include "core/base/stamped.hpp"

namespace navbench {

inline constexpr std::uint32_t kNoLabel = UINT32_MAX;

// Keeps one label on each connected part of a graph that changes, at a cost that follows the smaller side of each
// merge or split. The graph has label(node), set_label(node, label) and for_each_neighbour(node, visit).
template <class Id>
class Relabeller {
 public:
  explicit Relabeller(std::size_t node_count) : owners_(node_count) {}

  void resize(std::size_t node_count) { owners_ = StampedArray<Id, Owner>(node_count); }

  // Every label is below this.
  std::size_t label_count() const { return sizes_.size(); }

  // For a node that has its label already, and one that leaves the graph.
  void count(std::uint32_t label) {
    sizes_.resize(std::max<std::size_t>(sizes_.size(), label + 1));
    ++sizes_[label];
  }
  void forget(std::uint32_t label) {
    assert(label == kNoLabel || sizes_[label] > 0);
    if (label != kNoLabel && --sizes_[label] == 0) spare_labels_.push_back(label);
  }

  // The seeds are the new nodes, which have no label, and the ends of all edges that came or went.
  template <class Graph>
  void repair(Graph graph, std::vector<Id>& seeds) {
    const auto is_new = [&](Id node) { return graph.label(node) == kNoLabel; };
    const auto new_end = std::partition(seeds.begin(), seeds.end(), is_new);
    const std::span<const Id> labelled(new_end, seeds.end());
    const std::uint32_t label = labelled.empty() ? kNoLabel : graph.label(labelled.front());
    // Most changes lie within one part. Its fronts mostly meet among the new nodes, which is why those come first.
    if (label != kNoLabel && std::ranges::all_of(labelled, [&](Id node) { return graph.label(node) == label; })) {
      for (const Id node : std::span(seeds.begin(), new_end)) {
        sizes_[label] += graph.label(node) == label ? 0 : 1;
        graph.set_label(node, label);
      }
      return split(graph, seeds);
    }

    const auto rank = [&](Id node) {
      return std::tuple(graph.label(node) == kNoLabel ? 0 : sizes_[graph.label(node)], graph.label(node), node);
    };
    std::ranges::sort(seeds, std::greater(), rank);
    for (const Id seed : seeds) spread(graph, seed, graph.label(seed) == kNoLabel ? new_label() : graph.label(seed));

    std::ranges::sort(seeds, {}, [&](Id node) { return std::pair(graph.label(node), node); });
    for (auto first = seeds.begin(); first != seeds.end();) {
      const auto last =
          std::find_if(first, seeds.end(), [&](Id node) { return graph.label(node) != graph.label(*first); });
      split(graph, std::span(first, last));
      first = last;
    }
  }

 private:
  struct Owner {
    std::uint32_t front = kNoLabel;
  };

  struct Front {
    std::uint32_t joined;
    std::size_t waiting;
  };

  std::uint32_t new_label() {
    if (spare_labels_.empty()) {
      sizes_.push_back(0);
      return static_cast<std::uint32_t>(sizes_.size() - 1);
    }
    const std::uint32_t label = spare_labels_.back();
    spare_labels_.pop_back();
    return label;
  }

  // Over all that the seed reaches without meeting that label.
  template <class Graph>
  void spread(Graph& graph, Id seed, std::uint32_t label) {
    const auto claim = [&](Id node) {
      if (graph.label(node) == label) return;
      forget(graph.label(node));
      graph.set_label(node, label);
      ++sizes_[label];
      pending_.push_back(node);
    };
    pending_.assign(1, seed);
    for (claim(seed); !pending_.empty();) {
      const Id node = pending_.back();
      pending_.pop_back();
      graph.for_each_neighbour(node, claim);
    }
  }

  std::uint32_t leader(std::uint32_t front) {
    while (fronts_[front].joined != front) front = fronts_[front].joined = fronts_[fronts_[front].joined].joined;
    return front;
  }

  // A front grows from each seed, and fronts that meet become one. One that dies out has found a part of its own.
  // The last that is left keeps the label, and so is never explored.
  template <class Graph>
  void split(Graph& graph, std::span<const Id> seeds) {
    owners_.reset();
    fronts_.clear();
    queue_.clear();
    for (const Id seed : seeds) {
      if (owners_[seed].front != kNoLabel) continue;
      owners_[seed].front = static_cast<std::uint32_t>(fronts_.size());
      fronts_.push_back({owners_[seed].front, 1});
      queue_.push_back(seed);
    }
    for (std::size_t next = 0, alive = fronts_.size(); alive > 1; ++next) {
      const Id node = queue_[next];
      const std::uint32_t front = leader(owners_[node].front);
      graph.for_each_neighbour(node, [&](Id neighbour) {
        std::uint32_t& owner = owners_[neighbour].front;
        if (owner == kNoLabel) {
          owner = front;
          ++fronts_[front].waiting;
          queue_.push_back(neighbour);
        } else if (const std::uint32_t other = leader(owner); other != front) {
          fronts_[other].joined = front;
          fronts_[front].waiting += fronts_[other].waiting;
          --alive;
        }
      });
      if (--fronts_[front].waiting > 0 || alive == 1) continue;
      spread(graph, node, new_label());
      --alive;
    }
  }

  std::vector<std::size_t> sizes_;  // by label
  std::vector<std::uint32_t> spare_labels_;
  StampedArray<Id, Owner> owners_;
  std::vector<Front> fronts_;
  std::vector<Id> queue_;
  std::vector<Id> pending_;
};

}  // namespace navbench
