#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/navmesh/locator.hpp"
#include "core/navmesh/triangulation.hpp"

namespace navbench {

enum class PolygonId : std::uint32_t {};
enum class SideId : std::uint32_t {};

// The triangulation merged into strictly convex polygons, for the exact searches of a point.
class ConvexMesh : public Index {
 public:
  static constexpr std::string_view kName = "convex mesh";

  // Counter-clockwise, with its polygon on the left.
  struct Side {
    LatticePoint origin;
    VertexId corner;  // none where the origin is no corner
    SideId next;
    SideId twin;  // none at a wall
    PolygonId beyond;

    // Crossing can only help to reach a range of polygons, which may wrap round. It is empty for a wall, and it is
    // everything unless the side is the only way into a part of the map.
    std::uint32_t first_useful = 0;
    std::uint32_t useful_count = 0;

    bool is_wall() const { return twin == kNo<SideId>; }
    bool leads_towards(PolygonId goal) const { return number(goal) - first_useful < useful_count; }
  };

  struct Place {
    LatticePoint point;
    PolygonId polygon = kNo<PolygonId>;
  };

  explicit ConvexMesh(World& world);

  const Mesh& triangles() const { return triangles_; }
  const Lattice& lattice() const { return lattice_; }

  const Side& operator[](SideId side) const { return sides_[side]; }
  std::span<const Side> sides() const { return sides_; }
  LatticePoint tip(const Side& side) const { return sides_[side.next].origin; }
  VertexId origin_of(const Side& side) const {
    return side.corner != kNo<VertexId> ? side.corner : origins_[&side - sides_.data()];
  }
  std::size_t polygon_count() const { return polygons_.size() - 1; }
  IdRange<PolygonId> polygons() const { return {0, polygon_count()}; }
  std::span<const Side> sides_of(PolygonId polygon) const {
    return {sides_.data() + polygons_[number(polygon)].first_side,
            sides_.data() + polygons_[number(polygon) + 1].first_side};
  }
  PolygonId polygon_of(TriangleId triangle) const { return polygon_of_[triangle]; }

  // The polygon is none outside the walkable space. The height matters only on a surface.
  Place locate(Point point, double height = NAN) const {
    const auto on_lattice = lattice().nearest(point);
    const TriangleId triangle = on_lattice ? locator_.find(triangles(), *on_lattice, height) : kNo<TriangleId>;
    return triangle == kNo<TriangleId> ? Place{} : Place{*on_lattice, polygon_of_[triangle]};
  }
  // What stands for the polygon in leads_towards(). That is itself, unless an edit made it.
  PolygonId in_order(PolygonId polygon) const { return polygons_[number(polygon)].in_order; }
  std::uint32_t component(PolygonId polygon) const { return polygons_[number(polygon)].component; }
  bool connected(PolygonId a, PolygonId b) const { return component(a) == component(b); }

  IndexSize size() const override {
    return {locator_.bytes() + bytes_of(sides_, origins_, polygons_, polygon_of_), {{"polygons", polygon_count()}}};
  }

 protected:
  struct Polygon {
    std::uint32_t first_side = 0;
    std::uint32_t component = 0;
    PolygonId in_order = kNo<PolygonId>;
  };
  class Builder;

  // With no polygons yet.
  ConvexMesh(const Lattice& lattice, const Mesh& triangles) : lattice_(lattice), triangles_(triangles) {}

  Lattice lattice_;
  const Mesh& triangles_;
  Locator locator_;
  IdVector<SideId, Side> sides_;
  std::vector<VertexId> origins_;  // by side; apart, since a search seldom needs them
  std::vector<Polygon> polygons_;  // in depth-first order, and one more that ends the sides
  IdVector<TriangleId, PolygonId> polygon_of_;
};

}  // namespace navbench
