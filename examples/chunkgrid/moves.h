/* How everybody moves: the stomper's gaits, and a list of moves for each kind of enemy. */
#ifndef CHUNKGRID_MOVES_H
#define CHUNKGRID_MOVES_H

#include "grid.h"

enum {
    GAIT_COUNT = 5,
    ARROW_COUNT = 4, /* up, right, down, left */
    LONGEST_MOVE = 2,
    NO_MOVE = -1
};

/* A move for each arrow key. */
typedef struct gait {
    const char *name;
    uint32_t points; /* that unlock it */
    spot moves[ARROW_COUNT];
} gait;

typedef struct breed {
    const char *name;
    uint32_t points;
    int move_count;
    spot moves[16];
} breed;

extern const gait chunkgrid_gaits[GAIT_COUNT];
extern const breed chunkgrid_breeds[THING_COUNT]; /* what is no enemy has no moves */

/* Which of its moves the enemy `at` takes: the free one that ends nearest to `prey`. */
int moves_choose(const chunk_grid *grid, spot at, spot prey);

/* Whether an enemy could land there. */
bool moves_threaten(const chunk_grid *grid, spot at);

#endif
