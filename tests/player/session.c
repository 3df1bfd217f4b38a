#include "player/session.h"
#include "support/support.h"
#include "toy.h"

static session played;
static game changed;
static int sounds_heard;

static void hear(void *user, const tas_event *event) {
    (void)user;
    (void)event;
    sounds_heard++;
}

static void open_game(const game *chosen) {
    static const char *const values[2] = {0};
    REQUIRE_OK(session_open(&played, chosen, &(game_setup){1, values}));
    played.listener.hear = hear;
}

static void open_toy(void) {
    changed = toy_game;
    open_game(&changed);
}

static void close_toy(void) {
    session_close(&played);
}

static const toy_state *state(void) {
    return &((const toy *)played.self)->state;
}

static void tick(int count) {
    for (int i = 0; i < count; i++) {
        session_tick(&played);
    }
}

static void settle(void) {
    while (played.seeking.active) {
        session_continue_seek(&played);
    }
}

static void seek(tas_frame frame) {
    session_seek(&played, frame);
    settle();
}

static void hold(size_t binding, int ticks) {
    controls_hold(&played.controls, binding, true);
    tick(ticks);
    controls_hold(&played.controls, binding, false);
}

static void paint(tas_frame first, tas_frame count, size_t control, bool value) {
    REQUIRE_OK(tas_movie_set_control(played.movie, first, count, control, &value));
    session_after_edit(&played, first);
    settle();
}

TestSuite(session, .init = open_toy, .fini = close_toy);

Test(session, a_tap_between_two_ticks_is_recorded_once) {
    hold(TOY_RIGHT, 0);
    tick(3);
    cr_assert_eq(state()->place, 1);
}

Test(session, a_key_held_across_a_pause_stays_held_and_a_once_key_fires_once) {
    controls_hold(&played.controls, TOY_RIGHT, true);
    controls_hold(&played.controls, TOY_HOP, true);
    session_set_paused(&played, true);
    tick(10);
    cr_assert_eq(session_frame(&played), 0);
    session_step(&played);
    session_set_paused(&played, false);
    tick(4);
    cr_assert_eq(state()->place, 5);
    cr_assert_eq(state()->hops, 1);
}

Test(session, a_click_while_paused_overwrites_this_frame_and_steps_once) {
    tick(10);
    session_step_back(&played);
    session_step_back(&played);
    settle();
    session_click(&played, (vec2){123.5f, 45});
    tick(5);
    cr_assert(session_frame(&played) == 9 && session_length(&played) == 9);
    cr_assert(state()->clicks == 1 && state()->x == 123 && state()->y == 45);
}

Test(session, playback_ignores_the_controls_pauses_at_the_end_and_records_only_if_asked) {
    hold(TOY_RIGHT, 10);
    session_set_recording(&played, false);
    seek(0);
    session_click(&played, (vec2){1, 1});
    session_set_speed(&played, 2);
    hold(TOY_LEFT, 13);
    cr_assert(played.paused && !played.recording && session_length(&played) == 10);
    cr_assert(state()->place == 10 && state()->clicks == 0);
    session_toggle_pause(&played);
    hold(TOY_LEFT, 1);
    cr_assert(played.recording && state()->place == 6);
}

Test(session, the_games_end_pauses_nothing_and_says_how_to_go_back) {
    hold(TOY_LEFT, 30);
    cr_assert(session_ended(&played) && !played.paused);
    cr_assert_not_null(strstr(played.message.text, "rewind"));
    played.rewinding = true;
    tick(5);
    settle();
    played.rewinding = false;
    cr_assert_eq(session_frame(&played), 15);
    hold(TOY_RIGHT, 10);
    cr_assert_eq(state()->place, -5);
}

Test(session, watching_a_movie_to_the_games_end_does_not_start_recording) {
    hold(TOY_LEFT, 30);
    session_set_recording(&played, false);
    seek(0);
    tick(30);
    seek(0);
    tick(1);
    cr_assert_eq(session_length(&played), 20);
}

Test(session, speed_is_frames_to_a_tick) {
    session_set_speed(&played, -2);
    tick(8);
    cr_assert_eq(session_frame(&played), 2);
    session_set_speed(&played, 2);
    tick(2);
    cr_assert_eq(session_frame(&played), 10);
}

Test(session, a_tick_lasts_one_frame_at_the_games_own_rate) {
    changed.frame_rate = 50;
    tick(100);
    cr_assert_eq(session_frame(&played), 100);
    cr_assert_float_eq(played.seconds, 2, 1e-9);
}

static size_t sealed_bytes(void) {
    tas_history_stats stats;
    tas_timeline_get_stats(played.timeline, &stats);
    return stats.sealed_bytes;
}

Test(session, spare_time_compresses_older_frames_and_changes_none) {
    int sealings = 0;
    for (int round = 0; round < 200; round++) {
        hold(TOY_RIGHT, 30);
        size_t before = sealed_bytes();
        session_tidy(&played, -1);
        cr_assert_eq(sealed_bytes(), before);
        session_tidy(&played, 60);
        sealings += sealed_bytes() > before;
    }
    cr_assert_gt(sealings, 0);
    seek(1234);
    cr_assert_eq(state()->place, 1234);
}

Test(session, sounds_are_heard_in_play_and_never_in_seeks) {
    hold(TOY_HOP, 5);
    seek(0);
    paint(3, 1, TOY_HOP, true);
    seek(5);
    cr_assert_eq(sounds_heard, 1);
    seek(0);
    tick(5);
    cr_assert_eq(sounds_heard, 3);
}

Test(session, after_edits_it_returns_even_past_one_that_ended_the_game) {
    tick(50);
    paint(0, 25, TOY_LEFT, true);
    cr_assert_eq(session_frame(&played), 20);
    paint(10, 15, TOY_LEFT, false);
    cr_assert(session_frame(&played) == 50 && state()->place == -10);
    session_undo(&played);
    settle();
    cr_assert_eq(session_frame(&played), 20);
    session_redo(&played);
    settle();
    cr_assert_eq(session_frame(&played), 50);
}

Test(session, without_returning_it_goes_to_the_edit_and_plays_it_back) {
    tick(50);
    session_set_returns_after_edit(&played, false);
    paint(10, 5, TOY_RIGHT, true);
    cr_assert_eq(session_frame(&played), 10);
    tick(20);
    cr_assert(state()->place == 5 && session_length(&played) == 50);
}

Test(session, a_long_seek_takes_ticks_and_can_be_cancelled) {
    REQUIRE_OK(tas_movie_insert(played.movie, 0, 50000000, NULL));
    session_seek(&played, 50000000);
    cr_assert(played.seeking.active);
    tas_frame first = session_frame(&played);
    tick(1);
    cr_assert_gt(session_frame(&played), first);
    session_cancel_seek(&played);
    tick(1);
    cr_assert(!played.seeking.active && session_length(&played) == 50000000);
}

Test(session, a_slot_brings_back_its_state_and_the_inputs_that_lead_there) {
    uint64_t seed = 7;
    toy_state saved[SLOT_COUNT] = {0};
    for (int round = 0; round < 600; round++) {
        int slot = (int)random_below(&seed, SLOT_COUNT);
        switch (random_below(&seed, 5)) {
        case 0:
            session_save_slot(&played, slot);
            saved[slot] = *state();
            REQUIRE(session_slot_frame(&played, slot) == session_frame(&played), "not saved");
            break;
        case 1:
            session_set_recording(&played, random_below(&seed, 2) == 0);
            session_load_slot(&played, slot);
            settle();
            REQUIRE(session_slot_frame(&played, slot) == TAS_NO_FRAME ||
                        (state()->place == saved[slot].place && state()->hops == saved[slot].hops),
                    "round %d", round);
            break;
        case 2:
            seek((tas_frame)random_below(&seed, (size_t)session_length(&played) + 1));
            break;
        default:
            hold(random_below(&seed, 3), (int)random_below(&seed, 9));
        }
        REQUIRE(!played.message.is_error, "%s", played.message.text);
    }
    tas_movie_info info;
    tas_movie_get_info(played.movie, &info);
    cr_assert_str_eq(tas_movie_branch_name(played.movie, info.branch), "main");
    cr_assert_eq(info.branch_count, 1 + SLOT_COUNT);
    REQUIRE_OK(tas_timeline_verify(played.timeline, NULL, NULL));
}

Test(session, a_slot_keeps_later_inputs_in_playback_and_a_load_can_be_undone) {
    hold(TOY_RIGHT, 10);
    session_save_slot(&played, 0);
    hold(TOY_RIGHT, 10);
    session_set_recording(&played, false);
    session_load_slot(&played, 0);
    cr_assert_eq(session_length(&played), 20);
    session_set_recording(&played, true);
    session_load_slot(&played, 0);
    cr_assert_eq(session_length(&played), 10);
    session_undo(&played);
    cr_assert_eq(session_length(&played), 20);
}

static int director_ticks;

static tas_status add_a_hop(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)self;
    (void)timeline;
    (void)turn;
    director_ticks++;
    ((toy_input *)input)->hop = true;
    return TAS_OK;
}

Test(session, a_director_sees_every_tick_and_changes_only_what_is_recorded) {
    tick(5);
    changed.director.tick = add_a_hop;
    session_set_recording(&played, false);
    seek(0);
    tick(5);
    session_toggle_pause(&played);
    tick(3);
    session_set_paused(&played, true);
    tick(2);
    cr_assert_eq(state()->hops, 3);
    played.rewinding = true;
    tick(1);
    cr_assert_eq(director_ticks, 11);
}

static bool locked(const void *self) {
    (void)self;
    return true;
}

Test(session, a_locked_timeline_refuses_every_command_and_plays_on) {
    tick(5);
    session_save_slot(&played, 0);
    tick(5);
    changed.director.locks_timeline = locked;
    seek(0);
    session_step(&played);
    session_step_back(&played);
    session_undo(&played);
    session_load_slot(&played, 0);
    session_set_speed(&played, -1);
    session_set_recording(&played, false);
    played.rewinding = played.hurrying = true;
    tick(2);
    cr_assert(session_frame(&played) == 12 && played.recording && !played.paused);
}

Test(session, a_binding_to_no_control_is_refused_by_name) {
    static const game_binding wrong[] = {{.control = "jump"}};
    static const char *const values[2] = {0};
    game broken = toy_game;
    broken.bindings = wrong;
    broken.binding_count = 1;
    session other;
    REQUIRE_ERROR(session_open(&other, &broken, &(game_setup){1, values}), TAS_ERROR_CALLBACK,
                  "\"jump\"");
}
