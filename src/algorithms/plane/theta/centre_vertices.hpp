#pragma once

#include <bit>
#include <cstdint>

#include "algorithms/plane/theta/line_of_sight.hpp"
#include "core/search/packed_cell.hpp"
#include "core/world/query.hpp"

namespace navbench {

// The vertices of Theta* at the centres of cells. The ends of a query stand in for the centres of their own.
class CentreVertices {
 public:
  struct alignas(std::uint32_t) Vertex : PackedCell {
    friend bool operator==(Vertex a, Vertex b) {
      return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
    }
  };
  using Id = CellId;

  explicit CentreVertices(World& world) : map_(world.grid()), sight_(world.index<LineOfSight>()) {}

  void set_ends(const Query& query, Cell start, Cell goal) {
    query_ = query;
    start_ = in(start);
    goal_ = in(goal);
  }
  Vertex start() const { return start_; }
  Vertex goal() const { return goal_; }

  std::size_t id_count() const { return map_.id_count(); }
  Id id(Vertex vertex) const { return map_.id(vertex.cell()); }
  static Vertex in(Cell cell) { return {PackedCell::of(cell)}; }
  Point point(Vertex vertex) const {
    return vertex == start_ ? query_.start : vertex == goal_ ? query_.goal : vertex.cell().centre();
  }

  bool sees(Vertex from, Vertex to) const { return sight_.is_clear(point(from), from.cell(), point(to), to.cell()); }

  template <class Visit>
  void for_each_neighbour(Vertex vertex, Visit visit) const {
    for (const unsigned direction : Directions(map_.moves(id(vertex)))) visit(in(vertex.cell().stepped(direction)));
  }

 private:
  const GridMap& map_;
  const LineOfSight& sight_;
  Query query_;
  Vertex start_;
  Vertex goal_;
};

}  // namespace navbench
