/* A small game with a block of each kind. The manual's page on state shows its parts. */
#ifndef TESTS_STATE_GAME_H
#define TESTS_STATE_GAME_H

#include "support/support.h"

#include <tasline/state.h>

typedef struct point {
    float x, y;
} point;

typedef struct player {
    point position;
    int32_t scores[3];
    char name[12];
    float shake;
    uint8_t volume;
} player;

static const tas_field point_fields[] = {
    TAS_FIELD(point, x, TAS_F32),
    TAS_FIELD(point, y, TAS_F32),
};

static const tas_field player_fields[] = {
    TAS_NESTED(player, position, point, point_fields),
    TAS_FIELD(player, scores, TAS_I32),
    TAS_FIELD(player, name, TAS_BYTES),
    TAS_FIELD_FLAGS(player, shake, TAS_F32, TAS_UNHASHED),
    TAS_FIELD_FLAGS(player, volume, TAS_U8, TAS_KEPT),
};

static inline tas_status add_player(tas_state *state, player *hero) {
    return tas_state_add(state, &(tas_block_desc){.name = "player",
                                                  .data = hero,
                                                  .size = sizeof *hero,
                                                  .fields = player_fields,
                                                  .field_count = TAS_COUNT(player_fields)});
}

typedef struct swarm {
    uint32_t wave;
    point *bees;
    size_t count;
} swarm;

static inline tas_status transfer_swarm(void *user, tas_io *io) {
    swarm *hive = user;
    tas_io_values(io, "wave", TAS_U32, &hive->wave, 1);
    size_t count = tas_io_count(io, "bees", hive->count);
    if (count > hive->count) {
        point *bees = realloc(hive->bees, count * sizeof *bees);
        if (!bees) {
            return tas_fail("no memory for the bees");
        }
        hive->bees = bees;
    }
    hive->count = count;
    return tas_io_structs(io, "bees", hive->bees, count, sizeof(point), point_fields,
                          TAS_COUNT(point_fields));
}

static inline tas_status add_swarm(tas_state *state, swarm *hive) {
    return tas_state_add(state,
                         &(tas_block_desc){.name = "swarm", .io = transfer_swarm, .user = hive});
}

static inline void hatch(swarm *hive, size_t count) {
    free(hive->bees);
    hive->bees = calloc(count, sizeof(point));
    REQUIRE(hive->bees, "no memory");
    hive->count = count;
}

/* A state of just this block, if any. */
static inline tas_state *state_of(const tas_block_desc *block) {
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    if (block) {
        REQUIRE_OK(tas_state_add(state, block));
    }
    return state;
}

static inline tas_snapshot *take(tas_state *state) {
    tas_snapshot *snapshot = NULL;
    REQUIRE_OK(tas_snapshot_take(state, &snapshot));
    return snapshot;
}

static inline tas_snapshot *snapshot_of(const tas_block_desc *block) {
    tas_state *state = state_of(block);
    tas_snapshot *snapshot = take(state);
    tas_state_destroy(state);
    return snapshot;
}

static inline uint64_t hash_of(tas_state *state) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    return hash;
}

#endif
