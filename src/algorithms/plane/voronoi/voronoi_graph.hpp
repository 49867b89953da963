#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "algorithms/plane/voronoi/bisector.hpp"
#include "core/base/lists.hpp"
#include "core/navmesh/convex_mesh.hpp"

namespace navbench {

// The Voronoi diagram of the walls, in lattice units. Edges are split where they are narrowest, so clearance only rises
// or only falls along each. They do not meet on a wall, so no route slips through one.
class VoronoiGraph final : public Index {
 public:
  static constexpr std::string_view kName = "voronoi";

  enum class NodeId : std::uint32_t {};
  enum class CurveId : std::uint32_t {};

  struct Node {
    Point point;
    double clearance;
    NodeId towards_loops = kNo<NodeId>;  // in a dead end, the next node on the way out
  };
  struct Curve {
    std::array<NodeId, 2> ends;
    std::array<Site, 2> sites;
  };
  struct Link {
    NodeId to;
    CurveId curve;
    double length;
  };

  // Where a point meets the diagram, moving straight away from its nearest wall.
  struct Join {
    CurveId curve;
    Point point;
    double clearance;
  };

  explicit VoronoiGraph(World& world);
  VoronoiGraph(World& /*world*/, IndexReader& saved) { saved.read(nodes_, curves_, links_, curves_by_site_); }
  void save(IndexWriter& writer) const override { writer.write(nodes_, curves_, links_, curves_by_site_); }

  const Node& operator[](NodeId node) const { return nodes_[node]; }
  const Curve& operator[](CurveId curve) const { return curves_[curve]; }
  std::span<const Link> links(NodeId node) const { return links_[number(node)]; }
  IdRange<NodeId> nodes() const { return nodes_.ids(); }
  IdRange<CurveId> curves() const { return curves_.ids(); }
  std::size_t node_count() const { return nodes_.size(); }

  // The wall faces the point, and none is nearer.
  Join join(LatticePoint point, const ConvexMesh::Side& wall, const ConvexMesh::Side& following) const;

  IndexSize size() const override;

 private:
  static Site key_of(const Site& site) { return {std::min(site.from, site.to), std::max(site.from, site.to)}; }
  struct CurveOfSite {
    Site site;
    CurveId curve;
    friend auto operator<=>(const CurveOfSite&, const CurveOfSite&) = default;
  };

  void add_curve(NodeId from, NodeId to, const std::array<Site, 2>& sites);
  void find_dead_ends();

  IdVector<NodeId, Node> nodes_;
  IdVector<CurveId, Curve> curves_;
  Lists<Link> links_;
  std::vector<CurveOfSite> curves_by_site_;  // sorted
};

}  // namespace navbench
