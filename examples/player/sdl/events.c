#include "events.h"

#include "../view.h"
#include "key_file.h"
#include "key_names.h"

static unsigned modifiers(void) {
    SDL_Keymod held = SDL_GetModState();
    return (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0U) | (held & COMMAND_KEY ? MODIFIER_CONTROL : 0U);
}

/* A tap between two ticks lasts until the next, so that it still goes back a frame. */
static void hold_rewind(window *window, bool held) {
    session *played = window->session;
    window->rewind_held = held;
    played->rewinding = held || (played->rewinding && played->ticks_rewound == 0);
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

static void run_for_panels(void *user, player_command command) {
    window *shown = user;
    if (command == COMMAND_SOUND) {
        toggle_sound(shown);
    } else if (command == COMMAND_FULL_SCREEN) {
        toggle_full_screen(shown);
    } else {
        keeper_run(&shown->keeper, command);
    }
}

static disk_path key_file_path(void) {
    char *folder = SDL_GetPrefPath("", "libtasline");
    disk_path path = folder ? disk_format("%skeys.ini", folder) : (disk_path){{0}};
    SDL_free(folder);
    return path;
}

static void rebind(void *user, size_t entry, const char *list) {
    window *shown = user;
    session *played = shown->session;
    key_text keys;
    if (!session_report(played,
                        key_read_list(list, keymap_binding(&played->keys, entry) != NULL, &keys))) {
        return;
    }
    size_t loser = keymap_bind(&played->keys, entry, keys.text);
    session_say(played, "“%s” is on %s%s%s%s", keymap_action(&played->keys, entry),
                *list ? list : "no key", loser == NO_ENTRY ? "" : ", which was for “",
                loser == NO_ENTRY ? "" : keymap_action(&played->keys, loser),
                loser == NO_ENTRY ? "" : "”");
    session_report(played, devices_bind(&shown->devices, &played->keys));
    session_report(played, key_file_append(key_file_path().text, &played->keys, entry));
}

void events_open(window *window) {
    session *played = window->session;
    /* Told, but not as an error, which would stop a scripted run. */
    if (key_file_read(key_file_path().text, &played->keys) != TAS_OK) {
        fprintf(stderr, "%s\n", tas_last_error());
        session_say(played, "%s", tas_last_error());
    }
    session_report(played, devices_bind(&window->devices, &played->keys));
    panels_set_host(window->panels, &(panels_host){run_for_panels, rebind, window});
}

static bool is_modifier(SDL_Scancode place) {
    return place >= SDL_SCANCODE_LCTRL && place <= SDL_SCANCODE_RGUI;
}

/* Shift and Alt may be down for the game's sake, or to reach a mark on this keyboard. */
static player_command command_of(const window *window, SDL_Keysym key) {
    static const unsigned heeded[] = {COMMAND_KEY | KMOD_ALT | KMOD_SHIFT, COMMAND_KEY | KMOD_SHIFT,
                                      COMMAND_KEY};
    player_command command = key.sym == SDLK_ESCAPE ? COMMAND_CANCEL : COMMAND_NONE;
    for (size_t i = 0; i < TAS_COUNT(heeded) && command == COMMAND_NONE; i++) {
        command =
            keymap_command(&window->session->keys, key_chord(key.sym, key.mod & heeded[i]).text);
    }
    return command;
}

/* The game has the first claim to a key, unless it is pressed as part of a chord. */
static bool is_chord(const window *window, SDL_Keysym key) {
    if (is_modifier(key.scancode) || !(key.mod & (COMMAND_KEY | KMOD_ALT | KMOD_SHIFT))) {
        return false;
    }
    return (key.mod & COMMAND_KEY) ||
           keymap_command(&window->session->keys, key_chord(key.sym, key.mod).text) != COMMAND_NONE;
}

static void press_new_key(window *window, size_t entry, SDL_Keysym key) {
    bool for_game = keymap_binding(&window->session->keys, entry) != NULL;
    if (is_modifier(key.scancode) && !for_game) {
        return;
    }
    panels_run(window->panels, COMMAND_CANCEL);
    if (key.sym != SDLK_ESCAPE) {
        key_text name = for_game ? key_place(key.scancode) : key_chord(key.sym, key.mod);
        rebind(window, entry, name.text);
    }
}

static void press_while_typing(window *window, const SDL_KeyboardEvent *press) {
    SDL_Keycode key = press->keysym.sym;
    bool control = (press->keysym.mod & COMMAND_KEY) != 0;
    if (key == SDLK_BACKSPACE) {
        panels_run(window->panels, COMMAND_BACKSPACE);
    } else if (key == SDLK_TAB ||
               ((key == SDLK_DOWN || key == SDLK_UP) && !panels_asking(window->panels))) {
        bool back = key == SDLK_UP || (press->keysym.mod & KMOD_SHIFT);
        panels_run(window->panels, back ? COMMAND_PREVIOUS_CHOICE : COMMAND_NEXT_CHOICE);
    } else if (press->repeat) {
        return; /* or one long press would answer several questions */
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        panels_run(window->panels, COMMAND_CONFIRM);
    } else if (key == SDLK_ESCAPE) {
        panels_run(window->panels, COMMAND_CANCEL);
    } else if (control && key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        panels_type(window->panels, pasted);
        SDL_free(pasted);
    } else if (control && command_of(window, press->keysym) == COMMAND_QUIT) {
        keeper_run(&window->keeper, COMMAND_QUIT);
    } else if (control && command_of(window, press->keysym) == COMMAND_SAVE) {
        panels_run(window->panels, COMMAND_SAVE);
    }
}

static void press_key(window *window, const SDL_Event *event) {
    SDL_Keysym key = event->key.keysym;
    player_command command = command_of(window, key);
    if (panels_rebinding(window->panels) != NO_ENTRY) {
        press_new_key(window, panels_rebinding(window->panels), key);
    } else if (panels_want_keyboard(window->panels)) {
        press_while_typing(window, &event->key);
    } else if (!is_chord(window, key) && devices_handle(&window->devices, event)) {
        window->keeper.touched = true;
    } else if (command == COMMAND_REWIND) {
        window->rewind_key = key.scancode;
        hold_rewind(window, true);
    } else if (command == COMMAND_HURRY) {
        window->hurry_key = key.scancode;
        window->session->hurrying = true;
    } else if (command != COMMAND_NONE &&
               (!event->key.repeat ||
                (command < BOUND_COMMAND_COUNT && command_infos[command].repeats))) {
        window->keeper.touched |= command < COMMAND_NEW || command > COMMAND_FULL_SCREEN;
        panels_run(window->panels, command);
    }
}

static void release_key(window *window, const SDL_Event *event) {
    devices_handle(&window->devices, event);
    if (event->key.keysym.scancode == window->rewind_key) {
        hold_rewind(window, false);
    } else if (event->key.keysym.scancode == window->hurry_key) {
        window->session->hurrying = false;
    }
}

static void handle_gamepad_button(window *window, const SDL_Event *event) {
    bool down = event->type == SDL_CONTROLLERBUTTONDOWN;
    Uint8 pressed = event->cbutton.button;
    if (down && panels_want_keyboard(window->panels)) {
        if (pressed == SDL_CONTROLLER_BUTTON_A || pressed == SDL_CONTROLLER_BUTTON_B) {
            panels_run(window->panels,
                       pressed == SDL_CONTROLLER_BUTTON_A ? COMMAND_CONFIRM : COMMAND_CANCEL);
        }
    } else if (devices_handle(&window->devices, event)) {
        window->keeper.touched |= down;
    } else if (pressed == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) {
        hold_rewind(window, down);
    } else if (pressed == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) {
        window->session->hurrying = down;
    } else if (pressed == SDL_CONTROLLER_BUTTON_START && down) {
        session_toggle_pause(window->session);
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
    window->keeper.touched |= !panels_asking(window->panels);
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
    } else if (change == SDL_WINDOWEVENT_CLOSE) {
        keeper_run(&window->keeper, COMMAND_QUIT);
    } else {
        painter_forget(&window->painter);
    }
}

void events_handle(window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: /* a signal or a logout, which waits for no answer */
        panels_end_gestures(window->panels);
        window->keeper.done = true;
        break;
    case SDL_DROPFILE:
        keeper_open_file(&window->keeper, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_CONTROLLERAXISMOTION:
        window->keeper.touched |=
            devices_handle(&window->devices, event) && SDL_abs(event->caxis.value) > INT16_MAX / 3;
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
        window->keeper.touched = true;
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
