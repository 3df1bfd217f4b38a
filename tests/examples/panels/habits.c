/* What a TAS author does all day: slots, numbers, patterns, markers and watches. */
#include "desk.h"

static void open_toy(void) {
    desk_open(&toy_game, 200, 20);
    roll_scroll_to(desk_panels, 0);
}

TestSuite(habits, .init = open_toy, .fini = desk_close);

static void enter(const char *text) {
    REQUIRE(panels_want_keyboard(desk_panels), "nothing waits for \"%s\"", text);
    desk.message.is_error = false;
    panels_type(desk_panels, text);
    run(COMMAND_CONFIRM);
}

static void go_to(const char *frame) {
    run(COMMAND_GO_TO);
    enter(frame);
}

static const char *rights_from(tas_frame first) {
    static char text[13];
    for (tas_frame i = 0; i < 12; i++) {
        text[i] = input_at(first + i).right ? 'R' : '.';
    }
    return text;
}

static const char *tabs(void) {
    static char text[200];
    size_t length = 0;
    for (size_t i = 0; branches_name(desk_panels, i); i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s;",
                                   branches_name(desk_panels, i));
    }
    return text;
}

Test(habits, tabs_keep_their_order_whatever_is_saved_and_loaded) {
    run(COMMAND_SAVE_SLOT + 1);
    run(COMMAND_NEW_BRANCH);
    run(COMMAND_SAVE_SLOT);
    run(COMMAND_NEXT_BRANCH);
    cr_assert_str_eq(tabs(), "main;take 2;F1 at 20;F2 at 20;");
    click(on_cell(3, TOY_RIGHT));
    run(COMMAND_LOAD_SLOT + 1);
    cr_assert(!input_at(3).right && branches_is_current(desk_panels, 0));
    run(COMMAND_STEP);
    run(COMMAND_SAVE_SLOT);
    cr_assert_str_eq(tabs(), "main;take 2;F1 at 21;F2 at 20;");
    click(area_center(branches_tab(desk_panels, 0)));
    for (int i = 0; i < 4; i++) {
        run(COMMAND_BACKSPACE);
    }
    enter("F3 at 7");
    cr_assert(desk.message.is_error && session_slot_frame(&desk, 2) == TAS_NO_FRAME);
}

Test(habits, a_slot_brings_back_its_markers_and_is_left_if_a_movie_was_saved_on_it) {
    REQUIRE_OK(tas_movie_set_marker(desk.movie, 5, "then"));
    run(COMMAND_SAVE_SLOT);
    REQUIRE_OK(tas_movie_switch_branch(desk.movie, "F1 at 20"));
    session_tick(&desk);
    run(COMMAND_UNDO);
    REQUIRE_OK(tas_movie_delete(desk.movie, 0, 190));
    REQUIRE_OK(tas_movie_set_marker(desk.movie, 300, "later"));
    run(COMMAND_LOAD_SLOT);
    cr_assert(session_frame(&desk) == 20 && session_length(&desk) == 200);
    cr_assert(edit_movie_info(desk_panels).marker_count == 1);
    cr_assert_str_eq(tas_movie_marker(desk.movie, 5), "then");
}

Test(habits, a_frame_is_typed_plainly_or_counted_from_the_playhead) {
    static const struct {
        const char *text;
        tas_frame reached;
    } cases[] = {{"150", 150}, {"-30", 120},   {" + 5", 125},
                 {"12x", 125}, {"1,000", 200}, {"-999", 0},
                 {"010", 10},  {",", 10},      {"99999999999999999999", 10}};
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        go_to(cases[i].text);
        cr_assert_eq(session_frame(&desk), cases[i].reached, "%s", cases[i].text);
    }
    cr_assert(desk.message.is_error && shows("Type a frame's number"));
}

Test(habits, a_number_is_typed_into_a_cell_or_the_whole_selection) {
    click(on_cell(3, TOY_STICK));
    click(on_cell(3, TOY_STICK));
    enter("-128");
    cr_assert(input_at(3).stick == -128 && desk_toy()->world.position == -128);
    click(on_cell(3, TOY_STICK));
    enter("128");
    cr_assert(input_at(3).stick == -128 && shows("from -128 to 127"));
    drag(on_number(5), on_number(7));
    click(on_cell(6, TOY_STICK));
    enter("9");
    cr_assert_eq(desk_toy()->world.position, -128 + 3 * 9);
    run(COMMAND_UNDO);
    cr_assert_eq(desk_toy()->world.position, -128);
}

Test(habits, each_kind_of_cell_takes_its_own_range_and_nothing_else) {
    static const struct {
        tas_kind kind;
        const char *typed, *shown; /* null if it is refused */
    } cases[] = {
        {TAS_U8, "255", "255"},
        {TAS_U8, "256", NULL},
        {TAS_U8, "-1", NULL},
        {TAS_U8, " 0x1F ", "31"},
        {TAS_U16, "1.5", NULL},
        {TAS_I16, "-32768", "-32768"},
        {TAS_I16, "-32769", NULL},
        {TAS_I32, "+7", "7"},
        {TAS_U32, "", NULL},
        {TAS_U64, "18446744073709551615", "18446744073709551615"},
        {TAS_U64, "18446744073709551616", NULL},
        {TAS_I64, "-9223372036854775808", "-9223372036854775808"},
        {TAS_I64, "9223372036854775808", NULL},
        {TAS_F32, "-0.25", "-0.25"},
        {TAS_F32, "-0", "0"},
        {TAS_F32, "1e39", NULL},
        {TAS_F64, "nan", NULL},
        {TAS_F64, "0,5", NULL},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        const column of = {.kind = cases[i].kind};
        cell value;
        bool taken = cell_parse(&of, cases[i].typed, &value) == TAS_OK;
        cr_assert_eq(taken, cases[i].shown != NULL, "%s", cases[i].typed);
        cr_assert(!taken || strcmp(cell_text(&of, value).text, cases[i].shown) == 0, "%s",
                  cases[i].typed);
    }
}

static vec2 on_heading(size_t control) {
    return (vec2){area_center(roll_cell(desk_panels, 0, control)).x,
                  area_center(desk_panels->layout.heading).y};
}

Test(habits, a_pattern_is_painted_from_where_the_stroke_began) {
    run(COMMAND_SET_PATTERN);
    enter("1 00");
    drag(on_cell(1, TOY_RIGHT), on_cell(9, TOY_RIGHT));
    cr_assert_str_eq(rights_from(0), ".R..R..R....");
    run(COMMAND_UNDO);
    drag(on_cell(8, TOY_RIGHT), on_cell(1, TOY_RIGHT));
    cr_assert_str_eq(rights_from(0), "..R..R..R...");
    run(COMMAND_SET_PATTERN);
    enter("12");
    cr_assert(desk.message.is_error);
    run(COMMAND_SELECT_ALL);
    click(on_heading(TOY_RIGHT));
    cr_assert_str_eq(rights_from(189), "R..R..R..R..");
    run(COMMAND_PAINT_PATTERN);
    drag(on_cell(1, TOY_RIGHT), on_cell(2, TOY_RIGHT));
    cr_assert_str_eq(rights_from(0), "RRRR..R..R..");
}

static void record(int frames) {
    for (int i = 0; i < frames; i++) {
        run(COMMAND_STEP);
    }
}

Test(habits, a_button_is_held_or_fires_by_itself_but_only_in_a_recording) {
    click_with(on_heading(TOY_RIGHT), POINTER_SECONDARY, 0);
    record(1);
    run(COMMAND_RECORD);
    record(2);
    controls_hold(&desk.controls, TOY_RIGHT, true);
    record(1);
    controls_hold(&desk.controls, TOY_RIGHT, false);
    record(1);
    click_with(on_heading(TOY_RIGHT), POINTER_SECONDARY, 0);
    record(4);
    run(COMMAND_STEP_BACK);
    record(2);
    run(COMMAND_RELEASE_BUTTONS);
    record(2);
    cr_assert_str_eq(rights_from(20), ".RR.RR.R.R..");
}

Test(habits, markers_are_listed_and_walked_through) {
    for (tas_frame frame = 5; frame < 200; frame += 5) {
        REQUIRE_OK(tas_movie_set_marker(desk.movie, frame, frame == 190 ? "boss" : ""));
    }
    run(COMMAND_MARKERS);
    click_button(BUTTON_NEXT_MARKER);
    cr_assert(session_frame(&desk) == 25 && !shows("boss"));
    click(area_center(markers_row(desk_panels, 1)));
    click_button(BUTTON_PREVIOUS_MARKER);
    click_button(BUTTON_PREVIOUS_MARKER);
    cr_assert(session_frame(&desk) == 5 && shows("no earlier marker"));
    panels_wheel(desk_panels, area_center(desk_panels->layout.drawer), (vec2){0, -100}, 0);
    cr_assert(shows("boss"));
    click(area_center(markers_row(desk_panels, 37)));
    cr_assert_eq(session_frame(&desk), 190);
}

Test(habits, a_search_narrows_the_inspector_and_a_pin_outlasts_it) {
    const inspector *view = &desk_panels->inspector;
    run(COMMAND_SEARCH);
    panels_type(desk_panels, "TICK hero");
    desk_settle();
    cr_assert(view->line_count == 2 && shows("ticks") && !shows("position"));
    run(COMMAND_CONFIRM);
    run(COMMAND_STEP);
    cr_assert(view->lines[1].changed && strcmp(view->lines[1].before, "20") == 0);
    click((vec2){view->list.x + 50, view->list.y + 1.5F * THEME_ROW});
    run(COMMAND_SEARCH);
    enter("4080");
    run(COMMAND_STEP);
    cr_assert(shows("memory[4080]") && shows("hero ticks") && shows("21 →"));
    cr_assert_str_eq(view->pins[0].value, "22");
    click(area_center(view->pinned));
    run(COMMAND_SEARCH);
    run(COMMAND_CANCEL);
    cr_assert(!shows("hero ticks") && shows("position"));
}

Test(habits, the_meter_tells_which_block_and_fields_change) {
    const cost_list *view = &desk_panels->costs;
    click(area_center(desk_panels->layout.meter));
    cr_assert(view->block_count == 2 && shows("changed/frame") && shows("ticks"));
    for (size_t i = 0; i < view->line_count; i++) {
        const cost_line *line = &view->lines[i];
        bool idle = strcmp(line->name, "machine") == 0;
        cr_assert(idle ? line->changed == 0 && line->stored > 0 : line->changed > 0, "%s",
                  line->name);
    }
    run(COMMAND_COSTS);
    cr_assert_not(shows("changed/frame"));
}

static void note_rebinding(void *user, size_t entry, const char *keys) {
    (void)user;
    keymap_bind(&desk.keys, entry, keys);
}

Test(habits, the_help_shows_and_resets_a_rebound_key) {
    panels_set_host(desk_panels, &(panels_host){.rebind = note_rebinding});
    cr_assert_eq(keymap_bind(&desk.keys, COMMAND_STEP, "Keypad 6,A"),
                 BOUND_COMMAND_COUNT + TOY_LEFT);
    cr_assert_str_eq(desk.keys.lists[BOUND_COMMAND_COUNT + TOY_LEFT].text, "Left");
    run(COMMAND_HELP);
    click(area_center(help_row(desk_panels, COMMAND_STEP)));
    cr_assert(panels_rebinding(desk_panels) == COMMAND_STEP && shows("Press a key"));
    run(COMMAND_CANCEL);
    cr_assert(shows("Keypad 6") && !shows("Period"));
    click_with(area_center(help_row(desk_panels, COMMAND_STEP)), POINTER_SECONDARY, 0);
    cr_assert(shows("Period") && keymap_command(&desk.keys, "A") == COMMAND_NONE);
}
