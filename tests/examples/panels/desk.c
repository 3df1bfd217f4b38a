#include "desk.h"

session desk;
panels *desk_panels;

void desk_open(const game *played, tas_frame frames, tas_frame playhead) {
    REQUIRE_OK(session_open(&desk, played, &(game_setup){0}));
    memset(desk.input, 0, played->input_size);
    for (tas_frame frame = 0; frame < frames; frame++) {
        REQUIRE_OK(tas_timeline_record(desk.timeline, desk.input));
    }
    session_set_paused(&desk, true);
    session_set_recording(&desk, false);
    session_seek(&desk, playhead);
    desk_panels = panels_create(&desk);
    REQUIRE(desk_panels, "no panels");
    desk_settle();
}

void desk_close(void) {
    panels_destroy(desk_panels);
    session_close(&desk);
}

toy *desk_toy(void) {
    return desk.self;
}

void desk_settle(void) {
    while (desk.seeking.active) {
        session_continue_seek(&desk);
    }
    panels_update(desk_panels, 100);
}

toy_input input_at(tas_frame frame) {
    toy_input input;
    REQUIRE_OK(tas_timeline_get_input(desk.timeline, frame, &input));
    return input;
}

vec2 on_cell(tas_frame frame, size_t control) {
    REQUIRE(roll_shows(desk_panels, frame), "frame %d is out of sight", (int)frame);
    return area_center(roll_cell(desk_panels, frame, control));
}

vec2 on_number(tas_frame frame) {
    return (vec2){area_center(desk_panels->layout.numbers).x, on_cell(frame, 0).y};
}

void press(vec2 at) {
    panels_pointer_move(desk_panels, at);
    panels_pointer_down(desk_panels, at, POINTER_PRIMARY, 0);
}

void release(void) {
    panels_pointer_up(desk_panels);
    desk_settle();
}

void click_with(vec2 at, pointer_button button, unsigned modifiers) {
    panels_pointer_move(desk_panels, at);
    panels_pointer_down(desk_panels, at, button, modifiers);
    release();
}

void click(vec2 at) {
    click_with(at, POINTER_PRIMARY, 0);
}

void click_button(button_id which) {
    click(area_center(desk_panels->layout.buttons[which]));
}

void drag(vec2 from, vec2 to) {
    press(from);
    panels_pointer_move(desk_panels, (vec2){(from.x + to.x) / 2, (from.y + to.y) / 2});
    desk_settle();
    panels_pointer_move(desk_panels, to);
    release();
}

void run(player_command command) {
    panels_run(desk_panels, command);
    desk_settle();
}
