// Jump Point Search (Harabor and Grastien, 2011), with block scanning and without intermediate jump points (2014).

#include "algorithms/grid/jps/jump_search.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

template <class Order>
class JumpPointSearch final : public GridPlanner {
 public:
  JumpPointSearch(World& world, const Settings& /*settings*/)
      : GridPlanner(world), bitmaps_(world.index<JumpBitmaps>()), search_(map(), bitmaps_, map().id_count()) {}

 private:
  void sketch(Sketch& sketch) override { search_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    const auto key_of = [&](Cell cell) { return number(map().id(cell)); };
    const auto scan = [&](Jump from, auto visit) {
      Order::for_each_jump(bitmaps_, from.place.cell(),
                           bitmaps_.moves_from_jump_point(static_cast<CellId>(from.key), from.arrival),
                           [&](Cell cell, unsigned arrival) {
                             if (visit(make_jump(key_of(cell), arrival, cell))) bitmaps_.prefetch(cell, arrival);
                           });
    };
    return search_.run(request.start, request.goal, key_of, scan, request.clock, answer);
  }

  const JumpBitmaps& bitmaps_;
  JumpSearch<Order> search_;
};

}  // namespace

Algorithm jps_algorithm() {
  return Algorithm{"jps",
                   Model::grid,
                   "Jump Point Search, scanning 64 cells at a time",
                   "optimal",
                   kInfinity,
                   {},
                   construct_for_order<JumpPointSearch>}
      .taking(Rules::uniform);
}

}  // namespace navbench
