/* Random use, and what must hold after any of it. */
#include "desk.h"

TestSuite(monkey, .fini = desk_close);

static vec2 random_place(uint64_t *seed) {
    const window_layout *layout = &desk_panels->layout;
    const rect areas[] = {area_inset(layout->window, -50, -50),
                          layout->rows,
                          layout->rows,
                          layout->roll,
                          layout->heading,
                          layout->tabs,
                          layout->toolbar,
                          layout->transport,
                          area_inset(layout->drawer, -1, -1)};
    rect area = areas[random_below(seed, TAS_COUNT(areas))];
    float x = area.x + (float)random_below(seed, (size_t)area.width);
    return (vec2){x, area.y + (float)random_below(seed, (size_t)area.height)};
}

static void act(uint64_t *seed) {
    vec2 at = random_place(seed);
    unsigned modifiers = random_below(seed, 4) ? 0 : (unsigned)random_below(seed, 4);
    size_t choice = random_below(seed, 20);
    if (choice < 6) {
        panels_pointer_down(desk_panels, at, choice ? POINTER_PRIMARY : POINTER_SECONDARY,
                            modifiers);
    } else if (choice < 10) {
        panels_pointer_move(desk_panels, at);
    } else if (choice < 13) {
        panels_pointer_up(desk_panels);
    } else if (choice < 15) {
        panels_wheel(desk_panels, at, (vec2){0, (float)random_below(seed, 9) - 4}, modifiers);
    } else if (choice < 18) {
        player_command command = (player_command)random_below(seed, COMMAND_CANCEL + 1);
        panels_run(desk_panels, session_length(&desk) > 1000 ? COMMAND_UNDO : command);
    } else if (choice < 19) {
        panels_type(desk_panels, random_below(seed, 3) ? "1" : "é");
    } else {
        float width = (float)random_below(seed, 1600);
        panels_resize(desk_panels, (vec2){width, (float)random_below(seed, 1000)});
    }
    desk_settle();
}

static int32_t position_by_the_rules(void) {
    int32_t position = 0;
    for (tas_frame frame = 0; frame < session_frame(&desk); frame++) {
        toy_input input = input_at(frame);
        REQUIRE(input.click || (input.x == 0 && input.y == 0), "a position has no click");
        position += input.right - input.left + input.stick;
    }
    return position;
}

Test(monkey, the_game_always_agrees_with_the_movie_and_all_can_be_undone) {
    desk_open(&toy_game, 100, 20);
    uint64_t seed = 7;
    for (int action = 0; action < 4000; action++) {
        act(&seed);
        REQUIRE(desk_toy()->world.position == position_by_the_rules(), "after action %d", action);
        REQUIRE(shows("history") || desk.message.text[0], "no status after action %d", action);
    }
    release();
    cr_assert_gt(edit_movie_info(desk_panels).rerecords, 50);
    while (tas_movie_undo(desk.movie) == TAS_OK) {
    }
    tas_movie_info info = edit_movie_info(desk_panels);
    cr_assert(session_length(&desk) == 0 && info.marker_count == 0 && info.branch_count == 1);
}

static size_t save_movie(uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    REQUIRE_OK(tas_movie_save(desk.movie, bytes, capacity, &size));
    return size;
}

Test(monkey, nothing_changes_the_movie_or_the_playhead_under_a_lock) {
    static uint8_t before[1 << 16];
    static uint8_t after[1 << 16];
    desk_open(&toy_game, 100, 20);
    click(on_cell(20, TOY_CLICK));
    run(COMMAND_COPY);
    run(COMMAND_NEW_BRANCH);
    run(COMMAND_MARKER);
    run(COMMAND_CONFIRM);
    run(COMMAND_MARKER);
    size_t size = save_movie(before, sizeof before);
    desk_toy()->locked = true;
    uint64_t seed = 11;
    for (int action = 0; action < 4000; action++) {
        act(&seed);
        REQUIRE(session_frame(&desk) == 20 && !desk.recording, "after action %d", action);
    }
    cr_assert_eq(save_movie(after, sizeof after), size);
    cr_assert_arr_eq(after, before, size);
}
