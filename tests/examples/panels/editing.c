/* Changing the movie by pointer and by command. */
#include "desk.h"

static void open_toy(void) {
    desk_open(&toy_game, 200, 20);
    roll_scroll_to(desk_panels, 0);
}

TestSuite(editing, .init = open_toy, .fini = desk_close);

/* The first frames, with L or R where that is pressed. */
static const char *pattern(void) {
    static char text[13];
    for (tas_frame frame = 0; frame < 12; frame++) {
        text[frame] = input_at(frame).left ? 'L' : input_at(frame).right ? 'R' : '.';
    }
    return text;
}

Test(editing, a_stroke_paints_one_column_and_undoes_as_one) {
    drag(on_cell(2, TOY_RIGHT), on_cell(8, TOY_LEFT));
    cr_assert_str_eq(pattern(), "..RRRRRRR...");
    drag(on_cell(6, TOY_RIGHT), on_cell(4, TOY_RIGHT));
    cr_assert_str_eq(pattern(), "..RR...RR...");
    click_button(BUTTON_UNDO);
    cr_assert_str_eq(pattern(), "..RRRRRRR...");
    click_button(BUTTON_UNDO);
    cr_assert_str_eq(pattern(), "............");
    click_button(BUTTON_REDO);
    click_with(on_cell(3, TOY_RIGHT), POINTER_SECONDARY, 0);
    cr_assert_str_eq(pattern(), "..R.RRRRR...");
}

Test(editing, an_edit_in_the_past_shows_its_outcome_or_goes_there) {
    drag(on_cell(2, TOY_RIGHT), on_cell(6, TOY_RIGHT));
    cr_assert_eq(session_frame(&desk), 20);
    cr_assert_eq(desk_toy()->world.position, 5);
    click_button(BUTTON_RETURN);
    click(on_cell(4, TOY_RIGHT));
    cr_assert_eq(session_frame(&desk), 4);
    cr_assert_eq(desk_toy()->world.position, 2);
}

Test(editing, a_stroke_below_the_rows_scrolls_and_paints_past_the_end) {
    vec2 start = on_cell(5, TOY_LEFT);
    press(start);
    panels_pointer_move(desk_panels, (vec2){start.x, PANELS_HEIGHT + 100});
    for (int tick = 0; tick < 100 && session_length(&desk) < 300; tick++) {
        desk_settle();
    }
    release();
    cr_assert_geq(session_length(&desk), 300);
    for (tas_frame frame = 0; frame < session_length(&desk); frame++) {
        REQUIRE(input_at(frame).left == (frame >= 5), "frame %d", (int)frame);
    }
    run(COMMAND_UNDO);
    cr_assert_eq(session_length(&desk), 200);
    cr_assert_eq(tas_movie_next_input(desk.movie, -1), TAS_NO_FRAME);
}

Test(editing, selected_frames_are_copied_cut_and_pasted) {
    click(on_cell(1, TOY_LEFT));
    click(on_cell(2, TOY_RIGHT));
    drag(on_number(2), on_number(1));
    cr_assert_eq(session_frame(&desk), 20);
    click_button(BUTTON_COPY);
    click(on_number(5));
    click_button(BUTTON_PASTE);
    cr_assert_str_eq(pattern(), ".LR..LR.....");
    click(on_number(2));
    click_with(on_number(5), POINTER_PRIMARY, MODIFIER_SHIFT);
    click_button(BUTTON_CUT);
    cr_assert_str_eq(pattern(), ".L....R.....");
    click_with(on_number(8), POINTER_PRIMARY, MODIFIER_CONTROL);
    run(COMMAND_PASTE);
    cr_assert_str_eq(pattern(), ".L....R.R..L");
    cr_assert_eq(session_length(&desk), 200);
}

Test(editing, selected_frames_are_cloned_inserted_deleted_and_cleared) {
    click(on_cell(1, TOY_LEFT));
    click(on_cell(2, TOY_RIGHT));
    drag(on_number(1), on_number(2));
    click_button(BUTTON_CLONE);
    cr_assert_str_eq(pattern(), ".LRLR.......");
    click_button(BUTTON_INSERT);
    cr_assert_str_eq(pattern(), "...LRLR.....");
    drag(on_number(3), on_number(5));
    click_button(BUTTON_DELETE);
    cr_assert_str_eq(pattern(), "...R........");
    click_button(BUTTON_SELECT_ALL);
    click((vec2){on_cell(0, TOY_LEFT).x, area_center(desk_panels->layout.heading).y});
    cr_assert_str_eq(pattern(), "LLLLLLLLLLLL");
    click_button(BUTTON_CLEAR);
    cr_assert_eq(tas_movie_next_input(desk.movie, -1), TAS_NO_FRAME);
    cr_assert_eq(session_length(&desk), 201);
}

Test(editing, nothing_is_cleared_or_erased_past_the_end) {
    click_button(BUTTON_END);
    run(COMMAND_CLEAR);
    cr_assert(shows("The movie ends before frame 200"));
    click_with(on_cell(202, TOY_LEFT), POINTER_SECONDARY, 0);
    cr_assert_eq(session_length(&desk), 200);
}

Test(editing, an_axis_is_nudged_within_its_limits_and_copied_down) {
    vec2 at = on_cell(3, TOY_STICK);
    drag(at, (vec2){at.x + 10, at.y});
    cr_assert_eq(input_at(3).stick, 5);
    panels_wheel(desk_panels, at, (vec2){0, -1}, MODIFIER_CONTROL | MODIFIER_SHIFT);
    cr_assert_eq(input_at(3).stick, -5);
    drag(at, (vec2){at.x - 900, at.y});
    cr_assert_eq(input_at(3).stick, INT8_MIN);
    drag(at, on_cell(5, TOY_STICK));
    cr_assert_eq(desk_toy()->world.position, 3 * INT8_MIN);
    panels_wheel(desk_panels, at, (vec2){0, -1}, 0);
    cr_assert_eq(desk_panels->roll.top, 3);
    cr_assert_eq(input_at(3).stick, INT8_MIN);
}

Test(editing, a_click_comes_and_goes_with_its_position) {
    click(on_cell(4, TOY_CLICK));
    cr_assert(input_at(4).click && input_at(4).x == 400 && input_at(4).y == 300);
    vec2 at = on_cell(4, TOY_X);
    drag(at, (vec2){at.x + 40, at.y});
    panels_wheel(desk_panels, on_cell(4, TOY_Y), (vec2){0, 2}, 0);
    desk_settle();
    cr_assert(desk_toy()->world.target[0] == 420 && desk_toy()->world.target[1] == 302);
    click(on_cell(4, TOY_CLICK));
    cr_assert_eq(tas_movie_next_input(desk.movie, -1), TAS_NO_FRAME);
    click(on_cell(6, TOY_CLICK));
    cr_assert(input_at(6).click && input_at(6).x == 420 && input_at(6).y == 302);
    at = on_cell(6, TOY_Y);
    drag(at, (vec2){at.x + 2000, at.y});
    cr_assert_eq(input_at(6).y, 599);
}

Test(editing, a_click_that_scrolls_under_the_wheel_is_not_nudged) {
    click(on_cell(7, TOY_CLICK));
    vec2 at = on_cell(4, TOY_X);
    panels_wheel(desk_panels, at, (vec2){0, -1}, 0);
    panels_wheel(desk_panels, (vec2){at.x + 1, at.y}, (vec2){0, -1}, 0);
    cr_assert_eq(desk_panels->roll.top, 6);
    cr_assert_eq(input_at(7).x, 400);
}

Test(editing, the_ghost_shows_a_click_and_can_be_dragged) {
    rect stage = panels_game_area(desk_panels);
    vec2 middle = area_center(stage);
    click(on_cell(4, TOY_CLICK));
    cr_assert(shows("frame 4"));
    panels_pointer_move(desk_panels, middle);
    cr_assert_not(shows("frame 4"));
    cr_assert_not(panels_pointer_down(desk_panels, middle, POINTER_PRIMARY, 0));
    click(on_cell(4, TOY_X));
    drag(middle, (vec2){middle.x + stage.width / 4, middle.y});
    cr_assert(desk_toy()->world.target[0] == 600 && desk_toy()->world.target[1] == 300);
    run(COMMAND_UNDO);
    cr_assert_eq(input_at(4).x, 400);
}

Test(editing, a_note_is_typed_corrected_and_removed) {
    run(COMMAND_MARKER);
    cr_assert(panels_want_keyboard(desk_panels));
    panels_type(desk_panels, "100%s déjà");
    run(COMMAND_BACKSPACE);
    run(COMMAND_CONFIRM);
    cr_assert_str_eq(tas_movie_marker(desk.movie, 20), "100%s déj");
    cr_assert(shows("100%s déj"));
    click(area_center(roll_note(desk_panels, 20)));
    panels_type(desk_panels, " and more");
    run(COMMAND_CANCEL);
    cr_assert_str_eq(tas_movie_marker(desk.movie, 20), "100%s déj");
    click_with(on_number(20), POINTER_SECONDARY, 0);
    cr_assert_null(tas_movie_marker(desk.movie, 20));
}

Test(editing, a_long_note_is_never_cut_inside_a_letter_or_by_editing) {
    run(COMMAND_MARKER);
    for (int i = 0; i < 200; i++) {
        panels_type(desk_panels, "é");
    }
    run(COMMAND_CONFIRM);
    cr_assert_eq(strlen(tas_movie_marker(desk.movie, 20)), 254);
    char long_note[1000] = {0};
    memset(long_note, 'a', sizeof long_note - 1);
    REQUIRE_OK(tas_movie_set_marker(desk.movie, 20, long_note));
    run(COMMAND_MARKER);
    run(COMMAND_CONFIRM);
    cr_assert_str_eq(tas_movie_marker(desk.movie, 20), long_note);
}

Test(editing, branches_are_added_switched_renamed_and_removed) {
    click_button(BUTTON_NEW_BRANCH);
    click(on_cell(1, TOY_RIGHT));
    click(area_center(branches_tab(desk_panels, 0)));
    cr_assert(session_frame(&desk) == 20 && desk_toy()->world.position == 0);
    run(COMMAND_NEXT_BRANCH);
    cr_assert_eq(desk_toy()->world.position, 1);
    click(area_center(branches_tab(desk_panels, 1)));
    panels_type(desk_panels, "b");
    run(COMMAND_CONFIRM);
    click(area_right(branches_tab(desk_panels, 0), 10));
    cr_assert_str_eq(tas_movie_branch_name(desk.movie, 0), "take 2b");
    cr_assert_null(tas_movie_branch_name(desk.movie, 1));
    for (int i = 0; i < 30; i++) {
        run(COMMAND_NEW_BRANCH);
    }
    cr_assert_gt(branches_tab(desk_panels, 30).width, 0);
}

Test(editing, a_lock_ends_a_stroke_and_its_undo_group) {
    press(on_cell(1, TOY_LEFT));
    desk_toy()->locked = true;
    panels_pointer_move(desk_panels, on_cell(5, TOY_LEFT));
    cr_assert(shows("the game has the timeline"));
    desk_toy()->locked = false;
    REQUIRE_OK(tas_movie_set_control(desk.movie, 3, 1, TOY_RIGHT, &(bool){true}));
    REQUIRE_OK(tas_movie_undo(desk.movie));
    cr_assert_str_eq(pattern(), ".L..........");
}
