/* The page's life. main() returns at once, and the browser then asks for each picture. */
#include "../net/net.h"
#include "../script.h"
#include "../view.h"
#include "page.h"
#include "speaker.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

/* In seconds. */
#define LONGEST_CATCH_UP 0.1
#define TIDYING 0.002
#define LONGEST_ANIMATION 4.0
#define RESTING_PERIOD 0.25

static double ticked_at, owed, stirred_at, drawn_at;

static void download(session *played, const char *path) {
    browser_download(path);
    session_say(played, "Downloaded %s", disk_name(path));
}

static tas_status open_page(page *shown, const game *played, int argc, char **argv) {
    options *given = &shown->options;
    tas_status status = options_parse(given, played, argc, argv);
    if (status != TAS_OK) {
        return status;
    }
    if (given->movie || given->save_movie || given->screenshot || given->headless || given->help ||
        given->ticks != TAS_NO_FRAME) {
        return tas_fail("a page takes only seed, demo, frames, seek, check and the game's flags");
    }
    if (!given->seeded && !options_scripted(given)) {
        given->seed = (uint64_t)time(NULL);
    }
    status = script_open(&shown->session, played, given);
    if (status == TAS_OK && (given->frames != TAS_NO_FRAME || given->seek != TAS_NO_FRAME)) {
        status = script_run(&shown->session, given);
        shown->session.paused = true;
        shown->session.demo = false;
    }
    if (status == TAS_OK) {
        shown->panels = panels_create(&shown->session);
        status = shown->panels ? TAS_OK : tas_fail("out of memory");
    }
    return status;
}

int player_main(const game *game, int argc, char **argv) {
    static page shown;
    /* The caller's may be on its stack. */
    static struct game kept;
    kept = *game;
    if (open_page(&shown, &kept, argc, argv) != TAS_OK) {
        fprintf(stderr, "%s\n", tas_last_error());
        return EXIT_FAILURE;
    }
    speaker_listen(&shown.session);
    events_open(&shown);
    keeper_open(&shown.keeper, &shown.session, shown.panels, &shown.options,
                browser_keeps_journals() ? JOURNAL_FOLDER : NULL);
    shown.keeper.saved = download;
    if (!shown.session.message.text[0]) {
        session_say(&shown.session, "%s shows the keys",
                    keymap_first(&shown.session.keys, COMMAND_HELP).text);
    }
    browser_begin(&shown);
    return EXIT_SUCCESS;
}

/* A page cannot send datagrams. */
int net_main(const net_game *net, int argc, char **argv) {
    return player_main(net->game, argc, argv);
}

void page_resize(page *shown, float width, float height) {
    panels_resize(shown->panels, (vec2){width, height});
}

void page_open_file(page *shown, const char *path) {
    keeper_open_file(&shown->keeper, path);
}

void page_complain(page *shown, const char *message) {
    session_report(&shown->session, tas_fail(message));
}

static void catch_up(page *shown, double now) {
    session *played = &shown->session;
    double period = 1 / game_frame_rate(played->game), passed = now - ticked_at;
    /* A display near the game's rate gets one tick a picture, though its clock is coarse. */
    owed += fabs(passed - period) < period / 10 ? period : fmin(passed, LONGEST_CATCH_UP);
    ticked_at = now;
    while (owed >= period) {
        session_tick(played);
        played->rewinding = shown->rewind_held;
        owed -= period;
    }
}

static void show_status(page *shown, bool resting) {
    char title[640], hash_text[17] = "";
    uint64_t hash;
    keeper_write_title(&shown->keeper, title, sizeof title);
    if (resting && tas_state_hash(shown->session.state, &hash) == TAS_OK) {
        snprintf(hash_text, sizeof hash_text, "%016" PRIx64, hash);
    }
    browser_show_status(title, hash_text);
}

void page_frame(page *shown, double now, float scale, bool stirred) {
    session *played = &shown->session;
    tas_frame before = session_frame(played);
    catch_up(shown, now);
    keeper_update(&shown->keeper, now);
    bool waiting = played->paused || played->covered;
    bool travelling = played->seeking.active || played->rewinding;
    speaker_feed(!waiting && !travelling && !session_ended(played));

    if (stirred || !waiting || travelling || session_frame(played) != before) {
        stirred_at = now;
    }
    if (now < stirred_at + LONGEST_ANIMATION || now >= drawn_at + RESTING_PERIOD) {
        panels_update(shown->panels, now - drawn_at);
        view_draw(NULL, scale, played, shown->panels,
                  shown->pointer_inside ? &shown->pointer : NULL);
        show_status(shown, waiting && !travelling);
        drawn_at = now;
    }
    session_tidy(played, TIDYING);
}
