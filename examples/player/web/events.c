/* What each key, click and touch does. */
#include "../view.h"
#include "page.h"
#include "speaker.h"

#include <string.h>

enum {
    MODIFIER_ALT = 4,
    MOST_HELD = 32
};

/* What is down, and the entry of the keymap that it holds. A button's place is empty. */
typedef struct hold {
    key_text place;
    size_t entry;
} hold;

static hold holds[MOST_HELD];
static size_t hold_count;

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static void apply_holds(page *shown, size_t entry) {
    session *played = &shown->session;
    bool held = false;
    for (size_t i = 0; i < hold_count; i++) {
        held |= holds[i].entry == entry;
    }
    if (entry == COMMAND_REWIND) {
        /* A tap between two ticks lasts until the next, so that it still goes back a frame. */
        shown->rewind_held = held;
        played->rewinding = held || (played->rewinding && played->ticks_rewound == 0);
    } else if (entry == COMMAND_HURRY) {
        played->hurrying = held;
    } else {
        controls_hold(&played->controls, entry - BOUND_COMMAND_COUNT, held);
    }
}

/* Of this place and this entry. A null place, or NO_ENTRY, stands for any. */
static void release(page *shown, const char *place, size_t entry) {
    for (size_t i = hold_count; i-- > 0;) {
        size_t held = holds[i].entry;
        if ((!place || same(holds[i].place.text, place)) && (entry == NO_ENTRY || entry == held)) {
            holds[i] = holds[--hold_count];
            apply_holds(shown, held);
        }
    }
}

static void press(page *shown, const char *place, size_t entry, bool repeat) {
    if (entry != COMMAND_REWIND && entry != COMMAND_HURRY && entry < BOUND_COMMAND_COUNT) {
        if (!repeat || command_infos[entry].repeats) {
            shown->keeper.touched |= entry < COMMAND_NEW || entry > COMMAND_FULL_SCREEN;
            panels_run(shown->panels, (player_command)entry);
        }
    } else if (!repeat && hold_count < MOST_HELD) {
        shown->keeper.touched |= entry >= BOUND_COMMAND_COUNT;
        snprintf(holds[hold_count].place.text, KEYMAP_TEXT_SIZE, "%s", place);
        holds[hold_count++].entry = entry;
        apply_holds(shown, entry);
    }
}

static void run_for_panels(void *user, player_command command) {
    page *shown = user;
    if (command == COMMAND_SOUND) {
        session_say(&shown->session, speaker_toggle() ? "Sound on" : "Sound off");
    } else if (command == COMMAND_FULL_SCREEN) {
        browser_toggle_full_screen();
    } else if (command == COMMAND_QUIT) {
        browser_leave();
    } else if (command != COMMAND_OPEN) {
        keeper_run(&shown->keeper, command == COMMAND_SAVE_AS ? COMMAND_SAVE : command);
    } else if (!session_refuses(&shown->session)) {
        session_set_paused(&shown->session, true);
        browser_choose_file();
    }
}

static void rebind(void *user, size_t entry, const char *list) {
    session *played = &((page *)user)->session;
    keymap_bind(&played->keys, entry, list);
    session_say(played, "“%s” is on %s until you leave this page",
                keymap_action(&played->keys, entry), *list ? list : "no key");
}

void events_open(page *shown) {
    const keymap *map = &shown->session.keys;
    panels_set_host(shown->panels, &(panels_host){run_for_panels, rebind, shown});
    browser_add_button(COMMAND_OPEN, "Open", keymap_action(map, COMMAND_OPEN), false);
    browser_add_button(COMMAND_SAVE, "Download", "Download the movie", false);
    browser_add_button(COMMAND_SOUND, "Sound", keymap_action(map, COMMAND_SOUND), false);
    browser_add_button(COMMAND_REWIND, "Rewind", keymap_action(map, COMMAND_REWIND), true);
    for (size_t i = BOUND_COMMAND_COUNT; i < map->count; i++) {
        browser_add_button(i, keymap_binding(map, i)->label, keymap_action(map, i), true);
    }
}

static key_text chord_of(const char *letter, unsigned modifiers) {
    key_text chord;
    snprintf(chord.text, sizeof chord.text, "%s%s%s%s", modifiers & MODIFIER_CONTROL ? "Ctrl+" : "",
             modifiers & MODIFIER_ALT ? "Alt+" : "", modifiers & MODIFIER_SHIFT ? "Shift+" : "",
             letter);
    return chord;
}

static size_t binding_at(const keymap *map, const char *place) {
    for (size_t entry = BOUND_COMMAND_COUNT; entry < map->count; entry++) {
        const char *list = map->lists[entry].text;
        for (key_text each; keymap_next_chord(&list, &each);) {
            if (same(each.text, place)) {
                return entry;
            }
        }
    }
    return NO_ENTRY;
}

/* A chord comes first, then the game's claim to the key, and then the key without Shift. */
static size_t entry_of(const keymap *map, const char *place, const char *letter,
                       unsigned modifiers) {
    player_command command = keymap_command(map, chord_of(letter, modifiers).text);
    if (modifiers <= MODIFIER_SHIFT && (modifiers == 0 || command == COMMAND_NONE)) {
        if (binding_at(map, place) != NO_ENTRY) {
            return binding_at(map, place);
        }
        command = keymap_command(map, letter);
    }
    return command == COMMAND_NONE ? NO_ENTRY : command;
}

static void press_new_key(page *shown, const char *place, const char *letter, unsigned modifiers) {
    size_t entry = panels_rebinding(shown->panels);
    bool for_game = entry >= BOUND_COMMAND_COUNT;
    if (for_game || *letter) {
        panels_run(shown->panels, COMMAND_CANCEL);
        rebind(shown, entry, for_game ? place : chord_of(letter, modifiers).text);
    }
}

static bool press_while_typing(page *shown, const char *letter, const char *typed,
                               unsigned modifiers, bool repeat) {
    bool up = same(letter, "Up"), down = same(letter, "Down");
    if (same(letter, "Backspace")) {
        panels_run(shown->panels, COMMAND_BACKSPACE);
    } else if (same(letter, "Tab") || ((up || down) && !panels_asking(shown->panels))) {
        bool back = up || (modifiers & MODIFIER_SHIFT);
        panels_run(shown->panels, back ? COMMAND_PREVIOUS_CHOICE : COMMAND_NEXT_CHOICE);
    } else if (same(letter, "Return") && !repeat) {
        panels_run(shown->panels, COMMAND_CONFIRM);
    } else if (*typed) {
        panels_type(shown->panels, typed);
    } else {
        return false;
    }
    return true;
}

bool page_key_down(page *shown, const char *place, const char *letter, const char *typed,
                   unsigned modifiers, bool repeat) {
    if (same(letter, "Escape")) {
        if (!repeat) {
            panels_run(shown->panels, COMMAND_CANCEL);
        }
    } else if (panels_rebinding(shown->panels) != NO_ENTRY) {
        press_new_key(shown, place, letter, modifiers);
    } else if (panels_want_keyboard(shown->panels)) {
        return press_while_typing(shown, letter, typed, modifiers, repeat);
    } else {
        size_t entry = entry_of(&shown->session.keys, place, letter, modifiers);
        if (entry == NO_ENTRY) {
            return false;
        }
        press(shown, place, entry, repeat);
    }
    return true;
}

void page_key_up(page *shown, const char *place) {
    release(shown, place, NO_ENTRY);
}

void page_button(page *shown, size_t entry, bool down) {
    if (!down) {
        release(shown, "", entry);
    } else if (!panels_asking(shown->panels)) {
        press(shown, "", entry, false);
    }
}

void page_release_all(page *shown) {
    release(shown, NULL, NO_ENTRY);
    panels_pointer_up(shown->panels);
}

void page_type(page *shown, const char *text) {
    panels_type(shown->panels, text);
}

void page_pointer_move(page *shown, float x, float y, bool inside) {
    shown->pointer = inside ? (vec2){x, y} : (vec2){-1, -1};
    shown->pointer_inside = inside;
    panels_pointer_move(shown->panels, shown->pointer);
}

void page_pointer_down(page *shown, pointer_button which, unsigned modifiers) {
    shown->keeper.touched |= !panels_asking(shown->panels);
    vec2 on_game;
    if (!panels_pointer_down(shown->panels, shown->pointer, which, modifiers) &&
        which == POINTER_PRIMARY &&
        view_to_game(&shown->session, shown->panels, shown->pointer, &on_game)) {
        session_click(&shown->session, on_game);
    }
}

void page_pointer_up(page *shown) {
    panels_pointer_up(shown->panels);
}

void page_wheel(page *shown, float x, float y, unsigned modifiers) {
    shown->keeper.touched = true;
    panels_wheel(shown->panels, shown->pointer, (vec2){x, y}, modifiers);
}
