#include "../script.h"
#include "screen.h"

#include <SDL.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2,
    FAREWELL_MILLISECONDS = 3000
};

static bool succeeded(const game *game, tas_status status) {
    if (status != TAS_OK) {
        fprintf(stderr, "tasline-%s: %s\n", game->name, tas_last_error());
    }
    return status == TAS_OK;
}

static void run_unseen(referee *judge, int64_t until) {
    double due = (double)netplay_now();
    while (!judge->over && netplay_now() < until) {
        referee_tick(judge, netplay_now());
        due = SDL_max(due + netplay_tick_milliseconds(judge->play), (double)netplay_now());
        SDL_Delay((Uint32)SDL_max(due - (double)netplay_now(), 0));
    }
}

static bool run(netplay *play) {
    const game *played = play->net->game;
    const options *common = &play->given->common;
    referee judge;
    referee_start(&judge, play, netplay_now());
    if (common->headless) {
        run_unseen(&judge, INT64_MAX);
    } else if (succeeded(played, screen_run(&judge))) {
        referee_leave(&judge);
        run_unseen(&judge, line_reached(play->line) ? netplay_now() + FAREWELL_MILLISECONDS : 0);
    } else {
        return false;
    }
    if (judge.failed) {
        fprintf(stderr, "tasline-%s: %s: %s\n", played->name, judge.verdict, judge.reason);
    }
    bool fine = !judge.failed;
    /* A match that never began must not replace a movie. */
    if (common->save_movie && play->info.confirmed > 0) {
        tas_movie *movie = tas_match_movie(play->match);
        fine &= succeeded(played, tas_movie_save_file(movie, common->save_movie));
    }
    return fine && succeeded(played, script_print_last_line(played, play->self, play->state,
                                                            play->info.frame, stdout));
}

int net_main(const net_game *net, int argc, char **argv) {
    game_flag flags[MOST_GAME_FLAGS + NET_FLAG_COUNT];
    game extended = *net->game;
    size_t own = SDL_min(extended.flag_count, (size_t)MOST_GAME_FLAGS);
    for (size_t i = 0; i < own + NET_FLAG_COUNT; i++) {
        flags[i] = i < own ? extended.flags[i] : net_flags[i - own];
    }
    extended.flags = flags;
    extended.flag_count = own + NET_FLAG_COUNT;

    net_options given;
    if (!succeeded(net->game, net_options_parse(&given, &extended, argc, argv))) {
        fprintf(stderr, "--help lists the flags.\n");
        return EXIT_USAGE;
    }
    if (given.role == ROLE_NONE || given.common.help) {
        return player_main(&extended, argc, argv);
    }
    netplay play;
    tas_status opened = netplay_open(&play, net, &given);
    bool fine = succeeded(net->game, opened) && run(&play);
    netplay_close(&play);
    SDL_Quit();
    if (opened == TAS_ERROR_ARGUMENT) {
        return EXIT_USAGE;
    }
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
