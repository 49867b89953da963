#include "core/geometry/path.hpp"

#include <numbers>

namespace navbench {
namespace {

bool goes_straight_on(Point before, Point at, Point after) {
  return cross(at - before, after - at) == 0 && dot(at - before, after - at) >= 0;
}

void extend(std::vector<Point>& line, Point point) {
  if (line.size() >= 2 && goes_straight_on(line[line.size() - 2], line.back(), point)) line.pop_back();
  line.push_back(point);
}

}  // namespace

double path_length(const Path& path) {
  double length = 0;
  for (std::size_t i = 1; i < path.points.size(); ++i) length += distance(path.points[i - 1], path.points[i]);
  for (const Arc& arc : path.arcs) {
    const Point from = path.points[arc.from];
    length += distance(arc.centre, from) * std::abs(arc.sweep) - distance(from, path.points[arc.from + 1]);
  }
  return length;
}

std::size_t count_waypoints(const Path& path) {
  return path.arcs.empty() ? to_polyline(path).size() : path.arcs.size() + 2;
}

std::vector<Point> to_polyline(const Path& path) {
  std::vector<Point> line;
  to_polyline(path, line);
  return line;
}

void to_polyline(const Path& path, std::vector<Point>& line) {
  constexpr double kWidestChord = 5 * std::numbers::pi / 180;
  line.clear();
  auto arc = path.arcs.begin();
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    extend(line, path.points[i]);
    if (arc == path.arcs.end() || arc->from != i) continue;
    const int chords = static_cast<int>(std::ceil(std::abs(arc->sweep) / kWidestChord));
    for (int chord = 1; chord < chords; ++chord) {
      line.push_back(arc->centre + rotated(path.points[i] - arc->centre, arc->sweep * chord / chords));
    }
    ++arc;
  }
  if (line.size() == 1) line.push_back(line.front());
}

}  // namespace navbench
