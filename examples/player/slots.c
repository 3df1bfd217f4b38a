/* Savestate slots. Each is a branch of the movie, so it is saved with the movie, can be undone, and
 * never brings back a state that the inputs do not lead to. */
#include "session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 40
};

static const char *current_branch(const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    return tas_movie_branch_name(movie, info.branch);
}

/* Copies out the branch's name, since the movie's own goes with the next edit. */
static tas_frame find_slot(const tas_movie *movie, int slot, char found[NAME_SIZE]) {
    char prefix[NAME_SIZE];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "F%d at ", slot + 1);
    const char *name;
    for (size_t i = 0; (name = tas_movie_branch_name(movie, i)); i++) {
        if (strncmp(name, prefix, length) != 0) {
            continue;
        }
        size_t digits = strspn(name + length, "0123456789");
        if (digits > 0 && digits < 10 && name[length + digits] == '\0') {
            memcpy(found, name, length + digits + 1);
            return strtol(name + length, NULL, 10);
        }
    }
    return TAS_NO_FRAME;
}

tas_frame session_slot_frame(const session *session, int slot) {
    char name[NAME_SIZE];
    return find_slot(session->movie, slot, name);
}

/* A person may have switched to a slot's branch and played on. It is theirs, then. */
static tas_status adopt(tas_movie *movie, const char *name) {
    char adopted[2 * NAME_SIZE];
    tas_status status = TAS_ERROR_ARGUMENT;
    for (int take = 1; take < 100 && status != TAS_OK; take++) {
        snprintf(adopted, sizeof adopted, "take %d from %s", take, name);
        status = tas_movie_rename_branch(movie, name, adopted);
    }
    return status;
}

void session_save_slot(session *session, int slot) {
    if (session_refuses(session)) {
        return;
    }
    tas_movie *movie = session->movie;
    char name[NAME_SIZE];
    tas_status status = TAS_OK;
    tas_movie_begin_group(movie);
    if (find_slot(movie, slot, name) != TAS_NO_FRAME) {
        bool in_use = strcmp(name, current_branch(movie)) == 0;
        status = in_use ? adopt(movie, name) : tas_movie_remove_branch(movie, name);
    }
    if (status == TAS_OK) {
        snprintf(name, sizeof name, "F%d at %" PRId64, slot + 1, session_frame(session));
        status = tas_movie_add_branch(movie, name);
    }
    tas_movie_end_group(movie);
    if (session_report(session, status)) {
        session_say(session, "Saved %s", name);
    }
}

/* Makes the current branch a copy of another, under its own name. */
static tas_status copy_branch(tas_movie *movie, const char *source) {
    size_t size = strlen(current_branch(movie)) + 1;
    char *own = malloc(size);
    if (!own) {
        return tas_fail("out of memory");
    }
    memcpy(own, current_branch(movie), size);
    tas_status status = tas_movie_switch_branch(movie, source);
    if (status == TAS_OK) {
        status = tas_movie_remove_branch(movie, own);
    }
    if (status == TAS_OK) {
        status = tas_movie_add_branch(movie, own);
    }
    if (status == TAS_OK) {
        status = tas_movie_switch_branch(movie, own);
    }
    free(own);
    return status;
}

/* Whether the current branch leads to the slot's frame too. It ends on the branch it began on, but
 * a switch may be undone, so this belongs inside the load's group. */
static tas_status leads_to_slot(session *session, const char *name, tas_frame frame, bool *leads) {
    size_t size = (size_t)frame * session->game->input_size;
    size_t name_size = strlen(current_branch(session->movie)) + 1;
    char *room = malloc(2 * size + name_size);
    if (!room) {
        return tas_fail("out of memory");
    }
    char *ours = room, *theirs = room + size, *own = room + 2 * size;
    memcpy(own, current_branch(session->movie), name_size);
    tas_status status = tas_movie_copy(session->movie, 0, frame, ours);
    if (status == TAS_OK) {
        status = tas_movie_switch_branch(session->movie, name);
    }
    if (status == TAS_OK) {
        *leads = tas_movie_copy(session->movie, 0, frame, theirs) == TAS_OK &&
                 memcmp(ours, theirs, size) == 0;
        status = tas_movie_switch_branch(session->movie, own);
    }
    free(room);
    return status;
}

void session_load_slot(session *session, int slot) {
    if (session_refuses(session)) {
        return;
    }
    char name[NAME_SIZE];
    tas_frame frame = find_slot(session->movie, slot, name);
    if (frame == TAS_NO_FRAME) {
        session_say(session, "F%d is empty. Shift+F%d saves to it", slot + 1, slot + 1);
        return;
    }
    bool leads = strcmp(name, current_branch(session->movie)) == 0;
    tas_status status = TAS_OK;
    tas_movie_begin_group(session->movie);
    if (!leads && !session->recording && frame <= session_length(session)) {
        status = leads_to_slot(session, name, frame, &leads);
    }
    if (status == TAS_OK && !leads) {
        status = copy_branch(session->movie, name);
    }
    tas_movie_end_group(session->movie);
    if (session_report(session, status)) {
        session_say(session, "Loaded %s", name);
    }
    session->demo = false;
    session_start_seek(session, frame);
}
