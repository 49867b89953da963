#pragma once

// The installed interface: load a map, make a planner from a spec, ask for a path. Link navbench::navbench.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#define NAVBENCH_API __attribute__((visibility("default")))

namespace navbench {
inline namespace v1 {

// As the options of the same names on the command line.
struct MapOptions {
  std::string terrain = "standard";
  double cell_size = 0;  // 0 for no raster
  int width = 0;         // both 0 to keep a grid map's size
  int height = 0;
};

// What a map's file does not say, likewise. An empty text leaves the option out.
struct ReadingOptions {
  std::string blocked;
  std::string bounds;
  std::string crs;
  std::string costs;
};

struct Location {
  double x = 0;
  double y = 0;
};

struct Route {
  enum class Status { ok, no_path, invalid_endpoint, limit, unsupported, partial };

  Status status = Status::unsupported;
  std::vector<Location> points;  // in the map's coordinates; arcs are chords of at most 5 degrees
  double length = 0;             // with true arcs
  bool proven = false;           // to be the shortest in the algorithm's model
};

// A grid or polygon map, and its indexes. Copies share them.
class NAVBENCH_API Map {
 public:
  // Throws std::runtime_error, which says what is wrong and where.
  explicit Map(const std::filesystem::path& file, const MapOptions& options = {});
  Map(const std::filesystem::path& file, const MapOptions& options, const ReadingOptions& reading);

 private:
  friend class Pathfinder;
  struct State;
  std::shared_ptr<State> state_;
};

// One algorithm on one map, for one thread at a time. Several may share a map, and each keeps it alive.
class NAVBENCH_API Pathfinder {
 public:
  // The spec is as on the command line, such as "tra:f=1". Builds the indexes that it needs. Throws std::runtime_error.
  Pathfinder(const Map& map, const std::string& spec, double radius = 0);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  // On a grid map, from the centre of the cell that holds one point to that of the other.
  Route find_path(Location start, Location goal);
  // Likewise, but where the goal is blocked or cut off, a `partial` route to the reachable point nearest to it.
  Route find_nearest_path(Location start, Location goal);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace v1
}  // namespace navbench
