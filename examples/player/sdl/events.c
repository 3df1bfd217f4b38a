/* What each key, click and button does. keys.c tells the person the same. */
#include "view.h"
#include "window.h"

#define COMMAND_KEY (KMOD_CTRL | KMOD_GUI)

static const struct {
    SDL_Keycode key;
    bool with_control;
    panels_command command;
} panel_keys[] = {
    {SDLK_INSERT, false, PANELS_INSERT}, {SDLK_DELETE, false, PANELS_DELETE},
    {SDLK_DELETE, true, PANELS_CLEAR},   {SDLK_d, true, PANELS_CLONE},
    {SDLK_c, true, PANELS_COPY},         {SDLK_x, true, PANELS_CUT},
    {SDLK_v, true, PANELS_PASTE},        {SDLK_a, true, PANELS_SELECT_ALL},
    {SDLK_z, true, PANELS_UNDO},         {SDLK_y, true, PANELS_REDO},
    {SDLK_m, false, PANELS_MARKER},      {SDLK_b, false, PANELS_NEW_BRANCH},
    {SDLK_n, false, PANELS_NEXT_BRANCH}, {SDLK_i, false, PANELS_TOGGLE_INSPECTOR},
    {SDLK_h, false, PANELS_TOGGLE_HELP}, {SDLK_SLASH, false, PANELS_TOGGLE_HELP},
    {SDLK_ESCAPE, false, PANELS_CANCEL},
};

static unsigned modifiers(void) {
    SDL_Keymod held = SDL_GetModState();
    return (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0U) | (held & COMMAND_KEY ? MODIFIER_CONTROL : 0U);
}

/* The window ends the rewind after a tick, so that the shortest tap goes back a frame. */
static void hold_rewind(window *window, bool held) {
    window->rewind_held = held;
    window->session->rewinding |= held;
}

static void go_to_and_pause(session *session, tas_frame frame) {
    if (!session_refuses(session)) {
        session_set_paused(session, true);
        session_seek(session, frame);
    }
}

static void toggle_sound(window *window) {
    window->speaker.muted = !window->speaker.muted;
    session_say(window->session, !window->speaker.device ? "There is no audio device"
                                 : window->speaker.muted ? "Sound off"
                                                         : "Sound on");
}

static void toggle_full_screen(window *window) {
    bool full = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void press_repeating_key(session *session, SDL_Keycode key) {
    switch (key) {
    case SDLK_PERIOD:
        session_step(session);
        break;
    case SDLK_COMMA:
        session_step_back(session);
        break;
    case SDLK_RIGHTBRACKET:
    case SDLK_PAGEDOWN:
        session_next_input(session);
        break;
    case SDLK_LEFTBRACKET:
    case SDLK_PAGEUP:
        session_previous_input(session);
        break;
    default:
        break;
    }
}

static void press_plain_key(window *window, SDL_Keycode key) {
    session *played = window->session;
    switch (key) {
    case SDLK_p:
    case SDLK_PAUSE:
        session_set_paused(played, !played->paused);
        break;
    case SDLK_BACKSPACE:
        hold_rewind(window, true);
        break;
    case SDLK_TAB:
        played->hurrying = true;
        break;
    case SDLK_HOME:
    case SDLK_END:
        go_to_and_pause(played, key == SDLK_HOME ? 0 : session_length(played));
        break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        session_set_speed(played, played->speed - 1);
        break;
    case SDLK_EQUALS:
    case SDLK_PLUS:
    case SDLK_KP_PLUS:
        session_set_speed(played, played->speed + 1);
        break;
    case SDLK_0:
        session_set_speed(played, 0);
        break;
    case SDLK_r:
        session_set_recording(played, !played->recording);
        break;
    case SDLK_l:
        session_set_returns_after_edit(played, !played->returns_after_edit);
        break;
    case SDLK_F9:
        toggle_sound(window);
        break;
    case SDLK_F11:
        toggle_full_screen(window);
        break;
    case SDLK_ESCAPE:
        session_cancel_seek(played);
        break;
    default:
        break;
    }
}

static void press_panel_key(window *window, const SDL_KeyboardEvent *press) {
    bool control = (press->keysym.mod & COMMAND_KEY) != 0;
    for (size_t i = 0; i < TAS_COUNT(panel_keys); i++) {
        panels_command command = panel_keys[i].command;
        if (panel_keys[i].key != press->keysym.sym || panel_keys[i].with_control != control) {
            continue;
        }
        if (command == PANELS_UNDO && (press->keysym.mod & KMOD_SHIFT)) {
            command = PANELS_REDO;
        }
        if (!press->repeat || command == PANELS_UNDO || command == PANELS_REDO) {
            panels_run(window->panels, command);
        }
    }
}

static void press_while_typing(window *window, SDL_Keycode key) {
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        panels_run(window->panels, PANELS_CONFIRM);
    } else if (key == SDLK_BACKSPACE) {
        panels_run(window->panels, PANELS_BACKSPACE);
    } else if (key == SDLK_ESCAPE) {
        panels_run(window->panels, PANELS_CANCEL);
    }
}

static void press_key(window *window, const SDL_Event *event) {
    SDL_Keycode key = event->key.keysym.sym;
    bool control = (event->key.keysym.mod & COMMAND_KEY) != 0;
    window->closing |= control && key == SDLK_q;
    if (panels_want_keyboard(window->panels)) {
        press_while_typing(window, key);
        return;
    }
    if (!control && devices_handle(&window->devices, event)) {
        return;
    }
    press_panel_key(window, &event->key);
    if (!control) {
        press_repeating_key(window->session, key);
    }
    if (event->key.repeat) {
        return;
    }
    if (key >= SDLK_F1 && key < SDLK_F1 + SESSION_SLOTS) {
        bool saving = (event->key.keysym.mod & KMOD_SHIFT) != 0;
        (saving ? session_save_slot : session_load_slot)(window->session, key - SDLK_F1);
    } else if (!control) {
        press_plain_key(window, key);
    } else if (key == SDLK_s) {
        keeper_save(&window->keeper);
    }
}

static void release_key(window *window, const SDL_Event *event) {
    devices_handle(&window->devices, event);
    if (event->key.keysym.sym == SDLK_BACKSPACE) {
        hold_rewind(window, false);
    } else if (event->key.keysym.sym == SDLK_TAB) {
        window->session->hurrying = false;
    }
}

static void handle_gamepad_button(window *window, const SDL_Event *event) {
    bool down = event->type == SDL_CONTROLLERBUTTONDOWN;
    Uint8 pressed = event->cbutton.button;
    if (down && panels_want_keyboard(window->panels)) {
        press_while_typing(window, pressed == SDL_CONTROLLER_BUTTON_A   ? SDLK_RETURN
                                   : pressed == SDL_CONTROLLER_BUTTON_B ? SDLK_ESCAPE
                                                                        : SDLK_UNKNOWN);
    } else if (devices_handle(&window->devices, event)) {
        return;
    } else if (pressed == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) {
        hold_rewind(window, down);
    } else if (pressed == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) {
        window->session->hurrying = down;
    } else if (pressed == SDL_CONTROLLER_BUTTON_START && down) {
        session_set_paused(window->session, !window->session->paused);
    }
}

static void move_pointer(window *window, int x, int y) {
    window->pointer = (vec2){(float)x / window->zoom, (float)y / window->zoom};
    window->pointer_inside = true;
    panels_pointer_move(window->panels, window->pointer);
}

static void press_pointer(window *window, const SDL_MouseButtonEvent *press) {
    if (press->button != SDL_BUTTON_LEFT && press->button != SDL_BUTTON_RIGHT) {
        return;
    }
    pointer_button which = press->button == SDL_BUTTON_LEFT ? POINTER_PRIMARY : POINTER_SECONDARY;
    move_pointer(window, press->x, press->y);
    vec2 on_game;
    if (!panels_pointer_down(window->panels, window->pointer, which, modifiers()) &&
        which == POINTER_PRIMARY &&
        view_to_game(window->session, window->panels, window->pointer, &on_game)) {
        session_click(window->session, on_game);
    }
}

static void handle_window_event(window *window, Uint8 change) {
    if (change == SDL_WINDOWEVENT_LEAVE && !SDL_GetMouseState(NULL, NULL)) {
        window->pointer_inside = false;
        panels_pointer_move(window->panels, (vec2){-1, -1});
    } else if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        panels_pointer_up(window->panels);
    }
}

void window_handle(window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        window->closing = true;
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(window, event->window.event);
        break;
    case SDL_KEYDOWN:
        press_key(window, event);
        break;
    case SDL_KEYUP:
        release_key(window, event);
        break;
    case SDL_TEXTINPUT:
        panels_type(window->panels, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        press_pointer(window, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        panels_pointer_up(window->panels);
        break;
    case SDL_MOUSEWHEEL:
        panels_wheel(window->panels, window->pointer,
                     (vec2){event->wheel.preciseX, event->wheel.preciseY}, modifiers());
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_gamepad_button(window, event);
        break;
    default:
        devices_handle(&window->devices, event);
        break;
    }
    /* Only while typing, or an input method would swallow the game's keys. */
    bool typing = panels_want_keyboard(window->panels);
    if (typing != (SDL_IsTextInputActive() == SDL_TRUE)) {
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}
