#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "algorithms/plane/hub/hub_labels.hpp"
#include "algorithms/plane/hub/hub_merge.hpp"

namespace navbench {

// Hub labels for every point of the map. A region is the part of a convex polygon in one square of a grid, and each
// polygon has a grid of its own: finer where that shortens the lists.
class HubIndex final : public Index {
 public:
  static constexpr std::string_view kName = "hub labels";

  // Throws Unsupported.
  HubIndex(World& world, std::size_t megabytes);
  HubIndex(World& /*world*/, IndexReader& saved, std::size_t /*megabytes*/) {
    saved.read(squares_, regions_, vias_, ways_, first_hops_, hops_, hub_count_, cost_per_unit_);
  }
  void save(IndexWriter& writer) const override {
    writer.write(squares_, regions_, vias_, ways_, first_hops_, hops_, hub_count_, cost_per_unit_);
  }

  HubEnd end_at(ConvexMesh::Place place) const {
    const Squares& squares = squares_[place.polygon];
    const Region* const region =
        &regions_[squares.first_region + ((place.point.y - squares.origin.y) >> squares.shift) * squares.columns +
                  ((place.point.x - squares.origin.x) >> squares.shift)];
    return {place.point,
            {vias_.data() + region[0].first_block, vias_.data() + region[1].first_block},
            {ways_.data() + region[0].first_way, ways_.data() + region[1].first_way}};
  }

  // The via of a way, from which hops lead to its hub.
  HopId first_hop(const HubWay& way) const { return first_hops_[&way - ways_.data()]; }
  const Hop& operator[](HopId hop) const { return hops_[number(hop)]; }

  std::size_t hub_count() const { return hub_count_; }
  double cost_per_unit() const { return cost_per_unit_; }
  IndexSize size() const override;

 private:
  struct Squares {
    LatticePoint origin;
    int shift = 0;  // a square's side is 2 to this power
    std::uint32_t columns = 0;
    std::uint32_t first_region = 0;
  };
  struct Region {
    std::uint32_t first_block = 0;
    std::uint32_t first_way = 0;
  };
  class Builder;

  IdVector<PolygonId, Squares> squares_;
  FixedArray<Region> regions_;  // the last one only ends the lists
  FixedArray<ViaBlock> vias_;
  FixedArray<HubWay> ways_;
  FixedArray<HopId> first_hops_;  // apart from the ways, because a query reads only two
  FixedArray<Hop> hops_;
  std::size_t hub_count_ = 0;
  double cost_per_unit_ = 1;
};

}  // namespace navbench
