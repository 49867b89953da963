// A circle is a point (x, y, radius) in space. Touching a wall's line puts it on a plane, and passing through a point
// on a cone; two cones meet in a plane. So two planes give a line, and the third site cuts that once or twice.
//
// Boost.Polygon 1.74 would build the whole diagram, but its tests are inexact. On 20,000 maps of nearly touching
// triangles it left a vertex more than 0.01 lattice steps off its bisector on 57, and routes were lost. CGAL's
// graph with this code did so on none.

#include "algorithms/plane/voronoi/voronoi_vertex.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <boost/multiprecision/cpp_bin_float.hpp>

namespace navbench {
namespace {

using std::sqrt;

// Works in numbers of one precision, with one of the sites at the origin.
template <class Real>
class TouchingCircle {
 public:
  struct Solution {
    Point centre;
    double error;
  };

  TouchingCircle(const std::array<Site, 3>& sites, const Site& anchor) : sites_(sites), anchor_(anchor) {}

  // Tries each side of each wall, and keeps the circle that fits best.
  Solution solve() const {
    Solution best{real(anchor_.from), std::numeric_limits<double>::infinity()};
    for (const auto& sides : {std::array{1, 1, 1}, std::array{1, 1, -1}, std::array{1, -1, 1}, std::array{1, -1, -1}}) {
      std::vector<Plane> planes;
      for (std::size_t i = 0; i < 3; ++i) {
        if (&sites_[i] != &anchor_ || !anchor_.is_point()) planes.push_back(plane_of(sites_[i], sides[i]));
      }
      for (const Triple& circle : intersect(planes)) {
        const auto error = static_cast<double>(misfit({circle.x, circle.y, 0}));
        if (error < best.error) {
          best = {{static_cast<double>(anchor_.from.x + circle.x), static_cast<double>(anchor_.from.y + circle.y)},
                  error};
        }
      }
    }
    return best;
  }

 private:
  struct Triple {
    Real x, y, radius;

    Triple operator+(const Triple& b) const { return {x + b.x, y + b.y, radius + b.radius}; }
    Triple operator-(const Triple& b) const { return {x - b.x, y - b.y, radius - b.radius}; }
    Triple operator*(const Real& factor) const { return {x * factor, y * factor, radius * factor}; }
  };

  // inner(normal, circle) = offset
  struct Plane {
    Triple normal;
    Real offset;
  };

  static Triple triple(LatticePoint point) { return {static_cast<Real>(point.x), static_cast<Real>(point.y), 0}; }
  static Real inner(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.radius * b.radius; }
  static Real length(const Triple& a) { return sqrt(inner(a, a)); }
  static Triple outer(const Triple& a, const Triple& b) {
    return {a.y * b.radius - a.radius * b.y, a.radius * b.x - a.x * b.radius, a.x * b.y - a.y * b.x};
  }

  // The radius may come out negative, which stands for the other side of every wall.
  Plane plane_of(const Site& site, int side) const {
    const LatticePoint from = site.from - anchor_.from;
    if (site.is_point()) return {triple(from) * 2, static_cast<Real>(dot(from, from))};
    const Triple along = triple(site.to - site.from);
    if (site.ends_at(anchor_)) return {along, 0};
    return {{-along.y, along.x, side * length(along)}, static_cast<Real>(cross(site.to - site.from, from))};
  }

  // The cone is that of the origin.
  static std::vector<Triple> intersect(const std::vector<Plane>& planes) {
    const Triple along = outer(planes[0].normal, planes[1].normal);
    const Triple base =
        (outer(planes[1].normal, along) * planes[0].offset + outer(along, planes[0].normal) * planes[1].offset) *
        (1 / inner(along, along));
    if (planes.size() == 3) {
      return {base + along * ((planes[2].offset - inner(planes[2].normal, base)) / inner(planes[2].normal, along))};
    }
    const auto form = [](const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y - a.radius * b.radius; };
    const Real half = form(base, along);
    const Real root = sqrt(std::max<Real>(half * half - form(along, along) * form(base, base), 0));
    const Real stable = half < 0 ? root - half : -root - half;
    return {base + along * (stable / form(along, along)), base + along * (form(base, base) / stable)};
  }

  Triple nearest_on(const Site& site, const Triple& point) const {
    Triple from = triple(site.from - anchor_.from);
    if (site.is_point()) return from;
    const Triple along = triple(site.to - site.from);
    return from + along * std::clamp<Real>(inner(point - from, along) / inner(along, along), 0, 1);
  }

  // A wall and its own end touch the circle at one point, so their order says on which side of the wall it is.
  bool is_counter_clockwise(const std::array<Triple, 3>& touches, const Triple& centre) const {
    for (std::size_t i = 0; i < 3; ++i) {
      for (const std::size_t step : {1, 2}) {
        const Site& wall = sites_[(i + step) % 3];
        if (!wall.ends_at(sites_[i])) continue;
        const LatticePoint inward = (wall.from == sites_[i].from ? wall.to : wall.from) - sites_[i].from;
        return (outer(triple(inward), centre - touches[i]).radius > 0) == (step == 1);
      }
    }
    return outer(touches[1] - touches[0], touches[2] - touches[0]).radius > 0;
  }

  Real misfit(const Triple& centre) const {
    const std::array touches{nearest_on(sites_[0], centre), nearest_on(sites_[1], centre),
                             nearest_on(sites_[2], centre)};
    const auto [least, most] =
        std::minmax({length(centre - touches[0]), length(centre - touches[1]), length(centre - touches[2])});
    // Far out, rounding hides any misfit.
    const Real hidden = 64 * std::numeric_limits<Real>::epsilon() * length(centre);
    return most - least + hidden + (is_counter_clockwise(touches, centre) ? 0 : 1);
  }

  const std::array<Site, 3>& sites_;
  const Site& anchor_;
};

}  // namespace

Point voronoi_vertex(const std::array<Site, 3>& sites) {
  const auto walls_ending_at = [&](const Site& end) {
    return std::ranges::count_if(sites, [&](const Site& wall) { return wall.ends_at(end); });
  };
  const Site& anchor = *std::ranges::max_element(
      sites, {}, [&](const Site& site) { return site.is_point() ? walls_ending_at(site) : -1; });
  if (walls_ending_at(anchor) == 2) return real(anchor.from);

  // Only walls that are nearly parallel need the slow numbers.
  constexpr double kMaxError = 1e-5;
  const auto quick = TouchingCircle<long double>(sites, anchor).solve();
  if (quick.error < kMaxError) return quick.centre;
  return TouchingCircle<boost::multiprecision::cpp_bin_float_50>(sites, anchor).solve().centre;
}

}  // namespace navbench
