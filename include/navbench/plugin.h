// The interface of a navbench plug-in, for C, C++ and any language that can export a C function. A plug-in is a shared
// library that defines navbench_plugin(). It links nothing of navbench's. See docs/your-own-algorithm.md.

#ifndef NAVBENCH_PLUGIN_H
#define NAVBENCH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NAVBENCH_PLUGIN_VERSION 3

// On a grid, the centre of cell (x, y) is (x + 0.5, y + 0.5). A polygon map is scaled to integer coordinates.
typedef struct {
  double x;
  double y;
} navbench_point;

// Directions 0 to 7 are east, south, west, north, south-east, south-west, north-west and north-east.
static const int navbench_step_x[8] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int navbench_step_y[8] = {0, 1, 0, -1, 1, 1, -1, -1};

// Hexagons come in axial coordinates: their six steps are directions 0 to 3, 5 and 7, and diagonal_cost is 1.
enum { NAVBENCH_MOVES_8, NAVBENCH_MOVES_8_CUT, NAVBENCH_MOVES_8_ANY, NAVBENCH_MOVES_4, NAVBENCH_MOVES_6 };
enum { NAVBENCH_COST_MEAN, NAVBENCH_COST_ENTERED, NAVBENCH_COST_BLOCK };

// Cell (x, y) has the number y * width + x. The arrays allow for cliffs, the movement rule and the radius.
typedef struct {
  int32_t width;
  int32_t height;
  const uint8_t* walkable;
  const uint8_t* moves;  // bit d is set where a step in direction d is legal
  const double* costs;   // of each cell's ground, and 0 for a wall; NULL where all ground costs 1
  double min_cost;       // of any ground; multiply a heuristic by it
  double diagonal_cost;  // of the cheapest way to a diagonal neighbour on open ground of cost 1
  int32_t move_set;      // NAVBENCH_MOVES_...
  int32_t step_cost;     // NAVBENCH_COST_...
} navbench_grid;

// What a legal step costs.
static inline double navbench_step_cost(const navbench_grid* grid, int32_t cell, int direction) {
  const double length = direction < 4 ? 1 : grid->diagonal_cost;
  if (!grid->costs) return length;
  const int32_t across = navbench_step_x[direction];
  const int32_t down = navbench_step_y[direction] * grid->width;
  const double* const at = grid->costs + cell;
  if (grid->step_cost == NAVBENCH_COST_ENTERED) return length * at[across + down];
  if (grid->step_cost == NAVBENCH_COST_MEAN || direction < 4) return length * (at[0] + at[across + down]) / 2;
  return length * (at[0] + at[across + down] + at[across] + at[down]) / (2 + (at[across] > 0) + (at[down] > 0));
}

// A jump, ladder or lift, in one direction. A path takes it with one step, from exactly its entrance to its exit.
typedef struct {
  navbench_point entrance;
  navbench_point exit;
  int32_t entrance_triangle;
  int32_t exit_triangle;
  double cost;  // in the units of lengths, and perhaps less than the distance
} navbench_link;

// The walkable space as triangles, in plan; with floors they may lie above one another. Triangle t has the edges 3t, 3t
// + 1 and 3t + 2, and lies on their left if y is drawn upward. Each edge ends where the next one of its triangle
// starts. A triangle without area is unused.
typedef struct {
  int32_t vertex_count;
  int32_t triangle_count;
  int32_t wall_count;
  const navbench_point* vertices;
  const int32_t* origins;  // by edge: the vertex at which it starts
  const int32_t* twins;    // by edge: the same edge in the triangle beyond, or -1 at a wall
  const double* widths;    // by edge: a disc of at most this diameter can cross; negative at a wall
  const int32_t* walls;    // the edges that are walls
  const double* heights;   // by vertex, in the same units; NULL where the map has none
  const navbench_link* links;
  int32_t link_count;
} navbench_mesh;

// It stays valid, at the same address, for as long as the index does.
typedef struct {
  const navbench_grid* grid;  // NULL in the plane model
  const navbench_mesh* mesh;  // NULL in the grid model
  double radius;              // of every query
  const double* values;       // of the parameters, in the order of their declaration
  const char* const* texts;   // likewise, as they were written
  void* context;              // as in navbench_algorithm
} navbench_setup;

// Both ends are walkable, and a path exists: navbench answers the other queries, as it does for its own algorithms.
typedef struct navbench_query {
  navbench_point start;
  navbench_point goal;
  int32_t start_place;  // the number of its cell, or of its triangle
  int32_t goal_place;
  // Ask now and then. Once it is not 0, return NAVBENCH_LIMIT. It reads a clock, so it takes some 30 ns.
  int (*must_stop)(const struct navbench_query*);
  double start_height;  // NaN where the map has no heights
  double goal_height;
} navbench_query;

// Replaces the straight step from points[from] to points[from + 1].
typedef struct {
  size_t from;
  navbench_point centre;
  double sweep;  // in radians, from the x axis towards the y axis
} navbench_arc;

// It is all zero when find_path is called. The arrays are yours, and must last until the next call.
typedef struct {
  const navbench_point* points;  // from start to goal; on a grid, a straight run needs only its two ends
  size_t point_count;
  const navbench_arc* arcs;
  size_t arc_count;
  int32_t is_proven;  // set it where this path is optimal, though the bound is not 1
  uint64_t expanded;
  uint64_t generated;
  uint64_t peak_open;
  uint64_t memory_bytes;
  double* counters;  // write yours here, in the order of their declaration
} navbench_answer;

enum { NAVBENCH_OK, NAVBENCH_NO_PATH, NAVBENCH_LIMIT };
enum { NAVBENCH_GRID, NAVBENCH_PLANE };
enum { NAVBENCH_DEFAULT_RULE, NAVBENCH_RULES_WITHOUT_COSTS, NAVBENCH_ALL_RULES, NAVBENCH_ALL_RULES_AND_HEXAGONS };
enum { NAVBENCH_FLAT, NAVBENCH_FLOORS, NAVBENCH_FLOORS_AND_LINKS };

// It takes a number from `min` to `max`, or any text where both are 0.
typedef struct {
  const char* name;
  const char* default_value;
  const char* help;
  double min;
  double max;
} navbench_parameter;

// Only `version`, `name` and either `find_path` or `next_piece` are needed; leave the rest 0 until you want it.
typedef struct {
  int32_t version;  // NAVBENCH_PLUGIN_VERSION
  const char* name;
  int32_t model;  // NAVBENCH_GRID or NAVBENCH_PLANE
  int32_t rules;  // the movement rules that it honours
  double max_radius;

  // No path costs more than this times the optimum: 1 for an optimal algorithm, and 0 for no guarantee.
  double bound;
  // In place of that, where it depends on the parameters.
  double (*bound_for)(const double* values);

  const navbench_parameter* parameters;
  size_t parameter_count;
  const char* const* counters;  // the names of up to 16 columns of its own
  size_t counter_count;

  // An index is built once for each map, and planners only read it. These two return NULL, or else the reason why
  // they cannot take this map.
  const char* (*build_index)(const navbench_setup*, void** index);
  const char* (*make_planner)(const navbench_setup*, const void* index, void** planner);
  size_t (*index_bytes)(const void* index);  // without it, the size is reported as unknown
  void (*free_index)(void* index);
  void (*free_planner)(void* planner);

  // This call is timed. A planner may keep memory from one query to the next, but nothing that it learnt.
  int (*find_path)(const navbench_setup*, void* planner, const navbench_query*, navbench_answer*);

  // The map has changed in the cells from (x0, y0) up to, not including, (x1, y1), and the setup shows it as it is
  // now. Returns 0 where planners can go on, and 1 where they must be made again. Without this function, the index and
  // the planners are made again after each change.
  int (*update_index)(const navbench_setup*, void* index, int32_t x0, int32_t y0, int32_t x1, int32_t y1);

  void* context;  // for you to use

  // In the plane model, the maps that it takes: NAVBENCH_FLAT, NAVBENCH_FLOORS or NAVBENCH_FLOORS_AND_LINKS.
  int32_t layers;

  // An agent on the grid has next_piece in place of find_path; see docs/agents.md. Each call is timed. The query starts
  // where the agent now is, and so does the answer's path, which may end anywhere, or be that one point. Counts are of
  // this call. The agent may keep what it learns until begin_walk, which comes before the first call of each query.
  int (*next_piece)(const navbench_setup*, void* planner, const navbench_query*, navbench_answer*);
  void (*begin_walk)(const navbench_setup*, void* planner, const navbench_query*);
  // On an unknown map, the agent has seen that steps from these cells may be closed or dearer. The setup shows the map
  // as it is now known. The planners of an agent without build_index last through any change of the map.
  void (*notice)(const navbench_setup*, void* planner, int32_t x0, int32_t y0, int32_t x1, int32_t y1);
} navbench_algorithm;

// Define this. What it points to must last.
__attribute__((visibility("default"))) const navbench_algorithm* navbench_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
