#include "base/container.h"
#include "game.h"
#include "museum.h"
#include "state/attach.h"

static counter count;
static museum game;
static tas_state *state;
static uint8_t saved[4096]; /* the filled museum, while `game` starts as it was registered */
static size_t saved_size;
static museum filled;

static void set_up(void) {
    REQUIRE_OK(open_museum(&filled, NULL, &state));
    fill_museum(&filled);
    REQUIRE_OK(tas_state_save(state, saved, sizeof saved, &saved_size));
    tas_state_destroy(state);
    tas_allocator allocator = counting_allocator(&count);
    REQUIRE_OK(open_museum(&game, &allocator, &state));
}

static void tear_down(void) {
    tas_state_destroy(state);
    REQUIRE(count.bytes == 0, "%zu bytes leaked", count.bytes);
}

TestSuite(savestate, .init = set_up, .fini = tear_down);

static bool fail_on_difference(void *user, const tas_difference *difference) {
    (void)user;
    REQUIRE(false, "%s %s: %s, not %s", difference->block, difference->path, difference->after,
            difference->before);
}

static void require_state_is(const tas_snapshot *expected) {
    tas_snapshot *live = take(state);
    REQUIRE_OK(tas_snapshot_diff(expected, live, fail_on_difference, NULL));
    tas_snapshot_destroy(live);
}

/* Filling the museum would change nothing. */
static void require_filled(void) {
    tas_snapshot *loaded = take(state);
    fill_museum(&game);
    require_state_is(loaded);
    tas_snapshot_destroy(loaded);
}

Test(savestate, every_value_comes_back_and_kept_fields_stay) {
    game.cabinet.volume = 11;
    REQUIRE_OK(tas_state_load(state, saved, saved_size));
    cr_assert_eq(game.cabinet.volume, 11);
    cr_assert_arr_eq(game.cabinet.f32, filled.cabinet.f32, sizeof game.cabinet.f32);
    require_filled();
}

Test(savestate, the_golden_file_keeps_its_values_and_its_hash) {
    tas_snapshot *golden = NULL;
    REQUIRE_OK(tas_snapshot_open_file(GOLDEN "museum-1.tass", NULL, &golden));
    uint32_t version = 0;
    cr_assert_str_eq(tas_snapshot_game(golden, &version), "museum");
    cr_assert_eq(version, 2);
    cr_assert_eq(tas_snapshot_hash(golden), 0x9A85F39F0F11D942);
    cr_assert_eq(tas_snapshot_schema(golden), tas_state_schema(state));
    REQUIRE_OK(tas_state_restore(state, golden));
    cr_assert_eq(hash_of(state), 0x9A85F39F0F11D942);
    require_filled();
    tas_snapshot_destroy(golden);
}

Test(savestate, the_golden_file_of_an_older_game_migrates) {
    tas_snapshot *golden = NULL;
    REQUIRE_OK(tas_snapshot_open_file(GOLDEN "older-museum-1.tass", NULL, &golden));
    cr_assert_eq(tas_snapshot_hash(golden), 0x903128777DF95812);
    cr_assert_neq(tas_snapshot_schema(golden), tas_state_schema(state));
    game.cabinet = (cabinet){.u8 = 1,
                             .u32 = 77,
                             .u64 = 65535,
                             .i32 = -128,
                             .i64 = 4000000000,
                             .f32 = {-32768, 3},
                             .f64 = (double)0.1F,
                             .label = "old",
                             .shelf = {{-44, true, 1}, {1900, true, 1}}};
    game.hall[0].year = 10;
    game.hall[1].year = 20;
    game.tickets[0] = 250;
    game.star.year = 99;
    game.loans[0] = (exhibit){.year = -7};
    game.loans[1] = (exhibit){.year = 8};
    game.loan_count = 2;
    tas_snapshot *expected = take(state);
    fill_museum(&game);
    REQUIRE_OK(tas_state_restore(state, golden));
    require_state_is(expected);
    cr_assert_eq(game.loaded_version, 1);
    tas_snapshot_destroy(expected);
    tas_snapshot_destroy(golden);
}

Test(savestate, the_memory_form_tells_its_size) {
    size_t size = 0;
    fill_museum(&game);
    REQUIRE_OK(tas_state_save(state, NULL, 0, &size));
    cr_assert_eq(size, saved_size);
    cr_assert_lt(size, sizeof game.vault);
    uint8_t again[sizeof saved] = {0};
    size = 0;
    REQUIRE_ERROR(tas_state_save(state, again, saved_size - 1, &size), TAS_ERROR_LIMIT, "needed");
    cr_assert(size == saved_size && again[0] == 0);
    REQUIRE_OK(tas_state_save(state, again, saved_size, &size));
    cr_assert_arr_eq(again, saved, saved_size);
}

Test(savestate, every_truncation_and_bit_flip_is_refused_and_changes_nothing) {
    museum before;
    memcpy(&before, &game, sizeof game);
    for (size_t size = 0; size < saved_size; size++) {
        REQUIRE_ERROR(tas_state_load(state, saved, size), TAS_ERROR_CORRUPT, "cut short");
    }
    REQUIRE_ERROR(tas_state_load(state, saved, saved_size + 1), TAS_ERROR_CORRUPT,
                  "follow its end");
    for (size_t bit = 0; bit < 8 * saved_size; bit++) {
        saved[bit / 8] ^= (uint8_t)(1 << bit % 8);
        REQUIRE_ERROR(tas_state_load(state, saved, saved_size), TAS_ERROR_CORRUPT,
                      bit < 32 ? "not a savestate" : "damaged");
        saved[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    cr_assert_arr_eq(&game, &before, sizeof game);
}

/* Rewrites `saved` with sound checksums, putting `bytes` at the start of chunk `tag`, or else in
 * a new chunk. */
static void forge(const char *tag, uint32_t flags, const void *bytes, size_t size) {
    tas_memory memory = tas_memory_make(NULL);
    tas_container_writer writer = {.out.memory = &memory};
    tas_container_reader reader;
    tas_buffer payload = {0};
    REQUIRE_OK(tas_container_open(&reader, TAS_CONTAINER_SAVESTATE, saved, saved_size));
    tas_container_begin(&writer, TAS_CONTAINER_SAVESTATE);
    bool found = false;
    for (tas_chunk chunk; tas_container_next(&reader, &chunk);) {
        REQUIRE_OK(tas_chunk_unpack(&chunk, SIZE_MAX, &memory, &payload));
        if (tas_chunk_is(&chunk, tag)) {
            found = true;
            memcpy(payload.bytes, bytes, size);
            payload.size = tas_chunk_is(&chunk, "DATA") ? payload.size : size;
        }
        tas_container_add(&writer, chunk.tag, chunk.flags, payload.bytes, payload.size);
    }
    if (!found) {
        tas_container_add(&writer, tag, flags, bytes, size);
    }
    tas_container_end(&writer);
    REQUIRE_OK(tas_writer_deliver(&writer.out, saved, sizeof saved, &saved_size));
    tas_writer_release(&writer.out);
    tas_buffer_release(&payload, &memory);
}

Test(savestate, an_unknown_chunk_is_skipped_unless_it_is_required) {
    forge("SHOT", 0, "picture", 7);
    REQUIRE_OK(tas_state_load(state, saved, saved_size));
    require_filled();
    forge("NEXT", TAS_CHUNK_REQUIRED, "", 0);
    REQUIRE_ERROR(tas_state_load(state, saved, saved_size), TAS_ERROR_MISMATCH,
                  "unknown required chunk, \"NEXT\"");
}

Test(savestate, a_bool_from_a_file_is_zero_or_one) {
    forge("DATA", 0, "\x80\x80", 2);
    REQUIRE_OK(tas_state_load(state, saved, saved_size));
    cr_assert(*(uint8_t *)&game.cabinet.open == 1 && game.cabinet.u8 == 0x80);
}

Test(savestate, a_count_must_be_backed_by_data_even_for_empty_structs) {
    static const char blocks[] = "\6museum\0\2\0\0\0\1\4desk\0\1\1\5loans\0\0\x80\x80\x80\x80\2";
    forge("SCHM", 0, "\1\15\0", 3);
    forge("BLKS", 0, blocks, sizeof blocks - 1);
    REQUIRE_ERROR(tas_state_load(state, saved, saved_size), TAS_ERROR_CORRUPT, "not as long");
    cr_assert_lt(count.peak, 100000);
}

Test(savestate, structs_of_only_kept_fields_keep_their_count) {
    uint32_t handles[3000] = {7};
    tas_field field = {"handle", 0, sizeof *handles, TAS_U32, .flags = TAS_KEPT};
    tas_state *other = state_of(&(tas_block_desc){"handles", handles, sizeof handles, &field, 1,
                                                  .struct_size = sizeof *handles});
    REQUIRE_OK(tas_state_save(other, saved, sizeof saved, &saved_size));
    tas_snapshot *opened = NULL;
    REQUIRE_OK(tas_snapshot_open(saved, saved_size, NULL, &opened));
    cr_assert_eq(tas_snapshot_hash(opened), hash_of(other));
    REQUIRE_OK(tas_state_restore(other, opened));
    cr_assert_eq(handles[0], 7);
    tas_snapshot_destroy(opened);
    tas_state_destroy(other);
}

static tas_status load_into(const char *name, const tas_block_desc *block) {
    tas_state *other = NULL;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = name}, &other));
    REQUIRE_OK(tas_state_add(other, block));
    tas_status status = tas_state_load(other, saved, saved_size);
    tas_state_destroy(other);
    return status;
}

static tas_status refuse_wide_values(void *user, const void *data, size_t size) {
    (void)user;
    return size == sizeof(int64_t) && *(const int64_t *)data == -30000 ? tas_fail("too low")
                                                                       : TAS_OK;
}

Test(savestate, what_cannot_migrate_or_fails_its_check_is_refused_by_name) {
    int64_t value = 5;
    tas_block_desc block = {"vault", &value, .size = sizeof value};
    REQUIRE_ERROR(load_into("zoo", &block), TAS_ERROR_MISMATCH, "\"museum\", not \"zoo\"");
    REQUIRE_ERROR(load_into("museum", &block), TAS_ERROR_MISMATCH,
                  "block \"vault\": it was saved with 1500 bytes and now has 8");
    tas_field field = {"u64", 0, sizeof value, .kind = TAS_I64};
    block =
        (tas_block_desc){"cabinet", &value, sizeof value, &field, 1, .check = refuse_wide_values};
    REQUIRE_ERROR(load_into("museum", &block), TAS_ERROR_MISMATCH,
                  "block \"cabinet\": field \"u64\"");
    field.name = "i16";
    REQUIRE_ERROR(load_into("museum", &block), TAS_ERROR_CALLBACK, "too low");
    cr_assert_eq(value, 5);
}

Test(savestate, a_timeline_allows_saving_but_not_loading) {
    REQUIRE_OK(tas_state_attach(state, TAS_OWNER_TIMELINE));
    REQUIRE_OK(tas_state_save(state, saved, sizeof saved, &saved_size));
    REQUIRE_ERROR(tas_state_load(state, saved, saved_size), TAS_ERROR_BUSY, "timeline");
    REQUIRE_ERROR(tas_state_load_file(state, "absent"), TAS_ERROR_BUSY, "timeline");
    tas_state_detach(state);
}

Test(savestate, a_failure_at_any_allocation_changes_nothing) {
    fill_museum(&game);
    tas_snapshot *before = take(state);
    for (int loading = 0; loading < 2; loading++) {
        tas_status status = TAS_ERROR_MEMORY;
        size_t failures = 0;
        while (status != TAS_OK) {
            REQUIRE(status == TAS_ERROR_MEMORY, "%s", tas_last_error());
            require_state_is(before);
            count.fail_at = count.calls + ++failures;
            status = loading ? tas_state_load_file(state, GOLDEN "older-museum-1.tass")
                             : tas_state_save(state, saved, sizeof saved, &saved_size);
            count.fail_at = 0;
        }
        cr_assert_gt(failures, 10);
    }
    cr_assert_eq(game.tickets[0], 250);
    tas_snapshot_destroy(before);
}

enum {
    CROWD_SIZE = 50000
};

typedef struct crowd {
    const char *extra; /* an entry that only one version has */
    size_t count;
    uint32_t ids[CROWD_SIZE];
} crowd;

static tas_status transfer_crowd(void *user, tas_io *io) {
    crowd *people = user;
    for (size_t i = 0; i < people->count; i++) {
        tas_io_values(io, people->extra, TAS_U8, &(uint8_t){0}, 1);
        tas_io_values(io, "id", TAS_U32, &people->ids[i], 1);
    }
    return TAS_OK;
}

Test(savestate, many_entries_of_one_name_migrate_in_order) {
    static crowd people = {.extra = "mood", .count = CROWD_SIZE};
    static uint8_t bytes[8 * CROWD_SIZE];
    tas_state *other = state_of(&(tas_block_desc){"crowd", .io = transfer_crowd, .user = &people});
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        people.ids[i] = i;
    }
    size_t size = 0;
    REQUIRE_OK(tas_state_save(other, bytes, sizeof bytes, &size));
    memset(people.ids, 0, sizeof people.ids);
    people.extra = "health";
    REQUIRE_OK(tas_state_load(other, bytes, size));
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        REQUIRE(people.ids[i] == i, "person %u", i);
    }
    tas_state_destroy(other);
}
