#include "lab/tasks/conformance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "algorithms/external/subprocess.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/wkt.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "lab/config/run_options.hpp"
#include "lab/tasks/generate/awkward_maps.hpp"
#include "lab/tasks/generate/changes.hpp"
#include "lab/tasks/generate/polygon_maps.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;

struct ConformanceCheck {
  std::string_view name;
  std::string_view maps;  // the folder
  std::vector<std::pair<std::string_view, std::string>> options = {};
  bool compares_orders = false;
};

const std::vector<ConformanceCheck> kChecks = {
    {"obstacles", "flat", {{"endpoints", "corner"}}},
    {"cliffs and water", "cliffs"},
    {"order of queries", "flat", {}, true},
    {"small discs", "cliffs", {{"radii", "0.3,0.5"}}},
    {"large discs", "flat", {{"radii", "0.8,1.3"}}},
    {"four moves", "cliffs", {{"moves", "4"}}},
    {"cut corners", "cliffs", {{"moves", "8-cut"}, {"diagonal_cost", "1.5"}}},
    {"any diagonal", "flat", {{"moves", "8-any"}, {"diagonal_cost", "1"}}},
    {"terrain costs", "cliffs", {{"costs", ".=2,W=0.5"}}},
    {"one-way costs", "cliffs", {{"costs", ".=1,W=7"}, {"step_cost", "entered"}}},
    {"block costs", "cliffs", {{"costs", ".=1,W=3"}, {"step_cost", "block"}, {"moves", "8-cut"}}},
    {"changing maps", "changing"},
    {"polygons", "polygons", {{"radii", "0,0.7"}}},
};

// Any two cells, blocked or cut off ones too.
void write_awkward_case(const fs::path& file, const TileMap& tiles, Random& random) {
  constexpr int kQueries = 40;
  const auto any_cell = [&] {
    return real({random.between(0, tiles.width() - 1), random.between(0, tiles.height() - 1)});
  };
  Scenario scenario;
  scenario.maps.push_back({file.filename().string(), 1.0 * tiles.width(), 1.0 * tiles.height()});
  for (int i = 0; i < kQueries; ++i) {
    const Point start = any_cell();
    scenario.queries.push_back({0, 0, start, i == 0 ? start : any_cell()});
  }
  write_bytes(file, format_map(tiles));
  write_bytes(file.string() + ".scen", format_scenario(scenario));
}

void write_changing_case(const fs::path& file, Random& random) {
  const TileMap tiles =
      generate_map({.kind = MapKind::dungeon, .width = 40, .height = 32, .seed = random.below(1 << 30)});
  auto [scenario, patches] = generate_changes(tiles, {}, {{Change::buildings}, 8, 4, 3}, random.below(1 << 30));
  scenario.maps.front().stated_path = file.filename().string();
  write_bytes(file, format_patches(patches));
  write_bytes(fs::path(file).replace_extension(".scen"), format_scenario(scenario));
}

void write_polygon_case(const fs::path& file, Random& random) {
  const PolygonMap map = generate_round_obstacles(
      {.kind = MapKind::round, .width = 60, .height = 40, .seed = random.below(1 << 30), .tree_density = 0.3},
      random.between(3, 9));
  std::vector<std::string> rings;
  for (auto ring : map.rings) {
    ring.points.push_back(ring.points.front());
    const std::string line = format_linestring(ring.points, 1e3);
    rings.push_back(line.substr(line.find('(')));
  }
  write_bytes(file, fmt::format("POLYGON ({})\n", fmt::join(rings, ", ")));
}

// Returns the inputs, by the name of their folder.
std::map<std::string_view, std::vector<fs::path>> write_cases(const fs::path& folder, std::size_t count,
                                                              std::uint64_t seed) {
  Random random(seed);
  std::map<std::string_view, std::vector<fs::path>> inputs;
  for (std::size_t i = 0; i < count; ++i) {
    const auto file = [&](std::string_view kind, std::string_view extension) {
      return folder / kind / fmt::format("{}{}", i, extension);
    };
    for (const std::string_view kind : {"flat", "cliffs"}) {
      write_awkward_case(file(kind, ".map"),
                         generate_awkward_map(random, 1 + static_cast<int>(i % 12 * 4), kind == "flat"), random);
      inputs[kind].push_back(file(kind, ".map.scen"));
    }
    if (i % 4 != 0) continue;
    write_changing_case(file("changing", ".patch"), random);
    inputs["changing"].push_back(file("changing", ".scen"));
    write_polygon_case(inputs["polygons"].emplace_back(file("polygons", ".wkt")), random);
  }
  return inputs;
}

std::vector<Row> collect_rows(const RunConfig& config, const std::stop_token& stop) {
  struct Collector final : Observer {
    void on_rows(std::span<const Row> more) override { rows.insert(rows.end(), more.begin(), more.end()); }
    std::vector<Row> rows;
  } collector;
  run(config, collector, stop);
  return std::move(collector.rows);
}

// Nothing may be remembered from one query to the next, so only times may depend on their order.
void compare_orders(RunConfig config, std::vector<Row>& rows, const std::stop_token& stop) {
  ++config.timing.seed;
  config.timing.warmup = 1;
  const std::vector<Row> again = collect_rows(config, stop);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].status == Status::ok && (rows[i].path != again[i].path || rows[i].expanded != again[i].expanded))
      mark_wrong(rows[i], "the path or the number of expansions depends on the queries before it");
  }
}

ConformanceResult check_all(const ConformanceConfig& config, const fs::path& folder, const Notify& notify,
                            const std::stop_token& stop) {
  const auto inputs = write_cases(folder, config.maps, config.run.timing.seed);
  ConformanceResult result{{{{"algorithm", "algorithm"},
                             {"check", "check"},
                             {"rows", "rows"},
                             {"solved", "solved"},
                             {"faults", "faults"},
                             {"verdict", "verdict"}}}};
  for (const Spec& spec : config.run.timing.specs) {
    for (const ConformanceCheck& check : kChecks) {
      RunConfig run = config.run;
      run.timing.specs = {spec};
      run.given.insert("algorithms");
      run.timing.with_paths = check.compares_orders;
      run.selection.inputs = inputs.at(check.maps);
      for (const auto& [key, text] : check.options) run_option(key).set(run, {&text, 1});
      std::vector<Row> rows = collect_rows(run, stop);
      if (check.compares_orders) compare_orders(run, rows, stop);

      const auto is_fault = [](const Row& row) { return row.status == Status::wrong || has_hung(row); };
      const auto faults = std::ranges::count_if(rows, is_fault);
      const auto solved = std::ranges::count(rows, Status::ok, &Row::status);
      const bool is_taken = std::ranges::count(rows, Status::unsupported, &Row::status) < std::ssize(rows);
      result.table.rows.push_back({spec.text(), std::string(check.name), static_cast<double>(rows.size()),
                                   static_cast<double>(solved), static_cast<double>(faults),
                                   faults > 0 ? "FAILED"
                                   : is_taken ? "passed"
                                              : "not taken: " + rows.front().note});
      if (faults == 0) continue;
      result.has_passed = false;
      const Row& first = *std::ranges::find_if(rows, is_fault);
      notify(fmt::format("{} fails on {}, first at query {} of {}: {}{}{}", spec.text(), check.name, first.query,
                         first.scenario, first.note,
                         first.replay.empty() ? "" : "\nTo replay and draw it: ", first.replay));
    }
  }
  return result;
}

}  // namespace

// The commands that replay a fault name the maps, so after a failure those are written again, to a folder that stays.
ConformanceResult check_conformance(const ConformanceConfig& config, const Notify& notify,
                                    const std::stop_token& stop) {
  require_loaded(config.run.timing.specs);
  const ScratchFolder scratch;
  const auto with_kept_folder = [&](std::string remark) {
    const std::string written = scratch.path().string();
    if (const std::size_t at = remark.find(written); at != std::string::npos)
      remark.replace(at, written.size(), shell_line({config.folder.string()}));
    notify(remark);
  };
  ConformanceResult result = check_all(config, scratch.path(), with_kept_folder, stop);
  if (!result.has_passed) write_cases(config.folder, config.maps, config.run.timing.seed);
  return result;
}

}  // namespace navbench
