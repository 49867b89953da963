#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/world/grid_map.hpp"
#include "core/world/query.hpp"

namespace navbench {

// A map as a scenario names it.
struct MapReference {
  std::string stated_path;
  double width = 0;  // both 0 where the scenario states no size; of no meaning for a polygon map
  double height = 0;
  std::size_t line = 0;  // of its first mention
};

struct ScenarioQuery {
  std::uint32_t map = 0;  // position in Scenario::maps
  std::int64_t bucket = 0;
  Point start;  // integers, on a grid map
  Point goal;
  double length = 0;
  std::size_t line = 0;
  double start_z = NAN;  // on a mesh with floors
  double goal_z = NAN;

  Position written_start() const { return {start.x, start.y, start_z}; }
  Position written_goal() const { return {goal.x, goal.y, goal_z}; }

  bool states_unreachable() const { return length < 0; }

  // The Dragon Age files write zero for goals that cannot be reached.
  bool states_nothing() const { return length == 0 && (start != goal || std::abs(start_z - goal_z) > 0); }
};

// Writes a patch onto a changing map, or fills a rectangle of it.
struct Edit {
  static constexpr std::string_view kOriginal = "original";  // the ground that the map's file has there

  std::size_t next_query = 0;  // the position of the query that it comes before
  std::int64_t bucket = 0;
  std::int64_t patch = 0;
  int x = 0;
  int y = 0;
  std::size_t line = 0;

  std::string ground = {};  // empty for a patch
  int width = 0;
  int height = 0;
};

struct Scenario {
  std::filesystem::path file;
  std::vector<MapReference> maps;
  std::vector<ScenarioQuery> queries;

  // A changing map has one entry in `maps`. That names the map as which it starts, or else its patches, and it starts
  // entirely free.
  bool is_changing = false;
  bool starts_as_map = false;
  MapReference patch_file = {};  // where it starts as a map, which needs none
  std::vector<Edit> edits;
  std::optional<Model> stated_model;  // of a changing map's lengths; none where it states no length that we know

  int max_decimals = 0;
  int max_significant_digits = 0;

  // Files round their lengths to decimals or to significant digits, and the last digit is not always right.
  bool agrees(double stated, double measured) const;
};

}  // namespace navbench
