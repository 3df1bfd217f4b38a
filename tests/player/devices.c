#include "player/sdl/devices.h"
#include "player/session.h"
#include "support/support.h"
#include "toy.h"

static session played;
static devices plugged;

static void open_devices(void) {
    static const char *const values[2] = {0};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    REQUIRE(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0, "%s", SDL_GetError());
    /* A gamepad on the desk must not take the first seat. */
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    REQUIRE_OK(session_open(&played, &toy_game, &(game_setup){1, values}));
    REQUIRE_OK(devices_open(&plugged, &played.controls));
}

static void close_devices(void) {
    devices_close(&plugged);
    session_close(&played);
    SDL_Quit();
}

static toy_input next_input(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        devices_handle(&plugged, &event);
    }
    toy_input input = {0};
    controls_take(&played.controls, &input);
    return input;
}

static void key(Uint32 type, SDL_Scancode code) {
    devices_handle(&plugged, &(SDL_Event){.key = {.type = type, .keysym.scancode = code}});
}

TestSuite(devices, .init = open_devices, .fini = close_devices);

Test(devices, a_control_is_held_while_any_of_its_keys_is) {
    key(SDL_KEYDOWN, SDL_SCANCODE_LEFT);
    key(SDL_KEYDOWN, SDL_SCANCODE_A);
    cr_assert(next_input().left);
    key(SDL_KEYUP, SDL_SCANCODE_LEFT);
    cr_assert(next_input().left);
    key(SDL_KEYUP, SDL_SCANCODE_A);
    cr_assert(!next_input().left);
}

Test(devices, a_gamepad_works_once_plugged_in_and_lets_go_when_pulled_out) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    next_input();
    cr_assert_not_null(plugged.gamepads[0]);
    SDL_Joystick *stick = SDL_GameControllerGetJoystick(plugged.gamepads[0]);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
    toy_input input = next_input();
    cr_assert(input.left && !input.right && input.hop);
    SDL_JoystickDetachVirtual(index);
    cr_assert(!next_input().left);
    cr_assert_null(plugged.gamepads[0]);
}
