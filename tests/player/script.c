#define _DEFAULT_SOURCE

#include "player/script.h"
#include "support/folder.h"
#include "toy.h"

static uint64_t hash_after(const game *played, options flags) {
    session run;
    uint64_t hash = 0;
    REQUIRE_OK(script_open(&run, played, &flags));
    REQUIRE_OK(script_run(&run, &flags));
    REQUIRE_OK(tas_state_hash(run.state, &hash));
    hash += (uint64_t)session_frame(&run);
    if (flags.save_movie) {
        REQUIRE_OK(tas_timeline_save_file(run.timeline, flags.save_movie));
    }
    session_close(&run);
    return hash;
}

TestSuite(script, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(script, frames_seek_and_the_saved_movie_agree_for_a_bot_that_rewinds) {
    game played = toy_that_rewinds();
    const options none = {.frames = TAS_NO_FRAME, .seek = TAS_NO_FRAME, .ticks = TAS_NO_FRAME};
    for (tas_frame frame = 0; frame < 130; frame += frame < 20 ? 1 : 9) {
        options stopped = none, sought = none, replayed = none;
        stopped.demo = sought.demo = true;
        stopped.frames = sought.seek = frame;
        stopped.save_movie = replayed.movie = "run.tasl";
        uint64_t hash = hash_after(&played, stopped);
        REQUIRE(hash == hash_after(&played, sought), "--seek %d", (int)frame);
        REQUIRE(hash == hash_after(&played, replayed), "--movie at %d", (int)frame);
    }
}

static tas_status dither(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)self;
    (void)timeline;
    (void)input;
    *turn = TURN_TAKEN;
    return TAS_OK;
}

Test(script, a_bot_that_never_plays_is_given_up_on) {
    game played = toy_game;
    played.bot = dither;
    options flags = {.frames = 5, .seek = TAS_NO_FRAME, .ticks = TAS_NO_FRAME, .demo = true};
    session run;
    REQUIRE_OK(script_open(&run, &played, &flags));
    REQUIRE_ERROR(script_run(&run, &flags), TAS_ERROR_CALLBACK, "past frame 0");
    session_close(&run);
}

static tas_status create_locally(const game_setup *setup, tas_state *state, void **self) {
    static char scenery[8];
    tas_status status = toy_game.create(setup, state, self);
    tas_block_desc local = {
        .name = "scenery", .data = scenery, .size = sizeof scenery, .local = true};
    return status == TAS_OK ? tas_state_add(state, &local) : status;
}

Test(script, a_movie_with_only_its_origins_hash_opens_in_a_run_with_another_seed) {
    game played = toy_game;
    played.create = create_locally;
    options flags = {.save_movie = "run.tasl",
                     .seed = 7,
                     .frames = 9,
                     .seek = TAS_NO_FRAME,
                     .ticks = TAS_NO_FRAME,
                     .demo = true};
    hash_after(&played, flags);
    session run;
    flags.seed = 8;
    REQUIRE_OK(script_open(&run, &played, &flags));
    cr_assert_eq(tas_timeline_load_file(run.timeline, "run.tasl"), TAS_ERROR_MISMATCH);
    REQUIRE_OK(session_load(&run, "run.tasl"));
    REQUIRE_OK(tas_timeline_verify(run.timeline, NULL, NULL));
    cr_assert(session_length(&run) == 9 && ((const toy *)run.self)->state.seed == 7);
    REQUIRE_OK(session_restart(&run));
    session_tick(&run);
    cr_assert_eq(session_length(&run), 1);
    session_close(&run);
}
