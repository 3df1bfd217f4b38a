#include "key_file.h"

#include "../disk.h"
#include "key_names.h"

#include <errno.h>
#include <ini.h>
#include <string.h>

#define PLAYER_SECTION "player"

typedef struct reading {
    FILE *file;
    keymap *map;
    int line, bad_line;
    char fault[300];
} reading;

static void note_fault(reading *read, const char *fault) {
    if (read->bad_line == 0) {
        read->bad_line = read->line;
        snprintf(read->fault, sizeof read->fault, "%s", fault);
    }
}

/* Takes any line ending, and drops indentation, which inih would take to continue the line before.
 */
static char *read_line(char *line, int capacity, void *user) {
    reading *read = user;
    int letter = fgetc(read->file), length = 0;
    if (letter == EOF) {
        return NULL;
    }
    read->line++;
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = fgetc(read->file)) {
        if (length < capacity - 1 && (length > 0 || (letter != ' ' && letter != '\t'))) {
            line[length++] = (char)letter;
        }
    }
    if (letter == '\r' && (letter = fgetc(read->file)) != '\n') {
        ungetc(letter, read->file);
    }
    if (length == capacity - 1 && line[0] != ';' && line[0] != '#') {
        note_fault(read, "the line is too long");
        length = 0;
    }
    line[length] = '\0';
    return line;
}

static const char *section_of(const keymap *map, size_t entry) {
    return keymap_binding(map, entry) ? map->game->name : PLAYER_SECTION;
}

static int take_line(void *user, const char *section, const char *name, const char *list) {
    reading *read = user;
    bool ours = false;
    for (size_t i = 0; i < read->map->count; i++) {
        if (SDL_strcasecmp(*section ? section : PLAYER_SECTION, section_of(read->map, i)) != 0) {
            continue;
        }
        ours = true;
        if (SDL_strcasecmp(name, keymap_name(read->map, i)) == 0) {
            key_text keys;
            if (key_read_list(list, keymap_binding(read->map, i) != NULL, &keys) == TAS_OK) {
                keymap_bind(read->map, i, keys.text);
            } else {
                note_fault(read, tas_last_error());
            }
            return true;
        }
    }
    if (ours) {
        char fault[160];
        snprintf(fault, sizeof fault, "there is nothing called \"%.100s\" to give a key", name);
        note_fault(read, fault);
    }
    return true;
}

static tas_status fail_on_file(const char *verb, const char *path) {
    char message[600];
    snprintf(message, sizeof message, "Cannot %s %.400s: %s", verb, path, strerror(errno));
    return tas_fail(message);
}

tas_status key_file_read(const char *path, keymap *map) {
    reading read = {disk_open(path, "rb"), map, .line = 0};
    if (!read.file) {
        return errno == ENOENT ? TAS_OK : fail_on_file("read", path);
    }
    int malformed = ini_parse_stream(read_line, &read, take_line, &read);
    fclose(read.file);
    if (malformed == 0 && read.bad_line == 0) {
        return TAS_OK;
    }
    bool first = malformed != 0 && (read.bad_line == 0 || malformed < read.bad_line);
    char message[800];
    snprintf(message, sizeof message, "%.400s, line %d: %s", disk_name(path),
             first ? malformed : read.bad_line,
             first ? "expected [section] or name = keys, in UTF-8" : read.fault);
    return tas_fail(message);
}

tas_status key_file_append(const char *path, const keymap *map, size_t entry) {
    FILE *file = disk_open(path, "a");
    if (!file) {
        return fail_on_file("write", path);
    }
    bool written = fprintf(file, "\n[%s]\n%s = %s\n", section_of(map, entry),
                           keymap_name(map, entry), map->lists[entry].text) > 0;
    return fclose(file) == 0 && written ? TAS_OK : fail_on_file("write", path);
}
