#include "algorithms/plane/hub/hub_index.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/plane/hub/hub_region.hpp"
#include "core/base/error.hpp"

namespace navbench {
namespace {

// Keeps the part of a convex outline where dot(normal, point) >= offset.
void clip(std::vector<Point>& outline, Point normal, double offset, std::vector<Point>& scratch) {
  scratch.clear();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point a = outline[i];
    const Point b = outline[(i + 1) % outline.size()];
    const double height_a = dot(normal, a) - offset;
    const double height_b = dot(normal, b) - offset;
    if (height_a >= 0) scratch.push_back(a);
    if (height_a * height_b < 0) scratch.push_back(a + (b - a) * (height_a / (height_a - height_b)));
  }
  outline.swap(scratch);
}

}  // namespace

class HubIndex::Builder {
 public:
  Builder(HubIndex& index, const ConvexMesh& mesh, const CornerViews& graph, const HubLabels& labels,
          MemoryBudget& budget)
      : index_(index),
        mesh_(mesh),
        graph_(graph),
        labeller_(graph, labels, budget),
        regions_(budget, 1),
        vias_(budget),
        ways_(budget),
        first_hops_(budget) {}

  void add_polygon(PolygonId polygon, int least_shift, BuildProgress& progress) {
    LatticePoint least{INT32_MAX, INT32_MAX};
    LatticePoint most;
    Point middle;
    for (const ConvexMesh::Side& side : mesh_.sides_of(polygon)) {
      least = {std::min(least.x, side.origin.x), std::min(least.y, side.origin.y)};
      most = {std::max(most.x, side.origin.x), std::max(most.y, side.origin.y)};
      middle = middle + real(side.origin) * (1 / static_cast<double>(mesh_.sides_of(polygon).size()));
    }
    // No nudged point lies on the far sides of the box.
    const LatticePoint span{most.x - least.x - 1, most.y - least.y - 1};
    const int shift =
        choose_shift(polygon, middle, std::bit_width(static_cast<unsigned>(std::max(span.x, span.y))), least_shift);
    const int columns = (span.x >> shift) + 1;
    index_.squares_.add(
        {least, shift, static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(regions_.size() - 1)});
    for (int row = 0; row <= span.y >> shift; ++row) {
      for (int column = 0; column < columns; ++column) {
        if (label_square(polygon, real({least.x + (column << shift), least.y + (row << shift)}), 1 << shift))
          store_region();
        regions_.push_back({static_cast<std::uint32_t>(vias_.size()), static_cast<std::uint32_t>(ways_.size())});
      }
      progress.advance(row == span.y >> shift ? 1 : 0);  // One polygon can be most of the map.
    }
  }

  void finish() {
    index_.regions_ = regions_.release();
    index_.vias_ = vias_.release();
    index_.ways_ = ways_.release();
    index_.first_hops_ = first_hops_.release();
  }

 private:
  // Halves the squares until the list of one at the polygon's middle is short.
  int choose_shift(PolygonId polygon, Point middle, int shift, int least_shift) {
    constexpr std::size_t kShortList = 40;
    for (; shift > least_shift; --shift) {
      const double side = 1 << shift;
      label_square(polygon, middle - Point{side / 2, side / 2}, side);
      if (labeller_.ways().size() <= kShortList) break;
    }
    return shift;
  }

  // False where the polygon misses the square.
  bool label_square(PolygonId polygon, Point origin, double side) {
    outline_.clear();
    for (const ConvexMesh::Side& edge : mesh_.sides_of(polygon)) outline_.push_back(real(edge.origin));
    clip(outline_, {1, 0}, origin.x, scratch_);
    clip(outline_, {-1, 0}, -origin.x - side, scratch_);
    clip(outline_, {0, 1}, origin.y, scratch_);
    clip(outline_, {0, -1}, -origin.y - side, scratch_);
    if (outline_.size() < 3) return false;
    labeller_.label(polygon, outline_);
    return true;
  }

  void store_region() {
    const auto vias = labeller_.vias();
    const auto ways = labeller_.ways();
    if (vias.size() > HubWay::kMaxVias || ways.size() > HubWay::kMaxPerRegion) {
      throw Unsupported("too many corners are in sight from one place; use polyanya on this map");
    }
    for (std::size_t i = 0; i < vias.size(); ++i) {
      const std::size_t lane = i % ViaBlock::kLanes;
      ViaBlock& block = lane == 0 ? vias_.push_back({}) : vias_.back();
      const CornerViews::View& view = *vias[i];
      block.x[lane] = graph_.corners[view.corner].point.x;
      block.y[lane] = graph_.corners[view.corner].point.y;
      block.right_x[lane] = view.cone.right.x;
      block.right_y[lane] = view.cone.right.y;
      block.left_x[lane] = view.cone.left.x;
      block.left_y[lane] = view.cone.left.y;
    }
    // The last way is repeated to fill a vector.
    for (std::size_t i = 0; i < ways.size() || i % 4 != 0; ++i) {
      const auto [via, label] = ways[std::min(i, ways.size() - 1)];
      ways_.push_back(HubWay::of(std::llround(label->distance * index_.cost_per_unit_), label->hub, via));
      first_hops_.push_back(label->hop);
    }
  }

  HubIndex& index_;
  const ConvexMesh& mesh_;
  const CornerViews& graph_;
  RegionLabeller labeller_;
  BudgetedArray<Region> regions_;
  BudgetedArray<ViaBlock> vias_;
  BudgetedArray<HubWay> ways_;
  BudgetedArray<HopId> first_hops_;
  std::vector<Point> outline_;
  std::vector<Point> scratch_;
};

HubIndex::HubIndex(World& world, std::size_t megabytes) {
  const auto& mesh = world.index<ConvexMesh>();
  MemoryBudget budget(megabytes);
  // For the arrays with an item for each vertex, corner or polygon.
  constexpr std::size_t kBytesPerVertex = 400;
  budget.spend(mesh.triangles().vertex_count() * kBytesPerVertex);
  const CornerViews graph(mesh, budget, world.monitor());
  hub_count_ = graph.corners.size();
  if (hub_count_ > HubWay::kMaxHubs) {
    throw Unsupported("it takes at most " + std::to_string(HubWay::kMaxHubs) + " corners; use polyanya on this map");
  }
  HubLabels labels(graph, budget, world.monitor());

  std::int32_t extent = 1;
  for (const VertexId vertex : mesh.triangles().vertices()) {
    extent = std::max({extent, mesh.triangles().point(vertex).x, mesh.triangles().point(vertex).y});
  }
  cost_per_unit_ = HubWay::kMaxCost / (labels.longest_distance + 1.5 * extent);

  // Finer squares than this many across the map cost more in memory and cache misses than their shorter lists save.
  constexpr std::int32_t kMaxSquaresAcross = 128;
  const int least_shift = std::bit_width(static_cast<unsigned>((extent - 1) / kMaxSquaresAcross));
  Builder builder(*this, mesh, graph, labels, budget);
  BuildProgress progress(world.monitor(), "labelling regions", mesh.polygon_count());
  for (const PolygonId polygon : mesh.polygons()) builder.add_polygon(polygon, least_shift, progress);
  builder.finish();
  hops_ = labels.hops.release();
}

IndexSize HubIndex::size() const {
  return {bytes_of(squares_, regions_, vias_, ways_, first_hops_, hops_),
          {{"corners", hub_count_},
           {"labels", hops_.size()},
           {"regions", regions_.size() - 1},
           {"vias", vias_.size() * ViaBlock::kLanes},
           {"ways", ways_.size()}}};
}

}  // namespace navbench
