/* The flags that every game takes. */
#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include "game.h"

#include <stdio.h>

enum {
    MOST_GAME_FLAGS = 16,
    ENDLESS_DEMO_FRAMES = 36000
};

typedef struct options {
    const char *movie, *save_movie, *screenshot, *video;
    uint64_t seed;
    tas_frame frames, seek, ticks; /* TAS_NO_FRAME where not given */
    bool seeded, demo, check, headless, help;
    const char *values[MOST_GAME_FLAGS];
} options;

tas_status options_parse(options *options, const game *game, int argc, char **argv);
void options_print_help(const game *game, FILE *file);
/* Whether the flags, rather than a person, say what is played or when it stops. */
bool options_scripted(const options *options);
/* Whether the window stays until a person closes it, with no bot at the controls. */
bool options_await_a_person(const options *options);
/* Whether they say how the game starts: a movie, a seed or a flag of the game's own. */
bool options_choose_a_game(const options *options);
/* Decimal digits and nothing else. On failure the number stays as it was. */
bool options_read_number(const char *text, uint64_t most, uint64_t *number);

#endif
