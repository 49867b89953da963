// The plane algorithms where rounding decides: things that nearly touch, at every scale, and tiny discs among cliffs.

#include <cstdlib>
#include <numbers>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/cleaning/clean_polygons.hpp"
#include "core/navmesh/triangulation.hpp"
#include "io/maps/map_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

const std::string kEveryDiscSpec = "tangent,ta:f=inf,tra:f=inf,midpoint,voronoi";

// Uniform in its logarithm.
double any_magnitude(Random& random, double least, double greatest) {
  return least * std::pow(greatest / least, random.fraction());
}

Point any_heading(Random& random) { return rotated({1, 0}, 2 * std::numbers::pi * random.fraction()); }

// A signed distance from touching, on a map whose unit is 1.
double hair(Random& random) { return any_magnitude(random, 1e-9, 1e-3) * (random.chance(0.5) ? 1 : -1); }

// Triangles in a square room, whose corners are a hair from integer points, from earlier corners or from earlier sides.
PolygonMap nearly_touching_polygons(Random& random, double unit) {
  const int side = random.between(6, 20);
  std::vector<std::vector<Point>> rings{{{0, 0}, real({side, 0}), real({side, side}), real({0, side})}};
  const double typical = hair(random);
  const auto off = [&](Point point) {
    if (random.chance(0.2)) return point;
    return point + any_heading(random) * (random.chance(0.6) ? typical * random.fraction() : hair(random));
  };
  const auto corner = [&] {
    if (random.chance(0.6)) return off(real({random.between(0, side), random.between(0, side)}));
    const std::vector<Point>& ring = rings[random.below(rings.size())];
    const std::size_t i = random.below(ring.size());
    return off(ring[i] + (ring[(i + 1) % ring.size()] - ring[i]) * (random.chance(0.4) ? 0 : random.fraction()));
  };
  for (int count = random.between(1, 7); count > 0; --count) {
    const Point first = corner();
    const Point second = corner();
    const Point nearby = first + real({random.between(-3, 3), random.between(-3, 3)});
    rings.push_back({first, second, random.chance(0.7) ? off(nearby) : corner()});
  }
  const Point shift = random.chance(0.2) ? Point{-1000, 3000} : Point{};
  PolygonMap map;
  for (std::vector<Point>& ring : rings) {
    for (Point& point : ring) point = (point + shift) * unit;
    map.rings.push_back({ring, !map.rings.empty()});
  }
  return map;
}

// Plateaus and ramps. Wherever neighbours disagree about a height there is a cliff, so many are in line or end freely.
TileMap cliffs_and_ramps(Random& random) {
  const int width = random.between(4, 14);
  TileMap tiles(width, random.between(4, 14), Ground::land);
  const auto any_cell = [&] { return Cell{random.between(0, width - 1), random.between(0, tiles.height() - 1)}; };
  for (int count = random.between(2, width * tiles.height() / 4); count > 0; --count) {
    const Cell first = any_cell();
    const int columns = random.chance(0.5) ? 1 : random.between(1, 6);
    const int rows = random.chance(0.5) ? 1 : random.between(1, 6);
    const int kind = random.between(0, 5);
    const auto height = static_cast<std::uint8_t>(random.between(0, 2));
    for (int y = first.y; y < std::min(first.y + rows, tiles.height()); ++y) {
      for (int x = first.x; x < std::min(first.x + columns, width); ++x) {
        Tile& tile = tiles.at(x, y);
        if (kind == 0) tile = {Ground::land, height, height, height, height};
        // A ramp rises to one corner of the grid in three of its four tiles, or in two.
        if (kind == 0 || x == 0 || y == 0 || (kind % 2 == 0 ? y != first.y : x != first.x)) continue;
        tile.top_left = height;
        (kind % 2 == 0 ? tiles.at(x - 1, y).top_right : tiles.at(x, y - 1).bottom_left) = height;
        if (kind == 5) tiles.at(x - 1, y - 1).bottom_right = height;
      }
    }
    if (const Cell blocked = any_cell(); random.chance(0.1))
      tiles.at(blocked.x, blocked.y).ground = Ground::out_of_bounds;
  }
  return tiles;
}

// A map, and radii and ends that are a hair from fitting on it, in the user's coordinates.
class AwkwardMap {
 public:
  AwkwardMap(Random& random, bool on_grid)
      : random_(random), unit_(on_grid ? 1 : any_unit(random)), world_(make_world(on_grid)) {}

  World& world() { return world_; }

  double radius() {
    if (random_.chance(0.3)) return 0;
    if (random_.chance(0.5)) return any_magnitude(random_, 0.001, 1) * unit_;
    // Half of the gap between a corner and a wall.
    for (int attempt = 0; attempt < 20; ++attempt) {
      const auto [from, to] = wall();
      const double gap = distance_to_segment(wall().from, from, to);
      if (gap > 0.01 * unit_ && gap < 3 * unit_) return gap / 2 + near_miss();
    }
    return 0.001 * unit_;
  }

  Point end(double radius) {
    const Point anywhere =
        world_.frame().to_user({world_.extent().x * random_.fraction(), world_.extent().y * random_.fraction()});
    if (world_.has_cells()) return {std::floor(anywhere.x), std::floor(anywhere.y)};
    if (random_.chance(0.25)) return anywhere;
    const auto [from, to] = wall();
    const double gap = radius + near_miss();
    if (random_.chance(0.4)) return from + any_heading(random_) * gap;
    const Point along = (to - from) * (1 / distance(from, to));
    const Point foot = random_.chance(0.3) ? (random_.chance(0.5) ? from : to) + along * (hair(random_) * unit_)
                                           : from + (to - from) * random_.fraction();
    return foot + left_normal(along) * gap;
  }

 private:
  static double any_unit(Random& random) {
    return random.chance(0.5) ? std::pow(10.0, random.between(-5, 6)) : any_magnitude(random, 1e-5, 1e6);
  }

  World make_world(bool on_grid) {
    if (on_grid) return {cliffs_and_ramps(random_), {Terrain::standard}};
    for (;;) {
      // Obstacles may cover the whole room.
      const PolygonMap map = nearly_touching_polygons(random_, unit_);
      const std::string error = error_from([&] { clean_polygons(map); });
      if (error == "no error") return {[&] { return clean_polygons(map); }, 0};
      EXPECT_TRUE(mentions(error, "no walkable area"));
    }
  }

  Wall wall() {
    const Walls& walls = walls_of(world_);
    const std::size_t i = random_.below(walls.segments.size());
    return {world_.frame().to_user(real(walls.from(i))), world_.frame().to_user(real(walls.to(i)))};
  }

  // A hair, or some quarters of the tolerance.
  double near_miss() {
    if (random_.chance(0.6)) return hair(random_) * unit_;
    return random_.between(-5, 5) * world_.tolerance() / 4 / world_.frame().scale;
  }

  Random& random_;
  double unit_;
  World world_;
};

// The rows of one query. The exact algorithms come first, and their lengths agree; every status does.
testing::AssertionResult agree(std::span<const Row> rows, std::size_t exact_count, double tolerance) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double excess = row.length.value_or(0) - rows[0].length.value_or(0);
    const double allowed = 10 * tolerance + 1e-7 * rows[0].length.value_or(0);
    const bool is_decided =
        row.status == Status::ok || row.status == Status::no_path || row.status == Status::invalid_endpoint;
    if (is_decided && row.status == rows[0].status && excess >= -allowed && (i >= exact_count || excess <= allowed))
      continue;
    testing::AssertionResult failure = testing::AssertionFailure() << describe_query(row);
    for (const Row& other : rows) {
      failure << fmt::format("\n  {}: {} {} {}", other.algorithm, name_of(other.status), other.length.value_or(0),
                             other.note);
    }
    return failure;
  }
  return testing::AssertionSuccess();
}

class AwkwardQueries : public testing::TestWithParam<int> {};

// NAVBENCH_AWKWARD_QUERIES sets how many queries each seed asks. Only those whose ends are valid are counted.
TEST_P(AwkwardQueries, NoWrongRowAndNoDisagreement) {
  const char* const wanted = std::getenv("NAVBENCH_AWKWARD_QUERIES");
  const int count = wanted == nullptr ? 300 : std::atoi(wanted);
  const std::array specs{parse_specs({kEveryDiscSpec}), parse_specs({"polyanya,hub," + kEveryDiscSpec})};
  std::map<Status, int> totals;
  for (int round = 0; totals[Status::ok] + totals[Status::no_path] < count; ++round) {
    Random random(GetParam() * 1'000'000 + round);
    AwkwardMap map(random, round % 3 == 2);
    const double tolerance = map.world().tolerance() / map.world().frame().scale;
    for (int radii = 0; radii < 3; ++radii) {
      const double radius = map.radius();
      const TimingOptions options{.specs = specs[radius == 0 ? 1 : 0],
                                  .radii = {radius},
                                  .endpoints = random.chance(0.7) ? Endpoints::center : Endpoints::corner,
                                  .with_optimum = false};
      std::vector<Row> queries(25);
      for (Row& query : queries) {
        const Point start = map.end(radius);
        query = query_row(start, map.end(radius));
      }
      const std::vector<Row> rows = measure(map.world(), queries, options);
      const std::size_t each = options.specs.size();
      for (std::size_t i = 0; i < rows.size(); i += each) {
        ASSERT_TRUE(agree({&rows[i], each}, each - 2, tolerance)) << "round " << round << keep_world(map.world());
        ++totals[rows[i].status];
      }
    }
  }
  EXPECT_GT(totals[Status::ok], count / 3);
  fmt::print("{} queries with a path, {} without, {} with an invalid end\n", totals[Status::ok],
             totals[Status::no_path], totals[Status::invalid_endpoint]);
}

INSTANTIATE_TEST_SUITE_P(Seeds, AwkwardQueries, testing::Range(1, 9));

void expect_status(World& world, Point start, Point goal, double radius, const std::string& status) {
  for (const Spec& spec : parse_specs({kEveryDiscSpec})) {
    const Row row = solve(world, spec.text(), start, goal, radius);
    EXPECT_EQ(name_of(row.status), status) << describe_query(row);
  }
}

TEST(Tolerance, FollowsTheScaleOfTheMap) {
  for (const double unit : {1e-8, 1e-5, 1e-2, 1.0, 1e3, 1e6}) {
    PolygonMap map;
    map.rings = {{{{0, 0},
                   {4, 0},
                   {4, 4.5},
                   {6, 4.5},
                   {6, 0},
                   {10, 0},
                   {10, 10},
                   {6, 10},
                   {6, 5.5},
                   {4, 5.5},
                   {4, 10},
                   {0, 10}}}};
    for (Point& point : map.rings[0].points) point = point * unit;
    World world([&] { return clean_polygons(map); }, 0);
    const double tolerance = world.tolerance() / world.frame().scale;
    const auto expect_door = [&](double diameter, const std::string& status) {
      expect_status(world, Point{2, 5} * unit, Point{8, 5} * unit, diameter / 2, status);
    };
    expect_door(unit, "ok");
    expect_door(unit + tolerance, "ok");
    expect_door(unit + 1.01 * tolerance, "no_path");
    expect_door(unit * 1.0000016, "no_path");
  }
}

// The spike's foot on the sloping floor is no lattice point.
TEST(Tolerance, IsTheSameBetweenACornerAndASlopingWall) {
  World world = world_from("POLYGON ((0 0, 20 3.1, 20 20, 11 20, 10 3, 9 20, 0 20))");
  const double gap = distance_to_segment({10, 3}, {0, 0}, {20, 3.1});
  expect_status(world, {3, 10}, {17, 10}, (gap + 0.99e-6) / 2, "ok");
  expect_status(world, {3, 10}, {17, 10}, (gap + 1.01e-6) / 2, "no_path");
}

TEST(Tolerance, IsTheSameForADoorOnAGrid) {
  World world(tiles_from({".....", ".....", ".....", "@@.@@", ".....", ".....", "....."}), {Terrain::standard});
  expect_status(world, {2, 1}, {2, 5}, 0.5000005, "ok");
  expect_status(world, {2, 1}, {2, 5}, 0.5000006, "no_path");
  EXPECT_EQ(name_of(solve(world, "astar", {2, 1}, {2, 5}, 0.5000005).status), "ok");
  EXPECT_EQ(name_of(solve(world, "astar", {2, 1}, {2, 5}, 0.5000006).status), "no_path");
}

TEST(AwkwardEnds, AHairFromAWallThatIsNearlyLevel) {
  World world = world_from(
      "POLYGON ((0 0, 20 0, 20 20, 0 20), (3.9999997 8.0000003, 1.9999993 18.0000003, 10.0000002 18.0000007))");
  expect_status(world, {1.9999993, 18.0000003}, {9.9999997, 18.0000006}, 0, "ok");
  expect_status(world, {9.9999997, 18.0000006}, {1.9999995, 17.9999991}, 0, "ok");
}

TEST(AwkwardEnds, JoinTheVoronoiDiagramAtNearlyFlatVertices) {
  World corner = world_from(
      "POLYGON ((0 0, 54.0845058 16.9014081, 57.4647878 23.4820463, 60.8450691 26.862328, "
      "60.8450692 26.8623281, 60.8450691 60.8450691, 0 60.8450691))");
  expect_status(corner, {60.8450689, 26.8623282}, {30, 30}, 0, "ok");
  World dent = world_from("POLYGON ((0 0, 75 0, 75 75, 0 75), (25 70, 28.1086659 69.9999999, 40 70, 45 25))");
  expect_status(dent, {28.1086692, 70.3503223}, {28.1086659, 70.3503295}, 0.35032212, "ok");
}

// The goal is outside the far corner's view by a cross product of 1, between products of 1e16.
TEST(AwkwardEnds, JustOutOfSightOfACorner) {
  World world =
      world_from("POLYGON ((0 0, 90 0, 90 90, 0 90), (63.2896286 26.0604357, 48.3979543 18.6145985, 20 80, 60 80))");
  for (const std::string spec : {"hub", "hub:simd=false"}) {
    const Row row = solve(world, spec, {64, 30}, {48.3979541, 18.6145984});
    EXPECT_EQ(name_of(row.status), "ok") << describe_query(row);
  }
}

TEST(TinyDiscs, KeepToOneSideOfACliff) {
  World world(read_map({"ramps.map",
                        "type octile-corner\nheight 6\nwidth 8\nmap\n"
                        "11111311\n11222222\n21222222\n11112111\n22111111\n11212211\n"
                        "GGGGGgGG\nGGgggggg\nGGgggggg\nGGGGGGGG\nggGGGGGG\nGGGGGGGG\n"}),
              {Terrain::hog});
  for (const std::string spec : {"tangent", "tra:f=inf"}) {
    const Row row = solve(world, spec, {6, 3}, {4, 0}, 0.01);
    EXPECT_EQ(name_of(row.status), "ok") << describe_query(row);
    EXPECT_NEAR(row.length.value(), 9.1635593, 1e-7) << spec;
  }
}

TEST(Voronoi, IsTheSameEveryTime) {
  const auto answers = [] {
    Random random(5);
    World world(colonnade(20), {Terrain::standard});
    std::string text;
    const TimingOptions options{.specs = {Spec("voronoi")}, .with_paths = true};
    for (const Row& row : measure(world, random_queries(random, world.grid(), 30), options))
      text += fmt::format("{} {} {}\n", row.expanded.value_or(0), row.generated.value_or(0), row.path);
    return text;
  };
  EXPECT_EQ(answers(), answers());
}

}  // namespace
}  // namespace navbench
