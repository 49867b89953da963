#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/geometry/point.hpp"

namespace navbench {

enum class Model : std::uint8_t { grid, plane };
constexpr std::array<std::string_view, 2> names_of(Model) { return {"grid", "plane"}; }

enum class Status : std::uint8_t { ok, no_path, invalid_endpoint, limit, unsupported, wrong, partial };
constexpr std::array<std::string_view, 7> names_of(Status) {
  return {"ok", "no_path", "invalid_endpoint", "limit", "unsupported", "wrong", "partial"};
}
// A partial path leads to the reachable point nearest to the goal. Only the caller says so, never a planner.
constexpr bool has_path(Status status) { return status == Status::ok || status == Status::partial; }

// In the world's own units. A point on a border counts as nudged towards greater x and, far less, greater y.
struct Query {
  Point start;
  Point goal;
  double radius = 0;
};

// A disc fits a gap that is at most this much narrower than itself; see World::tolerance.
inline constexpr double kClearanceTolerance = 1e-6;

}  // namespace navbench
