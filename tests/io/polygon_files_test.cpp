#include "io/maps/polygon_files.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "io/maps/map_file.hpp"
#include "lab/tasks/convert/convert.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

// A room with a slanted wall and two obstacles, the first of them an L.
const Shape kRoom = {{{0, 0}, {30, 0}, {33.3, 20.7}, {0, 20}},
                     {{5, 5}, {5, 15}, {9, 15}, {9, 9}, {14, 9}, {14, 5}},
                     {{18.25, 4.5}, {21.1, 16.123456}, {26, 7}}};

std::vector<double> lengths_in(const std::string& text, Point shift = {}) {
  World world = world_from(text);
  Random random(5);
  std::vector<Row> queries(40);
  for (Row& query : queries) {
    const Point start = real({random.between(0, 300), random.between(0, 200)}) * 0.1;
    query = query_row(start + shift, real({random.between(0, 300), random.between(0, 200)}) * 0.1 + shift);
  }
  std::vector<double> lengths;
  for (const Row& row : measure(world, queries, {.specs = parse_specs({"polyanya,tangent"}), .radii = {0, 1.3}})) {
    EXPECT_NE(name_of(row.status), "wrong") << describe_query(row);
    lengths.push_back(row.length.value_or(-1));
  }
  return lengths;
}

void expect_same_as_room(const std::string& text, Point shift = {}) {
  static const std::vector<double> kExpected = lengths_in(format_wkt({kRoom}));
  ASSERT_GT(std::ranges::count_if(kExpected, [](double length) { return length > 0; }), 50);
  const std::vector<double> lengths = lengths_in(text, shift);
  for (std::size_t i = 0; i < lengths.size(); ++i) ASSERT_NEAR(lengths[i], kExpected[i], 1e-6) << text;
}

void expect_same_in_every_format(const Shape& shape, Point shift = {}) {
  for (const std::string& text :
       {format_wkt({shape}), format_geojson({shape}), format_poly({shape}, false), format_poly({shape}, true)}) {
    expect_same_as_room(text, shift);
  }
  World world = world_from(format_wkt({shape}));
  for (const MapFormat format : {MapFormat::mesh1, MapFormat::mesh2, MapFormat::mesh3})
    expect_same_as_room(format_world(world, format), shift);
}

TEST(PolygonMaps, LengthsAreWorkedOutOnPaper) {
  World world = world_from(format_wkt({kRoom}));
  EXPECT_NEAR(solve(world, "polyanya", {2, 9}, {17, 9}).length.value(), 5 + 9 + 5, 1e-9);
}

TEST(PolygonMaps, EveryFormatWindingAndOffsetGivesTheSameLengths) {
  expect_same_in_every_format(kRoom);
  Shape changed = kRoom;
  for (auto& ring : changed) std::ranges::reverse(ring);
  expect_same_in_every_format(changed);
  for (auto& ring : changed) ring.insert(ring.end(), {ring.back(), ring.front(), ring.front()});
  expect_same_in_every_format(changed);
  for (auto& ring : changed) {
    for (Point& point : ring) point = point + Point{5e6, 5e6};
  }
  expect_same_in_every_format(changed, {5e6, 5e6});
}

TEST(PolygonMaps, HolesMayTouchAndOverlap) {
  for (const double top : {9.0, 6.5}) {
    const Shape pieces = {kRoom[0],
                          {{5, top}, {9, top}, {9, 15}, {5, 15}},
                          {{5, 5}, {14, 5}, {14, 9}, {5, 9}},
                          kRoom[2],
                          {{6, 6}, {8, 7}, {7, 12}}};
    expect_same_as_room(format_wkt({pieces}));
    expect_same_as_room(format_geojson({pieces}));
    expect_same_as_room(format_poly({pieces}, true));
  }
}

TEST(PolygonMaps, WhatTouchesIsClosedAndWhatAdjoinsIsOpen) {
  const auto status = [](const std::string& text) {
    World world = world_from(text);
    return name_of(solve(world, "polyanya", {1, 2}, {8, 2}).status);
  };
  EXPECT_EQ(status("POLYGON ((0 0, 9 0, 9 7, 0 4), (4 0, 5 2, 3 5, 2.5 2))"), "no_path");
  EXPECT_EQ(status("POLYGON ((0 0, 9 0, 9 7, 0 4), (4 0, 5 2, 4 5.333333333333333, 2.5 2))"), "no_path");
  EXPECT_EQ(status("POLYGON ((0 0, 9 0, 9 7, 0 4), (4 -1, 5 2, 4 9, 3 2))"), "no_path");
  EXPECT_EQ(status("POLYGON ((0 0, 9 0, 9 7, 0 4), (4 0.001, 5 2, 4 9, 3 2))"), "ok");
  EXPECT_EQ(status("MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4)), ((4 1, 9 1, 9 3, 4 3)))"), "ok");
  EXPECT_EQ(status("MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4)), ((4 4, 9 0, 9 4)))"), "no_path");
}

TEST(PolygonMaps, MeshVersionsDifferInTheirNeighbours) {
  // Two unit squares side by side, wound clockwise in the second file; in the third a thin wall parts them.
  const std::string points = "6 2\n0 0 0 1 0 0 2 0 0 2 1 0 1 1 0 0 1e0 0\n";
  const auto status = [](const std::string& text) {
    World world = world_from(text);
    return name_of(solve(world, "tra", {0.5, 0.5}, {1.5, 0.5}).status);
  };
  EXPECT_EQ(status("mesh 1 " + points + "4 0 1 4 5 -1 1 -1 -1\n4 1 2 3 4 -1 -1 -1 0"), "ok");
  EXPECT_EQ(status("mesh 2 " + points + "4 5 4 1 0 -1 -1 1 -1\n4 4 3 2 1 0 -1 -1 -1"), "ok");
  const std::string third = "mesh 3 6 2 0 0 1 0 2 0 2 1 1 1 0 1\n";
  EXPECT_EQ(status(third + "1 4 1 2 5 6 0 0 2 0\n1 4 2 3 4 5 1 0 0 0"), "ok");
  EXPECT_EQ(status(third + "1 4 1 2 5 6 0 0 -2 0\n1 4 2 3 4 5 -1 0 0 0"), "no_path");
  EXPECT_EQ(status(third + "1 4 1 2 5 6 0 0 2 0\n0 4 2 3 4 5 1 0 0 0"), "invalid_endpoint");
}

TEST(PolygonMaps, WhatHasNoClearMeaningIsRefused) {
  const auto error = [](const std::string& text) { return error_from([&] { world_from(text); }); };
  EXPECT_TRUE(mentions(error("POLYGON ((0 0, 9 0, 9 9, 0 9),\n(1 1, 3 3, 3 1, 1 3))"),
                       "world:2: ring 2 crosses itself at (2, 2)"));
  EXPECT_TRUE(mentions(error("{\"type\": \"Polygon\",\n\"coordinates\": [\n[[0,0],[2,2],[2,0],[0,2]]]}"),
                       "world:3: ring 1 crosses itself at (1, 1)"));
  EXPECT_TRUE(
      mentions(error("{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[2,null],[2,0]]]}"), "point 2 of ring 1"));
  EXPECT_TRUE(mentions(error("{\"type\": \"LineString\", \"coordinates\": [[0,0],[2,0]]}"), "no walkable area"));
  EXPECT_TRUE(mentions(error("POLYGON ((0 0, 1 nan, 1 1))"), "finite number"));
  EXPECT_TRUE(mentions(error("POLYGON ((0 0, 1 1, 2 2))"), "no walkable area"));
  EXPECT_TRUE(mentions(error("POLYGON EMPTY"), "no walkable area"));
  EXPECT_TRUE(mentions(error("POLYGON ((0 0, 1 0, 1 1)"), "the file ends"));
  EXPECT_TRUE(mentions(error("poly 1\n1\n3 0 0 1 0 1"), "world:3: the file ends"));
  EXPECT_TRUE(mentions(error("mesh 3\n3 1\n0 0 1 0 0 1\n1 3 1 2 4 0 0 0"), "world:4: a vertex id must be"));
  EXPECT_TRUE(mentions(error("mesh 3\n99999999999 1\n"), "world:2: the vertex count"));
  EXPECT_TRUE(
      mentions(error("mesh 3\n3 1\n0 0 1 0 0 1\n1 3 1 2 3 0 1 0"), "world:4: the walls do not close at (0, 0)"));
  EXPECT_TRUE(mentions(error("mesh 3\n4 2\n0 0 1 0 0 1 1 1\n1 3 1 2 3 0 2 0\n1 3 2 4 3 0 0 0"),
                       "world:4: the neighbour across"));
}

TEST(PolygonMaps, EndsOnWallsAreValid) {
  World world = world_from("POLYGON ((0 0, 9 0, 9 7, 0 4))");
  for (const std::string spec : {"polyanya", "tangent", "tra", "hub"}) {
    EXPECT_NEAR(solve(world, spec, {9, 7}, {1, 13.0 / 3}).length.value_or(0), std::hypot(8, 8.0 / 3), 1e-6) << spec;
  }
}

TEST(PolygonMaps, GridAlgorithmsNeedARaster) {
  World plain = world_from(format_wkt({kRoom}));
  World rasterised = world_from(format_wkt({kRoom}), 0.5);
  for (const std::string spec : {"astar", "theta"}) {
    EXPECT_TRUE(mentions(solve(plain, spec, {2, 9}, {17, 9}).note, "--cell-size"));
    EXPECT_NEAR(solve(rasterised, spec, {2, 9}, {17, 9}).length.value_or(0), 20, 1) << spec;
  }
  const Row row = solve(rasterised, "jps", {1.1, 2}, {11.1, 2}, 1.25);
  EXPECT_EQ(row.path, "LINESTRING (1.25 2.25, 11.25 2.25)");
  EXPECT_EQ(row.optimal_length, 10);
  EXPECT_EQ(row.clearance, 1.25);
}

using PolygonCommands = ProgramTest;

TEST_F(PolygonCommands, GenerateConvertRunAndVerify) {
  const Result result = shell(
      "navbench generate map --kind round --size 60x40 -o a.wkt && navbench generate scenario a.wkt --per-bucket 2 -o "
      "a.scen && "
      "navbench convert a.wkt b.mesh && navbench convert b.mesh c.geojson && navbench convert c.geojson d.poly && "
      "navbench run a.scen --map d.poly --cell-size 0.5 -a tangent,hub,astar,theta --radius 0,0.7 --strict --paths -o "
      "r.csv && "
      "navbench verify r.csv a.scen --cell-size 0.5");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "proven answers match"));
}

}  // namespace
}  // namespace navbench
