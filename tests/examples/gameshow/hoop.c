#include "gameshow/hoop.h"
#include "studio.h"

static const hoop *round_of(const studio *set) {
    return studio_block(set, SCENE_HOOP);
}

/* The throw that the plainest hint gives. */
static vec2 hinted_aim(const studio *set) {
    const char *hint = hoop_rules.hint(round_of(set), set->show, HINT_LEVELS - 1);
    return (vec2){strtof(strstr(hint, " x ") + 3, NULL), strtof(strstr(hint, " y ") + 3, NULL)};
}

Test(hoop, the_hinted_throw_wins) {
    studio set = studio_open("hoop", 1);
    studio_click(&set, hinted_aim(&set));
    cr_assert_eq(studio_await_verdict(&set), PHASE_WON);
    studio_close(&set);
}

Test(hoop, a_throw_leaves_at_twice_the_distance_to_the_click) {
    ball thrown = ball_thrown_at((vec2){BALL_X + 50, BALL_Y - 120});
    cr_assert_eq(thrown.velocity.x, 100);
    cr_assert_eq(thrown.velocity.y, -240);
}

Test(hoop, a_miss_fails_and_there_is_no_second_throw) {
    studio set = studio_open("hoop", 1);
    studio_click(&set, (vec2){BALL_X + 20, BALL_Y - 100});
    studio_click(&set, hinted_aim(&set));
    cr_assert_eq(studio_await_verdict(&set), PHASE_FAILED);
    cr_assert(studio_says(&set, "floor"));
    studio_close(&set);
}

Test(hoop, a_bounce_off_the_rim_has_its_own_line) {
    studio set = studio_open("hoop", 1);
    vec2 aim = hinted_aim(&set);
    studio_click(&set, (vec2){aim.x - 12, aim.y});
    cr_assert_eq(studio_await_verdict(&set), PHASE_FAILED);
    cr_assert(studio_says(&set, "rim"));
    cr_assert(studio_heard(&set, SOUND_RIM));
    studio_close(&set);
}

Test(hoop, the_clock_runs_out_after_five_seconds) {
    studio set = studio_open("hoop", 1);
    studio_wait(&set, 5 * FRAMES_PER_SECOND - 1);
    cr_assert_eq(set.show->phase, PHASE_PLAYING);
    studio_wait(&set, 1);
    cr_assert_eq(set.show->phase, PHASE_FAILED);
    cr_assert(studio_says(&set, "let go"));
    studio_close(&set);
}

Test(hoop, a_ball_that_drops_in_after_the_clock_does_not_count) {
    studio set = studio_open("hoop", 1);
    studio_wait(&set, HOOP_FRAMES - 30);
    studio_click(&set, hinted_aim(&set));
    studio_wait(&set, 30 + FAILURE_FRAMES);
    cr_assert_eq(studio_result(&set), GAME_LOST);
    cr_assert(studio_says(&set, "hobby"));
    studio_close(&set);
}

Test(hoop, only_a_ball_from_above_scores) {
    ball rising = {.position = {(RIM_LEFT + RIM_RIGHT) / 2.0F, RIM_Y + 30}, .velocity = {0, -300}};
    while (rising.velocity.y < 0) {
        REQUIRE(!(ball_fly(&rising) & BALL_SCORED), "it scored from below");
    }
    cr_assert_lt(rising.position.y, RIM_Y);
}

Test(hoop, no_click_throws_the_ball_off_the_stage) {
    uint64_t seed = 7;
    for (int attempt = 0; attempt < 300; attempt++) {
        size_t range = attempt % 2 ? 800 : 65536;
        int16_t x = (int16_t)random_below(&seed, range);
        ball flying = ball_thrown_at((vec2){x, (int16_t)random_below(&seed, range)});
        for (int frame = 0; frame < HOOP_FRAMES; frame++) {
            ball_fly(&flying);
            vec2 at = flying.position;
            REQUIRE(at.x > 0 && at.x < STAGE_WIDTH && at.y < STAGE_FLOOR, "attempt %d", attempt);
        }
    }
}

Test(hoop, velocities_of_either_sign_and_spin_restore_bit_for_bit) {
    studio set = studio_open("hoop", 1);
    tas_frame start = studio_frame(&set);
    studio_click(&set, (vec2){520, 170});
    ball seen[FAILURE_FRAMES];
    unsigned signs = 0;
    for (int frame = 0; frame < FAILURE_FRAMES; frame++) {
        seen[frame] = round_of(&set)->ball;
        signs |= (seen[frame].velocity.x < 0 ? 1U : 2U) | (seen[frame].velocity.y < 0 ? 4U : 8U);
        studio_wait(&set, 1);
    }
    cr_assert_eq(signs, 15);
    cr_assert_neq(seen[0].spin, seen[FAILURE_FRAMES - 1].spin);
    for (int frame = FAILURE_FRAMES - 1; frame >= 0; frame--) {
        studio_seek(&set, start + 1 + frame);
        REQUIRE(memcmp(&seen[frame], &round_of(&set)->ball, sizeof(ball)) == 0, "frame %d", frame);
    }
    studio_close(&set);
}
