#include "algorithms/plane/voronoi/bisector.hpp"

#include <algorithm>

namespace navbench {
Bisector::Bisector(const std::array<Site, 2>& sites) : sites_(sites) {
  if (sites[0].is_point() == sites[1].is_point()) return;
  const Site& wall = sites[sites[0].is_point() ? 1 : 0];
  const LatticePoint focus = sites[sites[0].is_point() ? 0 : 1].from;
  focus_ = real(focus);
  along_ = real(wall.to - wall.from) * (1 / distance(wall.from, wall.to));
  height_ = static_cast<double>(orientation(wall.from, wall.to, focus)) / distance(wall.from, wall.to);
}

Point Bisector::at(double abscissa) const {
  return focus_ + along_ * abscissa + left_normal(along_) * ((abscissa * abscissa - height_ * height_) / (2 * height_));
}

double Bisector::length(Point from, Point to) const {
  if (height_ == 0) return distance(from, to);
  const auto from_apex = [&](Point point) {
    const double slope = abscissa(point) / height_;
    return height_ / 2 * (slope * std::sqrt(1 + slope * slope) + std::asinh(slope));
  };
  return std::max(std::abs(from_apex(to) - from_apex(from)), distance(from, to));
}

std::optional<Point> Bisector::narrowest_between(Point from, Point to) const {
  if (height_ != 0) return abscissa(from) * abscissa(to) < 0 ? std::optional(at(0)) : std::nullopt;
  if (!sites_[0].is_point() || !sites_[1].is_point()) return std::nullopt;
  const Point middle = (real(sites_[0].from) + real(sites_[1].from)) * 0.5;
  return dot(from - middle, to - middle) < 0 ? std::optional(middle) : std::nullopt;
}

double Bisector::gap_to(Point point, Point from, Point to) const {
  if (height_ == 0) return distance_to_segment(point, from, to);
  const auto [least, most] = std::minmax({abscissa(from), abscissa(to)});
  return distance(point, at(std::clamp(abscissa(point), least, most)));
}

// A chord lies on the focus's side of the parabola, so only the focus can come too close.
void Bisector::append_chords(Point from, Point to, double clearance, std::vector<Point>& points) const {
  if (height_ != 0) {
    constexpr double kWidestTurn = 0.087;  // 5 degrees
    const double first = abscissa(from) / height_;
    const double last = abscissa(to) / height_;
    const bool is_rough = std::abs(last - first) > kWidestTurn * (1 + first * last);
    const bool cuts_close = distance_to_segment(focus_, from, to) < clearance;
    if ((is_rough || cuts_close) && std::abs(last - first) > 1e-5 * (1 + std::abs(first)) &&
        distance(from, to) > 1e-4) {
      const Point middle = at(height_ * std::tan((std::atan(first) + std::atan(last)) / 2));
      append_chords(from, middle, clearance, points);
      return append_chords(middle, to, clearance, points);
    }
  }
  points.push_back(to);
}

}  // namespace navbench
