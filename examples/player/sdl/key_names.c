#include "key_names.h"

#include <stdio.h>
#include <string.h>

static const char *const spellings[][2] = {
    {",", "Comma"}, {".", "Period"}, {";", "Semicolon"}, {"Keypad ,", "Keypad Comma"}};

static const char *respell(const char *name, bool for_sdl) {
    for (size_t i = 0; i < TAS_COUNT(spellings); i++) {
        if (SDL_strcasecmp(name, spellings[i][for_sdl]) == 0) {
            return spellings[i][!for_sdl];
        }
    }
    return name;
}

key_text key_chord(SDL_Keycode key, unsigned modifiers) {
    key_text chord;
    snprintf(chord.text, sizeof chord.text, "%s%s%s%s", modifiers & COMMAND_KEY ? "Ctrl+" : "",
             modifiers & KMOD_ALT ? "Alt+" : "", modifiers & KMOD_SHIFT ? "Shift+" : "",
             respell(SDL_GetKeyName(key), false));
    return chord;
}

key_text key_place(SDL_Scancode place) {
    key_text name;
    snprintf(name.text, sizeof name.text, "%s", respell(SDL_GetScancodeName(place), false));
    return name;
}

SDL_Scancode key_place_named(const char *name) {
    return SDL_GetScancodeFromName(respell(name, true));
}

/* Takes one such as "Ctrl+" off the front of a chord. Returns 0 if there is none. */
static unsigned take_modifier(const char **chord) {
    static const struct {
        const char *name;
        unsigned keys;
    } known[] = {
        {"Ctrl", KMOD_CTRL}, {"Control", KMOD_CTRL}, {"Alt", KMOD_ALT}, {"Shift", KMOD_SHIFT}};
    for (size_t i = 0; i < TAS_COUNT(known); i++) {
        size_t length = strlen(known[i].name);
        if (SDL_strncasecmp(*chord, known[i].name, length) != 0) {
            continue;
        }
        const char *plus = *chord + length + strspn(*chord + length, " ");
        if (*plus == '+') {
            *chord = plus + 1 + strspn(plus + 1, " ");
            return known[i].keys;
        }
    }
    return 0;
}

static bool read_chord(const char *text, bool place, key_text *out) {
    if (place) {
        *out = key_place(key_place_named(text));
        return key_place_named(text) != SDL_SCANCODE_UNKNOWN;
    }
    unsigned modifiers = 0;
    for (unsigned more; (more = take_modifier(&text));) {
        modifiers |= more;
    }
    SDL_Keycode key = SDL_GetKeyFromName(respell(text, true));
    *out = key_chord(key, modifiers);
    return key != SDLK_UNKNOWN;
}

tas_status key_read_list(const char *list, bool places, key_text *out) {
    size_t length = 0;
    out->text[0] = '\0';
    for (key_text given, spelt; keymap_next_chord(&list, &given);) {
        char message[2 * KEYMAP_TEXT_SIZE];
        if (!read_chord(given.text, places, &spelt)) {
            snprintf(message, sizeof message, "\"%s\" is not a key%s", given.text,
                     places ? ", or has Ctrl, Alt or Shift, as a game's cannot" : "");
            return tas_fail(message);
        }
        if (strcmp(spelt.text, "Escape") == 0) {
            return tas_fail("Escape always cancels");
        }
        length += (size_t)snprintf(out->text + length, sizeof out->text - length, "%s%s",
                                   length > 0 ? "," : "", spelt.text);
        if (length >= sizeof out->text) {
            return tas_fail("those are too many keys");
        }
    }
    return TAS_OK;
}
