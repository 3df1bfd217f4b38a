#include "devices.h"

#include "key_names.h"

#include <stdio.h>

enum {
    /* Two thresholds, so that a stick held near one does not chatter. */
    AXIS_PRESS = 16000,
    AXIS_RELEASE = 12000
};

static bool identify_key(const char *name, source *found) {
    found->kind = SOURCE_KEY;
    found->code = (int)key_place_named(name);
    found->gamepad = 0;
    return found->code != SDL_SCANCODE_UNKNOWN;
}

static bool identify_button(const char *name, source *found) {
    found->kind = SOURCE_BUTTON;
    found->code = SDL_GameControllerGetButtonFromString(name);
    if (found->code < 0) {
        found->kind = *name == '-' ? SOURCE_AXIS_DOWN : SOURCE_AXIS_UP;
        found->code = SDL_GameControllerGetAxisFromString(name + (*name == '-' || *name == '+'));
    }
    return found->code >= 0;
}

static tas_status add_sources(devices *devices, size_t binding, const char *names,
                              bool (*identify)(const char *, source *)) {
    for (key_text name; names && keymap_next_chord(&names, &name);) {
        char message[2 * KEYMAP_TEXT_SIZE];
        source found = {.binding = binding,
                        .gamepad = devices->controls->game->bindings[binding].gamepad};
        if (!identify(name.text, &found)) {
            snprintf(message, sizeof message, "the game binds \"%s\", which SDL does not know",
                     name.text);
            return tas_fail(message);
        }
        if (devices->source_count == MOST_SOURCES) {
            return tas_fail("the game binds too many keys");
        }
        devices->sources[devices->source_count++] = found;
    }
    return TAS_OK;
}

tas_status devices_open(devices *devices, controls *controls) {
    *devices = (struct devices){.controls = controls};
    return devices_bind(devices, NULL);
}

tas_status devices_bind(devices *devices, const keymap *map) {
    const game *played = devices->controls->game;
    tas_status status = TAS_OK;
    devices->source_count = 0;
    for (size_t i = 0; status == TAS_OK && i < played->binding_count; i++) {
        const char *keys =
            map ? map->lists[BOUND_COMMAND_COUNT + i].text : played->bindings[i].keys;
        controls_hold(devices->controls, i, false);
        status = add_sources(devices, i, keys, identify_key);
        if (status == TAS_OK) {
            status = add_sources(devices, i, played->bindings[i].buttons, identify_button);
        }
    }
    return status;
}

void devices_close(devices *devices) {
    for (int i = 0; i < MOST_GAMEPADS; i++) {
        if (devices->gamepads[i]) {
            SDL_GameControllerClose(devices->gamepads[i]);
        }
    }
}

static void set_source(devices *devices, source *changed, bool down) {
    changed->down = down;
    bool held = false;
    for (size_t i = 0; i < devices->source_count; i++) {
        held |= devices->sources[i].binding == changed->binding && devices->sources[i].down;
    }
    controls_hold(devices->controls, changed->binding, held);
}

/* `depth` is how far it is pushed, on an axis's scale. */
static bool push(devices *devices, source_kind kind, int gamepad, int code, int depth) {
    bool bound = false;
    for (size_t i = 0; i < devices->source_count; i++) {
        source *each = &devices->sources[i];
        if (each->kind == kind && each->gamepad == gamepad && each->code == code) {
            set_source(devices, each, depth > (each->down ? AXIS_RELEASE : AXIS_PRESS));
            bound = true;
        }
    }
    return bound;
}

static int seat_of(const devices *devices, SDL_JoystickID id) {
    SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(id);
    for (int seat = 0; gamepad && seat < MOST_GAMEPADS; seat++) {
        if (devices->gamepads[seat] == gamepad) {
            return seat;
        }
    }
    return -1;
}

static void plug_in(devices *devices, int index) {
    if (seat_of(devices, SDL_JoystickGetDeviceInstanceID(index)) >= 0) {
        return;
    }
    for (int seat = 0; seat < MOST_GAMEPADS; seat++) {
        if (!devices->gamepads[seat]) {
            devices->gamepads[seat] = SDL_GameControllerOpen(index);
            return;
        }
    }
}

static void unplug(devices *devices, int seat) {
    if (seat < 0) {
        return;
    }
    for (size_t i = 0; i < devices->source_count; i++) {
        if (devices->sources[i].kind != SOURCE_KEY && devices->sources[i].gamepad == seat) {
            set_source(devices, &devices->sources[i], false);
        }
    }
    SDL_GameControllerClose(devices->gamepads[seat]);
    devices->gamepads[seat] = NULL;
}

static bool move_axis(devices *devices, const SDL_ControllerAxisEvent *motion) {
    int seat = seat_of(devices, motion->which);
    bool up = push(devices, SOURCE_AXIS_UP, seat, motion->axis, motion->value);
    return push(devices, SOURCE_AXIS_DOWN, seat, motion->axis, -motion->value) || up;
}

bool devices_handle(devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return push(devices, SOURCE_KEY, 0, (int)event->key.keysym.scancode,
                    event->type == SDL_KEYDOWN ? INT16_MAX : 0);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return push(devices, SOURCE_BUTTON, seat_of(devices, event->cbutton.which),
                    event->cbutton.button, event->type == SDL_CONTROLLERBUTTONDOWN ? INT16_MAX : 0);
    case SDL_CONTROLLERAXISMOTION:
        return move_axis(devices, &event->caxis);
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(devices, event->cdevice.which);
        return true;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(devices, seat_of(devices, event->cdevice.which));
        return true;
    default:
        return false;
    }
}
