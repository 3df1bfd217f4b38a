#include "autosave.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* So many locks in a row are not other copies': the folder is at fault. */
    MOST_REFUSALS = 100
};

static disk_path companion(const autosave *journal, const char *ending) {
    return disk_format("%s%s", journal->base.text, ending);
}

/* Whether there is a journal is certain only under its lock. */
static bool hold(autosave *out, const char *stem, unsigned long number, bool with_journal) {
    *out = (autosave){.base = disk_format("%s-%lu", stem, number)};
    out->path = companion(out, ".tasl");
    out->held = out->base.text[0] && disk_lock(companion(out, ".lock").text, &out->lock);
    if (disk_look(out->path.text).exists != with_journal) {
        autosave_release(out, AUTOSAVE_KEEP);
    }
    return out->held;
}

static bool write_movie(const autosave *journal) {
    FILE *file = disk_open(companion(journal, ".path").text, "wb");
    if (!file) {
        return false;
    }
    bool written = fputs(journal->movie.text, file) >= 0;
    return fclose(file) == 0 && written;
}

static void read_movie(autosave *journal) {
    FILE *file = disk_open(companion(journal, ".path").text, "rb");
    if (file) {
        journal->movie.text[fread(journal->movie.text, 1, DISK_PATH_SIZE - 1, file)] = '\0';
        fclose(file);
    }
}

bool autosave_begin(autosave *out, const char *stem, const char *movie) {
    int refusals = 0;
    for (unsigned long number = 1; !hold(out, stem, number, false); number++) {
        if (!disk_look(out->path.text).exists && ++refusals == MOST_REFUSALS) {
            return false;
        }
    }
    out->movie = disk_format("%s", movie);
    if (!write_movie(out)) {
        autosave_release(out, AUTOSAVE_KEEP);
    }
    return out->held;
}

typedef struct journal_search {
    const char *stem, *movie;
    autosave *latest;
    size_t count;
} journal_search;

static void consider(void *user, const char *name) {
    journal_search *search = user;
    const char *prefix = disk_name(search->stem);
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || name[length] != '-') {
        return;
    }
    char *ending;
    unsigned long number = strtoul(name + length + 1, &ending, 10);
    autosave found;
    if (strcmp(ending, ".tasl") != 0 || !hold(&found, search->stem, number, true)) {
        return;
    }
    read_movie(&found);
    if (!search->movie || strcmp(search->movie, found.movie.text) == 0) {
        autosave other = *search->latest;
        search->count++;
        if (!other.held ||
            disk_look(found.path.text).changed > disk_look(other.path.text).changed) {
            *search->latest = found;
            found = other;
        }
    }
    autosave_release(&found, AUTOSAVE_KEEP);
}

size_t autosave_find(autosave *out, const char *stem, const char *movie) {
    *out = (autosave){0};
    journal_search search = {stem, movie, out, 0};
    disk_list(disk_format("%.*s.", (int)(disk_name(stem) - stem), stem).text, consider, &search);
    return search.count;
}

void autosave_release(autosave *journal, autosave_fate fate) {
    if (!journal->held) {
        return;
    }
    if (fate == AUTOSAVE_SET_ASIDE) {
        disk_move(journal->path.text, companion(journal, "-old.tasl").text);
    } else if (fate == AUTOSAVE_DELETE) {
        disk_delete(journal->path.text);
    }
    if (fate != AUTOSAVE_KEEP) {
        disk_delete(companion(journal, ".path").text);
    }
    disk_unlock(journal->lock);
    journal->held = false;
}
