/* The golden files mean here what they meant where they were written. */
#include "check.h"
#include "state/museum.h"
#include "timeline/walker.h"

static const uint64_t museum_hash = 0x9A85F39F0F11D942U;

static void a_savestate_keeps_its_values_and_its_hash(void) {
    museum game;
    tas_state *state = NULL;
    REQUIRE_OK(open_museum(&game, NULL, &state));
    REQUIRE_OK(tas_state_load_file(state, GOLDEN "museum-1.tass"));
    REQUIRE_HASH(hash_of(state), museum_hash);
    REQUIRE(game.cabinet.u16 == 60000 && game.cabinet.i64 == INT64_MIN + 1);
    REQUIRE(game.cabinet.f64 == -0x1.23456789ABCDEp-900 && game.cabinet.shelf[0].weight == 2.25F);
    REQUIRE(game.tickets[1] == 22 && game.loan_count == 3 && game.loans[2].year == -3);
    fill_museum(&game);
    REQUIRE_HASH(hash_of(state), museum_hash);
    tas_state_destroy(state);
}

static void a_savestate_written_here_reads_as_the_golden_one(void) {
    static uint8_t bytes[8192];
    size_t size = 0;
    museum game;
    tas_state *state = NULL;
    REQUIRE_OK(open_museum(&game, NULL, &state));
    fill_museum(&game);
    REQUIRE_OK(tas_state_save(state, bytes, sizeof bytes, &size));
    tas_snapshot *written = NULL;
    REQUIRE_OK(tas_snapshot_open(bytes, size, NULL, &written));
    REQUIRE_HASH(tas_snapshot_hash(written), museum_hash);
    tas_snapshot_destroy(written);
    tas_state_destroy(state);
}

static void an_older_savestate_migrates(void) {
    museum game;
    tas_state *state = NULL;
    tas_snapshot *older = NULL;
    REQUIRE_OK(open_museum(&game, NULL, &state));
    REQUIRE_OK(tas_snapshot_open_file(GOLDEN "older-museum-1.tass", NULL, &older));
    REQUIRE_HASH(tas_snapshot_hash(older), 0x903128777DF95812U);
    REQUIRE_OK(tas_state_restore(state, older));
    const cabinet *got = &game.cabinet;
    REQUIRE(got->u32 == 77 && got->u64 == 65535 && got->i32 == -128 && got->i64 == 4000000000);
    REQUIRE(got->f32[0] == -32768 && got->f64 == (double)0.1F && got->shelf[0].year == -44);
    REQUIRE(game.tickets[0] == 250 && game.loan_count == 2 && game.loans[0].year == -7);
    tas_snapshot_destroy(older);
    tas_state_destroy(state);
}

static bool find_printed_values(void *user, const tas_value *value) {
    static const char *const wanted[][2] = {
        {"u16", "60000"}, {"i32", "-2000000000"}, {"f32[0]", "1.5"}, {"shelf[1].year", "1066"}};
    for (size_t i = 0; i < TAS_COUNT(wanted); i++) {
        if (strcmp(value->path, wanted[i][0]) == 0 && strcmp(value->text, wanted[i][1]) == 0) {
            ++*(int *)user;
        }
    }
    return true;
}

static void a_savestate_prints_its_values(void) {
    tas_snapshot *golden = NULL;
    REQUIRE_OK(tas_snapshot_open_file(GOLDEN "museum-1.tass", NULL, &golden));
    int found = 0;
    tas_snapshot_visit(golden, find_printed_values, &found);
    REQUIRE(found == 4);
    tas_snapshot_destroy(golden);
}

/* Gives the steps that a seek to the end took. */
static int64_t replay_walker(walker *game) {
    REQUIRE(tas_timeline_caveats(game->timeline, NULL) == 0);
    REQUIRE(strcmp(tas_movie_marker(tas_timeline_movie(game->timeline), 1090), "end") == 0);
    game->steps = 0;
    REQUIRE_OK(tas_timeline_seek(game->timeline, INT64_MAX));
    int64_t steps = game->steps;
    REQUIRE(game->world.x == 1000 + 4950 && game->world.jumps == 34);
    tas_frame agreed = 0;
    REQUIRE_OK(tas_timeline_verify(game->timeline, &agreed, NULL));
    REQUIRE(agreed == 1100);
    return steps;
}

static void a_movie_replays_and_so_does_its_copy_written_here(void) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){.keyframe_interval = 100}));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, GOLDEN "walker-1.tasl"));
    REQUIRE(replay_walker(&game) == 20);
    REQUIRE_OK(tas_timeline_save(game.timeline, bytes, sizeof bytes, &size));
    REQUIRE_OK(tas_timeline_load(game.timeline, bytes, size));
    replay_walker(&game);
    stop_walker(&game);
}

static void a_journal_replays(void) {
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){0}));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, GOLDEN "walker-journal-1.tasl"));
    REQUIRE(replay_walker(&game) == 1100);
    stop_walker(&game);
}

static void the_inputs_of_a_converted_movie_migrate(void) {
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){0}));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, GOLDEN "converted-1.tasl"));
    REQUIRE_OK(tas_timeline_seek(game.timeline, INT64_MAX));
    REQUIRE(game.steps == 12 && game.world.x == 5 - 1 + 2 && game.world.jumps == 2);
    stop_walker(&game);
}

int main(void) {
    RUN(a_savestate_keeps_its_values_and_its_hash);
    RUN(a_savestate_written_here_reads_as_the_golden_one);
    RUN(an_older_savestate_migrates);
    RUN(a_savestate_prints_its_values);
    RUN(a_movie_replays_and_so_does_its_copy_written_here);
    RUN(a_journal_replays);
    RUN(the_inputs_of_a_converted_movie_migrate);
    return 0;
}
