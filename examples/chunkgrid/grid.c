#include "grid.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAP_PERCENT = 15,
    RINGS_A_TIER = 2
};

const tas_field grid_spot_fields[2] = {TAS_FIELD(spot, x, TAS_I32), TAS_FIELD(spot, y, TAS_I32)};

static const tas_field chunk_fields[] = {
    TAS_NESTED(chunk, place, spot, grid_spot_fields),
    TAS_FIELD(chunk, cells, TAS_U8),
};

/* Who lives how far out. A kind that is listed twice is twice as likely. */
static const uint8_t tiers[][6] = {
    {THING_PLODDER, THING_PLODDER, THING_PLODDER, THING_PLODDER, THING_PLODDER, THING_SIDLER},
    {THING_PLODDER, THING_PLODDER, THING_SIDLER, THING_SIDLER, THING_SIDLER, THING_SPRINGER},
    {THING_PLODDER, THING_SIDLER, THING_SPRINGER, THING_SPRINGER, THING_NAG, THING_NAG},
    {THING_SIDLER, THING_SPRINGER, THING_NAG, THING_NAG, THING_BARON, THING_BARON},
    {THING_SPRINGER, THING_NAG, THING_NAG, THING_BARON, THING_BARON, THING_TYRANT},
    {THING_NAG, THING_BARON, THING_BARON, THING_TYRANT, THING_TYRANT, THING_TYRANT},
};

static int32_t lesser(int32_t one, int32_t other) {
    return one < other ? one : other;
}

int32_t grid_distance(spot at) {
    int32_t x = at.x < 0 ? -at.x : at.x, y = at.y < 0 ? -at.y : at.y;
    return x > y ? x : y;
}

/* Rounds down, and puts the origin in the middle of its chunk. */
static int32_t chunk_along(int32_t cell) {
    int32_t shifted = cell + CHUNK_SIDE / 2;
    return shifted / CHUNK_SIDE - (shifted % CHUNK_SIDE < 0);
}

spot grid_chunk_of(spot cell) {
    return (spot){chunk_along(cell.x), chunk_along(cell.y)};
}

static spot corner_of(spot place) {
    return (spot){place.x * CHUNK_SIDE - CHUNK_SIDE / 2, place.y * CHUNK_SIDE - CHUNK_SIDE / 2};
}

static uint64_t scramble(spot place) {
    uint64_t bits = ((uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.y) * 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 32) * 0xBF58476D1CE4E5B9U;
}

static thing roll(tas_random *random, int32_t ring) {
    if (tas_random_range(random, 0, 99) < GAP_PERCENT) {
        return THING_GAP;
    }
    int32_t luck = tas_random_range(random, 0, 99);
    if (luck < 5 + lesser(ring, 35)) {
        int32_t tier = lesser(ring / RINGS_A_TIER, (int32_t)TAS_COUNT(tiers) - 1);
        return (thing)tiers[tier][tas_random_range(random, 0, (int32_t)TAS_COUNT(tiers[0]) - 1)];
    }
    return luck >= 88 + lesser(2 * ring, 10) ? THING_BATTERY : THING_FLOOR;
}

static void generate(chunk *made, uint64_t seed, spot place) {
    tas_random random;
    tas_random_seed(&random, seed ^ scramble(place), 1);
    made->place = place;
    for (int32_t i = 0; i < CHUNK_CELLS; i++) {
        spot at = spot_plus(corner_of(place), (spot){i % CHUNK_SIDE, i / CHUNK_SIDE});
        thing held = roll(&random, grid_distance(place));
        if (grid_distance(at) <= CLEARING) {
            bool charged = grid_distance(at) == CLEARING && at.x * at.y == 0;
            held = charged ? THING_BATTERY : THING_FLOOR;
        }
        made->cells[i] = (uint8_t)held;
    }
}

/* The chunk's slot, or the empty one where it belongs. The grid must have some capacity. */
static uint32_t *slot_of(const chunk_grid *grid, spot place) {
    size_t mask = 2 * grid->capacity - 1;
    for (size_t i = (size_t)(scramble(place) >> 32);; i++) {
        uint32_t *slot = &grid->slots[i & mask];
        if (*slot == 0 || (grid->chunks[*slot - 1].place.x == place.x &&
                           grid->chunks[*slot - 1].place.y == place.y)) {
            return slot;
        }
    }
}

static void reindex(chunk_grid *grid) {
    if (grid->capacity > 0) {
        memset(grid->slots, 0, 2 * grid->capacity * sizeof *grid->slots);
        for (size_t i = 0; i < grid->count; i++) {
            *slot_of(grid, grid->chunks[i].place) = (uint32_t)i + 1;
        }
    }
}

static tas_status reserve(chunk_grid *grid, size_t count) {
    if (count <= grid->capacity) {
        return TAS_OK;
    }
    size_t capacity = FIRST_CAPACITY;
    while (capacity < count && capacity < SIZE_MAX / 4 / sizeof(chunk)) {
        capacity *= 2;
    }
    uint32_t *slots = capacity >= count ? calloc(2 * capacity, sizeof *slots) : NULL;
    chunk *chunks = slots ? realloc(grid->chunks, capacity * sizeof *chunks) : NULL;
    if (!chunks) {
        free(slots);
        return tas_fail("out of memory for the world");
    }
    free(grid->slots);
    *grid = (chunk_grid){grid->seed, chunks, grid->count, capacity, slots};
    reindex(grid);
    return TAS_OK;
}

void grid_free(chunk_grid *grid) {
    free(grid->chunks);
    free(grid->slots);
    *grid = (chunk_grid){0};
}

void grid_reset(chunk_grid *grid, uint64_t seed) {
    grid->seed = seed;
    grid->count = 0;
    reindex(grid);
}

tas_status grid_approach(chunk_grid *grid, spot at, int32_t reach) {
    spot first = grid_chunk_of(spot_plus(at, (spot){-reach, -reach}));
    spot last = grid_chunk_of(spot_plus(at, (spot){reach, reach}));
    size_t most = (size_t)(last.x - first.x + 1) * (size_t)(last.y - first.y + 1);
    tas_status status = reserve(grid, grid->count + most);
    for (int32_t y = first.y; y <= last.y && status == TAS_OK; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            uint32_t *slot = slot_of(grid, (spot){x, y});
            if (*slot == 0) {
                generate(&grid->chunks[grid->count], grid->seed, (spot){x, y});
                *slot = (uint32_t)++grid->count;
            }
        }
    }
    return status;
}

static uint8_t *cell_at(const chunk_grid *grid, spot at) {
    spot place = grid_chunk_of(at), corner = corner_of(place);
    uint32_t slot = grid->count > 0 ? *slot_of(grid, place) : 0;
    return slot ? &grid->chunks[slot - 1].cells[(at.y - corner.y) * CHUNK_SIDE + (at.x - corner.x)]
                : NULL;
}

thing grid_get(const chunk_grid *grid, spot at) {
    const uint8_t *cell = cell_at(grid, at);
    return cell ? (thing)*cell : THING_GAP;
}

void grid_set(chunk_grid *grid, spot at, thing held) {
    uint8_t *cell = cell_at(grid, at);
    if (cell) {
        *cell = (uint8_t)held;
    }
}

chunk_grid grid_copy_around(const chunk_grid *grid, spot at, grid_excerpt *room) {
    chunk_grid copy = {grid->seed, room->chunks, 0, FIRST_CAPACITY, room->slots};
    for (int32_t i = 0; i < 9 && grid->count > 0; i++) {
        uint32_t slot = *slot_of(grid, spot_plus(grid_chunk_of(at), (spot){i % 3 - 1, i / 3 - 1}));
        if (slot != 0) {
            copy.chunks[copy.count++] = grid->chunks[slot - 1];
        }
    }
    reindex(&copy);
    return copy;
}

/* Saves and loads. Loading an earlier frame gives a smaller count: that is all the shrinking. */
static tas_status transfer(void *user, tas_io *io) {
    chunk_grid *grid = user;
    size_t count = tas_io_count(io, "chunks", grid->count);
    tas_status status = reserve(grid, count);
    if (status == TAS_OK) {
        tas_io_values(io, "seed", TAS_U64, &grid->seed, 1);
        status = tas_io_structs(io, "chunks", grid->chunks, count, sizeof(chunk), chunk_fields,
                                TAS_COUNT(chunk_fields));
    }
    if (status == TAS_OK && tas_io_loading(io)) {
        grid->count = count;
        reindex(grid);
    }
    return status;
}

static tas_status check(void *user, tas_io *io) {
    (void)user;
    chunk_grid sent = {0};
    tas_status status = transfer(&sent, io);
    for (size_t i = 0; i < sent.count * CHUNK_CELLS && status == TAS_OK; i++) {
        if (sent.chunks[i / CHUNK_CELLS].cells[i % CHUNK_CELLS] >= THING_COUNT) {
            status = tas_fail("a chunk holds an unknown thing");
        }
    }
    grid_free(&sent);
    return status;
}

tas_status grid_add_block(chunk_grid *grid, tas_state *state) {
    tas_block_desc desc = {.name = "world", .io = transfer, .check_io = check, .user = grid};
    return tas_state_add(state, &desc);
}
