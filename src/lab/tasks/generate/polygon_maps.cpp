#include "lab/tasks/generate/polygon_maps.hpp"

#include <numbers>

#include "core/base/random.hpp"

namespace navbench {

PolygonMap generate_round_obstacles(const MapRecipe& recipe, int sides) {
  const Point size{static_cast<double>(recipe.width), static_cast<double>(recipe.height)};
  PolygonMap map;
  map.rings.push_back({{{0, 0}, {size.x, 0}, size, {0, size.y}}});
  Random random(recipe.seed);
  const double widest = std::min({size.x / 8, size.y / 8, 12.0});
  for (double covered = 0; covered < recipe.tree_density * size.x * size.y;) {
    const double radius = 1 + (widest - 1) * random.fraction();
    const Point centre{size.x * random.fraction(), size.y * random.fraction()};
    PolygonMap::Ring& ring = map.rings.emplace_back();
    ring.is_hole = true;
    for (int i = 0; i < sides; ++i) {
      // Four decimals hide the last digits, in which sines differ between machines.
      const Point point = (centre + rotated({radius, 0}, 2 * std::numbers::pi * i / sides)) * 1e4;
      ring.points.push_back({std::round(point.x) / 1e4, std::round(point.y) / 1e4});
    }
    covered += std::numbers::pi * radius * radius;
  }
  return map;
}

}  // namespace navbench
