/* What people read: listings and differences. */
#include "state/game.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>

typedef struct listing {
    char text[4096];
    size_t length;
    int lines;
    int limit;
} listing;

static bool list_value(void *user, const tas_value *value) {
    listing *list = user;
    list->length += (size_t)snprintf(list->text + list->length, sizeof list->text - list->length,
                                     "%s %s = %s%s\n", value->block, value->path, value->text,
                                     value->flags & TAS_UNHASHED ? " (unhashed)" : "");
    return ++list->lines != list->limit;
}

static bool list_difference(void *user, const tas_difference *found) {
    listing *list = user;
    list->length += (size_t)snprintf(
        list->text + list->length, sizeof list->text - list->length, "%s %s: %s -> %s%s\n",
        found->block, found->path, found->before, found->after, found->hashed ? "" : " (unhashed)");
    return ++list->lines != list->limit;
}

/* These destroy the snapshots. */
static void require_diff(tas_snapshot *before, tas_snapshot *after, const char *expected) {
    listing all = {0};
    listing first = {.limit = 1};
    REQUIRE_OK(tas_snapshot_diff(before, after, list_difference, &all));
    REQUIRE_OK(tas_snapshot_diff(before, after, list_difference, &first));
    cr_assert_str_eq(all.text, expected);
    cr_assert_eq(first.lines, all.lines > 0);
    tas_snapshot_destroy(before);
    tas_snapshot_destroy(after);
}

static void require_values(tas_snapshot *snapshot, const char *expected) {
    listing all = {0};
    listing first = {.limit = 1};
    tas_snapshot_visit(snapshot, list_value, &all);
    tas_snapshot_visit(snapshot, list_value, &first);
    cr_assert_str_eq(all.text, expected);
    cr_assert_eq(first.lines, 1);
    tas_snapshot_destroy(snapshot);
}

Test(diff, a_listing_names_every_value_but_the_kept) {
    player hero = {{0.1F, -0.0F}, {1, -2, INT32_MIN}, "Zo\xC3\xAB \"Z\"\n", 1e30F, 9};
    swarm hive = {.wave = 2};
    hatch(&hive, 2);
    hive.bees[1] = (point){INFINITY, 100};
    tas_state *state = state_of(NULL);
    REQUIRE_OK(add_swarm(state, &hive));
    REQUIRE_OK(add_player(state, &hero));
    require_values(take(state), "player position.x = 0.1\n"
                                "player position.y = -0\n"
                                "player scores[0] = 1\n"
                                "player scores[1] = -2\n"
                                "player scores[2] = -2147483648\n"
                                "player name = \"Zo\xC3\xAB \\\"Z\\\"\\n\"\n"
                                "player shake = 1e+30 (unhashed)\n"
                                "swarm wave = 2\n"
                                "swarm bees[0].x = 0\n"
                                "swarm bees[0].y = 0\n"
                                "swarm bees[1].x = inf\n"
                                "swarm bees[1].y = 100\n");
    tas_state_destroy(state);
    free(hive.bees);
}

Test(diff, a_difference_names_the_block_the_path_and_both_values) {
    player hero = {.position.x = 1};
    swarm hive = {0};
    hatch(&hive, 5000);
    memcpy(&hero.position.y, &(uint32_t){0x7FC00000}, 4);
    tas_state *state = state_of(NULL);
    REQUIRE_OK(add_swarm(state, &hive));
    REQUIRE_OK(add_player(state, &hero));
    require_diff(take(state), take(state), "");
    tas_snapshot *before = take(state);
    hero = (player){{1.0000001F, 0}, {0, 0, 7}, "Ann", 0.5F, 3};
    memcpy(&hero.position.y, &(uint32_t){0xFFC00001}, 4);
    hive.bees[4321].y = -2.5F;
    hive.count = 4400;
    require_diff(before, take(state),
                 "player position.x: 1 -> 1.0000001\n"
                 "player position.y: nan(0x7fc00000) -> nan(0xffc00001) (unhashed)\n"
                 "player scores[2]: 0 -> 7\n"
                 "player name: \"\" -> \"Ann\"\n"
                 "player shake: 0 -> 0.5 (unhashed)\n"
                 "swarm bees: 5000 elements -> 4400 elements\n"
                 "swarm bees[4321].y: 0 -> -2.5\n");
    tas_state_destroy(state);
    free(hive.bees);
}

Test(diff, opaque_bytes_come_in_rows_of_hex_or_of_text) {
    static uint8_t ram[5000];
    tas_block_desc desc = {"ram", ram, .size = sizeof ram - 5};
    tas_snapshot *before = snapshot_of(&desc);
    ram[2049] = 0xAB;
    ram[4994] = 1;
    require_diff(before, snapshot_of(&desc),
                 "ram [2048]: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 -> "
                 "00 ab 00 00 00 00 00 00 00 00 00 00 00 00 00 00\n"
                 "ram [4992]: 00 00 00 -> 00 00 01\n");
    char text[200] = "The quick brown fox jumps over the lazy dog, caf\xC3\xA9";
    require_values(snapshot_of(&(tas_block_desc){"t", text, .size = sizeof text}),
                   "t [0] = \"The quick brown fox jumps over the lazy dog, caf\"\n"
                   "t [48] = \"\xC3\xA9\"\n");
    require_values(snapshot_of(&(tas_block_desc){"t", (char[]){"text\0x"}, .size = 6}),
                   "t  = 74 65 78 74 00 78\n");
    require_diff(snapshot_of(&(tas_block_desc){"t", text, .size = 9}),
                 snapshot_of(&(tas_block_desc){"t", text, .size = 15}),
                 "t : 9 bytes -> 15 bytes\nt : \"The quick\" -> \"The quick brown\"\n");
}

static tas_status transfer_pair(void *user, tas_io *io) {
    int64_t *pair = user;
    tas_io_values(io, "id", TAS_I64, &pair[0], 1);
    return tas_io_values(io, pair[1] ? "id" : "other", TAS_I64, &pair[1], 1);
}

Test(diff, blocks_entries_and_fields_are_matched_by_name) {
    uint8_t bytes[] = {1, 2, 3, 4};
    tas_field old_fields[] = {{"same", 0, 1, .kind = TAS_U8},
                              {"gone", 1, 1, .kind = TAS_U8},
                              {"moved", 2, 1, .kind = TAS_U8}};
    tas_field new_fields[] = {{"moved", 3, 1, .kind = TAS_I8},
                              {"new", 1, 2, .kind = TAS_U8},
                              {"same", 0, 1, .kind = TAS_U8}};
    require_diff(snapshot_of(&(tas_block_desc){"b", bytes, 4, old_fields, .field_count = 3}),
                 snapshot_of(&(tas_block_desc){"b", bytes, 4, new_fields, .field_count = 3}),
                 "b gone: 2 -> (absent)\nb moved: 3 -> 4\nb new: (absent) -> 2 elements\n");
    require_diff(snapshot_of(&(tas_block_desc){"z", bytes, .size = 4}),
                 snapshot_of(&(tas_block_desc){"a", bytes, .size = 4}),
                 "a : (absent) -> a block\nz : a block -> (absent)\n");
    require_diff(
        snapshot_of(&(tas_block_desc){"b", .io = transfer_pair, .user = (int64_t[]){1, INT64_MIN}}),
        snapshot_of(&(tas_block_desc){"b", .io = transfer_pair, .user = (int64_t[]){1, 0}}),
        "b id#2: -9223372036854775808 -> (absent)\nb other: (absent) -> 0\n");
}

static tas_status give_hash(void *user, uint64_t *out) {
    *out = *(uint64_t *)user;
    return *out ? TAS_OK : tas_fail("no hash today");
}

Test(diff, a_blocks_own_hash_decides_what_counts) {
    uint8_t byte = 1;
    uint64_t own = 1;
    tas_state *state = state_of(&(tas_block_desc){"b", &byte, 1, .hash = give_hash, .user = &own});
    tas_snapshot *before = take(state);
    byte = 2;
    cr_assert_eq(hash_of(state), tas_snapshot_hash(before));
    require_diff(before, take(state), "b : 01 -> 02 (unhashed)\n");
    before = take(state);
    own = 2;
    cr_assert_neq(hash_of(state), tas_snapshot_hash(before));
    require_diff(before, take(state), "b : hash 0000000000000001 -> hash 0000000000000002\n");
    before = take(state);
    own = byte = 3;
    require_diff(before, take(state), "b : 02 -> 03\n");
    own = 0;
    REQUIRE_ERROR(tas_state_hash(state, &own), TAS_ERROR_CALLBACK, "\"b\": no hash today");
    tas_state_destroy(state);
}

typedef struct floats {
    float singles[2000];
    double doubles[2000];
} floats;

static bool read_back(void *user, const tas_value *value) {
    floats *read = user;
    size_t index = strtoul(strchr(value->path, '[') + 1, NULL, 10);
    if (value->kind == TAS_F32) {
        read->singles[index] = strtof(value->text, NULL);
    } else {
        read->doubles[index] = strtod(value->text, NULL);
    }
    return true;
}

Test(diff, floats_print_so_that_they_read_back_exactly) {
    static const tas_field fields[] = {TAS_FIELD(floats, singles, TAS_F32),
                                       TAS_FIELD(floats, doubles, TAS_F64)};
    static floats written;
    static floats read;
    uint64_t seed = 1;
    for (size_t i = 0; i < TAS_COUNT(written.singles); i++) {
        /* One clear bit of each exponent rules out NaNs. */
        memcpy(&written.singles[i], &(uint32_t){(uint32_t)random_bits(&seed) & ~(1U << 23)}, 4);
        memcpy(&written.doubles[i], &(uint64_t){random_bits(&seed) & ~((uint64_t)1 << 52)}, 8);
    }
    tas_snapshot *snapshot =
        snapshot_of(&(tas_block_desc){"f", &written, sizeof written, fields, .field_count = 2});
    tas_snapshot_visit(snapshot, read_back, &read);
    cr_assert_arr_eq(&written, &read, sizeof read);
    tas_snapshot_destroy(snapshot);
}

Test(diff, floats_print_with_a_full_stop_in_any_locale) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        cr_skip_test("no locale with a decimal comma is installed");
    }
    point spot = {0.1F, -1.5e-20F};
    require_values(snapshot_of(&(tas_block_desc){"p", &spot, 8, point_fields, .field_count = 2}),
                   "p x = 0.1\np y = -1.5e-20\n");
}

static bool keep_difference(void *user, const tas_difference *difference) {
    *(tas_difference *)user = *difference;
    return false;
}

Test(diff, a_long_name_is_cut_between_characters) {
    char name[202] = "x";
    for (size_t i = 1; i < 201; i += 2) {
        name[i] = '\xC3';
        name[i + 1] = '\xA9';
    }
    tas_snapshot *before = snapshot_of(NULL);
    tas_snapshot *after = snapshot_of(&(tas_block_desc){name, name, .size = 1});
    tas_difference found = {0};
    REQUIRE_OK(tas_snapshot_diff(before, after, keep_difference, &found));
    cr_assert_str_eq(found.block + 121, "\xC3\xA9...");
    cr_assert_eq(found.frame, TAS_NO_FRAME);
    tas_snapshot_destroy(before);
    tas_snapshot_destroy(after);
}
