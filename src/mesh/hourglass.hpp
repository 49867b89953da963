#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/funnel.hpp"

namespace navbench {

// What a funnel needs of a whole corridor. Any path through it runs between the taut strings along its two sides, so
// only their posts matter. Where the two strings meet, every path follows them until they part.
//
//    :o--o                  o:          :o--o-----o--o:
//    :    >o---o---o<        :          :             :
//    :o--o          o---o---o:          :o------o----o:
//    mouth   waist     flare                all mouth
struct Hourglass {
  // Consecutive runs of posts. Where there is a waist, it starts at the last post of the mouth, or at one end of the
  // first portal if the mouth is empty.
  std::uint32_t mouth = 0;
  std::uint32_t waist = 0;
  std::uint32_t flare = 0;
  std::uint32_t end = 0;
  bool is_closed = false;
  Side closing_side = Side::left;
};

class Hourglasses {
 public:
  // The posts lead from the first portal to the last.
  Hourglass add(const Mesh& mesh, EdgeId first_portal, std::span<const Post> posts);

  // Has the effect of adding all the corridor's posts to a funnel that ends at its first portal.
  void carry(const Hourglass& hourglass, Strings& strings, Funnel& funnel) const {
    for (std::uint32_t i = hourglass.mouth; i < hourglass.waist; ++i) strings.add(funnel, posts_[i]);
    if (!hourglass.is_closed) return;
    BendId apex = hourglass.closing_side == Side::left ? funnel.left : funnel.right;
    for (std::uint32_t i = hourglass.waist; i < hourglass.flare; ++i) {
      apex = strings.attach(apex, posts_[i].point, posts_[i].vertex);
    }
    funnel = {apex, apex, apex};
    for (std::uint32_t i = hourglass.flare; i < hourglass.end; ++i) {
      BendId& chain = posts_[i].side == Side::left ? funnel.left : funnel.right;
      chain = strings.attach(chain, posts_[i].point, posts_[i].vertex);
    }
  }

  std::size_t bytes() const { return bytes_of(posts_); }

 private:
  using Chain = std::span<const std::uint32_t>;

  void pull_side(Side side, std::vector<std::uint32_t>& chain);
  void add_mouth(Chain left, Chain right, std::uint32_t closing);
  bool interleave(Chain left, Chain right, std::uint32_t closing);
  std::uint32_t stored() const { return static_cast<std::uint32_t>(posts_.size()); }

  std::vector<Post> posts_;

  // While one corridor is added. Chains are positions in corridor_, which starts with the first portal's two ends.
  std::vector<Post> corridor_;
  std::vector<std::uint32_t> left_;
  std::vector<std::uint32_t> right_;
  Strings strings_;
};

}  // namespace navbench
