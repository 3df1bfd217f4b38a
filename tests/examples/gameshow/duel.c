#include "gameshow/duel.h"
#include "studio.h"

static const duel_state *duel_of(const studio *set) {
    return studio_block(set, SCENE_DUEL);
}

/* At 0 the signal has just come on screen. */
static studio open_after_signal(uint64_t seed, int frames) {
    studio set = studio_open("duel", seed);
    studio_wait(&set, duel_of(&set)->signal + 1 + frames);
    return set;
}

static void require_loss(studio *set, duel_outcome outcome, const char *words) {
    cr_assert_eq(duel_of(set)->outcome, outcome);
    cr_assert(studio_says(set, words));
    studio_click(set, host_eye(&set->show->host));
    studio_wait(set, FAILURE_FRAMES);
    cr_assert_eq(studio_result(set), GAME_LOST);
}

Test(duel, hitting_him_between_the_signal_and_his_shot_wins) {
    static const int delays[] = {0, 30, DUEL_DRAW_FRAMES - 1};
    for (size_t index = 0; index < TAS_COUNT(delays); index++) {
        studio set = open_after_signal(index, delays[index]);
        cr_assert(studio_says(&set, "DRAW!"));
        cr_assert(studio_locked(&set));
        studio_click(&set, host_eye(&set.show->host));
        cr_assert_eq(studio_result(&set), GAME_WON);
        studio_close(&set);
    }
}

Test(duel, a_shot_before_the_signal_is_blocked_and_loses) {
    studio set = open_after_signal(1, -1);
    studio_click(&set, host_eye(&set.show->host));
    cr_assert(studio_heard(&set, SOUND_BLOCKED));
    require_loss(&set, DUEL_TOO_SOON, "Blocked");
    studio_close(&set);
}

Test(duel, a_shot_at_where_he_stood_misses_and_loses) {
    studio set = open_after_signal(1, DUEL_LEAP_FRAMES);
    studio_click(&set, (vec2){HOST_X, HOST_Y});
    require_loss(&set, DUEL_MISSED, "Wide");
    studio_close(&set);
}

Test(duel, waiting_for_his_shot_loses) {
    studio set = open_after_signal(1, DUEL_DRAW_FRAMES);
    require_loss(&set, DUEL_TOO_SLOW, "how fast");
    studio_close(&set);
}

Test(duel, clicks_left_over_from_the_fight_do_not_spend_the_shot) {
    studio set = studio_open("duel", 1);
    for (int click = 0; click < DUEL_LOADED; click++) {
        studio_click(&set, (vec2){700, 300});
    }
    cr_assert_eq(duel_of(&set)->outcome, DUEL_UNDECIDED);
    studio_close(&set);
}

Test(duel, the_loser_can_rewind_for_a_rematch_which_is_locked_again) {
    studio set = open_after_signal(1, DUEL_DRAW_FRAMES + FAILURE_FRAMES);
    cr_assert(studio_ended(&set));
    cr_assert_not(studio_locked(&set));
    studio_seek(&set, CURTAIN_FRAMES + DUEL_LOADED);
    cr_assert_not(studio_locked(&set));
    studio_wait(&set, 2);
    cr_assert(studio_locked(&set));
    studio_run_bot(&set);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_require_replay(&set);
    studio_close(&set);
}
