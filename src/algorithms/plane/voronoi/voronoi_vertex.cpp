// A circle is a point (x, y, radius) in space. Touching a wall's line puts it on a plane, and passing through a point
// on a cone; two cones meet in a plane. So two planes give a line, and the third site cuts that once or twice.

#include "algorithms/plane/voronoi/voronoi_vertex.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace navbench {
namespace {

using Wide = long double;

struct Triple {
  Wide x, y, radius;
};

Triple operator+(Triple a, Triple b) { return {a.x + b.x, a.y + b.y, a.radius + b.radius}; }
Triple operator*(Triple a, Wide factor) { return {a.x * factor, a.y * factor, a.radius * factor}; }
Wide inner(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.radius * b.radius; }
Triple outer(Triple a, Triple b) {
  return {a.y * b.radius - a.radius * b.y, a.radius * b.x - a.x * b.radius, a.x * b.y - a.y * b.x};
}

// inner(normal, circle) = offset
struct Plane {
  Triple normal;
  Wide offset;
};

// The radius may come out negative, which stands for the other side of every wall.
Plane plane_of(const Site& site, LatticePoint origin, bool origin_is_site, int side) {
  const LatticePoint from = site.from - origin;
  if (site.is_point()) return {{2.0L * from.x, 2.0L * from.y, 0}, static_cast<Wide>(dot(from, from))};
  const LatticePoint along = site.to - site.from;
  const Wide x = along.x;
  const Wide y = along.y;
  if (origin_is_site && site.ends_at({origin, origin})) return {{x, y, 0}, 0};
  return {{-y, x, side * std::hypot(x, y)}, static_cast<Wide>(cross(along, from))};
}

// The cone is that of the origin.
std::vector<Triple> intersect(const std::vector<Plane>& planes) {
  const Triple along = outer(planes[0].normal, planes[1].normal);
  const Triple base =
      (outer(planes[1].normal, along) * planes[0].offset + outer(along, planes[0].normal) * planes[1].offset) *
      (1 / inner(along, along));
  if (planes.size() == 3) {
    return {base + along * ((planes[2].offset - inner(planes[2].normal, base)) / inner(planes[2].normal, along))};
  }
  const auto form = [](Triple a, Triple b) { return a.x * b.x + a.y * b.y - a.radius * b.radius; };
  const Wide half = form(base, along);
  const Wide root = std::sqrt(std::max(half * half - form(along, along) * form(base, base), 0.0L));
  const Wide stable = -(half + std::copysign(root, half));
  return {base + along * (stable / form(along, along)), base + along * (form(base, base) / stable)};
}

Point nearest_on(const Site& site, Point point) {
  if (site.is_point()) return real(site.from);
  const Point along = real(site.to - site.from);
  return real(site.from) + along * std::clamp(dot(point - real(site.from), along) / dot(along, along), 0.0, 1.0);
}

// A wall and its own end touch the circle at one point, so their order says on which side of the wall it is.
bool is_counter_clockwise(const std::array<Site, 3>& sites, Point centre) {
  for (std::size_t i = 0; i < 3; ++i) {
    for (const std::size_t step : {1, 2}) {
      const Site& wall = sites[(i + step) % 3];
      if (!wall.ends_at(sites[i])) continue;
      const LatticePoint inward = (wall.from == sites[i].from ? wall.to : wall.from) - sites[i].from;
      return (cross(real(inward), centre - real(sites[i].from)) > 0) == (step == 1);
    }
  }
  const Point first = nearest_on(sites[0], centre);
  return cross(nearest_on(sites[1], centre) - first, nearest_on(sites[2], centre) - first) > 0;
}

double misfit(const std::array<Site, 3>& sites, Point centre) {
  const auto [least, most] =
      std::minmax({sites[0].distance_to(centre), sites[1].distance_to(centre), sites[2].distance_to(centre)});
  return most - least + (is_counter_clockwise(sites, centre) ? 0 : 1);
}

}  // namespace

Point voronoi_vertex(const std::array<Site, 3>& sites) {
  const auto walls_ending_at = [&](const Site& end) {
    return std::ranges::count_if(sites, [&](const Site& wall) { return wall.ends_at(end); });
  };
  const Site& anchor = *std::ranges::max_element(
      sites, {}, [&](const Site& site) { return site.is_point() ? walls_ending_at(site) : -1; });
  if (walls_ending_at(anchor) == 2) return real(anchor.from);

  Point best = real(anchor.from);
  double least_misfit = std::numeric_limits<double>::infinity();
  for (const auto& sides : {std::array{1, 1, 1}, std::array{1, 1, -1}, std::array{1, -1, 1}, std::array{1, -1, -1}}) {
    std::vector<Plane> planes;
    for (std::size_t i = 0; i < 3; ++i) {
      if (&sites[i] != &anchor || !anchor.is_point())
        planes.push_back(plane_of(sites[i], anchor.from, anchor.is_point(), sides[i]));
    }
    for (const Triple circle : intersect(planes)) {
      const Point centre{static_cast<double>(anchor.from.x + circle.x), static_cast<double>(anchor.from.y + circle.y)};
      // Far out, rounding hides any misfit.
      const double error = misfit(sites, centre) + 1e-14 * distance(centre, real(anchor.from));
      if (!(error < least_misfit)) continue;
      least_misfit = error;
      best = centre;
    }
  }
  return best;
}

}  // namespace navbench
