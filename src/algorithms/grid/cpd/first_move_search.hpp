#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/search/calendar_queue.hpp"
#include "core/search/step_costs.hpp"

namespace navbench {

// For each direction, how many steps from a source lie on some shortest path to a target, up to kMaxSteps. The best
// first moves are those that are not 0.
using StepCounts = std::uint8_t __attribute__((vector_size(kDirections)));
inline constexpr int kMaxSteps = UINT8_MAX;

// The costs of steps as integers. Their sums must be exact: a false tie could send a path round in a circle.
class UniformSteps {
 public:
  using Number = Cost;

  explicit UniformSteps(const MovementRule& rule) {
    for (unsigned direction = 0; direction < kDirections; ++direction)
      costs_[direction] = octile_of(rule).step(direction);
  }
  Cost operator()(CellId /*from*/, unsigned direction) const { return costs_[direction]; }
  Cost usual() const { return costs_[kEast]; }

 private:
  std::array<Cost, kDirections> costs_{};
};

template <class Integer>
struct TerrainSteps {
  using Number = Integer;

  Number operator()(CellId from, unsigned direction) const { return static_cast<Number>(costs->step(from, direction)); }
  double usual() const { return costs->usual_steps().straight; }

  const StepCosts* costs;
};

// By cell and direction of a step: the moves that can follow it on a shortest path, as far as two steps show.
using OnwardMoves = IdVector<CellId, std::array<Moves, kDirections>>;

template <class Steps>
OnwardMoves find_onward_moves(const GridMap& map, const Steps& steps) {
  using Number = typename Steps::Number;
  OnwardMoves onward(map.id_count());
  for (const CellId cell : map.ids()) {
    if (map.moves(cell) == 0) continue;
    const auto for_each_pair = [&](auto visit) {
      for (const unsigned first : Directions(map.moves(cell))) {
        const CellId middle = map.neighbour(cell, first);
        for (const unsigned second : Directions(map.moves(middle)))
          visit(first, second, steps(cell, first) + steps(middle, second));
      }
    };
    std::array<Number, 5 * 5> least;
    const auto least_to = [&](Cell offset) -> Number& { return least[5 * (offset.y + 2) + offset.x + 2]; };
    least.fill(Number{1} << (8 * sizeof(Number) - 2));
    least_to({}) = 0;
    for (const unsigned move : Directions(map.moves(cell))) least_to(Cell{}.stepped(move)) = steps(cell, move);
    for_each_pair([&](unsigned first, unsigned second, Number cost) {
      Number& known = least_to(Cell{}.stepped(first).stepped(second));
      known = std::min(known, cost);
    });
    for_each_pair([&](unsigned first, unsigned second, Number cost) {
      if (cost == least_to(Cell{}.stepped(first).stepped(second))) onward[cell][first] |= 1U << second;
    });
  }
  return onward;
}

// Dijkstra's algorithm, which follows every shortest path and not just one.
template <class Steps>
class FirstMoveSearch {
  using Number = typename Steps::Number;

  // The key is | distance | is not queued | moves that can follow every best arrival |.
  struct Label {
    Number key = kUnreached;
    StepCounts counts{};
  };

 public:
  static constexpr std::size_t kLabelBytes = sizeof(Label);
  static constexpr int kDistanceShift = 9;
  static constexpr Number kUnreached = Number{1} << (8 * sizeof(Number) - 2);

  FirstMoveSearch(const GridMap& map, const Steps& steps, const OnwardMoves& onward)
      : map_(map), steps_(steps), onward_(onward), labels_(map.id_count()) {}

  // Each cell of the last search has been forgotten.
  [[gnu::flatten]] void run(CellId source) {
    labels_[source] = Label{map_.moves(source)};
    label_rays(source);
    if constexpr (std::is_same_v<Steps, UniformSteps>) {
      expand_by_buckets(source);
    } else {
      expand_by_queue(source);
    }
    labels_[source].counts = ~StepCounts{};  // no query asks for it, so any move will do
  }

  const StepCounts& counts(CellId target) const { return labels_[target].counts; }
  void forget(CellId target) { labels_[target].key = kUnreached; }

 private:
  static constexpr Number kMoves = 0xFF;
  static constexpr Number kNotQueued = 0x100;
  static constexpr Number kDistance = ~(kMoves | kNotQueued);

  // All counts start from these labels, each of which stands if its ray turns out to be a shortest path.
  void label_rays(CellId source) {
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      Label label{kNotQueued | kMoves};
      CellId cell = source;
      for (int count = 1; count <= kMaxSteps && has(map_.moves(cell), direction); ++count) {
        label.key += steps_(cell, direction) << kDistanceShift;
        label.counts[direction] = static_cast<std::uint8_t>(count);
        cell = map_.neighbour(cell, direction);
        labels_[cell] = label;
      }
    }
  }

  // To expand a cell twice does no harm.
  template <class Push>
  void expand(CellId cell, Push push) {
    const Label from = labels_[cell];
    for (const unsigned direction : Directions(static_cast<unsigned>(from.key & kMoves))) {
      const CellId next = map_.neighbour(cell, direction);
      const Number distance = (from.key & kDistance) + (steps_(cell, direction) << kDistanceShift);
      const Number key = distance | onward_[cell][direction];
      Label& known = labels_[next];
      if (distance < (known.key & kDistance)) {
        known = {key, from.counts};
        push(distance, next);
        prefetch_onward(next, direction);
      } else if (distance == (known.key & kDistance)) {
        if ((known.key & kNotQueued) != 0) push(distance, next);
        known = {known.key & key, known.counts > from.counts ? known.counts : from.counts};
      }
    }
  }

  // What the expansion of the cell will read.
  void prefetch_onward(CellId cell, unsigned direction) const {
    __builtin_prefetch(&onward_[cell]);
    __builtin_prefetch(labels_.data() + std::min<std::size_t>(number(map_.neighbour(cell, direction)), labels_.size()));
  }

  // A bucket is as wide as a straight step. No step stays within one, so its cells need no order, and none passes two.
  void expand_by_buckets(CellId source) {
    const Number width = steps_.usual() << kDistanceShift;
    std::array<std::size_t, 3> sizes{1, 0, 0};
    buckets_[0].resize(std::max<std::size_t>(buckets_[0].size(), 1));
    buckets_[0][0] = source;
    for (Number far = 2 * width; sizes[0] + sizes[1] > 0; far += width) {
      for (const std::size_t later : {1, 2}) {
        if (const std::size_t room = sizes[later] + kDirections * sizes[0] + 1; buckets_[later].size() < room)
          buckets_[later].resize(2 * room);
      }
      CellId* near_end = buckets_[1].data() + sizes[1];
      CellId* far_end = buckets_[2].data();
      for (const CellId cell : std::span(buckets_[0].data(), sizes[0])) {
        expand(cell, [&](Number distance, CellId next) {
          *near_end = *far_end = next;
          near_end += distance < far;
          far_end += distance >= far;
        });
      }
      sizes = {static_cast<std::size_t>(near_end - buckets_[1].data()),
               static_cast<std::size_t>(far_end - buckets_[2].data()), 0};
      std::rotate(buckets_.begin(), buckets_.begin() + 1, buckets_.end());
    }
  }

  void expand_by_queue(CellId source) {
    queue_.clear(0);
    queue_.push(0, source);
    for (std::uint64_t entries = 1; entries > queue_.dropped(); --entries) {
      const CellId cell = queue_.pop([&](CellId queued) { return (labels_[queued].key & kMoves) != 0; });
      expand(cell, [&](Number distance, CellId next) {
        queue_.push(distance, next);
        ++entries;
      });
      labels_[cell].key &= kDistance;
    }
  }

  const GridMap& map_;
  Steps steps_;
  const OnwardMoves& onward_;
  IdVector<CellId, Label> labels_;
  std::array<std::vector<CellId>, 3> buckets_;
  CalendarQueue<Number, CellId> queue_{static_cast<double>(steps_.usual()) * (1 << kDistanceShift)};
};

}  // namespace navbench
