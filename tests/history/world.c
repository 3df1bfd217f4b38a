#include "world.h"

#include <stdio.h>
#include <xxhash.h>

void world_resize_list(world *game, size_t size) {
    game->list = realloc(game->list, size + 1);
    REQUIRE(game->list, "out of memory");
    for (size_t i = game->list_size; i < size; i++) {
        game->list[i] = (uint8_t)random_bits(&game->seed);
    }
    game->list_size = size;
}

/* It writes only the bytes that are not zero, as an engine may that trusts the buffer. */
static tas_status transfer_buffer(world *game, tas_io *io) {
    void *buffer;
    size_t size = game->list_size;
    tas_status status = tas_io_buffer(io, "bytes", &buffer, &size);
    if (status == TAS_OK && tas_io_loading(io)) {
        world_resize_list(game, size);
        memcpy(game->list, buffer, size);
    }
    for (size_t i = 0; status == TAS_OK && !tas_io_loading(io) && i < size; i++) {
        ((uint8_t *)buffer)[i] |= game->list[i];
    }
    return status;
}

static tas_status transfer_list(void *user, tas_io *io) {
    world *game = user;
    if (game->refuse_saves && !tas_io_loading(io)) {
        return tas_fail("not now");
    }
    if (game->uses_buffer) {
        return transfer_buffer(game, io);
    }
    size_t size = tas_io_count(io, "bytes", game->list_size);
    if (size != game->list_size) {
        world_resize_list(game, size);
    }
    return tas_io_values(io, "bytes", TAS_BYTES, game->list, size);
}

void world_create(world *made, uint64_t seed, size_t map_size, size_t list_limit) {
    *made = (world){.seed = seed, .map_size = map_size, .list_limit = list_limit};
    made->uses_buffer = seed % 3 == 1;
    made->map = calloc(map_size, 1);
    world_resize_list(made, 0);
    tas_allocator allocator = counting_allocator(&made->memory);
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.allocator = &allocator}, &made->state));
    tas_block_desc list = {.name = "list", .io = transfer_list, .user = made};
    tas_block_desc map = {.name = "map", .data = made->map, .size = map_size};
    REQUIRE_OK(tas_state_add(made->state, &list));
    REQUIRE_OK(tas_state_add(made->state, &map));
    for (int i = 0; i < TINY_BLOCKS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "tiny%d", i);
        tas_block_desc tiny = {.name = name, .data = made->tiny[i], .size = TINY_SIZE};
        REQUIRE_OK(tas_state_add(made->state, &tiny));
    }
}

tas_status world_attach(world *game, tas_history_desc desc) {
    desc.state = game->state;
    tas_status status = tas_history_create(&desc, &game->history);
    if (status == TAS_OK) {
        tas_history_stats stats;
        tas_history_get_stats(game->history, &stats);
        game->memory_before_history =
            game->memory.bytes + stats.zstd_bytes - tas_history_memory(game->history);
        game->memory.peak = game->memory.bytes;
    }
    return status;
}

size_t world_least_budget(world *game) {
    REQUIRE_ERROR(world_attach(game, (tas_history_desc){.budget = 1}), TAS_ERROR_BUDGET,
                  "needs at least ");
    return (size_t)strtoull(strrchr(tas_last_error(), ' '), NULL, 10);
}

void world_destroy(world *game) {
    tas_history_destroy(game->history);
    tas_state_destroy(game->state);
    free(game->map);
    free(game->list);
    REQUIRE(game->memory.bytes == 0, "%zu bytes leaked", game->memory.bytes);
}

void world_step(world *game) {
    uint64_t *seed = &game->seed;
    for (size_t i = 0; i < 12 && i < game->map_size; i++) {
        game->map[i * 7 % game->map_size] += (uint8_t)random_below(seed, 3);
    }
    for (size_t writes = random_below(seed, 4); writes > 0; writes--) {
        game->map[random_below(seed, game->map_size)] = (uint8_t)random_bits(seed);
    }
    if (game->storm_size > 0) {
        /* A shifting array, which repeats itself; or noise, which does not. */
        size_t noise = game->storm_size % 2 ? 8 : game->storm_size;
        memmove(game->map + noise, game->map, game->storm_size - noise);
        for (size_t i = 0; i < noise; i++) {
            game->map[i] = (uint8_t)random_bits(seed);
        }
    }
    game->tiny[random_below(seed, TINY_BLOCKS)][random_below(seed, TINY_SIZE)]++;
    if (game->list_limit > 0 && random_below(seed, 3) == 0) {
        size_t size = game->list_size + random_below(seed, 40);
        world_resize_list(game, size < 16 ? 0 : (size - 16) % game->list_limit);
    }
    if (game->list_size > 0) {
        game->list[random_below(seed, game->list_size)]++;
    }
}

void world_upheave(world *game) {
    size_t begin = random_below(&game->seed, game->map_size);
    size_t size = random_below(&game->seed, game->map_size - begin);
    memset(game->map + begin, (int)random_below(&game->seed, 3), size);
    world_resize_list(game, random_below(&game->seed, game->list_limit + 1));
}

void world_record(world *game, tas_frame from, tas_frame to) {
    for (tas_frame frame = from; frame <= to; frame++) {
        world_step(game);
        REQUIRE_OK(tas_history_capture(game->history, frame));
    }
}

tas_history_stats world_stats(const world *game) {
    tas_history_stats stats;
    tas_history_get_stats(game->history, &stats);
    return stats;
}

uint64_t world_checksum(const world *game) {
    uint64_t sum = XXH3_64bits(game->map, game->map_size);
    sum = XXH3_64bits_withSeed(game->tiny, sizeof game->tiny, sum);
    return XXH3_64bits_withSeed(game->list, game->list_size, sum);
}

void world_require_honest_memory(const world *game) {
    tas_history_stats stats;
    tas_history_get_stats(game->history, &stats);
    size_t told = tas_history_memory(game->history);
    size_t counted = game->memory.bytes - game->memory_before_history + stats.zstd_bytes;
    size_t peak = game->memory.peak - game->memory_before_history;
    const char *fault = tas_history_find_fault(game->history);
    REQUIRE(!fault, "this does not hold: %s", fault);
    REQUIRE(told == counted, "the history tells of %zu bytes, the allocator of %zu", told, counted);
    REQUIRE(peak <= stats.budget, "it peaked at %zu bytes, over %zu", peak, stats.budget);
    REQUIRE(stats.working_bytes <= told, "the parts add up to more than the whole");
}
