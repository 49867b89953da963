#include "lab/tasks/crowd/wall_field.hpp"

#include "core/world/segment_grid.hpp"

namespace navbench {
namespace {

constexpr double kMaxSquaresAcross = 1024;

Point offset_from(const WallField::Wall& wall, Point point) {
  const Point along = wall[1] - wall[0];
  const Point offset = point - wall[0];
  return along == Point{} ? offset : offset - along * std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
}

}  // namespace

WallField::WallField(const Walls& walls, double scale)
    : side_(std::max(kTouchReach, norm(real(walls.extent())) * scale / kMaxSquaresAcross)),
      squares_per_length_(1 / side_),
      columns_(static_cast<int>(walls.extent().x * scale / side_) + 1),
      rows_(static_cast<int>(walls.extent().y * scale / side_) + 1),
      within_touch_(file(walls, scale, kTouchReach)),
      within_sight_(file(walls, scale, kLongestPiece / 2 + 1.101)),
      is_open_(static_cast<std::size_t>(columns_) * rows_) {
  for (std::size_t square = 0; square < is_open_.size(); ++square) is_open_[square] = within_touch_[square].empty();
}

Lists<WallField::Wall> WallField::file(const Walls& walls, double scale, double reach) const {
  std::vector<std::pair<std::uint32_t, Wall>> entries;
  for (std::size_t i = 0; i < walls.segments.size(); ++i) {
    const Wall wall{real(walls.from(i)) * scale, real(walls.to(i)) * scale};
    for_each_square_near(wall[0] * (1 / side_), wall[1] * (1 / side_), reach / side_, columns_ - 1, rows_ - 1,
                         [&](int x, int y) { entries.emplace_back(y * columns_ + x, wall); });
  }
  return {static_cast<std::size_t>(columns_) * rows_, entries};
}

std::size_t WallField::square_of(Point point) const {
  const auto x = static_cast<int>(std::clamp(point.x * squares_per_length_, 0.0, columns_ - 1.0));
  const auto y = static_cast<int>(std::clamp(point.y * squares_per_length_, 0.0, rows_ - 1.0));
  return y * columns_ + x;
}

Point WallField::offset_from_walls(Point point) const {
  Point least{kTouchReach, 0};
  const std::size_t square = square_of(point);
  if (is_open_[square]) return least;
  for (const Wall& wall : within_touch_[square]) {
    const Point offset = offset_from(wall, point);
    if (dot(offset, offset) < dot(least, least)) least = offset;
  }
  return least;
}

bool WallField::is_clear(Point from, Point to, double radius) const {
  while (dot(to - from, to - from) > kLongestPiece * kLongestPiece * 1.0001) {
    const Point next = from + (to - from) * (kLongestPiece / distance(from, to));
    if (!is_piece_clear(std::exchange(from, next), next, radius)) return false;
  }
  return is_piece_clear(from, to, radius);
}

double WallField::free_distance(Point from, Point direction, double limit, double radius) const {
  double reached = 0;
  for (double piece = kLongestPiece; reached < limit && piece > radius / 8;) {
    const double next = std::min(reached + piece, limit);
    if (is_piece_clear(from + direction * reached, from + direction * next, radius)) {
      reached = next;
    } else {
      piece /= 2;
    }
  }
  return reached;
}

bool WallField::is_piece_clear(Point from, Point to, double radius) const {
  const Point along = to - from;
  const std::size_t middle = square_of(from + along * 0.5);
  const double length = norm(along);
  const std::span<const Wall> near = (length / 2 + radius < kTouchReach ? within_touch_ : within_sight_)[middle];
  if (near.empty()) return true;
  const double band = radius * length;
  const auto is_close = [&](const Wall& segment, Point point) {
    const Point offset = offset_from(segment, point);
    return dot(offset, offset) < radius * radius;
  };
  return std::ranges::none_of(near, [&](const Wall& wall) {
    const double first = cross(along, wall[0] - from);
    const double second = cross(along, wall[1] - from);
    if (std::min(first, second) > band || std::max(first, second) < -band) return false;
    const double one = dot(along, wall[0] - from);
    const double other = dot(along, wall[1] - from);
    if (std::min(one, other) > dot(along, along) + band || std::max(one, other) < -band) return false;
    const bool crosses =
        first * second < 0 && cross(wall[1] - wall[0], from - wall[0]) * cross(wall[1] - wall[0], to - wall[0]) < 0;
    return crosses || is_close({from, to}, wall[0]) || is_close({from, to}, wall[1]) || is_close(wall, to);
  });
}

Point WallField::pushed_clear(Point point, double radius) const {
  for (int push = 0; push < 3; ++push) {
    const Point offset = offset_from_walls(point);
    if (dot(offset, offset) >= radius * radius || offset == Point{}) break;
    point = point + offset * (radius / norm(offset) - 1);
  }
  return point;
}

}  // namespace navbench
