#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/navmesh/funnel.hpp"

namespace navbench {

// What a funnel needs of a whole corridor. Any path through it runs between the taut paths along its two sides, so
// only their vertices matter. Where the two strings meet, every path follows them until they part.
//
//    :o--o                  o:          :o--o-----o--o:
//    :    >o---o---o<        :          :             :
//    :o--o          o---o---o:          :o------o----o:
//    mouth   waist     flare                all mouth
struct Hourglass {
  // Consecutive runs of vertices. Where there is a waist, it starts at the last vertex of the mouth, or at one end of
  // the first portal if the mouth is empty.
  std::uint32_t mouth = 0;
  std::uint32_t waist = 0;
  std::uint32_t flare = 0;
  std::uint32_t end = 0;
  bool is_closed = false;
  Side closing_side = Side::left;
};

class Hourglasses {
 public:
  // The vertices lead from the first portal to the last.
  Hourglass add(const Mesh& mesh, EdgeId first_portal, std::span<const FunnelVertex> vertices);

  Hourglass copy(const Hourglasses& others, Hourglass hourglass);

  // Has the effect of adding all the corridor's vertices to a funnel that ends at its first portal.
  void carry(const Hourglass& hourglass, FunnelChains& chains, Funnel& funnel) const {
    for (std::uint32_t i = hourglass.mouth; i < hourglass.waist; ++i) chains.add(funnel, vertices_[i]);
    if (!hourglass.is_closed) return;
    TurnId apex = hourglass.closing_side == Side::left ? funnel.left : funnel.right;
    for (std::uint32_t i = hourglass.waist; i < hourglass.flare; ++i) {
      apex = chains.attach(apex, vertices_[i].point, vertices_[i].vertex);
    }
    funnel = {apex, apex, apex};
    for (std::uint32_t i = hourglass.flare; i < hourglass.end; ++i) {
      TurnId& chain = vertices_[i].side == Side::left ? funnel.left : funnel.right;
      chain = chains.attach(chain, vertices_[i].point, vertices_[i].vertex);
    }
  }

  std::size_t bytes() const { return bytes_of(vertices_); }

 private:
  using Chain = std::span<const std::uint32_t>;

  void pull_side(Side side, std::vector<std::uint32_t>& chain);
  void add_mouth(Chain left, Chain right, std::uint32_t closing);
  bool interleave(Chain left, Chain right, std::uint32_t closing);
  std::uint32_t stored() const { return static_cast<std::uint32_t>(vertices_.size()); }

  std::vector<FunnelVertex> vertices_;

  // While one corridor is added. Chains are positions in corridor_, which starts with the first portal's two ends.
  std::vector<FunnelVertex> corridor_;
  std::vector<std::uint32_t> left_;
  std::vector<std::uint32_t> right_;
  FunnelChains chains_;
};

}  // namespace navbench
