#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <vector>

#include "bench/map_source.hpp"
#include "bench/measure.hpp"
#include "report/run_record.hpp"
#include "world/scenario.hpp"

namespace navbench {

// Which queries to run, and where their maps are.
struct Selection {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path map;
  std::filesystem::path map_folder;
  Terrain terrain = Terrain::standard;
  double cell_size = 0;
  std::size_t every = 1;
  std::int64_t least_bucket = std::numeric_limits<std::int64_t>::min();
  std::int64_t most_bucket = std::numeric_limits<std::int64_t>::max();
};

struct PlannedScenario {
  Scenario scenario;
  std::string set;
  std::vector<MapSource> maps;        // by Scenario::maps
  std::vector<Model> models;          // of the stated lengths, likewise
  std::vector<std::size_t> selected;  // positions in Scenario::queries

  // Fills the columns that come from the scenario.
  void describe_query(std::size_t position, Row& row) const;
};

struct Plan {
  std::vector<PlannedScenario> scenarios;
  std::vector<HashedFile> inputs;

  std::size_t query_count() const;
};

HashedFile hash_file(const std::filesystem::path& file);

// Throws InputError, without a place, unless both ends are whole numbers.
void require_cells(Point start, Point goal);

// Reads every scenario and every map, so that a malformed one is reported before any timing starts.
Plan make_plan(const Selection& selection, const Listener& listener);

// Appends the scenario's indexes, and returns its rows in file order.
std::vector<Row> run_scenario(const PlannedScenario& planned, const Method& method, const Listener& listener,
                              std::vector<MapIndex>& indexes);

}  // namespace navbench
