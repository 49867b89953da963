// Anya (Harabor, Grastien, Öz and Aksakalli, 2016): A* over intervals on the lines between rows of cells. A cone node
// is an interval and a root from which all of it is visible. Expanding it projects the interval across the next row:
//
//                             root
//                            /    \ ray
//        ------o############o======o########      the interval; both of its ends are corners
//       flat               /        \ ray
//        -----------------+==========+--------    the next line
//          non-observable   observable   non-observable
//
// An observable successor keeps the root. A non-observable one has an end of the interval as its root. A path may also
// turn so far that it runs along the line, and then back through another opening. That is a flat node: its root is the
// corner of that opening, and sees all of the span behind it.

#include <algorithm>

#include "algorithms/plane/anya/row_bitmaps.hpp"
#include "core/base/arena.hpp"
#include "core/base/stamped.hpp"
#include "core/navmesh/length_queue.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

class Anya final : public GridPlanner {
 public:
  Anya(World& world, const Settings& /*settings*/)
      : GridPlanner(world),
        rows_(world.index<RowBitmaps>()),
        best_at_corner_(static_cast<std::size_t>(map().width() + 1) * (map().height() + 1)) {}

 private:
  using Stretch = RowBitmaps::Stretch;
  enum class RootId : std::uint32_t {};
  enum class NodeId : std::uint32_t {};
  static constexpr RootId kStart{0};

  struct Root {
    Point point;
    double g;
    RootId previous;
    bool is_outdated = false;  // a shorter way to its corner has been found
  };
  struct BestAtCorner {
    RootId root = kNo<RootId>;
  };

  // From a root through a corner. Both parts are multiples of a half.
  struct Ray {
    float x;
    float y;
  };

  // The x of its two ends.
  struct Interval {
    double left;
    double right;
  };

  struct Node {
    enum class Kind : std::uint8_t { cone, flat, goal };

    Ray left;  // a flat node has the two ends of its opening as the x of these
    Ray right;
    RootId root;
    std::uint32_t parent;  // the number of an expansion, for a trace
    std::int16_t line;
    std::int8_t heading;  // 1 or -1: what the next row adds to the line
    Kind kind;

    int row() const { return heading > 0 ? line : line - 1; }
  };

  // The one division is rounded correctly, so a ray that meets a corner or a centre gives exactly its x.
  static double x_at(Point root, Ray ray, double y) { return root.x + ray.x * (y - root.y) / ray.y; }
  static Interval interval_at(Point root, const Node& cone, double y) {
    return {x_at(root, cone.left, y), x_at(root, cone.right, y)};
  }
  static Ray ray_to(Point root, int x, int y) {
    return {static_cast<float>(x - root.x), static_cast<float>(y - root.y)};
  }
  // Of a number that is not negative.
  static int floor_of(double x) { return static_cast<int>(x); }
  static int ceil_of(double x) { return floor_of(x) + (floor_of(x) < x ? 1 : 0); }

  [[gnu::flatten]] bool connect(const Request& request, Answer& answer) override {
    begin(request);
    SearchStatistics& statistics = answer.statistics;
    Node node = take_next(statistics);
    for (; node.kind != Node::Kind::goal; node = take_next(statistics)) {
      if (request.clock.expired_at(++statistics.expanded, [&] { return describe(node); })) return false;
      ++expansions_;
      if (node.kind == Node::Kind::cone) {
        expand_cone(node);
      } else {
        expand_flat(node);
      }
    }
    statistics.generated = nodes_.size();
    statistics.memory_bytes = bytes_of(nodes_, roots_) + statistics.peak_open * decltype(open_)::kEntryBytes;
    write_path(node.root, answer.path.points);
    answer.proven = true;
    return true;
  }

  void begin(const Request& request) {
    const Point start = request.query.start;
    goal_ = request.query.goal;
    goal_row_ = request.goal.y;
    goal_span_ = rows_.span_of(request.goal);
    expansions_ = 0;
    nodes_.clear();
    roots_.clear();
    best_at_corner_.reset();
    open_.clear(distance(start, goal_));
    roots_.add({start, 0, kNo<RootId>});

    const int row = request.start.y;
    if (is_in_goal_span(request.start)) return push_goal(kStart);
    const Stretch span = rows_.span_of(request.start);
    push_cones(kStart, row + 1, 1, span);
    if (start.y > row) return push_cones(kStart, row, -1, span);

    // A start at a corner lies on the line above its row.
    const int x = request.start.x;
    Stretch own{x, x};
    if (rows_.is_open(row, x)) {
      own = {rows_.previous_touching(row, x), rows_.next_touching(row, x + 1)};
      push_flat(kStart, row, -1, own);
    }
    push_flats_beside(kStart, row, -1, span, own);
  }

  Node take_next(SearchStatistics& statistics) {
    statistics.note_open(open_.size());
    while (true) {
      const Node& node = nodes_[open_.pop()];
      if (!roots_[node.root].is_outdated) return node;
    }
  }

  // Intermediate pruning: an only successor is expanded at once, without the cost of its f.
  void expand_cone(Node node) {
    const Point root = roots_[node.root].point;
    const std::size_t known_nodes = nodes_.size();
    Interval interval = interval_at(root, node, node.line);
    while (!is_in_goal_span({floor_of(interval.left), node.row()})) {
      const int next_line = node.line + node.heading;
      const Interval projected = interval_at(root, node, next_line);
      const bool has_left_corner = is_corner(node.line, interval.left);
      const bool has_right_corner = is_corner(node.line, interval.right);
      if (!has_left_corner && !has_right_corner && is_clear(next_line, interval, projected)) {
        node.line = static_cast<std::int16_t>(next_line);
        interval = projected;
        continue;
      }

      const Stretch span{rows_.span_left({floor_of(interval.left), node.row()}),
                         rows_.span_right({ceil_of(interval.right) - 1, node.row()})};
      const Interval seen{std::clamp<double>(projected.left, span.left, span.right),
                          std::clamp<double>(projected.right, span.left, span.right)};
      if (has_left_corner && std::max(interval.left, seen.left) > span.left)
        turn_left(node, floor_of(interval.left), {static_cast<double>(span.left), seen.left});
      if (has_right_corner && std::min(interval.right, seen.right) < span.right)
        turn_right(node, floor_of(interval.right), {seen.right, static_cast<double>(span.right)});

      int successors = 0;
      for_each_cone(node.root, next_line, node.heading, seen, node.left, node.right,
                    [&](const Node& cone, Interval part) {
                      if (successors++ > 0) push_cone(node, interval);
                      node = cone;
                      interval = part;
                    });
      if (successors == 0) return;
      if (nodes_.size() > known_nodes) return push_cone(node, interval);
    }
    reach_goal(node, interval);
  }

  bool is_corner(int line, double x) const { return floor_of(x) == x && rows_.touches_wall(line, floor_of(x)); }

  // Whether no wall is near an interval's way to the next line. A wall within the row would touch that line too.
  bool is_clear(int next_line, Interval from, Interval to) const {
    const int first = floor_of(std::clamp(to.left, 0.0, from.left));
    return rows_.next_touching(next_line, first) > std::max(from.right, to.right);
  }

  // Round the corner at the left end of the interval. The shadow is the part of the span that the root does not see.
  void turn_left(const Node& node, int corner, Interval shadow) {
    const RootId root = turn_at(node.root, corner, node.line);
    if (root == kNo<RootId>) return;
    push_cones(root, node.line + node.heading, node.heading, shadow, node.left);
    push_flats_left(root, node.line, -node.heading, {floor_of(shadow.left), corner});
  }

  void turn_right(const Node& node, int corner, Interval shadow) {
    const RootId root = turn_at(node.root, corner, node.line);
    if (root == kNo<RootId>) return;
    push_cones(root, node.line + node.heading, node.heading, shadow, node.right);
    push_flats_right(root, node.line, -node.heading, {corner, floor_of(shadow.right)});
  }

  void expand_flat(const Node& node) {
    const Stretch opening{static_cast<int>(node.left.x), static_cast<int>(node.right.x)};
    const Cell first{opening.left, node.row()};
    if (is_in_goal_span(first)) return push_goal(node.root);
    const Stretch span = rows_.span_of(first);
    push_cones(node.root, node.line + node.heading, node.heading, span);
    push_flats_beside(node.root, node.line, -node.heading, span, opening);
  }

  bool is_in_goal_span(Cell cell) const {
    return cell.y == goal_row_ && cell.x >= goal_span_.left && cell.x < goal_span_.right;
  }

  // The span is convex, so a path that enters it has at most one turn left, at an end of the interval.
  void reach_goal(const Node& node, Interval interval) {
    const Root root = roots_[node.root];
    const Interval seen = interval_at(root.point, node, goal_.y);
    if (seen.left <= goal_.x && goal_.x <= seen.right) return push_goal(node.root);
    const Point end{goal_.x < seen.left ? interval.left : interval.right, static_cast<double>(node.line)};
    if (is_corner(node.line, end.x)) push_goal(roots_.add({end, root.g + distance(root.point, end), node.root}));
  }

  // Root-level pruning. One turn yields every way on from the corner, so of equal ways to it the first is enough.
  // Walls leave at most one sector round a corner in which a path can turn.
  RootId turn_at(RootId from, int x, int line) {
    const Point corner = real({x, line});
    if (corner == roots_[from].point) return from;  // round the end of a cliff
    const double g = roots_[from].g + distance(roots_[from].point, corner);
    RootId& best = best_at_corner_[static_cast<std::uint32_t>(line * (map().width() + 1) + x)].root;
    if (best != kNo<RootId>) {
      if (roots_[best].g <= g * (1 + 1e-13)) return kNo<RootId>;
      roots_[best].is_outdated = true;
    }
    return best = roots_.add({corner, g, from});
  }

  // Calls visit(node, interval) for each opening within a part of a line that the root sees. An end of that part that
  // is no corner of a cell lies on the ray that is given for it.
  template <class Visit>
  void for_each_cone(RootId root, int line, int heading, Interval seen, Ray left, Ray right, Visit visit) const {
    if (seen.left == seen.right) return;
    const Point apex = roots_[root].point;
    rows_.for_each_opening(line, {floor_of(seen.left), ceil_of(seen.right)}, [&](Stretch opening) {
      visit(Node{opening.left >= seen.left ? ray_to(apex, opening.left, line) : left,
                 opening.right <= seen.right ? ray_to(apex, opening.right, line) : right, root, expansions_,
                 static_cast<std::int16_t>(line), static_cast<std::int8_t>(heading), Node::Kind::cone},
            Interval{std::max<double>(opening.left, seen.left), std::min<double>(opening.right, seen.right)});
    });
  }

  void push_cones(RootId root, int line, int heading, Interval seen, Ray border) {
    for_each_cone(root, line, heading, seen, border, border,
                  [&](const Node& node, Interval interval) { push_cone(node, interval); });
  }
  void push_cones(RootId root, int line, int heading, Stretch span) {
    push_cones(root, line, heading, {static_cast<double>(span.left), static_cast<double>(span.right)}, {});
  }

  void push_cone(const Node& node, Interval interval) { open_.push(f_of_cone(node, interval), nodes_.add(node)); }

  // From the root through the interval to the goal, or to its mirror image where the goal lies behind the line.
  double f_of_cone(const Node& node, Interval interval) const {
    const Root& root = roots_[node.root];
    const double before = std::abs(node.line - root.point.y);
    const double beyond = std::abs(goal_.y - node.line);
    const double x =
        std::clamp(root.point.x + (goal_.x - root.point.x) * before / (before + beyond), interval.left, interval.right);
    return root.g + norm({x - root.point.x, before}) + norm({goal_.x - x, beyond});
  }

  // For the other openings on the side of the span on which the root lies.
  void push_flats_beside(RootId root, int line, int heading, Stretch span, Stretch own) {
    push_flats_left(root, line, heading, {span.left, own.left});
    push_flats_right(root, line, heading, {own.right, span.right});
  }
  void push_flats_left(RootId root, int line, int heading, Stretch within) {
    rows_.for_each_opening(
        line, within, [&](Stretch opening) { push_flat(turn_at(root, opening.right, line), line, heading, opening); });
  }
  void push_flats_right(RootId root, int line, int heading, Stretch within) {
    rows_.for_each_opening(
        line, within, [&](Stretch opening) { push_flat(turn_at(root, opening.left, line), line, heading, opening); });
  }

  void push_flat(RootId root, int line, int heading, Stretch opening) {
    if (root == kNo<RootId>) return;
    open_.push(f_of_root(root), nodes_.add({{static_cast<float>(opening.left), 0},
                                            {static_cast<float>(opening.right), 0},
                                            root,
                                            expansions_,
                                            static_cast<std::int16_t>(line),
                                            static_cast<std::int8_t>(heading),
                                            Node::Kind::flat}));
  }

  void push_goal(RootId root) { open_.push(f_of_root(root), nodes_.add({.root = root, .kind = Node::Kind::goal})); }
  double f_of_root(RootId root) const { return roots_[root].g + distance(roots_[root].point, goal_); }

  void write_path(RootId last, std::vector<Point>& points) const {
    points.push_back(goal_);
    for (RootId root = last; root != kNo<RootId>; root = roots_[root].previous) {
      if (root == kStart || roots_[root].point != goal_) points.push_back(roots_[root].point);
    }
    std::ranges::reverse(points);
  }

  Sketch::Figure interval_of(const Node& node) const {
    const auto end = [&](Ray ray) {
      const double y = node.line;
      return Point{node.kind == Node::Kind::flat ? ray.x : x_at(roots_[node.root].point, ray, y), y};
    };
    return {end(node.left), end(node.right)};
  }

  [[gnu::noinline]] Expansion describe(Node node) const {
    const Root& root = roots_[node.root];
    const Sketch::Figure interval = interval_of(node);
    return {expansions_ + 1,
            node.parent == 0 ? Expansion::kNoParent : node.parent,
            {root.point, interval[0], interval[1]},
            root.g,
            node.kind == Node::Kind::flat ? f_of_root(node.root) : f_of_cone(node, {interval[0].x, interval[1].x})};
  }

  // The intervals that were put on the open list.
  void sketch(Sketch& sketch) override {
    for (const Node& node : nodes_) {
      if (node.kind != Node::Kind::goal) sketch.expanded.push_back(interval_of(node));
    }
  }

  const RowBitmaps& rows_;
  Point goal_;
  int goal_row_ = 0;
  Stretch goal_span_{};
  std::uint32_t expansions_ = 0;
  Arena<RootId, Root> roots_;
  Arena<NodeId, Node> nodes_;
  StampedArray<std::uint32_t, BestAtCorner> best_at_corner_;
  LengthQueue<NodeId> open_;
};

}  // namespace

Algorithm anya_algorithm() {
  return {"anya",          Model::plane,        "Anya: A* over intervals on the rows of the grid", "optimal", 0, {},
          construct<Anya>, /*needs_cells=*/true};
}

}  // namespace navbench
