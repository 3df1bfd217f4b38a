/* A state with every shape of block, which changes at random, and a history on it. */
#ifndef TESTS_HISTORY_WORLD_H
#define TESTS_HISTORY_WORLD_H

#include "history/cache.h"
#include "support/support.h"

#include <tasline/history.h>

enum {
    TINY_BLOCKS = 5,
    TINY_SIZE = 23
};

typedef struct world {
    uint64_t seed;
    uint8_t *map; /* a plain block */
    size_t map_size;
    uint8_t tiny[TINY_BLOCKS][TINY_SIZE];
    uint8_t *list; /* a callback block that grows and shrinks */
    size_t list_size;
    size_t list_limit;
    bool uses_buffer;
    bool refuse_saves;
    size_t storm_size; /* so many of the map's bytes change in each step, as under physics */

    counter memory;
    size_t memory_before_history;
    tas_state *state;
    tas_history *history;
} world;

void world_create(world *made, uint64_t seed, size_t map_size, size_t list_limit);
tas_status world_attach(world *game, tas_history_desc desc);
/* What a refusal names as the need. It depends on the build of zstd. */
size_t world_least_budget(world *game);
/* Also requires that nothing leaked. */
void world_destroy(world *game);

/* What a frame of a game does: a few hot bytes, and a few anywhere. */
void world_step(world *game);
/* What a level load does. */
void world_upheave(world *game);
void world_resize_list(world *game, size_t size);

/* Steps and captures these frames. */
void world_record(world *game, tas_frame from, tas_frame to);
tas_history_stats world_stats(const world *game);

/* Of every byte, without the library. */
uint64_t world_checksum(const world *game);
/* The history is inside its budget, and agrees with the allocator. */
void world_require_honest_memory(const world *game);

#endif
