/* The generator: roundabouts on a grid, and the list of their exits that lead nowhere yet. */
#ifndef ROUNDABOUT_GRID_H
#define ROUNDABOUT_GRID_H

#include "traffic.h"

/* Sides go clockwise from the east, with y pointing down. */
enum {
    GRID_SIDES = 4
};

typedef struct grid_exit {
    int32_t x, y; /* of its roundabout */
    uint8_t side;
} grid_exit;

typedef struct roundabout {
    int32_t x, y;
    bool joined[GRID_SIDES];
    uint16_t hops; /* to the one that grid_route() was last given */
    traffic traffic;
} roundabout;

/* All zeros is an empty grid. */
typedef struct grid {
    roundabout *roundabouts;
    size_t count, capacity;
    grid_exit *open;
    size_t open_count, open_capacity;
} grid;

int32_t grid_step_x(int side);
int32_t grid_step_y(int side);

void grid_free(grid *town);

/* Makes room for so many of each, or returns false. What the grid holds stays either way. */
bool grid_reserve(grid *town, size_t roundabouts, size_t open_exits);

/* Null if there is none. */
roundabout *grid_find(const grid *town, int32_t x, int32_t y);

/* Builds on an empty cell, and joins every neighbour. Null if memory ran out. */
roundabout *grid_add(grid *town, int32_t x, int32_t y);

/* Counts every roundabout's hops to the one that has this exit. */
void grid_route(grid *town, grid_exit goal);

/* The side by which to leave `from`, on a shortest way to the goal last routed. */
int grid_next_side(const grid *town, const roundabout *from, grid_exit goal);

#endif
