#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/random.hpp"
#include "core/base/scratch_folder.hpp"
#include "lab/execute/map_planners.hpp"
#include "lab/results/columns.hpp"

namespace navbench {

inline const std::filesystem::path kSourceDir = NAVBENCH_SOURCE_DIR;
inline const std::filesystem::path kCasesDir = kSourceDir / "tests" / "cases";

// Terrain letters, or a digit for land at that height.
TileMap tiles_from(const std::vector<std::string>& rows);

// Obstacles, water and cliffs in seeded amounts. With `flat`, only land and obstacles.
TileMap random_tiles(Random& random, int max_side, bool flat = false);

// Of land, water or walls, and small enough for these tiles.
TileMap random_patch(Random& random, const TileMap& tiles);

// From the text of a polygon map in any format.
World world_from(const std::string& text, double cell_size = 0);

Row query_row(Point start, Point goal);
std::string describe_query(const Row& row);

// For a failure's message: writes the world as a .mesh in the temporary folder, and says where.
std::string keep_world(World& world);

std::vector<Row> random_queries(Random& random, const GridMap& map, int count);

// A spec for each row of the registry, with the examples for those that run a file.
std::vector<std::string> registry_specs();
// The names of those that run none.
std::vector<std::string> built_in_names();

inline std::vector<Row> measure(World& world, std::span<const Row> queries, const TimingOptions& options) {
  engine::Map map(world);
  return measure(map, queries, options);
}

// Each planner entry on an edited map of its own.
class EditedMaps {
 public:
  EditedMaps(const TileMap& tiles, const MovementRule& rule, const TimingOptions& options);
  void edit(Cell at, const TileMap& patch);
  const TileMap& tiles() const { return maps_.front().content().tiles(); }
  World& first_world() { return pathfinders_.front()->placement().world(); }
  // They are judged on a map that is built afresh.
  std::vector<Row> measure(std::span<const Row> queries);

 private:
  const TimingOptions& options_;
  std::deque<engine::Map> maps_;
  std::vector<std::unique_ptr<engine::Pathfinder>> pathfinders_;
};

// One checked row.
Row solve(World& world, const std::string& spec, Point start, Point goal, double radius = 0);

// The message of the InputError that the action throws, or "no error".
std::string error_from(const std::function<void()>& action);

testing::AssertionResult mentions(const std::string& text, const std::string& part);

// Runs the built program in a scratch folder.
class ProgramTest : public testing::Test {
 protected:
  struct Result {
    int exit_code;
    std::string out;
    std::string err;
  };

  // The line goes to a shell, in which `navbench` is the program and $CASES the folder of cases.
  Result shell(const std::string& line) const;
  std::filesystem::path file(const std::string& name) const { return folder_.path() / name; }
  void write(const std::string& name, const std::string& text) const;
  void write_script(const std::string& name, const std::string& body) const;
  std::vector<Row> rows_in(const std::string& name) const;

  // As CSV, without the times.
  std::string untimed(const std::string& name) const;

 private:
  ScratchFolder folder_;
};

inline std::map<std::string, std::uint64_t> counts_of(const IndexSize& size) {
  return {size.counts.begin(), size.counts.end()};
}

// Pillars in ranks and files, before a wall that forces a detour: very many channels, most of them tied.
TileMap colonnade(int side);

// With a.map, and a.scen, whose second query has no path.
class SmallMapTest : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...T.\n.@.@.\n...@.\n");
    write("a.scen", "version 1\n0 a.map 5 3 0 1 2 1 4\n0 a.map 5 3 0 0 4 0 -1\n0 a.map 5 3 0 0 2 0 2\n");
  }
};

}  // namespace navbench
