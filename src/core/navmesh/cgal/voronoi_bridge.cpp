#include "core/navmesh/cgal/voronoi_bridge.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <CGAL/Mpzf.h>
#include <CGAL/Segment_Delaunay_graph_2.h>
#include <CGAL/Segment_Delaunay_graph_filtered_traits_2.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/spatial_sort.h>

namespace navbench {
namespace {

// On a curve of many short walls, most tests need exact numbers. CGAL's default, fractions, is several times slower.
using Kernel = CGAL::Simple_cartesian<double>;
using Traits = CGAL::Segment_Delaunay_graph_filtered_traits_without_intersections_2<
    Kernel, CGAL::Field_with_sqrt_tag, CGAL::Simple_cartesian<CGAL::Mpzf>, CGAL::Integral_domain_without_division_tag>;
using Graph = CGAL::Segment_Delaunay_graph_2<Traits>;

LatticePoint on_lattice(const Graph::Point_2& point) { return rounded({point.x(), point.y()}); }

Site site_of(Graph::Vertex_handle vertex) {
  const Graph::Site_2 site = vertex->site();
  return site.is_point() ? Site{on_lattice(site.point()), on_lattice(site.point())}
                         : Site{on_lattice(site.source()), on_lattice(site.target())};
}

// A face, turned so that its least site is first.
struct TurnedFace {
  std::array<Site, 3> sites;
  std::array<const Graph::Face*, 3> neighbours;  // opposite each site
  const Graph::Face* face;
};

// CGAL's own order of faces depends on their addresses.
std::vector<TurnedFace> sorted_faces(const Graph& graph) {
  std::vector<TurnedFace> faces;
  faces.reserve(graph.number_of_faces());
  for (auto face = graph.finite_faces_begin(); face != graph.finite_faces_end(); ++face) {
    TurnedFace turned{{site_of(face->vertex(0)), site_of(face->vertex(1)), site_of(face->vertex(2))},
                      {&*face->neighbor(0), &*face->neighbor(1), &*face->neighbor(2)},
                      &*face};
    const auto first = std::ranges::min_element(turned.sites) - turned.sites.begin();
    std::rotate(turned.sites.begin(), turned.sites.begin() + first, turned.sites.end());
    std::rotate(turned.neighbours.begin(), turned.neighbours.begin() + first, turned.neighbours.end());
    faces.push_back(turned);
  }
  std::ranges::sort(faces, {}, &TurnedFace::sites);
  return faces;
}

// In random rounds, which bounds the expected work of an insertion, and by place within each, which suits the cache.
std::vector<std::size_t> insertion_order(const std::vector<Graph::Point_2>& places) {
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  using ByPosition =
      CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::Pointer_property_map<Graph::Point_2>::const_type>;
  CGAL::spatial_sort(order.begin(), order.end(), ByPosition(CGAL::make_property_map(places)));
  return order;
}

void insert_walls(const Walls& walls, const BuildMonitor& monitor, Graph& graph) {
  std::vector<std::pair<std::size_t, std::size_t>> segments;
  segments.reserve(walls.segments.size());
  for (const auto& [from, to] : walls.segments) segments.emplace_back(std::minmax(from, to));
  std::ranges::sort(segments);
  segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
  BuildProgress progress(monitor, "building the Voronoi diagram", walls.points.size() + segments.size());

  std::vector<Graph::Point_2> points;
  points.reserve(walls.points.size());
  for (const LatticePoint point : walls.points) points.emplace_back(point.x, point.y);
  std::vector<Graph::Vertex_handle> vertices(points.size());
  Graph::Vertex_handle last;
  for (const std::size_t i : insertion_order(points)) {
    last = vertices[i] = graph.insert(points[i], last);
    progress.advance();
  }

  std::vector<Graph::Point_2> middles;
  middles.reserve(segments.size());
  for (const auto& [from, to] : segments) middles.push_back(CGAL::midpoint(points[from], points[to]));
  for (const std::size_t i : insertion_order(middles)) {
    graph.insert(vertices[segments[i].first], vertices[segments[i].second]);
    progress.advance();
  }
}

}  // namespace

RawVoronoi build_voronoi(const Walls& walls, const BuildMonitor& monitor) {
  Graph graph;
  insert_walls(walls, monitor, graph);
  const std::vector<TurnedFace> faces = sorted_faces(graph);
  RawVoronoi diagram;
  std::unordered_map<const Graph::Face*, std::uint32_t> vertex_of(faces.size());
  for (std::uint32_t vertex = 0; vertex < faces.size(); ++vertex) {
    const auto& [sites, neighbours, face] = faces[vertex];
    for (int i = 0; i < 3; ++i) {
      if (const auto earlier = vertex_of.find(neighbours[i]); earlier != vertex_of.end())
        diagram.edges.push_back({{earlier->second, vertex}, {sites[Graph::cw(i)], sites[Graph::ccw(i)]}});
    }
    vertex_of[face] = vertex;
    diagram.vertices.push_back(sites);
  }
  return diagram;
}

}  // namespace navbench
