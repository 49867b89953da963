#pragma once

#include <optional>

#include "core/geometry/point.hpp"

namespace navbench {

// The directions counter-clockwise from `right` to `left`: more than none, and at most a half-turn.
struct Cone {
  LatticePoint right;
  LatticePoint left;

  bool contains(LatticePoint direction) const { return cross(right, direction) >= 0 && cross(left, direction) <= 0; }
};

// Nothing where they share at most a border.
inline std::optional<Cone> overlap(const Cone& a, const Cone& b) {
  const auto starts_within = [](const Cone& inner, const Cone& outer) {
    const std::int64_t turn = cross(outer.right, inner.right);
    return turn == 0 ? dot(outer.right, inner.right) > 0 : turn > 0 && cross(outer.left, inner.right) < 0;
  };
  const LatticePoint left = cross(a.left, b.left) > 0 ? a.left : b.left;
  if (starts_within(a, b)) return Cone{a.right, left};
  if (starts_within(b, a)) return Cone{b.right, left};
  return std::nullopt;
}

}  // namespace navbench
