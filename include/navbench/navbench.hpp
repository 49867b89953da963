#pragma once

// The installed interface: make a map, make a planner from a spec, ask for a path. Link navbench::navbench.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#define NAVBENCH_API __attribute__((visibility("default")))

namespace navbench {
inline namespace v2 {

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
  std::string only;
  std::string up;
  std::string links;
  std::string bake;
};

// The movement rule on a grid, likewise.
struct Movement {
  std::string moves = "8";
  double diagonal_cost = 1.4142135623730951;
  std::string costs;  // such as ".=1,S=2.5,W=wall", or "values" where each cell has its own
  std::string step_cost = "mean";
};

struct Location {
  double x = 0;
  double y = 0;
};

// A place on a mesh in space, in the axes of its file.
struct Location3 {
  Location3(double first, double second, double third) : x(first), y(second), z(third) {}

  double x;
  double y;
  double z;
};

struct Route {
  enum class Status { ok, no_path, invalid_endpoint, limit, unsupported, partial };

  Status status = Status::unsupported;
  std::vector<Location> points;  // in the map's coordinates; arcs are chords of at most 5 degrees
  double length = 0;             // with true arcs; NaN where there is no path
  bool proven = false;           // to be the shortest in the algorithm's model
  double cost = 0;               // under the movement rule; NaN likewise

  // On a mesh in space, `points` and `length` are in plan, and the cost adds the links. Where the ends have three
  // coordinates or the mesh has floors, these points follow the ground.
  std::vector<Location3> points_in_space = {};
  double surface_length = 0;  // NaN on any other map
};

// A grid map, a polygon map or a mesh in space, and its indexes. Copies share them. Any thread may use it at any time.
class NAVBENCH_API Map {
 public:
  // All that makes or edits a map throws std::runtime_error, which says what is wrong and where.
  explicit Map(const std::filesystem::path& file, const MapOptions& options = {}, const ReadingOptions& reading = {},
               const Movement& movement = {});

  // Cell (x, y) can be walked where walkable[y * width + x] is not 0.
  static Map from_cells(int width, int height, const std::uint8_t* walkable, const Movement& movement = {});
  // With the letters of a .map file, or those that have costs.
  static Map from_letters(const std::vector<std::string>& rows, const Movement& movement = {});
  // Cell (x, y) costs costs[y * width + x]. Infinity and NaN are walls.
  static Map from_costs(int width, int height, const double* costs, const Movement& movement = {});
  // What lies in any polygon of the ground and in no obstacle can be walked. Polygons may overlap.
  static Map from_polygons(const std::vector<std::vector<Location>>& ground,
                           const std::vector<std::vector<Location>>& obstacles = {});

  // Gives this letter to a rectangle of cells: '@' blocks them, and '.' frees them. They keep their heights. It waits
  // for the calls under way, and for no later one. Pathfinders stay valid; their indexes are updated in place where
  // they can be, or else built again.
  void edit(int x, int y, int width, int height, char letter);
  // Likewise with a ground that Movement::costs names, such as "#80c0ff" or "Road", or with "wall".
  void edit(int x, int y, int width, int height, const std::string& ground);
  // Likewise where each cell has its own cost, with the costs as for from_costs().
  void edit_costs(int x, int y, int width, int height, const double* costs);

  // A pathfinder on a grid map also builds the form of its indexes that follows edits, so that the first edit takes no
  // longer than the others. Pass false beforehand to save that time and memory. The map can still be edited.
  void prepare_for_edits(bool prepares);

 private:
  friend class Pathfinder;
  struct State;
  explicit Map(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;
};

// Where an any-angle path on a grid map starts and ends. A path of the grid model runs between the centres of cells.
enum class Ends {
  cell_centres,  // of the cells that hold the points
  exact,         // at the points
  as_given,      // a pair of integers names a cell and means its centre; any other point is exact
};

// How many cells far an agent sees, in x and in y, on a map that it does not know.
struct Sight {
  explicit Sight(int reach) : cells(reach) {}

  int cells;
};

// One algorithm on one map, for one thread at a time. Give each thread its own; they share the map's indexes, and each
// keeps the map alive.
class NAVBENCH_API Pathfinder {
 public:
  // The spec is as on the command line, such as "tra:f=1". Builds the indexes that it needs. Throws std::runtime_error.
  // Exact ends have indexes of their own, which with Ends::as_given are built for the first such query.
  Pathfinder(const Map& map, const std::string& spec, double radius = 0, Ends ends = Ends::as_given);
  // As with --sight: each route is the whole walk of an agent that learns the map as it goes.
  Pathfinder(const Map& map, const std::string& spec, Sight sight, double radius = 0);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  Route find_path(Location start, Location goal);
  // Likewise, but where the goal is blocked or cut off, a `partial` route to the reachable point nearest to it.
  Route find_nearest_path(Location start, Location goal);
  // The end of that route. It is the goal itself where that can be reached, or where the start is blocked.
  Location nearest_reachable(Location start, Location goal);

  // Likewise on a mesh in space, where an end lies on the nearest floor. Two coordinates serve only where there is one
  // floor, and three only on such a mesh; otherwise they throw std::runtime_error.
  Route find_path(Location3 start, Location3 goal);
  Route find_nearest_path(Location3 start, Location3 goal);
  Location3 nearest_reachable(Location3 start, Location3 goal);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace v2
}  // namespace navbench
