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
