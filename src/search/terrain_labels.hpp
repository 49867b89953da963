#pragma once

#include "search/cell_labels.hpp"
#include "search/step_costs.hpp"

namespace navbench {

// As CellLabels, for any step costs.
class TerrainLabels {
  struct Label {
    double g;
    std::uint32_t age;
    std::uint16_t arrival;
    std::uint16_t is_open;
  };

 public:
  using Number = double;
  using FastList = OctileList<double, CalendarQueue>;
  static constexpr std::size_t kLabelBytes = sizeof(Label);

  struct Node {
    OpenCell place;
    Label label;

    CellId id() const { return place.id(); }
    Cell cell() const { return place.cell(); }
    double g() const { return label.g; }
    unsigned arrival() const { return label.arrival; }
    bool is_open() const { return label.is_open != 0; }
  };

  explicit TerrainLabels(World& world, LabelOptions options = {})
      : map_(world.grid()), costs_(world.index<StepCosts>()), options_(options), labels_(map_.id_count()) {
    for (unsigned direction = 0; direction < kDirections; ++direction)
      to_cell_[direction] = OpenCell::step(map_, direction);
  }

  const GridMap& map() const { return map_; }
  const Octile<double>& octile() const { return costs_.bound(); }
  double to_user(double cost) const { return costs_.to_user(cost); }

  void begin_search(CellId start) {
    if (++age_ == 0) {
      std::ranges::fill(labels_, Label{});
      age_ = 1;
    }
    labels_[start] = {0, age_, 0, 1};
  }
  bool has_reached(CellId cell) const { return labels_[cell].age == age_; }
  Node node_at(OpenCell place) const { return {place, labels_[place.id()]}; }
  void close(Node node) { labels_[node.id()] = {options_.may_reopen ? node.g() : 0, age_, node.label.arrival, 0}; }

  unsigned moves_onward(Node node) const { return map_.moves(node.id()) & ~(1U << opposite(node.arrival())); }
  Node successor(Node node, unsigned direction) const {
    const OpenCell next = node.place + to_cell_[direction];
    const double step =
        options_.is_backward ? costs_.step(next.id(), opposite(direction)) : costs_.step(node.id(), direction);
    return {next, {node.g() + step, age_, static_cast<std::uint16_t>(direction), 1}};
  }
  bool improves(Node next) const {
    const Label& known = labels_[next.id()];
    return (known.age != age_) | (next.g() < known.g);
  }
  void prefetch(CellId cell) const { __builtin_prefetch(&labels_[cell]); }
  void set(Node next) { labels_[next.id()] = next.label; }

 private:
  const GridMap& map_;
  const StepCosts& costs_;
  LabelOptions options_;
  IdVector<CellId, Label> labels_;
  std::array<std::uint64_t, kDirections> to_cell_{};
  std::uint32_t age_ = 0;
};

}  // namespace navbench
