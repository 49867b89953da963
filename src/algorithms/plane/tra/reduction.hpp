#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "algorithms/plane/tra/hourglass.hpp"
#include "core/navmesh/nav_mesh.hpp"

namespace navbench {

enum class CorridorId : std::uint32_t {};

// The reduction of TRA* (Demyen and Buro, 2006). It serves every radius.
//
//   degree 0  no open edge
//   degree 1  in a tree: peels off leaf by leaf
//   degree 2  in a corridor, loop or ring
//   degree 3  a junction of three corridors
class Reduction final : public Index {
 public:
  static constexpr std::string_view kName = "reduction";

  struct Place {
    TriangleId root = kNo<TriangleId>;  // itself, outside a tree; the last to be peeled, in an unrooted tree
    EdgeId to_root = kNo<EdgeId>;       // enters the next triangle towards the root
    std::uint32_t depth = 0;
    std::uint8_t degree = 0;
  };

  // One edge of a corridor, in the direction of travel.
  struct Step {
    FunnelVertex added;  // leads from the step before to this one
    EdgeId entry;
  };

  // One direction of a corridor. Its first step leaves a junction and its last enters one; a ring is cut at any
  // triangle, which stands in for both.
  struct Corridor {
    std::uint32_t first_step = 0;
    std::uint32_t last_step = 0;
    double choke = 0;  // the narrowest width
    Hourglass hourglass{};
  };

  // Where an edge between two triangles of degree 2 or 3 lies.
  struct Position {
    CorridorId corridor = kNo<CorridorId>;
    std::uint32_t step = 0;
  };

  explicit Reduction(World& world);

  const Place& place(TriangleId triangle) const { return places_[triangle]; }
  Position position(EdgeId entry) const { return positions_[entry]; }
  const Corridor& corridor(CorridorId id) const { return corridors_[id]; }
  const Step& step(std::uint32_t step) const { return steps_[step]; }
  std::size_t step_count() const { return steps_.size(); }
  const Hourglasses& hourglasses() const { return hourglasses_; }

  // Both ends are at one triangle.
  bool is_closed(const Corridor& corridor) const {
    return triangle_of(steps_[corridor.last_step].entry) == triangle_of(mesh_.twin(steps_[corridor.first_step].entry));
  }

  IndexSize size() const override;

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;
  // The steps before this one are as they were before the last update. Some of them are no longer in use.
  std::uint32_t first_new_step() const { return first_new_step_; }

 private:
  class Updater;

  void build();
  // The triangles have the number of their neighbours outside trees as their degree. Leaves each that it peels in
  // `peeled`, before its parent.
  void peel_trees(std::span<const TriangleId> triangles, std::vector<TriangleId>& peeled);
  bool is_in_tree(TriangleId triangle) const { return places_[triangle].to_root != kNo<EdgeId>; }
  void attach_to_parent(TriangleId triangle);
  bool leads_to_core(EdgeId edge) const;
  // Those that start at these triangles, and are not yet known.
  void trace_corridors(std::span<const TriangleId> triangles);
  void trace_corridors_from(TriangleId junction);

  const NavMesh& nav_;
  const Mesh& mesh_;
  IdVector<TriangleId, Place> places_;
  IdVector<EdgeId, Position> positions_;
  IdVector<CorridorId, Corridor> corridors_;
  std::vector<Step> steps_;
  Hourglasses hourglasses_;
  std::uint32_t first_new_step_ = 0;
  std::vector<FunnelVertex> vertices_;  // of the corridor that is being traced
};

}  // namespace navbench
