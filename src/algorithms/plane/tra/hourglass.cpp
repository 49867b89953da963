#include "algorithms/plane/tra/hourglass.hpp"

#include <algorithm>

namespace navbench {
namespace {

constexpr std::uint32_t kNeverCloses = UINT32_MAX;

}  // namespace

Hourglass Hourglasses::add(const Mesh& mesh, EdgeId first_portal, std::span<const FunnelVertex> vertices) {
  if (vertices.empty()) return {};
  corridor_ = {{mesh.origin_point(first_portal), mesh.origin(first_portal), Side::left},
               {mesh.tip_point(first_portal), mesh.tip(first_portal), Side::right}};
  corridor_.insert(corridor_.end(), vertices.begin(), vertices.end());
  pull_side(Side::left, left_);
  pull_side(Side::right, right_);

  Hourglass hourglass{.mouth = stored()};
  const auto meets_on_left = std::ranges::find_first_of(left_, right_);
  if (meets_on_left == left_.end()) {
    add_mouth(left_, right_, kNeverCloses);
    hourglass.waist = hourglass.flare = hourglass.end = stored();
    return hourglass;
  }

  const auto meets_on_right = std::ranges::find(right_, *meets_on_left);
  const auto parts = std::mismatch(meets_on_left, left_.end(), meets_on_right, right_.end());
  const auto store = [&](auto first, auto last, Side side) {
    for (; first != last; ++first) vertices_.push_back({corridor_[*first].point, corridor_[*first].vertex, side});
    return stored();
  };
  hourglass.is_closed = true;
  hourglass.closing_side = corridor_[*meets_on_left].side;
  if (*meets_on_left > 1) add_mouth({left_.begin(), meets_on_left}, {right_.begin(), meets_on_right}, *meets_on_left);
  hourglass.waist = stored();
  hourglass.flare = store(meets_on_left + 1, parts.first, Side::left);
  store(parts.first, left_.end(), Side::left);
  hourglass.end = store(parts.second, right_.end(), Side::right);
  return hourglass;
}

Hourglass Hourglasses::copy(const Hourglasses& others, Hourglass hourglass) {
  const std::uint32_t shift = stored() - hourglass.mouth;
  vertices_.insert(vertices_.end(), others.vertices_.begin() + hourglass.mouth,
                   others.vertices_.begin() + hourglass.end);
  for (std::uint32_t* const position : {&hourglass.mouth, &hourglass.waist, &hourglass.flare, &hourglass.end})
    *position += shift;
  return hourglass;
}

// The taut path between the portals' ends on one side.
void Hourglasses::pull_side(Side side, std::vector<std::uint32_t>& chain) {
  const std::uint32_t own_end = side == Side::left ? 0 : 1;
  const auto tag = [](std::size_t position) { return static_cast<VertexId>(position); };
  chains_.reset(corridor_[own_end].point);
  Funnel funnel{FunnelChains::kStart, FunnelChains::kStart, FunnelChains::kStart};
  (side == Side::left ? funnel.right : funnel.left) =
      chains_.attach(FunnelChains::kStart, corridor_[1 - own_end].point, tag(1 - own_end));
  for (std::size_t i = 2; i < corridor_.size(); ++i)
    chains_.add(funnel, {corridor_[i].point, tag(i), corridor_[i].side});

  chain.clear();
  for (TurnId turn = side == Side::left ? funnel.left : funnel.right; turn != FunnelChains::kStart;
       turn = chains_[turn].previous) {
    chain.push_back(number(chains_[turn].vertex));
  }
  chain.push_back(own_end);
  std::ranges::reverse(chain);
}

// Falls back on all the corridor's vertices where the chains do not interleave.
void Hourglasses::add_mouth(Chain left, Chain right, std::uint32_t closing) {
  const std::size_t before = vertices_.size();
  if (interleave(left, right, closing)) return;
  vertices_.resize(before);
  vertices_.insert(vertices_.end(), corridor_.begin() + 2,
                   closing == kNeverCloses ? corridor_.end() : corridor_.begin() + closing + 1);
}

// A funnel needs each vertex to lie strictly beyond the portal so far, as the corners of a strip of triangles do.
bool Hourglasses::interleave(Chain left, Chain right, std::uint32_t closing) {
  const auto is_beyond = [&](std::uint32_t left_end, std::uint32_t right_end, std::uint32_t added) {
    return orientation(corridor_[left_end].point, corridor_[right_end].point, corridor_[added].point) > 0;
  };
  // The new portal must also leave the next vertex of the other chain beyond it.
  const auto leaves_room = [&](std::uint32_t left_end, std::uint32_t right_end, Chain other) {
    const std::uint32_t waiting = other.size() > 1 ? other[1] : closing;
    return waiting == kNeverCloses || is_beyond(left_end, right_end, waiting);
  };
  while (left.size() > 1 || right.size() > 1) {
    const bool left_fits =
        left.size() > 1 && is_beyond(left[0], right[0], left[1]) && leaves_room(left[1], right[0], right);
    const bool right_fits =
        right.size() > 1 && is_beyond(left[0], right[0], right[1]) && leaves_room(left[0], right[1], left);
    if (!left_fits && !right_fits) return false;
    Chain& advanced = left_fits && (!right_fits || left[1] < right[1]) ? left : right;
    advanced = advanced.subspan(1);
    vertices_.push_back(corridor_[advanced[0]]);
  }
  if (closing == kNeverCloses) return true;
  vertices_.push_back(corridor_[closing]);
  return is_beyond(left[0], right[0], closing);
}

}  // namespace navbench
