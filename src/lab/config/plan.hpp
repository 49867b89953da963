#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <vector>

#include "core/world/scenario.hpp"
#include "io/maps/map_source.hpp"
#include "lab/results/row.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {

struct QueryFilter {
  std::size_t every = 1;
  std::int64_t min_bucket = std::numeric_limits<std::int64_t>::min();
  std::int64_t max_bucket = std::numeric_limits<std::int64_t>::max();
  std::optional<std::size_t> query = {};  // this one alone, whatever the rest says

  // Positions in Scenario::queries.
  std::vector<std::uint32_t> select(const Scenario& scenario) const;
};

// Which queries to run, and where their maps are.
struct Selection {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path map;
  std::filesystem::path map_folder;
  MovementRule rule;
  double cell_size = 0;
  QueryFilter filter;
  MapReading reading;
  std::vector<MapSource> loaded_maps = {};  // further inputs, which are in memory
  std::string query_file = {};              // for the inputs that are maps; else their queries are drawn

  MapSource source_of(std::filesystem::path file) const { return {std::move(file), rule, cell_size, 0, 0, reading}; }
};

// How queries are drawn for an input that is a map.
struct QueryDraw {
  std::size_t count;
  std::uint64_t seed;
  double radius;
  bool may_grow = false;       // by further draws of as many
  std::size_t edit_every = 0;  // queries; 0 for a map that does not change
};

// A scenario that has been read and found sound. Its queries and edits are not kept, so that the memory of a run does
// not grow with them.
struct PlannedScenario {
  Scenario heading;
  std::string set;
  std::string sha256;
  std::vector<MapSource> maps;               // by Scenario::maps
  std::vector<std::optional<Model>> models;  // of the stated lengths, likewise
  QueryFilter filter;
  std::size_t selected_count = 0;
  std::string drawn;  // the text of a scenario that has no file, but was drawn or listed for a map
  QueryDraw draw{};
  bool is_listed = false;              // in a query file, which states no buckets or lengths
  std::optional<Layers> layers;        // where that map is a surface
  std::size_t changing_part_size = 0;  // queries, where the map changes; 0 for all of them
  std::filesystem::path patch_file = {};

  // Drawn queries are drawn on until there are so many, if they may be. Throws InputError where the file has changed.
  Scenario reread(std::size_t min_queries = 0) const;
  // Adds the next draw, which is the same on every run. The world is the map's. False where there are no more.
  bool draw_more(Scenario& scenario, World& world) const;
  // Its entry in the record of a run, with no rows yet.
  Json describe(std::size_t position) const;
  // One of its maps, as it stands when this query is asked.
  MapContent map_at(const MapSource& map, std::size_t query) const;
  Patches read_patches(const Notify& notify = ignore_notice) const;

  // Fills the columns that come from the scenario.
  void describe_query(const Scenario& scenario, std::size_t position, Row& row) const;
};

struct Plan {
  std::vector<PlannedScenario> scenarios;
  std::vector<HashedFile> inputs;
  // Those of the selection, with what the maps declare themselves.
  MovementRule rule;
  MapReading reading;

  std::size_t query_count() const;
  // The scenarios whose input is a bare map.
  std::size_t drawn_count() const;
};

HashedFile hash_file(const std::filesystem::path& file);
// Its file and those that the file refers to.
std::vector<HashedFile> hash_map(const MapSource& source, const MapContent& content);

// Throws InputError, without a place, unless both ends are integers.
void require_cells(Position start, Position goal);

// Reads every scenario and every map, so that a malformed one is reported before any timing starts. Without
// `draw`, no input may be a map.
Plan make_plan(const Selection& selection, const Notify& notify = ignore_notice,
               const std::optional<QueryDraw>& draw = {});

}  // namespace navbench
