#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "algorithms/plane/tangent/visibility.hpp"
#include "core/geometry/tangents.hpp"

namespace navbench {

// The tangent graph of one radius: the clear arcs round corners, and the clear tangents between them.
//
// If a wall comes too close to a tangent whose ends are clear, so does a corner that can be seen from its start. So
// tangents are tested against the corners in sight, and nothing else.
//
// Its circles have the clearance that the disc needs, which is a little less than its radius. So no test here allows
// for the tolerance again, and the graph passes the same gaps as every other planner.
class TangentGraph final : public Index {
 public:
  static constexpr std::string_view kName = "tangents";

  // An arc in one direction: twice the arc's number, plus 1 for clockwise.
  enum class TrackId : std::uint32_t {};

  // A place on a track. The angle grows in the direction of travel.
  struct Spot {
    TrackId track;
    std::uint32_t next_departure;  // the first that is not behind it
    double angle;
  };

  struct Departure {
    double angle;
    double length;
    Spot arrival;
    Point arrival_point;
  };

  // The radius is in the world's own units; all else here is in lattice units.
  TangentGraph(World& world, double radius);
  TangentGraph(World& world, IndexReader& saved, double radius);
  void save(IndexWriter& writer) const override {
    writer.write(radius_, reach_, rims_, arcs_, departures_, first_departures_);
  }

  double radius() const { return radius_; }

  // No wall may come closer to a tangent or an arc than this: the radius, less a rounding error.
  double reach() const { return reach_; }

  bool has_arcs(VertexId corner) const { return rims_[corner].first_arc < rims_[corner].end_arc; }
  Circle circle(VertexId corner, int hand) const { return {real(mesh_.point(corner)), hand * radius_}; }
  VertexId corner_of(TrackId track) const { return arcs_[number(track) / 2].corner; }
  static int hand_of(TrackId track) { return number(track) % 2 == 0 ? 1 : -1; }

  // Where a path with this heading touches the corner's circle, if that is on a clear arc.
  std::optional<Spot> touch(VertexId corner, int hand, Point heading) const;

  const Departure& departure(std::uint32_t position) const { return departures_[position]; }
  std::uint32_t end_of_departures(TrackId track) const { return first_departures_[number(track) + 1]; }
  std::size_t departure_count() const { return departures_.size(); }
  std::size_t arc_count() const { return arcs_.size(); }
  IndexSize size() const override;

  static constexpr double kSameAngle = 1e-12;

 private:
  // Angles round a corner are counted from the middle of the directions in which it is the nearest point of its walls.
  struct Rim {
    Point middle;
    double least_cosine = 1;
    std::uint32_t first_arc = 0;
    std::uint32_t end_arc = 0;
  };
  struct ClearArc {
    VertexId corner;
    double from;
    double to;
  };

  void add_arcs(VertexId corner, std::span<const ConvexMesh::Side* const> walls, const ConvexMesh& mesh);
  void add_departures(VertexId corner, const Visibility& sight, std::vector<Departure>& departures);
  std::optional<Spot> touch_arc(VertexId corner, int hand, Point heading) const;
  void find_next_departure(Spot& spot, std::span<const Departure> departures) const;

  const Mesh& mesh_;
  double radius_ = 0;
  double reach_ = 0;
  IdVector<VertexId, Rim> rims_;
  std::vector<ClearArc> arcs_;
  FixedArray<Departure> departures_;  // by track, then by angle
  std::vector<std::uint32_t> first_departures_{0};
};

}  // namespace navbench
