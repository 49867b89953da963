// JPS+ (Harabor and Grastien, 2014): every jump is worked out beforehand.

#include "algorithms/grid/jps/jump_points.hpp"
#include "algorithms/grid/jps/jump_search.hpp"
#include "core/base/editable_lists.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

// The successors of each jump point, by direction of arrival, with diagonal steps folded in. Only the start of a query
// can be any other cell, and scanning from that one cell costs less than a table of all cells would in cache misses.
template <class Order>
class JumpTable final : public Index {
 public:
  static constexpr std::string_view kName = "jump table";

  explicit JumpTable(World& world) : map_(world.grid()), bitmaps_(world.index<JumpBitmaps>()) {
    const JumpPoints points(map_, bitmaps_);
    keys_ = points.ids_by_cell();
    Lists<Jump> successors;
    for (const JumpPointId from : points.ids()) {
      for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
        const Cell cell = points[from].cell;
        for_each_successor(cell, moves_after_jump(map_, map_.id(cell), arrival),
                           [&](Jump jump) { successors.add(jump); });
        successors.close_list();
      }
    }
    successors_ = EditableLists(successors);
  }

  std::size_t key_count() const { return successors_.size() / kDirections; }
  std::uint32_t key_of(Cell jump_point) const { return number(keys_[map_.id(jump_point)]); }
  std::span<const Jump> successors(Jump from) const { return successors_[list_of(from.key, from.arrival)]; }

  IndexSize size() const override {
    return {bytes_of(keys_) + successors_.bytes(), {{"jump_points", key_count()}, {"jumps", successors_.item_count()}}};
  }

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& /*map*/, double /*radius*/) override {
    return std::make_unique<Updater>(*this);
  }

 private:
  // Scans again from the jump points whose runs reach the edit.
  class Updater final : public IndexUpdater {
   public:
    explicit Updater(JumpTable& table) : table_(table), points_(table.map_, table.bitmaps_) {
      points_.expect_edits();
      table_.successors_.resize(points_.id_count() * kDirections);
      table_.successors_.compact();
    }

    bool update(const GridChange& change) override {
      const std::size_t old_count = table_.key_count();
      const auto outdated = points_.update(change);
      table_.successors_.resize(points_.id_count() * kDirections);
      for (const auto [id, directions] : outdated) {
        if (directions == 0xFF) table_.keys_[table_.map_.id(points_[id].cell)] = id;
      }
      for (const auto [id, directions] : outdated) scan_again(id, directions);
      return table_.key_count() > old_count;
    }

   private:
    void scan_again(JumpPointId id, Moves directions) {
      const JumpPoints::JumpPoint& point = points_[id];
      // A point that is new or gone has lists for other arrivals than before.
      const bool is_all = directions == 0xFF;
      if (!is_all && (point.departures & directions) == 0) return;
      for (const unsigned arrival : Directions(is_all ? 0xFF : point.arrivals)) {
        const Moves onward = moves_after_jump(table_.map_, table_.map_.id(point.cell), arrival);
        if (!is_all && (onward & directions) == 0) continue;
        found_.clear();
        table_.for_each_successor(point.cell, onward, [&](Jump jump) { found_.push_back(jump); });
        table_.successors_.assign(list_of(number(id), arrival), found_);
      }
    }

    JumpTable& table_;
    JumpPoints points_;
    std::vector<Jump> found_;
  };

  static std::size_t list_of(std::size_t key, unsigned arrival) { return key * kDirections + arrival; }

  template <class Visit>
  void for_each_successor(Cell from, Moves onward, Visit visit) const {
    Order::for_each_jump(bitmaps_, from, onward,
                         [&](Cell cell, unsigned direction) { visit(make_jump(key_of(cell), direction, cell)); });
  }

  const GridMap& map_;
  const JumpBitmaps& bitmaps_;
  IdVector<CellId, JumpPointId> keys_;  // of any meaning only at jump points
  EditableLists<Jump> successors_;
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
