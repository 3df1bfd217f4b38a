#include "state/game.h"
#include "state/snapshot/snapshot.h"

Test(restore, kept_fields_stay_and_unhashed_ones_rewind_and_neither_is_hashed) {
    player hero = {.shake = 1, .volume = 1};
    tas_state *state = state_of(NULL);
    REQUIRE_OK(add_player(state, &hero));
    tas_snapshot *snapshot = take(state);
    hero.shake = 2;
    hero.volume = 2;
    cr_assert_eq(hash_of(state), tas_snapshot_hash(snapshot));
    REQUIRE_OK(tas_state_restore(state, snapshot));
    cr_assert(hero.shake == 1 && hero.volume == 2);
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
}

typedef struct fragile {
    int32_t value;
    int failing_loads;
    int restores;
    int checks;
    uint32_t version;
} fragile;

static tas_status transfer_fragile(void *user, tas_io *io) {
    fragile *block = user;
    tas_io_values(io, "value", TAS_I32, &block->value, 1);
    if (tas_io_loading(io) && block->failing_loads > 0) {
        block->failing_loads--;
        return tas_fail("it broke");
    }
    return TAS_OK;
}

static void count_restore(void *user) {
    ((fragile *)user)->restores++;
}

Test(restore, a_failed_load_is_undone_and_a_failed_undo_loses_the_state_until_a_restore) {
    player hero = {0};
    swarm hive = {0};
    fragile last = {0};
    tas_state *state = state_of(NULL);
    REQUIRE_OK(add_player(state, &hero));
    REQUIRE_OK(add_swarm(state, &hive));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"fragile", .io = transfer_fragile,
                                                      .restored = count_restore, .user = &last}));
    tas_snapshot *snapshot = take(state);
    hatch(&hive, 500);
    hive.bees[499].y = 4;
    hero.scores[0] = last.value = last.failing_loads = 1;
    uint64_t hash = hash_of(state);
    REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_CALLBACK, "\"fragile\": it broke");
    cr_assert_eq(hash_of(state), hash);
    cr_assert_eq(last.restores, 1);

    last.failing_loads = 3;
    tas_snapshot *none = NULL;
    REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_LOST, "it broke");
    REQUIRE_ERROR(tas_state_hash(state, &hash), TAS_ERROR_LOST, "lost");
    REQUIRE_ERROR(tas_snapshot_take(state, &none), TAS_ERROR_LOST, "lost");
    REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_LOST, "still lost");
    REQUIRE_OK(tas_state_restore(state, snapshot));
    cr_assert_eq(hash_of(state), tas_snapshot_hash(snapshot));
    cr_assert_eq(last.restores, 2);
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
    free(hive.bees);
}

static tas_status check_point(void *user, const void *data, size_t size) {
    ((fragile *)user)->checks++;
    return size == sizeof(point) && ((const point *)data)->x >= 0 ? TAS_OK
                                                                  : tas_fail("off the map");
}

static tas_status check_value(void *user, tas_io *io) {
    int32_t value = 0;
    ((fragile *)user)->checks++;
    ((fragile *)user)->version = tas_io_version(io);
    tas_io_values(io, "value", TAS_I32, &value, 1);
    return value >= 0 ? TAS_OK : tas_fail("in debt");
}

static tas_state *checked_state(point *spot, fragile *purse, uint32_t version) {
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "shop", .version = version}, &state));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"purse", .io = transfer_fragile,
                                                      .check_io = check_value, .user = purse}));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"spot", spot, sizeof *spot, point_fields, 2,
                                                      .check = check_point, .user = purse}));
    return state;
}

Test(restore, checks_judge_only_outside_data_and_before_anything_is_overwritten) {
    point spots[2] = {{0, 0}, {-1, 0}};
    fragile purses[2] = {{0}, {.value = 5}};
    tas_state *ours = checked_state(&spots[0], &purses[0], 1);
    tas_state *theirs = checked_state(&spots[1], &purses[1], 7);
    tas_snapshot *off_map = take(theirs);
    spots[1].x = 3;
    tas_snapshot *sound = take(theirs);
    purses[1].value = -5;
    tas_snapshot *in_debt = take(theirs);

    REQUIRE_ERROR(tas_state_restore(ours, off_map), TAS_ERROR_CALLBACK, "\"spot\": off the map");
    REQUIRE_ERROR(tas_state_restore(ours, in_debt), TAS_ERROR_CALLBACK, "\"purse\": in debt");
    cr_assert(spots[0].x == 0 && purses[0].value == 0);
    REQUIRE_OK(tas_state_restore(ours, sound));
    cr_assert(spots[0].x == 3 && purses[0].value == 5 && purses[0].version == 7);

    REQUIRE_OK(tas_state_restore(theirs, off_map));
    cr_assert_eq(purses[1].checks, 0);
    tas_identity_release(off_map->source);
    off_map->source = NULL;
    REQUIRE_ERROR(tas_state_restore(theirs, off_map), TAS_ERROR_CALLBACK, "off the map");
    tas_snapshot_destroy(off_map);
    tas_snapshot_destroy(sound);
    tas_snapshot_destroy(in_debt);
    tas_state_destroy(ours);
    tas_state_destroy(theirs);
}

Test(restore, missing_blocks_take_their_defaults_and_unknown_ones_are_skipped) {
    enum {
        SIZE = 1 << 20
    };
    static uint8_t bytes[3][SIZE]; /* blank, partly noise, and all noise */
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE; i++) {
        bytes[2][i] = (uint8_t)random_bits(&seed);
    }
    memcpy(bytes[1], bytes[2], SIZE / 4);
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_state *state = NULL;
    swarm hive = {.wave = 3};
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.allocator = &allocator}, &state));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"blank", bytes[0], .size = SIZE}));
    cr_assert_lt(count.bytes, SIZE / 100);
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"mixed", bytes[1], .size = SIZE}));
    cr_assert_lt(count.bytes, SIZE / 3);
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){"noise", bytes[2], .size = SIZE}));
    REQUIRE_OK(add_swarm(state, &hive));
    uint64_t hash = hash_of(state);
    memset(bytes, 7, sizeof bytes);
    hatch(&hive, 9);
    hive.wave = 4;
    tas_snapshot *snapshot = snapshot_of(&(tas_block_desc){"unknown", &seed, .size = sizeof seed});
    REQUIRE_OK(tas_state_restore(state, snapshot));
    cr_assert_eq(hash_of(state), hash);
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
    free(hive.bees);
}

/* An entry for each letter of `names`. */
typedef struct script {
    const char *names;
    tas_kind kind;
    int32_t values[200];
} script;

static tas_status follow_script(void *user, tas_io *io) {
    script *steps = user;
    for (size_t i = 0; steps->names[i]; i++) {
        tas_io_values(io, (char[]){steps->names[i], 0}, steps->kind, &steps->values[i], 1);
    }
    return TAS_OK;
}

Test(restore, entries_match_by_name_then_order_then_default_then_zero) {
    script saved = {"abaq", TAS_I32, {1, 2, 3, 4}};
    script live = {"baaac", TAS_I32, {10, 20, 30, 40, 50, 60}};
    tas_snapshot *snapshot =
        snapshot_of(&(tas_block_desc){"s", .io = follow_script, .user = &saved});
    tas_state *state = state_of(&(tas_block_desc){"s", .io = follow_script, .user = &live});
    live = (script){"baaacd", TAS_I32, {9, 9, 9, 9, 9, 9}};
    REQUIRE_OK(tas_state_restore(state, snapshot));
    static const int32_t expected[] = {2, 1, 3, 40, 50, 0};
    cr_assert_arr_eq(live.values, expected, sizeof expected);
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
}

Test(restore, a_block_may_use_new_names_at_any_time) {
    char names[200] = "";
    script live = {names, TAS_I32, {0}};
    tas_state *state = state_of(&(tas_block_desc){"s", .io = follow_script, .user = &live});
    for (int i = 0; i < 199; i++) {
        names[i] = (char)('!' + i % 90);
        live.values[i] = i;
    }
    tas_snapshot *snapshot = take(state);
    memset(live.values, 0, sizeof live.values);
    REQUIRE_OK(tas_state_restore(state, snapshot));
    for (int i = 0; i < 199; i++) {
        REQUIRE(live.values[i] == i, "entry %d", i);
    }
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(state);
}

Test(restore, data_of_another_shape_or_game_is_refused_by_name) {
    script saved = {"ab", TAS_F32, {1, 2}};
    script live = {"ab", TAS_I32, {3, 4}};
    point spots[2] = {{0}};
    tas_block_desc shapes[] = {
        {"s", .io = follow_script, .user = &saved},
        {"s", .io = follow_script, .user = &live},
        {"s", spots, .size = sizeof spots},
        {"s", spots, sizeof spots, point_fields, 2, .struct_size = sizeof(point)},
        {"s", spots, sizeof(point), point_fields, .field_count = 2},
    };
    static const char *const words[] = {
        "block \"s\": entry \"a\": it was saved as TAS_F32, and narrowing to TAS_I32",
        "block \"s\": it was saved as a callback block",
        "block \"s\": it was saved as TAS_BYTES, and is now of another kind",
        "block \"s\": it was saved with 2 elements, but has room for 1",
    };
    for (size_t i = 0; i < TAS_COUNT(words); i++) {
        tas_snapshot *snapshot = snapshot_of(&shapes[i]);
        tas_state *state = state_of(&shapes[i + 1]);
        uint64_t hash = hash_of(state);
        REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_MISMATCH, words[i]);
        cr_assert_eq(hash_of(state), hash);
        tas_state_destroy(state);
        REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "chess"}, &state));
        REQUIRE_ERROR(tas_state_restore(state, snapshot), TAS_ERROR_MISMATCH, "\"chess\"");
        tas_state_destroy(state);
        tas_snapshot_destroy(snapshot);
    }
}
