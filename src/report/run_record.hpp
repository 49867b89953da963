#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/columns.hpp"
#include "world/world.hpp"

namespace navbench {

inline constexpr int kResultSchema = 1;

struct HashedFile {
  std::string path;
  std::string sha256;
};

struct MapIndex {
  std::string set;
  std::string scenario;
  std::string map;
  IndexReport report;
};

// All that a result holds beside its rows.
struct RunRecord {
  std::vector<std::string> command;
  std::uint64_t seed = 0;
  std::string terrain;
  std::string endpoints;
  std::size_t warmup = 0;
  std::size_t repeat = 1;
  std::vector<HashedFile> inputs;
  std::vector<MapIndex> indexes;
  bool complete = false;
};

// The keys `schema`, `meta` and `indexes`. Adds the build and the machine.
Json to_json(const RunRecord& record);
Json to_json(const IndexReport& report);

}  // namespace navbench
