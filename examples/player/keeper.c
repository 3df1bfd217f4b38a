#include "keeper.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#define JOURNAL_SECONDS 0.25

bool keeper_unsaved(const keeper *keeper) {
    tas_movie_info info;
    tas_movie_get_info(keeper->session->movie, &info);
    return keeper->touched && info.unsaved;
}

void keeper_write_title(const keeper *keeper, char *title, size_t size) {
    const session *played = keeper->session;
    const char *mode = played->demo ? "demo" : played->recording ? "recording" : "playing back";
    const char *motion = panels_asking(keeper->panels)          ? ", asking"
                         : panels_want_keyboard(keeper->panels) ? ", typing"
                         : played->seeking.active               ? ", seeking"
                         : played->rewinding                    ? ", rewinding"
                         : played->paused                       ? ", paused"
                                                                : "";
    const char *file = disk_name(keeper->path.text);
    snprintf(title, size, "%.255s%s - %s - frame %" PRId64 " of %" PRId64 " - %s%s%s",
             *file ? file : "untitled", keeper_unsaved(keeper) ? "*" : "", played->game->title,
             session_frame(played), session_length(played), mode, motion,
             session_ended(played) ? ", ended" : "");
}

static void set_path(keeper *keeper, disk_path path) {
    keeper->path = path;
    keeper->path_changed = disk_look(path.text).changed;
}

static bool changed_elsewhere(const keeper *keeper) {
    disk_facts file = disk_look(keeper->path.text);
    return file.exists && file.changed != keeper->path_changed;
}

static void write_journal(keeper *keeper) {
    if (!keeper_unsaved(keeper)) {
        return;
    }
    bool held = keeper->journal.held ||
                (keeper->stem.text[0] &&
                 autosave_begin(&keeper->journal, keeper->stem.text, keeper->path.text));
    tas_status status =
        held ? tas_timeline_autosave(keeper->session->timeline, keeper->journal.path.text)
             : tas_fail("There is nowhere to autosave, so save often");
    if (!keeper->failing) {
        session_report(keeper->session, status);
    }
    keeper->failing = status != TAS_OK;
}

static void end_journal(keeper *keeper, autosave_fate fate) {
    tas_timeline_autosave(keeper->session->timeline, NULL);
    autosave_release(&keeper->journal, fate);
}

/* Editing pauses the game, so an edit is in the journal before it is on the screen. So is the first
 * work of a recording. */
void keeper_update(keeper *keeper, double now) {
    bool urgent = (keeper->session->paused || !keeper->journal.held) && !keeper->failing;
    if (urgent || now >= keeper->written_at + JOURNAL_SECONDS) {
        write_journal(keeper);
        keeper->written_at = now;
    }
    panels_show_file(keeper->panels, disk_name(keeper->path.text), keeper_unsaved(keeper));
}

static void recover(keeper *keeper) {
    session *played = keeper->session;
    played->paused = true;
    if (!session_report(played, session_load(played, keeper->offered.path.text))) {
        autosave_release(&keeper->offered, AUTOSAVE_KEEP);
        return;
    }
    keeper->journal = keeper->offered;
    keeper->offered.held = false;
    set_path(keeper, keeper->journal.movie);
    keeper->touched = true;
    played->recording = !keeper->path.text[0];
    if (!tas_timeline_caveats(played->timeline, NULL)) {
        session_say(played, "Recovered, and not yet saved");
    }
    session_start_seek(played, session_length(played));
}

static void offer_journal(keeper *keeper);

static void answer_offer(void *user, panels_answer answer) {
    keeper *asked = user;
    if (answer == ANSWER_ACCEPT) {
        recover(asked);
    } else if (answer == ANSWER_DECLINE) {
        autosave_release(&asked->offered, AUTOSAVE_SET_ASIDE);
        offer_journal(asked);
    } else {
        autosave_release(&asked->offered, AUTOSAVE_KEEP);
    }
}

static void describe_offer(keeper *keeper, size_t others) {
    const autosave *offered = &keeper->offered;
    char size[40] = "It cannot be read", when[40] = "", rest[64] = "";
    tas_movie *movie = NULL;
    if (tas_movie_open_file(offered->path.text, NULL, &movie) == TAS_OK) {
        snprintf(size, sizeof size, "It has %" PRId64 " frames", tas_movie_length(movie));
    }
    tas_movie_destroy(movie);
    int64_t changed = disk_look(offered->path.text).changed;
    const struct tm *date = localtime(&(time_t){(time_t)(changed / 1000000000)});
    if (date) {
        strftime(when, sizeof when, " on %Y-%m-%d at %H:%M", date);
    }
    if (others > 0) {
        snprintf(rest, sizeof rest, " Older unsaved work waits too: %zu more.", others);
    }
    snprintf(keeper->question, sizeof keeper->question,
             "Your work on %.200s was left unsaved%s. %s.%s%s",
             offered->movie.text[0] ? disk_name(offered->movie.text) : "a new movie", when, size,
             disk_look(offered->movie.text).changed > changed
                 ? " The file has been saved since then."
                 : "",
             rest);
}

static void offer_journal(keeper *keeper) {
    const char *stem = keeper->stem.text;
    if (!stem[0]) {
        return;
    }
    size_t count = 0;
    if (keeper->offers_any || keeper->path.text[0]) {
        count =
            autosave_find(&keeper->offered, stem, keeper->offers_any ? NULL : keeper->path.text);
    }
    if (count > 0) {
        describe_offer(keeper, count - 1);
        panels_ask(keeper->panels, &(panels_prompt){"Carry on where you left off?",
                                                    keeper->question,
                                                    {"Recover", "Discard", "Not now"},
                                                    answer_offer,
                                                    keeper});
    } else if (!keeper->session->message.text[0] &&
               autosave_find(&keeper->offered, stem, NULL) > 0) {
        autosave_release(&keeper->offered, AUTOSAVE_KEEP);
        session_say(keeper->session,
                    "Other work was left unsaved. Start with no flags to recover it");
    }
}

void keeper_open(keeper *keeper, session *session, panels *panels, const options *options,
                 const char *folder) {
    const char *path = options->save_movie ? options->save_movie : options->movie;
    const char *name = session->game->autosave_name ? session->game->autosave_name : "autosave";
    *keeper = (struct keeper){session, panels, .saves_at_end = options->save_movie != NULL,
                              .offers_any = !path && !options_choose_a_game(options)};
    if (path) {
        set_path(keeper, disk_full_path(path));
    }
    if (folder) {
        keeper->stem = disk_format("%s%s", folder, name);
    }
    if (options_await_a_person(options)) {
        offer_journal(keeper);
    }
}

/* For a movie with no file: in the current folder, and never over another. */
static disk_path path_to_save(const keeper *keeper) {
    if (keeper->path.text[0]) {
        return keeper->path;
    }
    const char *name = keeper->session->game->name;
    disk_path path = disk_format("%s.tasl", name);
    for (int number = 2; disk_look(path.text).exists; number++) {
        path = disk_format("%s-%d.tasl", name, number);
    }
    return disk_full_path(path.text);
}

static tas_status save(keeper *keeper, disk_path path) {
    tas_status status = tas_timeline_save_file(keeper->session->timeline, path.text);
    if (session_report(keeper->session, status)) {
        keeper->saves_at_end &= strcmp(path.text, keeper->path.text) == 0;
        set_path(keeper, path);
        end_journal(keeper, AUTOSAVE_DELETE);
        session_say(keeper->session, "Saved %s", path.text);
        if (keeper->saved) {
            keeper->saved(keeper->session, path.text);
        }
    }
    return status;
}

tas_status keeper_close(keeper *keeper) {
    bool saves = keeper->saves_at_end && !keeper->offered.held;
    write_journal(keeper);
    tas_status status = saves ? save(keeper, keeper->path) : TAS_OK;
    end_journal(keeper, AUTOSAVE_KEEP);
    autosave_release(&keeper->offered, AUTOSAVE_KEEP);
    return status;
}

/* By now the work is saved or discarded. If the next movie does not load, it is still there. */
static void do_errand(keeper *keeper) {
    session *played = keeper->session;
    bool opens = keeper->errand == ERRAND_OPEN;
    write_journal(keeper);
    played->message.text[0] = '\0';
    if (keeper->errand == ERRAND_QUIT) {
        keeper->done = true;
    } else if (session_report(played, opens ? session_load(played, keeper->chosen.text)
                                            : session_restart(played))) {
        set_path(keeper, opens ? keeper->chosen : (disk_path){{0}});
        played->paused = true;
    } else {
        return;
    }
    end_journal(keeper, AUTOSAVE_SET_ASIDE);
    keeper->touched = keeper->saves_at_end = keeper->offers_any = false;
    if (opens) {
        offer_journal(keeper);
    }
}

static void answer_leaving(void *user, panels_answer answer) {
    keeper *asked = user;
    if (answer == ANSWER_DECLINE ||
        (answer == ANSWER_ACCEPT && save(asked, path_to_save(asked)) == TAS_OK)) {
        do_errand(asked);
    }
}

static void leave_movie(keeper *keeper, keeper_errand errand) {
    keeper->errand = errand;
    if (!keeper_unsaved(keeper)) {
        do_errand(keeper);
        return;
    }
    const char *about =
        !keeper->path.text[0]
            ? "This movie has no file yet. It would be saved in the current folder, as"
        : changed_elsewhere(keeper) ? "Saving replaces what another program has written to"
                                    : "You have changed";
    bool can_wait = errand == ERRAND_QUIT && !keeper->failing;
    snprintf(keeper->question, sizeof keeper->question, "%s %.200s.%s", about,
             disk_name(path_to_save(keeper).text),
             can_wait ? " Quit again to decide the next time you start." : "");
    panels_ask(keeper->panels, &(panels_prompt){"Save your work?",
                                                keeper->question,
                                                {"Save", "Discard", "Cancel"},
                                                answer_leaving,
                                                keeper});
}

void keeper_open_file(keeper *keeper, const char *path) {
    if (!panels_asking(keeper->panels) && !session_refuses(keeper->session)) {
        panels_end_gestures(keeper->panels);
        keeper->chosen = disk_full_path(path);
        leave_movie(keeper, ERRAND_OPEN);
    }
}

static void open_chosen(void *user, const char *path) {
    keeper_open_file(user, path);
}

static void answer_replacing(void *user, panels_answer answer) {
    keeper *asked = user;
    if (answer == ANSWER_ACCEPT) {
        save(asked, asked->chosen);
    }
}

/* Asks before it replaces anything but this movie as it last saw it. */
static void save_as_chosen(void *user, const char *path) {
    keeper *asked = user;
    asked->chosen = disk_full_path(path);
    bool own = strcmp(asked->chosen.text, asked->path.text) == 0;
    if (own ? !changed_elsewhere(asked) : !disk_look(path).exists) {
        save(asked, asked->chosen);
        return;
    }
    snprintf(asked->question, sizeof asked->question, "%s %.200s.",
             own ? "Another program has written to" : "There is already a file called",
             disk_name(path));
    panels_ask(
        asked->panels,
        &(panels_prompt){
            "Replace it?", asked->question, {"Replace", NULL, "Cancel"}, answer_replacing, asked});
}

void keeper_run(keeper *keeper, player_command command) {
    panels_end_gestures(keeper->panels);
    if (command == COMMAND_QUIT) {
        keeper->done = keeper->saves_at_end || panels_asking(keeper->panels);
        if (!keeper->done) {
            leave_movie(keeper, ERRAND_QUIT);
        }
    } else if (command == COMMAND_SAVE) {
        save_as_chosen(keeper, path_to_save(keeper).text);
    } else if (command == COMMAND_SAVE_AS) {
        panels_pick(keeper->panels, &(panels_picking){true, save_as_chosen, keeper},
                    path_to_save(keeper).text);
    } else if (session_refuses(keeper->session)) {
        return;
    } else if (command == COMMAND_OPEN) {
        panels_pick(keeper->panels, &(panels_picking){false, open_chosen, keeper},
                    path_to_save(keeper).text);
    } else {
        leave_movie(keeper, ERRAND_NEW);
    }
}
