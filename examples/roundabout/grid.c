#include "grid.h"

#include <stdlib.h>

int32_t grid_step_x(int side) {
    return (side == 0) - (side == 2);
}

int32_t grid_step_y(int side) {
    return (side == 1) - (side == 3);
}

void grid_free(grid *town) {
    free(town->roundabouts);
    free(town->open);
    *town = (grid){0};
}

bool grid_reserve(grid *town, size_t roundabouts, size_t open_exits) {
    if (roundabouts > town->capacity) {
        roundabout *grown = realloc(town->roundabouts, 2 * roundabouts * sizeof *grown);
        if (!grown) {
            return false;
        }
        town->roundabouts = grown;
        town->capacity = 2 * roundabouts;
    }
    if (open_exits > town->open_capacity) {
        grid_exit *grown = realloc(town->open, 2 * open_exits * sizeof *grown);
        if (!grown) {
            return false;
        }
        town->open = grown;
        town->open_capacity = 2 * open_exits;
    }
    return true;
}

roundabout *grid_find(const grid *town, int32_t x, int32_t y) {
    for (size_t i = 0; i < town->count; i++) {
        if (town->roundabouts[i].x == x && town->roundabouts[i].y == y) {
            return &town->roundabouts[i];
        }
    }
    return NULL;
}

static roundabout *neighbour(const grid *town, const roundabout *of, int side) {
    return grid_find(town, of->x + grid_step_x(side), of->y + grid_step_y(side));
}

static void close_exit(grid *town, roundabout *of, int side) {
    of->joined[side] = true;
    for (size_t i = 0; i < town->open_count; i++) {
        if (town->open[i].x == of->x && town->open[i].y == of->y && town->open[i].side == side) {
            town->open[i] = town->open[--town->open_count];
            return;
        }
    }
}

roundabout *grid_add(grid *town, int32_t x, int32_t y) {
    if (!grid_reserve(town, town->count + 1, town->open_count + GRID_SIDES)) {
        return NULL;
    }
    roundabout *added = &town->roundabouts[town->count++];
    *added = (roundabout){.x = x, .y = y};
    /* It may meet others on any side, not only the one that it grew from. */
    for (int side = 0; side < GRID_SIDES; side++) {
        roundabout *met = neighbour(town, added, side);
        if (met) {
            added->joined[side] = true;
            close_exit(town, met, (side + 2) % GRID_SIDES);
        } else {
            town->open[town->open_count++] = (grid_exit){x, y, (uint8_t)side};
        }
    }
    return added;
}

void grid_route(grid *town, grid_exit goal) {
    for (size_t i = 0; i < town->count; i++) {
        roundabout *each = &town->roundabouts[i];
        each->hops = each->x == goal.x && each->y == goal.y ? 0 : UINT16_MAX;
    }
    bool spreading = true;
    for (int hops = 0; spreading; hops++) {
        spreading = false;
        for (size_t i = 0; i < town->count; i++) {
            for (int side = 0; town->roundabouts[i].hops == hops && side < GRID_SIDES; side++) {
                roundabout *next = neighbour(town, &town->roundabouts[i], side);
                if (next && next->hops == UINT16_MAX) {
                    next->hops = (uint16_t)(hops + 1);
                    spreading = true;
                }
            }
        }
    }
}

int grid_next_side(const grid *town, const roundabout *from, grid_exit goal) {
    for (int side = 0; side < GRID_SIDES; side++) {
        const roundabout *next = neighbour(town, from, side);
        if (next && next->hops < from->hops) {
            return side;
        }
    }
    return goal.side;
}
