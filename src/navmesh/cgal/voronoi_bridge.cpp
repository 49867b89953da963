#include "navmesh/cgal/voronoi_bridge.hpp"

#include <algorithm>
#include <unordered_map>

#include <CGAL/Segment_Delaunay_graph_2.h>
#include <CGAL/Segment_Delaunay_graph_filtered_traits_2.h>
#include <CGAL/Simple_cartesian.h>

namespace navbench {
namespace {

using Traits = CGAL::Segment_Delaunay_graph_filtered_traits_without_intersections_2<CGAL::Simple_cartesian<double>>;
using Graph = CGAL::Segment_Delaunay_graph_2<Traits>;

LatticePoint on_lattice(const Graph::Point_2& point) { return rounded({point.x(), point.y()}); }

Site site_of(Graph::Vertex_handle vertex) {
  const Graph::Site_2 site = vertex->site();
  return site.is_point() ? Site{on_lattice(site.point()), on_lattice(site.point())}
                         : Site{on_lattice(site.source()), on_lattice(site.target())};
}

}  // namespace

RawVoronoi build_voronoi(const Walls& walls) {
  std::vector<Graph::Point_2> points;
  points.reserve(walls.points.size());
  for (const LatticePoint point : walls.points) points.emplace_back(point.x, point.y);
  std::vector<std::pair<std::size_t, std::size_t>> segments;
  segments.reserve(walls.segments.size());
  for (const auto& [from, to] : walls.segments) segments.emplace_back(std::minmax(from, to));
  std::ranges::sort(segments);
  segments.erase(std::unique(segments.begin(), segments.end()), segments.end());

  Graph graph;
  graph.insert_segments(points, segments.begin(), segments.end());

  RawVoronoi diagram;
  std::unordered_map<const Graph::Face*, std::uint32_t> vertex_of;
  for (auto face = graph.finite_faces_begin(); face != graph.finite_faces_end(); ++face) {
    vertex_of[&*face] = static_cast<std::uint32_t>(diagram.vertices.size());
    diagram.vertices.push_back({site_of(face->vertex(0)), site_of(face->vertex(1)), site_of(face->vertex(2))});
  }
  for (auto face = graph.finite_faces_begin(); face != graph.finite_faces_end(); ++face) {
    for (int i = 0; i < 3; ++i) {
      const auto other = vertex_of.find(&*face->neighbor(i));
      if (other == vertex_of.end() || other->second < vertex_of[&*face]) continue;
      diagram.edges.push_back({{vertex_of[&*face], other->second},
                               {site_of(face->vertex(Graph::cw(i))), site_of(face->vertex(Graph::ccw(i)))}});
    }
  }
  return diagram;
}

}  // namespace navbench
