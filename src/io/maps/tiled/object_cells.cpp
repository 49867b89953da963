#include "io/maps/tiled/object_cells.hpp"

#include <map>
#include <numbers>

namespace navbench::tiled {
namespace {

// The corner of a tile's picture at which its position lies, as shares of its size.
Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? 1
                                         : 0.5,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? 1
                                            : 0.5};
}

int clamped(double value, int max) { return static_cast<int>(std::clamp<double>(value, 0, max)); }

}  // namespace

ObjectShape shape_of(const Node& object, std::string_view alignment) {
  constexpr int kEllipseSides = 256;
  const Point size{number_at(object, "width", 0), number_at(object, "height", 0)};
  ObjectShape shape{{}, !object.contains("polyline")};
  if (object.contains("polygon") || object.contains("polyline")) {
    for (const Node& point : list_at(object, shape.is_closed ? "polygon" : "polyline"))
      shape.points.push_back({number_at(point, "x"), number_at(point, "y")});
  } else if (text_at(object, "ellipse") == "true") {
    for (int side = 0; side < kEllipseSides; ++side) {
      const Point unit = rotated({0.5, 0}, 2 * std::numbers::pi * side / kEllipseSides) + Point{0.5, 0.5};
      shape.points.push_back({unit.x * size.x, unit.y * size.y});
    }
  } else if (!object.contains("text") && size != Point{}) {
    const Point anchor = object.contains("gid") ? anchor_of(alignment) : Point{};
    for (const Point unit : {Point{0, 0}, Point{1, 0}, Point{1, 1}, Point{0, 1}})
      shape.points.push_back({(unit.x - anchor.x) * size.x, (unit.y - anchor.y) * size.y});
    shape.is_closed = size.x != 0 && size.y != 0;
  }
  const Point position{number_at(object, "x", 0), number_at(object, "y", 0)};
  const double angle = number_at(object, "rotation", 0) * std::numbers::pi / 180;
  for (Point& point : shape.points) point = position + rotated(point, angle);
  return shape;
}

// An area spares the cells that it only borders. A line along a border takes the cells at greater x or y, or else it
// would block nothing.
void for_each_cell_under(const ObjectShape& shape, int width, int height, const std::function<void(Cell)>& visit) {
  constexpr double kHair = 1e-6;
  const auto visit_run = [&](int y, double from, double to) {
    for (int x = clamped(from, width); x < clamped(to, width); ++x) visit({x, y});
  };
  const auto cells_between = [&](double low, double high) {
    const double first = std::floor(low + kHair);
    return std::pair(first, std::max(std::ceil(high - kHair), shape.is_closed ? first : first + 1));
  };
  std::map<int, std::vector<double>> crossings;  // of the middle of each row
  for (std::size_t i = shape.is_closed ? 0 : 1; i < shape.points.size(); ++i) {
    Point top = shape.points[(i == 0 ? shape.points.size() : i) - 1];
    Point bottom = shape.points[i];
    if (top.y > bottom.y) std::swap(top, bottom);
    const bool is_level = bottom.y - top.y < kHair;
    const auto x_at = [&](double y) {
      return top.x + (bottom.x - top.x) * std::clamp((y - top.y) / (bottom.y - top.y), 0.0, 1.0);
    };
    const auto [first_row, end_row] = cells_between(top.y, bottom.y);
    for (int y = clamped(first_row, height); y < clamped(end_row, height); ++y) {
      const auto [left, right] = std::minmax({is_level ? top.x : x_at(y), is_level ? bottom.x : x_at(y + 1)});
      const auto [from, to] = cells_between(left, right);
      visit_run(y, from, to);
      if (shape.is_closed && top.y <= y + 0.5 && y + 0.5 < bottom.y) crossings[y].push_back(x_at(y + 0.5));
    }
  }
  for (auto& [y, places] : crossings) {
    std::ranges::sort(places);
    for (std::size_t i = 0; i + 1 < places.size(); i += 2)
      visit_run(y, std::ceil(places[i] - 0.5), std::ceil(places[i + 1] - 0.5));
  }
}

}  // namespace navbench::tiled
