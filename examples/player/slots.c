/* Savestate slots. Each is a branch of the movie, so it is saved with the movie, can be undone, and
 * never brings back a state that the inputs do not lead to. */
#include "branch_copy.h"
#include "session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 40,
    FRAME_OFFSET = sizeof "F1 at " - 1
};

static const char *current_branch(const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    return tas_movie_branch_name(movie, info.branch);
}

int session_slot_named(const char *name) {
    int slot = name[0] == 'F' ? name[1] - '1' : -1;
    if (slot < 0 || slot >= SLOT_COUNT || strncmp(name + 2, " at ", 4) != 0) {
        return -1;
    }
    size_t digits = strspn(name + FRAME_OFFSET, "0123456789");
    return digits > 0 && digits < 10 && name[FRAME_OFFSET + digits] == '\0' ? slot : -1;
}

/* Copies out the branch's name, since the movie's own goes with the next edit. */
static tas_frame find_slot(const tas_movie *movie, int slot, char found[NAME_SIZE]) {
    const char *name;
    for (size_t i = 0; (name = tas_movie_branch_name(movie, i)); i++) {
        if (session_slot_named(name) == slot) {
            snprintf(found, NAME_SIZE, "%s", name);
            return strtol(name + FRAME_OFFSET, NULL, 10);
        }
    }
    return TAS_NO_FRAME;
}

tas_frame session_slot_frame(const session *session, int slot) {
    char name[NAME_SIZE];
    return find_slot(session->movie, slot, name);
}

void session_leave_slot(session *session) {
    tas_movie *movie = session->movie;
    int slot = session_slot_named(current_branch(movie));
    if (slot < 0) {
        return;
    }
    char name[NAME_SIZE];
    tas_status status = TAS_ERROR_ARGUMENT;
    tas_movie_begin_group(movie);
    for (int take = 1; take < 100 && status != TAS_OK; take++) {
        snprintf(name, sizeof name, "take %d from F%d", take, slot + 1);
        status = tas_movie_add_branch(movie, name);
    }
    session_report(session, status == TAS_OK ? tas_movie_switch_branch(movie, name) : status);
    tas_movie_end_group(movie);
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
        status = tas_movie_remove_branch(movie, name);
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

/* The slot is copied into the current branch, which so keeps its name and its place. */
static tas_status load(session *session, const char *name, tas_frame frame) {
    tas_movie *movie = session->movie;
    branch_copy ours = {0}, theirs = {0};
    tas_status status = branch_copy_take(&ours, movie);
    if (status == TAS_OK) {
        status = tas_movie_switch_branch(movie, name);
    }
    if (status == TAS_OK) {
        status = branch_copy_take(&theirs, movie);
        tas_status back = tas_movie_switch_branch(movie, ours.name);
        status = status == TAS_OK ? back : status;
    }
    if (status == TAS_OK && (session->recording || branch_copy_shared(&ours, &theirs) < frame)) {
        status = branch_copy_put(&theirs, movie, branch_copy_shared(&ours, &theirs));
    }
    branch_copy_release(&ours);
    branch_copy_release(&theirs);
    return status;
}

void session_load_slot(session *session, int slot) {
    if (session_refuses(session)) {
        return;
    }
    char name[NAME_SIZE];
    tas_frame frame = find_slot(session->movie, slot, name);
    if (frame == TAS_NO_FRAME) {
        session_say(session, "Slot %d is empty. %s saves to it", slot + 1,
                    keymap_first(&session->keys, COMMAND_SAVE_SLOT + (size_t)slot).text);
        return;
    }
    tas_movie_begin_group(session->movie);
    tas_status status = load(session, name, frame);
    tas_movie_end_group(session->movie);
    if (session_report(session, status)) {
        session_say(session, "Loaded %s", name);
    }
    session->demo = false;
    session_start_seek(session, frame);
}
