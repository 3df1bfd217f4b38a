/* Events that xdotool cannot send, or cannot time. */
#define _DEFAULT_SOURCE

#include "player/sdl/events.h"
#include "support/folder.h"
#include "toy.h"

static session played;
static window shown;

static void open_window(void) {
    static const char *const values[2] = {0};
    enter_scratch_folder();
    REQUIRE_OK(session_open(&played, &toy_game, &(game_setup){1, values}));
    shown = (window){&played, .panels = panels_create(&played)};
    keeper_open(&shown.keeper, &played, shown.panels, &(options){0}, "./");
    session_tick(&played);
    REQUIRE_OK(tas_timeline_save_file(played.timeline, "one frame.tasl"));
    session_tick(&played);
    events_handle(&shown, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_p}});
}

static void close_window(void) {
    REQUIRE_OK(keeper_close(&shown.keeper));
    panels_destroy(shown.panels);
    session_close(&played);
    SDL_Quit();
    leave_scratch_folder();
}

TestSuite(events, .init = open_window, .fini = close_window);

Test(events, a_dropped_file_opens_once_the_work_is_saved) {
    char *path = NULL;
    SDL_asprintf(&path, "%s.tasl", "one frame");
    events_handle(&shown, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}});
    cr_assert(panels_asking(shown.panels) && session_length(&played) == 2);
    panels_run(shown.panels, COMMAND_CONFIRM);
    cr_assert(session_length(&played) == 1 && disk_look("toy.tasl").exists);
    cr_assert_str_eq(disk_name(shown.keeper.path.text), "one frame.tasl");
}

Test(events, the_close_button_asks_once) {
    const SDL_Event close = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}};
    events_handle(&shown, &close);
    cr_assert(panels_asking(shown.panels) && !shown.keeper.done);
    events_handle(&shown, &close);
    cr_assert(shown.keeper.done);
}

static void backspace(Uint32 type) {
    events_handle(&shown, &(SDL_Event){.key = {.type = type,
                                               .keysym = {.scancode = SDL_SCANCODE_BACKSPACE,
                                                          .sym = SDLK_BACKSPACE}}});
}

Test(events, a_rewind_ends_with_its_key_but_the_shortest_tap_goes_back_a_frame) {
    backspace(SDL_KEYDOWN);
    session_tick(&played);
    backspace(SDL_KEYUP);
    session_tick(&played);
    cr_assert_eq(session_frame(&played), 1);
    backspace(SDL_KEYDOWN);
    backspace(SDL_KEYUP);
    session_tick(&played);
    cr_assert_eq(session_frame(&played), 0);
}
