#include "core/navmesh/detour/tiles.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <boost/container/static_vector.hpp>

#include "core/base/stamped.hpp"

namespace navbench {
namespace {

LatticePoint transposed(LatticePoint point) { return {point.y, point.x}; }

void transpose(std::vector<TaggedSegment>& segments) {
  for (TaggedSegment& segment : segments) segment = {transposed(segment.from), transposed(segment.to), segment.tag};
}

// At each x that is a multiple of `side`.
void split_at_columns(Border& border, std::int32_t side) {
  Border pieces;
  for (const auto& [from, to, tag] : border) {
    const auto [low, high] = std::minmax(from, to);
    std::vector<LatticePoint> stops{low};
    for (std::int32_t x = (low.x / side + 1) * side; x < high.x; x += side) {
      const std::int64_t run = high.x - low.x;
      const std::int64_t height = low.y * run + std::int64_t{high.y - low.y} * (x - low.x);
      stops.push_back({x, static_cast<std::int32_t>((2 * height + run) / (2 * run))});
    }
    stops.push_back(high);
    if (low != from) std::ranges::reverse(stops);
    for (std::size_t i = 1; i < stops.size(); ++i) pieces.push_back({stops[i - 1], stops[i], tag});
  }
  border = std::move(pieces);
}

// Adds the seams between columns, from point to point, and splits the walls that run along them at the same points.
void add_column_seams(Border& border, std::int32_t side, std::int32_t extent, std::vector<TaggedSegment>& seams) {
  std::set<LatticePoint> stops;
  for (std::int32_t x = 0; x <= extent; x += side) {
    for (std::int32_t y = 0; y <= extent; y += side) stops.insert({x, y});
  }
  for (const TaggedSegment& wall : border) {
    if (wall.from.x % side == 0) stops.insert(wall.from);
  }
  for (auto stop = std::next(stops.begin()); stop != stops.end(); ++stop) {
    if (std::prev(stop)->x == stop->x) seams.push_back({*std::prev(stop), *stop, 0});
  }

  Border pieces;
  for (const TaggedSegment& wall : border) {
    if (wall.from.x != wall.to.x || wall.from.x % side != 0) {
      pieces.push_back(wall);
      continue;
    }
    for (auto stop = stops.find(wall.from); *stop != wall.to;) {
      const LatticePoint from = *stop;
      pieces.push_back({from, wall.from < wall.to ? *++stop : *--stop, wall.tag});
    }
  }
  border = std::move(pieces);
}

GroundMesh ground_with_seams(Border border, std::int32_t side) {
  std::int32_t extent = 0;
  for (const TaggedSegment& wall : border) extent = std::max({extent, wall.from.x, wall.from.y});
  std::vector<TaggedSegment> seams;
  if (extent <= side) return GroundMesh(border);
  for (int axis = 0; axis < 2; ++axis) {
    split_at_columns(border, side);
    transpose(border);
  }
  for (int axis = 0; axis < 2; ++axis) {
    add_column_seams(border, side, (extent + side - 1) / side * side, seams);
    transpose(border);
    transpose(seams);
  }
  return GroundMesh(border, seams);
}

// A polygon's sides, counter-clockwise. It has the number of one of its faces.
using SideRing = boost::container::static_vector<std::uint32_t, PolygonTile::kMaxSides>;

// By Recast's rule: over the longest edge first, while the polygon stays convex and within Detour's six sides.
std::vector<SideRing> merge_faces(const GroundMesh& ground) {
  std::vector<SideRing> rings(ground.faces.size());
  std::vector<std::uint32_t> ring_of(ground.is_wall.size());
  std::vector<std::pair<double, std::uint32_t>> inner;
  for (std::uint32_t side = 0; side < ring_of.size(); ++side) {
    if (!ground.is_walkable[side / 3]) continue;
    rings[ring_of[side] = side / 3].push_back(side);
    if (!ground.faces[side / 3].is_wall[side % 3] && side < ground.twin(side))
      inner.emplace_back(-distance(ground.origin(side), ground.tip(side)), side);
  }
  std::ranges::sort(inner);
  for (const auto& [order, side] : inner) {
    SideRing& kept = rings[ring_of[side]];
    SideRing& added = rings[ring_of[ground.twin(side)]];
    if (kept.size() + added.size() - 2 > PolygonTile::kMaxSides) continue;
    std::rotate(kept.begin(), std::ranges::find(kept, side), kept.end());
    std::rotate(added.begin(), std::ranges::find(added, ground.twin(side)), added.end());
    const auto stays_convex = [&](const SideRing& before, const SideRing& after) {
      return orientation(ground.origin(before.back()), ground.tip(before.back()), ground.tip(after[1])) > 0;
    };
    if (!stays_convex(kept, added) || !stays_convex(added, kept)) continue;
    for (const std::uint32_t moved : added) ring_of[moved] = ring_of[side];
    kept.erase(kept.begin());
    kept.insert(kept.end(), added.begin() + 1, added.end());
    added.clear();
  }
  std::erase_if(rings, [](const SideRing& ring) { return ring.empty(); });
  return rings;
}

// Detour's code for a side on a seam, by the way in which it runs with its tile on the left.
std::uint16_t portal_code(LatticePoint along) {
  constexpr std::uint16_t kPortal = 0x8000;
  return kPortal | (along.y < 0 ? 0 : along.x < 0 ? 1 : along.y > 0 ? 2 : 3);
}

}  // namespace

std::vector<PolygonTile> cut_into_tiles(Border border, std::int32_t side) {
  constexpr std::uint16_t kNothing = 0xffff;
  const GroundMesh ground = ground_with_seams(std::move(border), side);

  // By tile, and then in bands, so that polygons that are near each other are also near in memory.
  struct Place {
    LatticePoint tile;
    LatticePoint in_band;
    std::uint32_t ring;
    auto operator<=>(const Place&) const = default;
  };
  const std::vector<SideRing> rings = merge_faces(ground);
  std::vector<Place> places;
  for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
    LatticePoint low = ground.origin(rings[ring].front());
    for (const std::uint32_t edge : rings[ring])
      low = {std::min(low.x, ground.origin(edge).x), std::min(low.y, ground.origin(edge).y)};
    places.push_back({{low.x / side, low.y / side}, {low.y / (side / 32), low.x}, ring});
  }
  std::ranges::sort(places);

  std::vector<PolygonTile> tiles;
  std::vector<std::uint16_t> polygon_of(ground.is_wall.size());
  StampedArray<std::uint32_t, std::optional<std::uint16_t>> vertex_of(ground.points.size());
  for (auto first = places.begin(); first != places.end();) {
    const std::span in_tile(first, std::ranges::upper_bound(places, first->tile, {}, &Place::tile));
    PolygonTile& tile = tiles.emplace_back(PolygonTile{first->tile.x, first->tile.y});
    first += std::ssize(in_tile);
    std::uint16_t count = 0;
    for (const Place& place : in_tile) {
      for (const std::uint32_t edge : rings[place.ring]) polygon_of[edge] = count;
      ++count;
    }
    vertex_of.reset();
    for (const Place& place : in_tile) {
      const SideRing& ring = rings[place.ring];
      auto slot = tile.polygons.insert(tile.polygons.end(), 2 * PolygonTile::kMaxSides, kNothing);
      for (auto edge = ring.rbegin(); edge != ring.rend(); ++edge, ++slot) {
        std::optional<std::uint16_t>& vertex = vertex_of[ground.faces[*edge / 3].ends(*edge % 3)[1]];
        if (!vertex) {
          vertex = static_cast<std::uint16_t>(tile.vertices.size());
          tile.vertices.push_back(ground.tip(*edge));
        }
        *slot = *vertex;
        if (ground.is_wall[*edge]) continue;
        const bool is_seam = ground.faces[*edge / 3].is_wall[*edge % 3];
        slot[PolygonTile::kMaxSides] =
            is_seam ? portal_code(ground.tip(*edge) - ground.origin(*edge)) : polygon_of[ground.twin(*edge)];
      }
    }
  }
  return tiles;
}

// Dungeons, forests and mazes all measured about three polygons to five walls.
bool has_too_many_walls(const Border& border, std::int32_t side) {
  constexpr std::size_t kMaxWalls = PolygonTile::kMaxPolygons * 5 / 3;
  std::map<LatticePoint, std::size_t> walls_in_tile;
  return std::ranges::any_of(border, [&](const TaggedSegment& wall) {
    const LatticePoint tile{std::min(wall.from.x, wall.to.x) / side, std::min(wall.from.y, wall.to.y) / side};
    return ++walls_in_tile[tile] > kMaxWalls;
  });
}

}  // namespace navbench
