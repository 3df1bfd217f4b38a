/* Moving about the movie, and what the panels show of it. */
#include "desk.h"

static void open_toy(void) {
    desk_open(&toy_game, 1000, 0);
}

TestSuite(viewing, .init = open_toy, .fini = desk_close);

static void play(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        session_tick(&desk);
        desk_settle();
    }
}

Test(viewing, a_click_on_a_frame_seeks_and_leaves_the_rows_in_place) {
    tas_frame last = roll_rows_in_sight(desk_panels) - 1;
    click(on_number(last));
    cr_assert_eq(desk_toy()->world.ticks, last);
    cr_assert_eq(desk_panels->roll.top, 0);
}

Test(viewing, the_roll_follows_play_until_it_is_scrolled_away) {
    click_button(BUTTON_PLAY);
    play(100);
    cr_assert(shows("PLAYING") && roll_shows(desk_panels, 100));
    panels_wheel(desk_panels, on_number(100), (vec2){0, 20}, 0);
    tas_frame top = desk_panels->roll.top;
    play(10);
    cr_assert(desk_panels->roll.top == top && shows("Playhead"));
    cr_assert(
        area_holds(panels_roll_area(desk_panels), area_center(panels_playhead_row(desk_panels))));
    click(area_center(roll_follow_button(desk_panels)));
    play(100);
    cr_assert(roll_shows(desk_panels, 210));
}

Test(viewing, scrubbing_resumes_playback_but_never_recording) {
    rect bar = desk_panels->layout.scrubber;
    click_button(BUTTON_PLAY);
    drag(area_left(bar, 1), area_center(bar));
    cr_assert(session_frame(&desk) == 500 && !desk.paused && roll_shows(desk_panels, 500));
    click_button(BUTTON_RECORD);
    cr_assert(shows("RECORDING"));
    drag(area_center(bar), area_left(bar, -50));
    play(3);
    cr_assert(session_frame(&desk) == 0 && session_length(&desk) == 1000);
    cr_assert(shows("PAUSED") && shows("will record over what follows"));
}

Test(viewing, a_pin_on_the_scrubber_leads_to_its_very_frame) {
    REQUIRE_OK(tas_movie_set_marker(desk.movie, 503, "here"));
    rect bar = desk_panels->layout.scrubber;
    click((vec2){area_center(bar).x, bar.y + 8});
    cr_assert_eq(session_frame(&desk), 503);
}

Test(viewing, the_transport_moves_the_playhead) {
    REQUIRE_OK(tas_movie_set_control(desk.movie, 40, 1, TOY_LEFT, &(bool){true}));
    const struct {
        button_id button;
        tas_frame frame;
    } steps[] = {{BUTTON_STEP, 1},        {BUTTON_NEXT_INPUT, 40},     {BUTTON_END, 1000},
                 {BUTTON_STEP_BACK, 999}, {BUTTON_PREVIOUS_INPUT, 40}, {BUTTON_START, 0}};
    for (size_t i = 0; i < TAS_COUNT(steps); i++) {
        click_button(steps[i].button);
        cr_assert_eq(session_frame(&desk), steps[i].frame);
        cr_assert(roll_shows(desk_panels, steps[i].frame));
    }
    click_button(BUTTON_SLOWER);
    cr_assert(shows("1/2×"));
}

Test(viewing, ten_million_frames_cost_no_more_to_draw_and_all_are_in_reach) {
    size_t cost = drawing_cost();
    REQUIRE_OK(tas_movie_insert(desk.movie, 1000, 9999000, NULL));
    desk_settle();
    rect track = desk_panels->layout.row_track;
    drag(area_center(track), (vec2){track.x, PANELS_HEIGHT});
    click(on_cell(9999999, TOY_LEFT));
    cr_assert(input_at(9999999).left && shows("9,999,999"));
    cr_assert_lt(drawing_cost(), cost + cost / 4);
}

Test(viewing, the_last_of_many_columns_is_in_reach_in_the_smallest_window) {
    desk_close();
    desk_open(&toy_wide_game, 10, 0);
    panels_resize(desk_panels, (vec2){1, 1});
    panels_wheel(desk_panels, on_number(1), (vec2){100, 0}, 0);
    vec2 throttle = on_cell(1, TOY_WIDE_BUTTONS);
    click(on_cell(1, TOY_WIDE_BUTTONS - 1));
    cr_assert_eq(edit_cell(desk_panels, 1, TOY_WIDE_BUTTONS - 1).u8, 1);
    panels_wheel(desk_panels, throttle, (vec2){0, 7}, MODIFIER_CONTROL);
    cr_assert_eq(edit_cell(desk_panels, 1, TOY_WIDE_BUTTONS).f32, (float)0.07);
    panels_wheel(desk_panels, throttle, (vec2){0, -7}, MODIFIER_CONTROL);
    cr_assert_eq(edit_cell(desk_panels, 1, TOY_WIDE_BUTTONS).u64, 0);
}

static bool overlap(rect one, rect other) {
    return one.x < other.x + other.width && other.x < one.x + one.width &&
           one.y < other.y + other.height && other.y < one.y + one.height;
}

Test(viewing, nothing_overlaps_or_leaves_a_window_of_any_size) {
    uint64_t seed = 1;
    for (size_t trial = 0; trial < 300; trial++) {
        vec2 size = {(float)(PANELS_MIN_WIDTH + random_below(&seed, 1 + trial * 10)),
                     (float)(PANELS_MIN_HEIGHT + random_below(&seed, 1 + trial * 6))};
        panels_resize(desk_panels, size);
        run(trial % 4 < 2 ? COMMAND_INSPECTOR : COMMAND_MARKERS);
        const window_layout *layout = &desk_panels->layout;
        rect areas[BUTTON_COUNT + 5] = {layout->game, layout->rows, layout->tabs, layout->scrubber,
                                        layout->clock};
        memcpy(areas + 5, layout->buttons, sizeof layout->buttons);
        for (size_t i = 0; i < TAS_COUNT(areas); i++) {
            rect area = areas[i];
            bool in_drawer = i == 5 + BUTTON_PREVIOUS_MARKER || i == 5 + BUTTON_NEXT_MARKER;
            if (in_drawer && desk_panels->drawer != DRAWER_MARKERS) {
                continue;
            }
            REQUIRE(area.x >= 0 && area.y >= 0 && area.width >= 24 && area.height >= 24 &&
                        area.x + area.width <= size.x && area.y + area.height <= size.y,
                    "area %zu in %g by %g", i, size.x, size.y);
            for (size_t j = 0; j < i; j++) {
                REQUIRE(!overlap(area, areas[j]), "%zu and %zu in %g by %g", i, j, size.x, size.y);
            }
        }
    }
}

Test(viewing, the_inspector_picks_out_what_changed) {
    const inspector *view = &desk_panels->inspector;
    click_button(BUTTON_INSPECTOR);
    click_button(BUTTON_STEP);
    cr_assert_str_eq(view->lines[2].name, "ticks");
    for (size_t i = 0; i < view->line_count; i++) {
        cr_assert_eq(view->lines[i].changed, i == 2);
    }
    cr_assert(shows("0 →") && shows("00ff0000 00000000 00000000 00000000"));
    click(on_cell(0, TOY_RIGHT));
    cr_assert(view->lines[1].changed && !view->lines[2].changed);
    click(area_center(view->filter));
    cr_assert(shows("position") && !shows("ticks"));
}

Test(viewing, the_inspector_goes_to_the_first_block_that_changes_but_only_once) {
    run(COMMAND_INSPECTOR);
    desk_toy()->memory[0]++;
    desk_settle();
    cr_assert_str_eq(desk_panels->inspector.lines[0].name, "machine");
    click_button(BUTTON_STEP);
    cr_assert_str_eq(desk_panels->inspector.lines[0].name, "machine");
}

Test(viewing, the_inspector_scrolls_to_its_end_and_folds_blocks) {
    const inspector *view = &desk_panels->inspector;
    run(COMMAND_INSPECTOR);
    panels_wheel(desk_panels, area_center(view->list), (vec2){0, -1000}, 0);
    desk_settle();
    cr_assert(shows("memory[4080]") && !shows("position"));
    panels_wheel(desk_panels, area_center(view->list), (vec2){0, 1000}, 0);
    desk_settle();
    click((vec2){view->list.x + 30, view->list.y + 5});
    cr_assert(shows("hero") && !shows("position") && shows("memory[0]"));
}

Test(viewing, a_state_that_is_slow_to_save_is_inspected_seldom_and_not_when_closed) {
    desk_toy()->saves = 0;
    desk_toy()->seconds_to_save = 0.02;
    desk_settle();
    cr_assert_eq(desk_toy()->saves, 0);
    panels_run(desk_panels, COMMAND_INSPECTOR);
    for (int picture = 0; picture < 60; picture++) {
        panels_update(desk_panels, 1.0 / 60);
    }
    cr_assert(desk_toy()->saves >= 1 && desk_toy()->saves <= 5, "%d saves", desk_toy()->saves);
}

Test(viewing, help_lists_every_key_and_a_click_only_closes_it) {
    click_button(BUTTON_HELP);
    for (size_t i = 0; i < BOUND_COMMAND_COUNT; i++) {
        cr_assert(shows(command_infos[i].action), "%s", command_infos[i].action);
    }
    cr_assert(shows("Right") && shows("Gamepad back"));
    click(on_cell(3, TOY_LEFT));
    cr_assert(!shows("Gamepad back") && !input_at(3).left);
}

Test(viewing, help_names_a_games_keys_by_what_they_do) {
    click_button(BUTTON_HELP);
    cr_assert(shows("Walk west"));
}

Test(viewing, the_game_waits_under_the_help) {
    session_set_paused(&desk, false);
    run(COMMAND_HELP);
    session_tick(&desk);
    cr_assert_eq(session_frame(&desk), 0);
    run(COMMAND_CANCEL);
    session_tick(&desk);
    cr_assert_eq(session_frame(&desk), 1);
}

Test(viewing, a_locked_game_says_when_it_is_paused) {
    desk_toy()->locked = true;
    cr_assert(shows("PAUSED") && !shows("LOCKED"));
    click_button(BUTTON_PLAY);
    cr_assert(shows("LOCKED") && !shows("PAUSED"));
}

Test(viewing, a_director_may_take_a_click_or_make_input_of_one_on_the_panels) {
    session_set_recording(&desk, true);
    desk_toy()->claim = CLAIM_TAKEN;
    vec2 on_game = area_center(panels_game_area(desk_panels));
    cr_assert(panels_pointer_down(desk_panels, on_game, POINTER_PRIMARY, 0));
    cr_assert_eq(session_length(&desk), 1000);
    desk_toy()->claim = CLAIM_INPUT;
    click(on_cell(3, TOY_LEFT));
    cr_assert(input_at(0).click && input_at(0).x > toy_game.size.x && !input_at(3).left);
}

static void count_answer(void *user, panels_answer answer) {
    ((int *)user)[answer]++;
}

Test(viewing, a_prompt_takes_everything_until_it_is_answered) {
    int answers[ANSWER_COUNT] = {0};
    panels_prompt prompt = {
        "Recover?", "It was not saved.", {"Yes", "No", "Later"}, count_answer, answers};
    panels_ask(desk_panels, &prompt);
    click(on_cell(3, TOY_LEFT));
    run(COMMAND_DELETE);
    cr_assert(shows("Recover?") && !input_at(3).left && session_length(&desk) == 1000);
    click(area_center(prompt_button(desk_panels, ANSWER_ACCEPT)));
    cr_assert(answers[ANSWER_ACCEPT] == 1 && !panels_want_keyboard(desk_panels));
    panels_ask(desk_panels, &prompt);
    run(COMMAND_NEXT_CHOICE);
    run(COMMAND_CANCEL);
    cr_assert(answers[ANSWER_DECLINE] == 0 && answers[ANSWER_CANCEL] == 1);
    panels_ask(desk_panels, &prompt);
    run(COMMAND_NEXT_CHOICE);
    run(COMMAND_CONFIRM);
    cr_assert(answers[ANSWER_ACCEPT] == 1 && answers[ANSWER_DECLINE] == 1);
}
