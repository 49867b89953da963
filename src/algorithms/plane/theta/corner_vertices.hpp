#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "algorithms/plane/theta/corner_graph.hpp"
#include "algorithms/plane/theta/line_of_sight.hpp"
#include "core/world/query.hpp"

namespace navbench {

// The vertices of Theta* as published, at the corners of cells. An end of a query at the centre of a cell is one more
// vertex, whose neighbours are that cell's corners.
class CornerVertices {
 public:
  using Vertex = SectorId;
  using Id = SectorId;

  explicit CornerVertices(World& world) : graph_(world.index<CornerGraph>()), sight_(world.index<LineOfSight>()) {}

  void set_ends(const Query& query, Cell start, Cell goal);
  Vertex start() const { return ends_[0].vertex; }
  Vertex goal() const { return ends_[1].vertex; }

  std::size_t id_count() const { return graph_.sector_count() + ends_.size(); }
  static Id id(Vertex vertex) { return vertex; }
  // The top-left corner of a walkable cell.
  Vertex in(Cell cell) const { return corner_of(cell, 0, 0); }
  Point point(Vertex vertex) const {
    if (is_centre(vertex)) return end_at(vertex).cell.centre();
    const PackedCell corner = graph_.sector(vertex).corner;
    return real({corner.x, corner.y});
  }

  bool sees(Vertex from, Vertex to) const;

  template <class Visit>
  void for_each_neighbour(Vertex vertex, Visit visit) const {
    if (is_centre(vertex)) {
      for (const Vertex corner : end_at(vertex).corners) visit(corner);
      return;
    }
    graph_.for_each_neighbour(vertex, visit);
    for (const End& end : ends_) {
      if (is_centre(end.vertex) && std::ranges::count(end.corners, vertex) != 0) visit(end.vertex);
    }
  }

 private:
  struct End {
    Vertex vertex{};
    Cell cell;
    std::array<Vertex, 4> corners{};
  };

  bool is_centre(Vertex vertex) const { return number(vertex) >= graph_.sector_count(); }
  const End& end_at(Vertex centre) const { return ends_[number(centre) - graph_.sector_count()]; }
  Vertex corner_of(Cell cell, int right, int down) const;
  End make_end(std::size_t position, Point point, Cell cell) const;
  std::optional<Cell> cell_towards(Vertex vertex, Point direction) const;
  bool sees_along_border(CornerGraph::Sector from, CornerGraph::Sector to) const;

  const CornerGraph& graph_;
  const LineOfSight& sight_;
  std::array<End, 2> ends_;
};

}  // namespace navbench
