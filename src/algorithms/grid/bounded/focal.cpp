// Focal search, or A*-epsilon (Pearl and Kim, 1982): of the open cells whose f is within w of the least, it expands the
// one that seems nearest to the goal. The least f never passes the optimum, so neither does the goal's g pass w times
// that.

#include "algorithms/grid/bounded/goal_distance.hpp"
#include "core/base/stamped.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

// A CalendarQueue of cells that knows when it is empty.
template <class Number>
class CountedQueue {
 public:
  explicit CountedQueue(double step) : queue_(step) {}

  void clear(Number first) {
    queue_.clear(first);
    entries_ = 0;
  }
  bool empty() const { return entries_ == queue_.dropped(); }
  void push(Number key, OpenCell cell) {
    queue_.push(key, cell);
    ++entries_;
  }
  OpenCell pop(auto is_live) {
    --entries_;
    return queue_.pop(is_live);
  }

 private:
  CalendarQueue<Number, OpenCell> queue_;
  std::uint64_t entries_ = 0;
};

// An open list as in open_lists.hpp. Every open cell is in `open_`, and may be in one of the other two as well:
//
//   f:   least ............ w * least ............
//        |------ focal_ ------|----- waiting_ -----
template <class Labels>
class FocalList {
  using Number = typename Labels::Number;
  using Queue = CalendarQueue<Number, OpenCell>;

 public:
  static constexpr std::size_t kEntryBytes = 2 * Queue::kEntryBytes;

  FocalList(const Labels& labels, double weight, bool defers)
      : labels_(labels),
        weight_(weight),
        defers_(defers),
        open_(static_cast<double>(labels.usual_steps().straight)),
        focal_(kUsualChangeOfH * static_cast<double>(labels.octile().straight)),
        waiting_(static_cast<double>(labels.usual_steps().straight)),
        is_admitted_(labels.map().id_count()) {}

  FocalList& towards(Cell goal) {
    h_ = distance_to(goal, labels_);
    return *this;
  }

  void begin(OpenCell start) {
    open_.clear(f(0, start));
    focal_.clear(f(0, start));
    waiting_.clear(f(0, start));
    least_waiting_f_ = kNone;
    is_admitted_.reset();
    superseded_ = 0;
    set_least(start);
    admit(start, f(0, start));
  }
  static void make_room() {}
  Number f(Number g, OpenCell cell) const { return g + h_(cell.cell()); }
  std::uint64_t dropped() const { return superseded_; }

  OpenCell pop(auto is_open) {
    // No f falls below the least, so that cell can stay out of the queue until it is closed.
    if (!is_open(least_)) {
      OpenCell next = open_.pop(is_open);
      while (!is_open(next)) next = open_.pop(is_open);
      set_least(next);
      if (least_waiting_f_ <= max_f_) admit_waiting(is_open);
    }
    return focal_.empty() ? least_ : focal_.pop([](OpenCell) { return true; });
  }

  struct Parent {};
  Parent prepare(OpenCell closed) {
    is_admitted_[closed.id()] = defers_;
    return {};
  }

  void push(Parent /*parent*/, unsigned /*direction*/, Number g, OpenCell next) {
    const Number h = h_(next.cell());
    open_.push(g + h, next);
    if (g + h <= max_f_) return admit(next, h);
    if (!is_admitted_[next.id()]) hold_back(next, g + h);
  }

  // Before a cell that may be open already is pushed.
  void note_push(OpenCell next) {
    superseded_ += int{labels_.has_reached(next.id())} & int{labels_.node_at(next).is_open()};
  }

 private:
  static constexpr Number kNone = std::numeric_limits<Number>::max();
  static constexpr double kUsualChangeOfH = 16;  // in cells, from one expansion to the next

  void set_least(OpenCell cell) {
    least_ = cell;
    const Number least_f = f(labels_.node_at(cell).g(), cell);
    max_f_ = least_f + static_cast<Number>((weight_ - 1) * static_cast<double>(least_f));
  }

  void admit(OpenCell cell, Number h) {
    if (!std::exchange(is_admitted_[cell.id()], true)) focal_.push(h, cell);
  }

  void hold_back(OpenCell cell, Number f) {
    waiting_.push(f, cell);
    least_waiting_f_ = std::min(least_waiting_f_, f);
  }

  void admit_waiting(auto is_open) {
    least_waiting_f_ = kNone;
    while (!waiting_.empty()) {
      const OpenCell cell = waiting_.pop(is_open);
      if (!is_open(cell)) continue;
      const Number h = h_(cell.cell());
      if (const Number f = labels_.node_at(cell).g() + h; f > max_f_) return hold_back(cell, f);
      admit(cell, h);
    }
  }

  const Labels& labels_;
  double weight_;
  bool defers_;  // a cell joins the focal list only once; if it is opened again, it waits until its f is the least
  GoalDistance<Number> h_;
  OpenCell least_;
  Number max_f_ = 0;
  Number least_waiting_f_ = kNone;
  Queue open_;                    // by f
  CountedQueue<Number> focal_;    // by h
  CountedQueue<Number> waiting_;  // by f
  StampedArray<CellId, bool> is_admitted_;
  std::uint64_t superseded_ = 0;
};

template <class Labels>
class FocalSearch final : public GridPlanner {
 public:
  FocalSearch(World& world, const Settings& settings)
      : GridPlanner(world),
        is_exact_(settings.real("w") == 1),
        labels_(world, {.may_reopen = true}),
        open_(labels_, settings.real("w"), settings.flag("defer")) {}

 private:
  void sketch(Sketch& sketch) override { sketch_closed(labels_, sketch); }

  [[gnu::flatten]] bool connect(const Request& request, Answer& answer) override {
    const CellId goal = map().id(request.goal);
    CellSearch search(labels_, open_.towards(request.goal), request.start, request.clock);
    bool has_arrived = false;
    while (search.pop_best()) {
      const auto node = search.best();
      has_arrived = node.id() == goal;
      if (has_arrived || !search.close(node)) break;
      for (const unsigned direction : search.moves_from(node)) {
        const auto next = search.successor(node, direction);
        if (!search.improves(next)) continue;
        open_.note_push(next.place);
        search.open(next, direction);
      }
    }
    answer.statistics = search.statistics();
    answer.proven = is_exact_;
    if (has_arrived) append_path(labels_, request.start, request.goal, answer.path);
    return has_arrived;
  }

  bool is_exact_;
  Labels labels_;
  FocalList<Labels> open_;
};

}  // namespace

Algorithm focal_algorithm() {
  Algorithm algorithm{
      "focal",
      Model::grid,
      "focal search: of the cells within w of the least f, the nearest to the goal goes first",
      "at most w times the optimum",
      kInfinity,
      {{"w", "1.5", "the factor by which a path may exceed the optimum", Parameter::Kind::real, 1, 1000},
       Parameter::flag("defer", "true", "expand a cell again only once its f is the least; the paper does not wait")},
      construct_for_rule<FocalSearch>};
  algorithm.bound_for = [](const Settings& settings) { return settings.real("w"); };
  return std::move(algorithm).taking(Rules::hexagons_too);
}

}  // namespace navbench
