// Weighted jump point search (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023): A* with the successors pruned by
// the costs of each 3x3 block, and with jumps over straight runs that leave no choice.

#include "algorithms/grid/jpsw/weighted_jumps.hpp"
#include "algorithms/grid/landmarks.hpp"

namespace navbench {
namespace {

class WeightedJumpSearch final : public GridPlanner {
 public:
  WeightedJumpSearch(World& world, const Settings& settings)
      : GridPlanner(world),
        costs_(world.index<StepCosts>()),
        jumps_(world.index<WeightedJumps>()),
        landmarks_(settings.count("landmarks") == 0
                       ? nullptr
                       : &world.index<Landmarks<TerrainLabels>>(settings.count("landmarks"))),
        nodes_(map().id_count()),
        open_(costs_.usual_steps().straight) {
    jumps_.require_modest_costs();
    for (unsigned direction = 0; direction < kDirections; ++direction)
      to_cell_[direction] = OpenCell::step(map(), direction);
  }

 private:
  // Reached by so many steps in one direction; by none at the start.
  struct Node {
    double g = kInfinity;
    std::uint32_t age = 0;
    std::uint16_t steps = 0;
    std::uint16_t arrival : 3 = 0;
    std::uint16_t is_open : 1 = 0;
  };

  void sketch(Sketch& sketch) override {
    sketch.expanded = cell_runs(
        map(), [&](Cell cell) { return nodes_[map().id(cell)].age == age_ && !nodes_[map().id(cell)].is_open; });
  }

  bool connect(const Request& request, Answer& answer) override {
    const auto octile = [h = costs_.bound(), goal = request.goal](OpenCell cell) { return h(cell.cell(), goal); };
    if (landmarks_ == nullptr) return search(octile, request, answer);
    const auto bound = landmarks_->bound_to(map().id(request.goal));
    return search([=](OpenCell cell) { return std::max(octile(cell), bound(cell.id())); }, request, answer);
  }

  template <class Estimate>
  [[gnu::flatten]] bool search(Estimate h, const Request& request, Answer& answer) {
    if (++age_ == 0) {
      std::ranges::fill(nodes_, Node{});
      age_ = 1;
    }
    const OpenCell start(map().id(request.start), request.start);
    nodes_[start.id()] = {0, age_, 0, 0, 1};
    open_.clear(h(start));
    open_.push(h(start), start);
    SearchStatistics statistics{.generated = 1};
    bool has_arrived = false;

    for (std::uint64_t popped = 0; popped + open_.dropped() < statistics.generated; ++popped) {
      const OpenCell at = open_.pop([&](OpenCell cell) { return nodes_[cell.id()].is_open != 0; });
      const Node node = nodes_[at.id()];
      if (!node.is_open) continue;
      statistics.note_open(statistics.generated - open_.dropped() - popped);
      has_arrived = at.cell() == request.goal;
      if (has_arrived || request.clock.expired_at(++statistics.expanded, [&] { return describe(at, h(at)); })) break;
      nodes_[at.id()].is_open = 0;

      const Moves moves = node.steps == 0 ? map().moves(at.id()) : jumps_.successors(at.id(), node.arrival);
      for (const unsigned direction : Directions(moves)) {
        const int steps = direction < kStraightDirections ? jump(at, direction, request.goal) : 1;
        if (steps == 0) continue;
        const OpenCell next = at + to_cell_[direction] * steps;
        const double g = node.g + steps * costs_.step(at.id(), direction);
        Node& known = nodes_[next.id()];
        if (known.age == age_ && known.g <= g) continue;
        known = {g, age_, static_cast<std::uint16_t>(steps), static_cast<std::uint16_t>(direction), 1};
        open_.push(g + h(next), next);
        ++statistics.generated;
      }
    }
    statistics.memory_bytes = statistics.generated * sizeof(Node) + statistics.peak_open * decltype(open_)::kEntryBytes;
    answer.statistics = statistics;
    answer.proven = true;
    if (has_arrived) write_path(request.goal, answer.path);
    return has_arrived;
  }

  // The steps to the next jump point or to the goal; none into a dead end.
  int jump(OpenCell from, unsigned straight, Cell goal) const {
    const WeightedJumps::Run run = jumps_.run(from.id(), straight);
    const Cell cell = from.cell();
    if (cell.x == goal.x || cell.y == goal.y) [[unlikely]] {
      const int to_goal = std::abs(goal.x - cell.x) + std::abs(goal.y - cell.y);
      if (to_goal <= run.steps && cell.stepped(straight, to_goal) == goal) return to_goal;
    }
    return run.is_dead_end ? 0 : run.steps;
  }

  Expansion describe(OpenCell at, double h) const {
    const Node& node = nodes_[at.id()];
    const CellId parent = node.steps == 0 ? kNo<CellId> : map().neighbour(at.id(), node.arrival, -node.steps);
    return {number(at.id()), number(parent), {at.cell().centre()}, costs_.to_user(node.g), costs_.to_user(node.g + h)};
  }

  void write_path(Cell cell, Path& path) const {
    unsigned heading = kDirections;
    for (Node node = nodes_[map().id(cell)]; node.steps != 0; node = nodes_[map().id(cell)]) {
      if (node.arrival != heading) path.points.push_back(cell.centre());
      heading = node.arrival;
      cell = cell.stepped(heading, -node.steps);
    }
    path.points.push_back(cell.centre());
    std::ranges::reverse(path.points);
  }

  const StepCosts& costs_;
  const WeightedJumps& jumps_;
  const Landmarks<TerrainLabels>* landmarks_;
  std::array<std::uint64_t, kDirections> to_cell_{};
  IdVector<CellId, Node> nodes_;
  std::uint32_t age_ = 0;
  CalendarQueue<double, OpenCell> open_;
};

}  // namespace

Algorithm jpsw_algorithm() {
  const Parameter landmarks{
      "landmarks", "0", "add the bounds of this many landmarks, as alt does", Parameter::Kind::integer, 0, 64};
  return Algorithm{"jpsw",    Model::grid, "Jump Point Search for terrain costs", "optimal",
                   kInfinity, {landmarks}, construct<WeightedJumpSearch>}
      .taking(Rules::all);
}

}  // namespace navbench
