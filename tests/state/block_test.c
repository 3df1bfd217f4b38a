/* Registration, and what it refuses. */
#include "state/attach.h"
#include "state/game.h"

#include <stdio.h>

static tas_status accept_bytes(void *user, const void *data, size_t size) {
    (void)user, (void)data, (void)size;
    return TAS_OK;
}

Test(block, a_wrong_desc_is_refused_by_name_and_changes_nothing) {
    static uint8_t memory[64];
    uint8_t *rest = memory + 32;
    tas_state *state = state_of(&(tas_block_desc){.name = "first", .data = memory, .size = 32});
    uint64_t hash = hash_of(state);
    const struct {
        tas_block_desc desc;
        const char *words;
    } cases[] = {
        {{.data = rest, .size = 8}, "a block has no name"},
        {{"", .data = rest, .size = 8}, "a block has no name"},
        {{"first", .data = rest, .size = 8}, "\"first\": the state already has"},
        {{"b", .data = rest - 1, .size = 8}, "\"b\": its memory overlaps that of block \"first\""},
        {{"b", .size = 8}, "\"b\": it has neither data nor io"},
        {{"b", .data = rest}, "\"b\": its size is zero"},
        {{"b", .data = rest, .size = 8, .io = transfer_swarm}, "\"b\": it has both"},
        {{"b", .io = transfer_swarm, .fields = point_fields}, "through tas_io_structs"},
        {{"b", .io = transfer_swarm, .check = accept_bytes}, "takes check_io"},
        {{"b", .data = rest, .size = 8, .check_io = transfer_swarm}, "takes check"},
        {{"b", .data = rest, .size = 8, .field_count = 2}, "but no fields"},
        {{"b", .data = rest, .size = 8, .fields = point_fields}, "table is empty"},
        {{"b", rest, 12, point_fields, 2, .struct_size = 8}, "no multiple"},
        {{"b", rest, 6, point_fields, .field_count = 2}, "block \"b\": field \"y\""},
        {{"b", .data = rest, .size = 8, .reserved[5] = rest}, "reserved[5]"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        REQUIRE_ERROR(tas_state_add(state, &cases[i].desc), TAS_ERROR_ARGUMENT, cases[i].words);
        cr_assert_eq(hash_of(state), hash);
    }
    char name[300] = {0};
    tas_block_desc desc = {.name = memset(name, 'n', 256), .data = rest, .size = 8};
    REQUIRE_ERROR(tas_state_add(state, &desc), TAS_ERROR_LIMIT, "more than 255 bytes");
    name[255] = '\0';
    REQUIRE_OK(tas_state_add(state, &desc));
    cr_assert_neq(hash_of(state), hash);
    tas_state_destroy(state);
}

Test(block, an_owner_fixes_the_blocks_and_only_a_history_allows_restores) {
    player hero = {0};
    tas_state *state = state_of(NULL);
    tas_snapshot *snapshot = take(state);
    cr_assert_eq(tas_snapshot_hash(snapshot), hash_of(state));
    REQUIRE_OK(tas_state_attach(state, TAS_OWNER_HISTORY));
    REQUIRE_ERROR(add_player(state, &hero), TAS_ERROR_BUSY, "player");
    REQUIRE_ERROR(tas_state_attach(state, TAS_OWNER_MATCH), TAS_ERROR_BUSY, "serves a history");
    REQUIRE_OK(tas_state_restore(state, snapshot));
    tas_state_detach(state);
    REQUIRE_OK(tas_state_attach(state, TAS_OWNER_TIMELINE));
    REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_BUSY, "timeline");
    REQUIRE_OK(tas_state_restore_snapshot(state, snapshot));
    tas_state_detach(state);
    REQUIRE_OK(add_player(state, &hero));
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
}

Test(block, thousands_of_blocks_hash_alike_in_any_order_of_adding) {
    enum {
        COUNT = 3000
    };
    static uint32_t values[COUNT];
    tas_state *states[] = {state_of(NULL), state_of(NULL)};
    for (unsigned i = 0; i < 2 * COUNT; i++) {
        unsigned index = i < COUNT ? i : i * 7 % COUNT;
        char name[16];
        snprintf(name, sizeof name, "b%u", index);
        values[index] = index;
        REQUIRE_OK(
            tas_state_add(states[i / COUNT], &(tas_block_desc){name, &values[index], .size = 4}));
    }
    uint64_t before = hash_of(states[0]);
    values[1234]++;
    cr_assert_neq(hash_of(states[0]), before);
    cr_assert_eq(hash_of(states[0]), hash_of(states[1]));
    tas_state_destroy(states[0]);
    tas_state_destroy(states[1]);
}

typedef struct blunder {
    int which;
    tas_state *state;
} blunder;

static tas_status make_blunder(void *user, tas_io *io) {
    const blunder *chosen = user;
    point spot = {0};
    uint64_t hash = 0;
    switch (chosen->which) {
    case 0:
        tas_io_values(io, "spot", TAS_STRUCT, &spot, 1);
        break;
    case 1:
        tas_io_values(io, NULL, TAS_U8, &spot, 1);
        break;
    case 2:
        tas_io_values(io, "spot", TAS_U8, NULL, 1);
        break;
    case 3:
        tas_io_structs(io, "spot", &spot, 1, 4, point_fields, 2);
        break;
    case 4:
        tas_io_count(io, "spots", 0);
        break;
    case 5:
        return tas_state_hash(chosen->state, &hash);
    case 6:
        tas_io_values(io, "spot", TAS_U64, &spot, SIZE_MAX / 4);
        break;
    default:
        return TAS_ERROR_CALLBACK;
    }
    tas_io_values(io, "fine", TAS_U64, &hash, 1);
    return TAS_OK;
}

Test(block, a_blunder_in_a_callback_sticks_and_is_named) {
    static const struct {
        tas_status status;
        const char *words;
    } cases[] = {
        {TAS_ERROR_ARGUMENT, "block \"b\": entry \"spot\": its kind"},
        {TAS_ERROR_ARGUMENT, "has no name"},
        {TAS_ERROR_ARGUMENT, "entry \"spot\": its 1 elements are at a null pointer"},
        {TAS_ERROR_ARGUMENT, "entry \"spot\": field \"y\""},
        {TAS_ERROR_ARGUMENT, "entry \"spots\" was counted but not transferred"},
        {TAS_ERROR_ARGUMENT, "a callback of block \"b\" called into its own state"},
        {TAS_ERROR_LIMIT, "entry \"spot\": it has"},
        {TAS_ERROR_CALLBACK, "without calling tas_fail"},
    };
    blunder chosen = {.state = state_of(NULL)};
    tas_block_desc desc = {.name = "b", .io = make_blunder, .user = &chosen};
    for (; chosen.which < (int)TAS_COUNT(cases); chosen.which++) {
        REQUIRE_ERROR(tas_state_add(chosen.state, &desc), cases[chosen.which].status,
                      cases[chosen.which].words);
    }
    tas_state_destroy(chosen.state);
}

/* The call succeeds, or else fails for memory and succeeds when it is made again. */
#define REQUIRE_RETRY(call)                                                                        \
    do {                                                                                           \
        tas_status first_ = (call);                                                                \
        REQUIRE(first_ == TAS_OK || (first_ == TAS_ERROR_MEMORY && (call) == TAS_OK), "%s: %s",    \
                #call, tas_last_error());                                                          \
    } while (0)

static uint64_t live_a_life(counter *count) {
    static uint8_t level[20000];
    player hero = {0};
    swarm hive = {0};
    tas_allocator allocator = counting_allocator(count);
    tas_state *state = NULL;
    tas_snapshot *snapshots[2] = {NULL, NULL};
    uint64_t hashes[3] = {0};
    REQUIRE_RETRY(tas_state_create(&(tas_state_desc){"bees", .allocator = &allocator}, &state));
    REQUIRE_RETRY(add_player(state, &hero));
    REQUIRE_RETRY(tas_snapshot_take(state, &snapshots[0]));
    REQUIRE_RETRY(add_swarm(state, &hive));
    REQUIRE_RETRY(tas_state_add(state, &(tas_block_desc){"level", level, .size = sizeof level}));
    REQUIRE_RETRY(tas_state_hash(state, &hashes[0]));
    hatch(&hive, 1000);
    level[9000] = 1;
    REQUIRE_RETRY(tas_snapshot_take(state, &snapshots[1]));
    hatch(&hive, 3000);
    REQUIRE_RETRY(tas_state_restore(state, snapshots[1]));
    REQUIRE_RETRY(tas_state_hash(state, &hashes[1]));
    REQUIRE_RETRY(tas_state_restore(state, snapshots[0]));
    REQUIRE_RETRY(tas_state_hash(state, &hashes[2]));
    REQUIRE(hashes[1] == tas_snapshot_hash(snapshots[1]) && hashes[2] == hashes[0], "bad restore");
    tas_state_destroy(state);
    tas_snapshot_destroy(snapshots[0]);
    tas_snapshot_destroy(snapshots[1]);
    free(hive.bees);
    REQUIRE(count->bytes == 0, "%zu bytes leaked", count->bytes);
    return hashes[1];
}

Test(block, failing_any_allocation_changes_nothing_and_leaks_nothing) {
    counter clean = {0};
    uint64_t hash = live_a_life(&clean);
    cr_assert_gt(clean.calls, 30);
    for (size_t call = 1; call <= clean.calls; call++) {
        REQUIRE(live_a_life(&(counter){.fail_at = call}) == hash, "allocation %zu", call);
    }
}
