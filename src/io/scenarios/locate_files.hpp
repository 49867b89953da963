#pragma once

#include <filesystem>
#include <vector>

#include "core/world/scenario.hpp"
#include "io/text/file_names.hpp"

namespace navbench {

// The sorted paths that match a pattern with `*`, `?`, `[...]` and `**`, which is any number of folders.
std::vector<std::filesystem::path> expand_glob(const std::filesystem::path& folder,
                                               const std::filesystem::path& pattern);

// Files stay as given; a folder becomes the .scen files below it, sorted. No file is listed twice.
std::vector<std::filesystem::path> find_scenarios(const std::vector<std::filesystem::path>& inputs);

// Whether an input of a run is a map, and so neither a scenario nor a suite.
bool is_bare_map(const std::filesystem::path& file);

// Finds the maps that scenarios name, in the order of docs/formats.md.
class MapFinder {
 public:
  // Either may be empty.
  MapFinder(std::filesystem::path forced_map, std::filesystem::path map_folder);

  std::filesystem::path find(const std::filesystem::path& scenario_file, const MapReference& map) const;

 private:
  std::filesystem::path forced_map_;
  std::filesystem::path map_folder_;
  std::vector<std::filesystem::path> files_in_map_folder_;
};

// How a scenario names a map so that the look-up finds it.
std::string path_from_scenario(const std::filesystem::path& map, const std::filesystem::path& scenario_file);

// The name of the folder that holds the scenario.
std::string set_name(const std::filesystem::path& scenario_file);

}  // namespace navbench
