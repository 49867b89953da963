// An agent as a plug-in: LRTA* (Korf, 1990). Each call takes one step, to the neighbour that looks best, and raises the
// estimate of the cell that it leaves. It works on an unknown map too, since it reads the grid afresh in each call.
//
//   cc -O2 -shared -fPIC -Iinclude examples/plugin/lrta_agent.c -o lrta_agent.so

#include <math.h>
#include <stdlib.h>

#include "navbench/plugin.h"

typedef struct {
  double estimate;
  uint64_t walk;  // the one on which it was learnt
} Learnt;

typedef struct {
  uint64_t walk;
  navbench_point step[2];
  Learnt cells[];
} Agent;

static const char* make_planner(const navbench_setup* setup, const void* index, void** planner) {
  (void)index;
  *planner = calloc(1, sizeof(Agent) + sizeof(Learnt) * (size_t)setup->grid->width * (size_t)setup->grid->height);
  return *planner ? NULL : "there is not enough memory";
}

static void begin_walk(const navbench_setup* setup, void* planner, const navbench_query* query) {
  (void)setup;
  (void)query;
  ++((Agent*)planner)->walk;
}

static double estimate(const navbench_grid* grid, const Agent* self, int32_t cell, int32_t goal) {
  if (self->cells[cell].walk == self->walk) return self->cells[cell].estimate;
  const int dx = abs(cell % grid->width - goal % grid->width);
  const int dy = abs(cell / grid->width - goal / grid->width);
  return (dx + dy + (dx < dy ? dx : dy) * (grid->diagonal_cost - 2)) * grid->min_cost;
}

static int next_piece(const navbench_setup* setup, void* planner, const navbench_query* query,
                      navbench_answer* answer) {
  const navbench_grid* const grid = setup->grid;
  Agent* const self = planner;
  const int32_t here = query->start_place;
  double least = INFINITY;
  self->step[0] = query->start;
  for (int direction = 0; direction < 8; ++direction) {
    if (!(grid->moves[here] >> direction & 1)) continue;
    const int32_t next = here + navbench_step_y[direction] * grid->width + navbench_step_x[direction];
    const double f = navbench_step_cost(grid, here, direction) + estimate(grid, self, next, query->goal_place);
    if (f >= least) continue;
    least = f;
    self->step[1].x = query->start.x + navbench_step_x[direction];
    self->step[1].y = query->start.y + navbench_step_y[direction];
  }
  self->cells[here] = (Learnt){least, self->walk};
  answer->points = self->step;
  answer->point_count = 2;
  answer->expanded = 1;
  return NAVBENCH_OK;
}

const navbench_algorithm* navbench_plugin(void) {
  static const navbench_algorithm algorithm = {.version = NAVBENCH_PLUGIN_VERSION,
                                               .name = "LRTA*",
                                               .rules = NAVBENCH_ALL_RULES_AND_HEXAGONS,
                                               .max_radius = INFINITY,
                                               .make_planner = make_planner,
                                               .free_planner = free,
                                               .next_piece = next_piece,
                                               .begin_walk = begin_walk};
  return &algorithm;
}
