#include "keymap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tas_status keymap_open(keymap *map, const game *played) {
    size_t count = BOUND_COMMAND_COUNT + played->binding_count;
    *map = (keymap){played, calloc(count, sizeof(key_text)), count};
    if (!map->lists) {
        return tas_fail("out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        snprintf(map->lists[i].text, KEYMAP_TEXT_SIZE, "%s", keymap_default(map, i));
    }
    return TAS_OK;
}

void keymap_close(keymap *map) {
    free(map->lists);
    map->lists = NULL;
}

const game_binding *keymap_binding(const keymap *map, size_t entry) {
    return entry < BOUND_COMMAND_COUNT ? NULL : &map->game->bindings[entry - BOUND_COMMAND_COUNT];
}

const char *keymap_name(const keymap *map, size_t entry) {
    const game_binding *binding = keymap_binding(map, entry);
    return binding ? binding->control : command_infos[entry].name;
}

const char *keymap_action(const keymap *map, size_t entry) {
    const game_binding *binding = keymap_binding(map, entry);
    if (!binding) {
        return command_infos[entry].action;
    }
    return binding->action ? binding->action : binding->control;
}

const char *keymap_default(const keymap *map, size_t entry) {
    const game_binding *binding = keymap_binding(map, entry);
    if (!binding) {
        return command_infos[entry].keys;
    }
    return binding->keys ? binding->keys : "";
}

bool keymap_next_chord(const char **list, key_text *chord) {
    *list += strspn(*list, ", \t");
    size_t length = strcspn(*list, ","), kept = length;
    while (kept > 0 && strchr(" \t", (*list)[kept - 1])) {
        kept--;
    }
    snprintf(chord->text, sizeof chord->text, "%.*s", (int)kept, *list);
    *list += length;
    return length > 0;
}

key_text keymap_first(const keymap *map, size_t entry) {
    const char *list = map->lists[entry].text;
    key_text first;
    keymap_next_chord(&list, &first);
    return first;
}

static bool has_chord(const char *list, const char *chord) {
    for (key_text each; keymap_next_chord(&list, &each);) {
        if (strcmp(each.text, chord) == 0) {
            return true;
        }
    }
    return false;
}

player_command keymap_command(const keymap *map, const char *chord) {
    for (size_t i = 0; i < BOUND_COMMAND_COUNT; i++) {
        if (has_chord(map->lists[i].text, chord)) {
            return (player_command)i;
        }
    }
    return COMMAND_NONE;
}

/* Returns whether any went. */
static bool drop_chords(key_text *from, const char *dropped) {
    key_text before = *from;
    const char *list = before.text;
    size_t length = 0;
    bool any = false;
    from->text[0] = '\0';
    for (key_text each; keymap_next_chord(&list, &each);) {
        if (has_chord(dropped, each.text)) {
            any = true;
        } else {
            length += (size_t)snprintf(from->text + length, sizeof from->text - length, "%s%s",
                                       length > 0 ? "," : "", each.text);
        }
    }
    return any;
}

size_t keymap_bind(keymap *map, size_t entry, const char *list) {
    size_t loser = NO_ENTRY;
    for (size_t i = 0; i < map->count; i++) {
        if (i != entry && drop_chords(&map->lists[i], list)) {
            loser = i;
        }
    }
    snprintf(map->lists[entry].text, KEYMAP_TEXT_SIZE, "%s", list);
    return loser;
}
