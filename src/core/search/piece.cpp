#include "core/search/piece.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace navbench {
namespace {

// By the signs of y and x.
constexpr std::array<std::array<unsigned, 3>, 3> kDirectionBySigns{
    {{kNorthWest, kNorth, kNorthEast}, {kWest, kDirections, kEast}, {kSouthWest, kSouth, kSouthEast}}};

[[noreturn]] void reject_piece(std::string_view fault, Point place) {
  throw WrongAnswer(fmt::format("gave a path that {} ({}, {})", fault, place.x, place.y));
}

}  // namespace

Cell Piece::assign(const Path& path, Cell from, const GridMap& map) {
  clear();
  if (path.points.empty() || path.points.front() != from.centre())
    reject_piece("does not start where the agent is, at", from.centre());
  if (!path.arcs.empty()) reject_piece("has an arc, from", from.centre());
  for (const Point point : path.points) {
    if (!(point.x >= 0 && point.y >= 0 && point.x < map.width() && point.y < map.height()))
      reject_piece("leaves the map, for", point);
    const Cell to{static_cast<int>(point.x), static_cast<int>(point.y)};
    if (to.centre() != point) reject_piece("leaves the centres of cells, for", point);
    if (to == from) continue;
    const Cell away{to.x - from.x, to.y - from.y};
    const unsigned direction = kDirectionBySigns[std::clamp(away.y, -1, 1) + 1][std::clamp(away.x, -1, 1) + 1];
    const int steps = std::max(std::abs(away.x), std::abs(away.y));
    if (from.stepped(direction, steps) != to) reject_piece("runs neither straight nor diagonally to", point);
    add(direction, steps);
    from = to;
  }
  return from;
}

void Piece::require_legal(Cell from, const GridMap& map) const {
  for (const auto [direction, steps] : runs_) {
    for (int step = 0; step < steps; ++step, from = from.stepped(direction)) {
      if (!map.can_step(from, direction)) reject_piece("takes a step that is not legal, from", from.centre());
    }
  }
}

}  // namespace navbench
