/* An endless grid, made a chunk at a time. A chunk follows from the seed and its place alone, so
 * one that is undone and made again is the same. */
#ifndef CHUNKGRID_GRID_H
#define CHUNKGRID_GRID_H

#include <tasline/tasline.h>

enum {
    CHUNK_SIDE = 10,
    CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE,
    FIRST_CAPACITY = 16,
    CLEARING = 2 /* this near the origin there are no gaps or enemies */
};

/* What is in a cell. The enemies come last, the easiest first. */
typedef enum thing {
    THING_GAP,
    THING_FLOOR,
    THING_BATTERY,
    THING_PLODDER,
    THING_SIDLER,
    THING_SPRINGER,
    THING_NAG,
    THING_BARON,
    THING_TYRANT,
    THING_COUNT
} thing;

typedef struct spot {
    int32_t x, y;
} spot;

typedef struct chunk {
    spot place; /* in chunks */
    uint8_t cells[CHUNK_CELLS];
} chunk;

/* All zero is an empty grid. */
typedef struct chunk_grid {
    uint64_t seed;
    chunk *chunks; /* oldest first: growing only appends, which the history stores cheaply */
    size_t count, capacity;
    uint32_t *slots; /* a hash table of 2 * capacity indices plus one; derived, so never saved */
} chunk_grid;

/* Room for a scratch copy of part of a grid. */
typedef struct grid_excerpt {
    chunk chunks[FIRST_CAPACITY];
    uint32_t slots[2 * FIRST_CAPACITY];
} grid_excerpt;

extern const tas_field grid_spot_fields[2];

static inline bool is_enemy(thing held) {
    return held >= THING_PLODDER;
}

static inline spot spot_plus(spot from, spot move) {
    return (spot){from.x + move.x, from.y + move.y};
}

/* In king's moves from the origin. */
int32_t grid_distance(spot at);
spot grid_chunk_of(spot cell);

void grid_free(chunk_grid *grid);
/* Empties it, for another world. */
void grid_reset(chunk_grid *grid, uint64_t seed);
/* Makes what is missing within `reach` cells. If it fails, it makes nothing. */
tas_status grid_approach(chunk_grid *grid, spot at, int32_t reach);

/* Where no chunk has been made, there are gaps that cannot be set. */
thing grid_get(const chunk_grid *grid, spot at);
void grid_set(chunk_grid *grid, spot at, thing held);

/* Copies the nine chunks around a cell into `room`. The copy is only to get from and to set. */
chunk_grid grid_copy_around(const chunk_grid *grid, spot at, grid_excerpt *room);

/* Adds the grid as a callback block. */
tas_status grid_add_block(chunk_grid *grid, tas_state *state);

#endif
