#include "lab/check/shortest_steps.hpp"

#include <queue>

namespace navbench {
namespace {

// The checker's own reading of what an agent knows.
class SeenMap {
 public:
  SeenMap(const GridMap& map, const TileMap* tiles, Cell start)
      : map_(map), rule_(map.rule()), tiles_(tiles), start_(start), seen_(map.id_count()), seen_with_(map.id_count()) {
    if (rule_.is_uniform()) return;
    unseen_cost_ = INFINITY;
    const auto offer = [&](double cost) { unseen_cost_ = cost > 0 ? std::min(unseen_cost_, cost) : unseen_cost_; };
    if (rule_.costs.are_values()) {
      for (const CellId cell : map.ids()) offer(map.cost(cell));
    } else {
      for (char letter = 1; letter < 127; ++letter) offer(rule_.costs.of(letter));
    }
  }

  // Returns whether anything came into sight.
  bool look(Cell from, int sight) {
    const auto is_in_sight = [&](Cell cell) {
      return map_.contains(cell) && std::abs(cell.x - from.x) <= sight && std::abs(cell.y - from.y) <= sight;
    };
    bool is_new = false;
    CellBox{from, from.stepped(kSouthEast)}.grown(sight, map_.width(), map_.height()).for_each([&](Cell cell) {
      Moves with = seen_with_[map_.id(cell)];
      for (unsigned side = 0; side < kDirections; ++side) with |= is_in_sight(cell.stepped(side)) ? 1U << side : 0;
      is_new = std::exchange(seen_with_[map_.id(cell)], with) != with || is_new;
      seen_[map_.id(cell)] = 1;
    });
    return is_new;
  }

  // Infinite for a step that is known not to be legal.
  double step_cost(Cell from, unsigned direction) const {
    const Cell to = from.stepped(direction);
    if (!is_legal(from, direction)) return INFINITY;
    const bool is_diagonal = direction >= kStraightDirections;
    const double length = is_diagonal ? rule_.diagonal_cost : 1;
    if (rule_.step_cost == StepCost::entered) return length * cost_at(to);
    double sum = cost_at(from) + cost_at(to);
    int count = 2;
    for (const Cell side : {Cell{to.x, from.y}, Cell{from.x, to.y}}) {
      if (!is_diagonal || rule_.step_cost != StepCost::block || !is_free(side)) continue;
      sum += cost_at(side);
      ++count;
    }
    return length * sum / count;
  }

  IdVector<CellId, double> distances_to(Cell goal) const {
    IdVector<CellId, double> distances(map_.id_count(), INFINITY);
    using Entry = std::pair<double, CellId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (queue.emplace(distances[map_.id(goal)] = 0, map_.id(goal)); !queue.empty();) {
      const auto [distance, id] = queue.top();
      queue.pop();
      for (unsigned direction = 0; direction < kDirections && distance == distances[id]; ++direction) {
        const Cell before = map_.cell(id).stepped(direction, -1);
        const double by_step = distance + step_cost(before, direction);
        if (map_.contains(before) && by_step < distances[map_.id(before)])
          queue.emplace(distances[map_.id(before)] = by_step, map_.id(before));
      }
    }
    return distances;
  }

 private:
  bool is_seen(Cell cell) const { return seen_[map_.id(cell)] != 0; }
  bool is_free(Cell cell) const {
    if (!map_.contains(cell)) return false;
    const bool is_own_ground = tiles_ == nullptr || !rule_.is_uniform() ||
                               tiles_->at(cell.x, cell.y).ground == tiles_->at(start_.x, start_.y).ground;
    return !is_seen(cell) || (map_.walkable(cell) && is_own_ground);
  }
  double cost_at(Cell cell) const {
    return rule_.is_uniform() || !is_seen(cell) ? unseen_cost_ : map_.cost(map_.id(cell));
  }

  // What lies between two cells is known once both have been in sight together.
  bool joins(Cell from, unsigned direction) const {
    return is_free(from) && is_free(from.stepped(direction)) &&
           (!has(seen_with_[map_.id(from)], direction) || map_.can_step(from, direction));
  }

  bool is_legal(Cell from, unsigned direction) const {
    if (rule_.is_on_hexagons()) return has(kHexagonMoves, direction) && joins(from, direction);
    if (direction < kStraightDirections) return joins(from, direction);
    if (rule_.moves == MoveSet::four) return false;
    const unsigned left = direction % 4;
    const unsigned right = (direction + 1) % 4;
    const bool by_left = joins(from, left) && joins(from.stepped(left), right);
    const bool by_right = joins(from, right) && joins(from.stepped(right), left);
    if (!rule_.cuts_corners()) return by_left && by_right;
    return by_left || by_right ||
           (rule_.moves == MoveSet::eight_any && !is_free(from.stepped(left)) && !is_free(from.stepped(right)) &&
            joins(from, direction));
  }

  const GridMap& map_;
  const MovementRule& rule_;
  const TileMap* tiles_;
  Cell start_;
  double unseen_cost_ = 1;
  IdVector<CellId, std::uint8_t> seen_;
  IdVector<CellId, Moves> seen_with_;  // the neighbours that have been in sight together with it
};

}  // namespace

Fault check_shortest_steps(const WallMap& walls, const TileMap* tiles, const Path& walk, int sight) {
  const GridMap& map = walls.world().grid();
  const auto cell_at = [](Point centre) { return Cell{static_cast<int>(centre.x), static_cast<int>(centre.y)}; };
  Cell at = cell_at(walk.points.front());
  SeenMap known(map, tiles, at);
  IdVector<CellId, double> distances;
  for (const Point point : walk.points) {
    for (const Cell end = cell_at(point); at != end;) {
      if (known.look(at, sight)) distances = known.distances_to(cell_at(walk.points.back()));
      const Cell next{at.x + std::clamp(end.x - at.x, -1, 1), at.y + std::clamp(end.y - at.y, -1, 1)};
      unsigned direction = 0;
      while (at.stepped(direction) != next) ++direction;
      if (known.step_cost(at, direction) + distances[map.id(next)] > distances[map.id(at)] * (1 + 1e-7))
        return "the step from " + walls.describe(at.centre()) + " is on no shortest path of the map as then known";
      at = next;
    }
  }
  return std::nullopt;
}

}  // namespace navbench
