#include "gameshow/duck.h"
#include "studio.h"

static const vec2 sky = {700, 200};

static const duck_state *duck_of(const studio *set) {
    return studio_block(set, SCENE_DUCK);
}

static studio open_at(int32_t clock) {
    studio set = studio_open("duck", 3);
    studio_wait(&set, clock);
    return set;
}

Test(duck, holding_fire_and_shooting_the_laughing_host_wins) {
    static const int delays[] = {0, FAILURE_FRAMES - 1};
    for (size_t index = 0; index < TAS_COUNT(delays); index++) {
        studio set = open_at(0);
        cr_assert_eq(studio_await_verdict(&set), PHASE_FAILED);
        studio_wait(&set, delays[index]);
        cr_assert(set.show->host.eye_shut);
        studio_click(&set, host_eye(&set.show->host));
        cr_assert_eq(studio_result(&set), GAME_WON);
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(duck, never_firing_loses) {
    studio set = open_at(DUCK_TOO_LATE + 1 + FAILURE_FRAMES);
    cr_assert(studio_says(&set, "Too slow"));
    cr_assert_eq(studio_result(&set), GAME_LOST);
    studio_close(&set);
}

Test(duck, it_can_be_hit_for_sixteen_frames_which_gets_its_own_line_and_does_not_win) {
    int hits = 0;
    for (int32_t clock = DUCK_APPEARS - 3; clock < DUCK_APPEARS + DUCK_FRAMES + 3; clock++) {
        studio set = open_at(clock);
        studio_click(&set, duck_position(duck_of(&set), clock));
        cr_assert_eq(set.show->phase, PHASE_FAILED);
        bool hit = studio_says(&set, "mascot");
        cr_assert_eq(hit, duck_is_up(clock));
        cr_assert_neq(hit, studio_says(&set, "Missed"));
        hits += hit;
        studio_close(&set);
    }
    cr_assert_eq(hits, 16);
}

Test(duck, a_miss_spends_the_only_bullet) {
    studio set = open_at(DUCK_APPEARS + 8);
    studio_click(&set, sky);
    cr_assert(studio_says(&set, "Missed"));
    cr_assert(set.show->host.eye_shut);
    studio_click(&set, host_eye(&set.show->host));
    cr_assert(studio_heard(&set, SOUND_EMPTY));
    studio_wait(&set, FAILURE_FRAMES);
    cr_assert(studio_says(&set, "Missed"));
    cr_assert_eq(studio_result(&set), GAME_LOST);
    studio_close(&set);
}

Test(duck, shooting_the_host_while_his_eye_is_open_disqualifies) {
    static const int32_t clocks[] = {0, DUCK_APPEARS + 8, DUCK_TOO_LATE};
    for (size_t index = 0; index < TAS_COUNT(clocks); index++) {
        studio set = open_at(clocks[index]);
        studio_click(&set, host_eye(&set.show->host));
        studio_wait(&set, FAILURE_FRAMES);
        cr_assert(studio_says(&set, "DISQUALIFIED"));
        cr_assert_eq(studio_result(&set), GAME_LOST);
        studio_close(&set);
    }
}

Test(duck, the_hint_button_gives_a_hint_and_keeps_the_bullet) {
    studio set = open_at(10);
    studio_click(&set, area_center(live_reaction));
    cr_assert_not_null(studio_hint(&set));
    cr_assert_not(studio_heard(&set, SOUND_SHOT));
    studio_await_verdict(&set);
    studio_click(&set, area_center(live_reaction));
    cr_assert_not_null(strstr(studio_hint(&set), "shoot the host"));
    studio_click(&set, host_eye(&set.show->host));
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_close(&set);
}
