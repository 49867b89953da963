#include "support/support.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/cleaning/clean_polygons.hpp"
#include "io/maps/polygon_files.hpp"
#include "io/text/text_file.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/tasks/convert/convert.hpp"

namespace navbench {

TileMap tiles_from(const std::vector<std::string>& rows) {
  TileMap tiles(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < tiles.height(); ++y) {
    for (int x = 0; x < tiles.width(); ++x) {
      const char letter = rows[y][x];
      const auto height = static_cast<std::uint8_t>(std::isdigit(letter) != 0 ? letter - '0' : 0);
      const Ground ground = letter == '@'   ? Ground::out_of_bounds
                            : letter == 'W' ? Ground::water
                            : letter == 'T' ? Ground::trees
                                            : Ground::land;
      tiles.at(x, y) = {ground, height, height, height, height};
    }
  }
  return tiles;
}

TileMap random_tiles(Random& random, int max_side, bool flat) {
  const int width = random.between(1, max_side);
  TileMap tiles(width, random.between(max_side / 2, max_side), Ground::land);
  const double clutter = 0.3 * random.fraction() * random.fraction() + 0.01;
  const int largest = random.between(1, 4);
  for (int count = static_cast<int>(clutter * width * tiles.height() / largest) + 1; count > 0; --count) {
    const Cell at{random.between(0, width - 1), random.between(0, tiles.height() - 1)};
    const Cell end{std::min(at.x + random.between(1, largest), width),
                   std::min(at.y + random.between(1, largest), tiles.height())};
    const int kind = flat ? 0 : random.between(0, 4);
    for (int y = at.y; y < end.y; ++y) {
      for (int x = at.x; x < end.x; ++x) {
        if (kind < 2) tiles.at(x, y).ground = Ground::out_of_bounds;
        if (kind == 2) tiles.at(x, y).ground = Ground::water;
        // Free-standing cliffs: one corner height differs along a line.
        if (kind == 3 && y == at.y) tiles.at(x, y).top_left = tiles.at(x, y).top_right = 1;
        if (kind == 4 && x == at.x) tiles.at(x, y).top_left = 2;
      }
    }
  }
  return tiles;
}

TileMap random_patch(Random& random, const TileMap& tiles) {
  const int most = random.chance(0.1) ? 14 : 4;
  TileMap patch(random.between(1, std::min(most, tiles.width())), random.between(1, std::min(most, tiles.height())));
  const std::array grounds{Ground::land, Ground::land,          Ground::land,
                           Ground::land, Ground::out_of_bounds, Ground::water};
  const Ground usual = grounds[random.below(grounds.size())];
  const double speckled = random.chance(0.3) ? 0.2 : 0;
  CellBox{{0, 0}, {patch.width(), patch.height()}}.for_each([&](Cell cell) {
    patch.at(cell.x, cell.y).ground = random.chance(speckled) ? grounds[random.below(grounds.size())] : usual;
  });
  return patch;
}

World world_from(const std::string& text, double cell_size) {
  return {[&] { return clean_polygons(read_polygon_map({"world", text})); }, cell_size};
}

std::string describe_query(const Row& row) {
  return fmt::format("{} r={} on {} from {},{} to {},{} {}", row.algorithm, row.radius, row.map, row.start_x,
                     row.start_y, row.goal_x, row.goal_y, row.note);
}

std::string keep_world(World& world) {
  const std::string file = fmt::format("{}navbench-failure-{}.mesh", testing::TempDir(), getpid());
  write_bytes(file, format_world(world, MapFormat::mesh3));
  return "; the world is in " + file;
}

Row query_row(Point start, Point goal) {
  Row row;
  row.start_x = start.x;
  row.start_y = start.y;
  row.goal_x = goal.x;
  row.goal_y = goal.y;
  return row;
}

std::vector<Row> random_queries(Random& random, const GridMap& map, int count) {
  const auto any_cell = [&] { return real({random.between(0, map.width() - 1), random.between(0, map.height() - 1)}); };
  std::vector<Row> queries{query_row({-1, 0}, {0, 0}), query_row({0, 0}, real({0, map.height()}))};
  while (std::ssize(queries) < count) {
    const Point start = any_cell();
    queries.push_back(query_row(start, any_cell()));
    queries.back().query = std::ssize(queries) - 1;
  }
  return queries;
}

std::vector<std::string> built_in_names() {
  std::vector<std::string> names;
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.origin == Origin::built_in) names.emplace_back(algorithm.name);
  }
  return names;
}

std::vector<std::string> registry_specs() {
  std::vector<std::string> specs = built_in_names();
  specs.insert(specs.end(),
               {"gppc:run=" NAVBENCH_EXAMPLE_ENTRY, "plugin:lib=" NAVBENCH_PLUGIN_DIR "/weighted_astar.so"});
  return specs;
}

EditedMaps::EditedMaps(const TileMap& tiles, const MovementRule& rule, const TimingOptions& options)
    : options_(options) {
  for (std::size_t entry = 0; entry < options.entry_count(); ++entry) {
    maps_.emplace_back(MapSource{.rule = rule}, MapContent{tiles}).expect_edits(UpdateMode::in_place);
    pathfinders_.push_back(options.make_pathfinder(entry, maps_.back()));
  }
}

void EditedMaps::edit(Cell at, const TileMap& patch) {
  for (engine::Map& map : maps_) map.edit(at, patch);
}

std::vector<Row> EditedMaps::measure(std::span<const Row> queries) {
  engine::Map afresh(maps_.front().snapshot());
  Judges judges(afresh, Endpoints::center);
  Measurement measurement(queries, options_);
  const std::vector<std::size_t> all = counting(queries.size());
  for (std::size_t entry = 0; entry < maps_.size(); ++entry)
    measurement.take_turn(entry, pathfinders_[entry]->planner(), all, judges, 0);
  measurement.compare_with_optimum(all, judges);
  return measurement.finish();
}

Row solve(World& world, const std::string& spec, Point start, Point goal, double radius) {
  const Row query = query_row(start, goal);
  return measure(world, {&query, 1}, {.specs = {Spec(spec)}, .radii = {radius}, .with_paths = true}).front();
}

std::string error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

ProgramTest::Result ProgramTest::shell(const std::string& line) const {
  const std::string command =
      fmt::format("cd '{}' && PATH='{}':$PATH && CASES='{}' && {{ {}\n}} >stdout 2>stderr", file("").string(),
                  std::filesystem::path(NAVBENCH_PROGRAM).parent_path().string(), kCasesDir.string(), line);
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_bytes(file("stdout")), read_bytes(file("stderr"))};
}

void ProgramTest::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories(file(name).parent_path());
  write_bytes(file(name), text);
}

void ProgramTest::write_script(const std::string& name, const std::string& body) const {
  write(name, "#!/bin/sh\n" + body + "\n");
  std::filesystem::permissions(file(name), std::filesystem::perms::owner_all);
}

std::vector<Row> ProgramTest::rows_in(const std::string& name) const {
  std::vector<Row> rows;
  read_results(file(name), [&](const Row& row) { rows.push_back(row); });
  return rows;
}

std::string ProgramTest::untimed(const std::string& name) const {
  std::vector<Row> rows = rows_in(name);
  for (Row& row : rows)
    row.time_ns = row.cpu_ns = row.first_time_ns = row.update_ns = row.first_move_ns = row.max_call_ns = std::nullopt;
  return format_csv_rows(rows);
}

TileMap colonnade(int side) {
  TileMap tiles(side, side, Ground::land);
  for (int y = 2; y < side - 6; y += 3) {
    for (int x = 2; x < side - 2; x += 3) tiles.at(x, y).ground = Ground::out_of_bounds;
  }
  for (int x = 0; x < side - 2; ++x) tiles.at(x, side - 3).ground = Ground::out_of_bounds;
  return tiles;
}

}  // namespace navbench
