// JPS+ (Harabor and Grastien, 2014): every jump is worked out beforehand.

#include "algorithms/grid/jps/jump_search.hpp"
#include "core/base/lists.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

// The successors of each jump point, by direction of arrival, with diagonal steps folded in. Only the start of a query
// can be any other cell, and scanning from that one cell costs less than a table of all cells would in cache misses.
template <class Order>
class JumpTable final : public Index {
 public:
  static constexpr std::string_view kName = "jump table";

  explicit JumpTable(World& world) : map_(world.grid()), keys_(map_.id_count()) {
    const auto& bitmaps = world.index<JumpBitmaps>();
    std::vector<CellId> jump_points;
    for (const CellId cell : map_.ids()) {
      if (!is_jump_point(cell)) continue;
      keys_[cell] = static_cast<std::uint32_t>(jump_points.size());
      jump_points.push_back(cell);
    }
    for (const CellId from : jump_points) {
      for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
        Order::for_each_jump(
            bitmaps, map_.cell(from), moves_after_jump(map_, from, arrival),
            [&](Cell cell, unsigned direction) { successors_.add(make_jump(key_of(cell), direction, cell)); });
        successors_.close_list();
      }
    }
  }

  std::size_t key_count() const { return successors_.size() / kDirections; }
  std::uint32_t key_of(Cell jump_point) const { return keys_[map_.id(jump_point)]; }
  std::span<const Jump> successors(Jump from) const {
    return successors_[std::size_t{from.key} * kDirections + from.arrival];
  }

  IndexSize size() const override {
    return {bytes_of(keys_) + successors_.bytes(), {{"jump_points", key_count()}, {"jumps", successors_.item_count()}}};
  }

 private:
  bool is_jump_point(CellId cell) const {
    if (map_.moves(cell) == 0 || (map_.moves(cell) == 0xFF && !map_.has_lone_diagonals())) return false;
    for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
      if (moves_after_jump(map_, cell, arrival) != 0) return true;
    }
    return false;
  }

  const GridMap& map_;
  IdVector<CellId, std::uint32_t> keys_;
  Lists<Jump> successors_;
};

template <class Order>
class JumpPointSearchPlus final : public GridPlanner {
 public:
  JumpPointSearchPlus(World& world, const Settings& /*settings*/)
      : GridPlanner(world),
        table_(world.index<JumpTable<Order>>()),
        search_(map(), world.index<JumpBitmaps>(), table_.key_count()) {}

 private:
  void sketch(Sketch& sketch) override { search_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    const auto key_of = [&](Cell cell) { return table_.key_of(cell); };
    const auto look_up = [&](Jump from, auto visit) {
      for (const Jump jump : table_.successors(from)) visit(jump);
    };
    return search_.run(request.start, request.goal, key_of, look_up, request.clock, answer);
  }

  const JumpTable<Order>& table_;
  JumpSearch<Order> search_;
};

}  // namespace

Algorithm jps_plus_algorithm() {
  return Algorithm{"jps+",    Model::grid, "Jump Point Search on a table of jumps", "optimal",
                   kInfinity, {},          construct_for_order<JumpPointSearchPlus>}
      .taking(Rules::uniform);
}

}  // namespace navbench
