#include "keeper.h"

#include <SDL.h>
#include <inttypes.h>

#define AUTOSAVE_SECONDS 0.5

static void answer(void *user, bool accepted) {
    keeper *asked = user;
    session *played = asked->session;
    asked->asking = false;
    asked->recovered =
        accepted &&
        session_report(played, tas_timeline_load_file(played->timeline, asked->autosave.path));
    played->paused = asked->recovered;
    if (!asked->recovered) {
        autosave_set_aside(&asked->autosave);
        return;
    }
    const char *why;
    bool doubtful = tas_timeline_caveats(played->timeline, &why) != 0;
    session_say(played, "%s", doubtful ? why : "Recovered. Press P to go on");
    session_start_seek(played, session_length(played));
}

static tas_frame frames_left_behind(keeper *keeper) {
    tas_movie *movie = NULL;
    if (!file_exists(keeper->autosave.path) ||
        !session_report(keeper->session,
                        tas_movie_open_file(keeper->autosave.path, NULL, &movie))) {
        return 0;
    }
    tas_frame length = tas_movie_length(movie);
    tas_movie_destroy(movie);
    return length;
}

static void offer(keeper *keeper, panels *panels, tas_frame frames) {
    snprintf(keeper->question, sizeof keeper->question,
             "Your last game was not saved. The autosave has its %" PRId64 " frames.", frames);
    keeper->asking = keeper->session->paused = true;
    panels_ask(panels, &(panels_prompt){"Carry on where you left off?", keeper->question, "Recover",
                                        "New game", answer, keeper});
}

static bool claim(keeper *keeper, bool to_recover) {
    const game *played = keeper->session->game;
    char *folder = SDL_GetPrefPath("libtasline", played->name);
    char stem[AUTOSAVE_PATH_SIZE];
    bool claimed =
        folder &&
        snprintf(stem, sizeof stem, "%s%s", folder,
                 played->autosave_name ? played->autosave_name : "autosave") < AUTOSAVE_PATH_SIZE &&
        autosave_claim(&keeper->autosave, stem, to_recover);
    SDL_free(folder);
    return claimed;
}

void keeper_open(keeper *keeper, session *session, panels *panels, const options *options) {
    *keeper = (struct keeper){session,
                              .path = options->save_movie ? options->save_movie : options->movie};
    if (options_scripted(options)) {
        return;
    }
    bool to_recover = !options_choose_a_game(options);
    if (!claim(keeper, to_recover)) {
        session_report(session, tas_fail("There is nowhere to autosave. Ctrl+S saves"));
        return;
    }
    tas_frame frames = to_recover ? frames_left_behind(keeper) : 0;
    if (frames > 0) {
        offer(keeper, panels, frames);
    } else {
        autosave_set_aside(&keeper->autosave);
    }
}

static void write_journal(keeper *keeper) {
    if (!keeper->autosave.claimed || keeper->asking) {
        return;
    }
    tas_status status = tas_timeline_autosave(keeper->session->timeline, keeper->autosave.path);
    if (!keeper->failing) {
        session_report(keeper->session, status);
    }
    keeper->failing = status != TAS_OK;
    keeper->written_at = keeper->session->seconds;
}

void keeper_tick(keeper *keeper) {
    if (keeper->session->seconds >= keeper->written_at + AUTOSAVE_SECONDS) {
        write_journal(keeper);
    }
}

void keeper_close(keeper *keeper) {
    if (!keeper->autosave.claimed) {
        return;
    }
    tas_movie_info info;
    tas_movie_get_info(keeper->session->movie, &info);
    write_journal(keeper);
    tas_timeline_autosave(keeper->session->timeline, NULL);
    autosave_release(&keeper->autosave, keeper->asking || keeper->recovered || info.unsaved);
}

/* In the current folder, and never over another movie. */
static const char *choose_path(keeper *keeper) {
    const char *name = keeper->session->game->name;
    char *path = keeper->chosen_path;
    snprintf(path, sizeof keeper->chosen_path, "%s.tasl", name);
    for (int number = 2; file_exists(path); number++) {
        snprintf(path, sizeof keeper->chosen_path, "%s-%d.tasl", name, number);
    }
    return path;
}

tas_status keeper_save(keeper *keeper) {
    const char *path = keeper->path ? keeper->path : choose_path(keeper);
    tas_status status = tas_timeline_save_file(keeper->session->timeline, path);
    if (session_report(keeper->session, status)) {
        keeper->path = path;
        keeper->recovered = false;
        session_say(keeper->session, "Saved %s", path);
    }
    return status;
}
