/* What a game hands to the player. The player does the rest: the window, the timeline, the piano
 * roll, sound, files and flags. Nothing here needs SDL. */
#ifndef PLAYER_GAME_H
#define PLAYER_GAME_H

#include "canvas.h"
#include "sound.h"

#include <tasline/tasline.h>

/* Arrows, WASD, Z, X, C, Q, E, 1 to 6, Space, Return and Shift are the games' to bind. */
typedef struct game_binding {
    const char *control; /* a TAS_BOOL of the input, named as tas_movie_control() does */
    const char *label;   /* a letter or two to head its column */
    const char *keys;    /* SDL scancode names, such as "Left,A"; may be null */
    const char *buttons; /* SDL gamepad names, such as "dpleft,-leftx"; may be null */
    int gamepad;         /* which one */
    bool once;           /* true only on the frame of the press */
    const char *action;  /* for the help, such as "Steer left"; null for the control's name */
} game_binding;

/* The controls of a pointer game. Positions are TAS_I16 in canvas units, and are recorded only with
 * a click, which lasts one frame, so that other frames stay blank. */
typedef struct game_pointer {
    const char *x, *y, *click;
} game_pointer;

/* A flag of the game's own, which takes a value. With `value_name` in brackets the value may be
 * left out, and is then "". */
typedef struct game_flag {
    const char *name, *value_name, *help;
} game_flag;

/* For `create`: refuses a flag's value, so that the program exits as for any bad flag. */
static inline tas_status game_refuse_flag(const char *message) {
    tas_fail(message);
    return TAS_ERROR_ARGUMENT;
}

typedef struct game_setup {
    uint64_t seed;
    const char *const *values; /* one for each of the game's flags; null where not given */
} game_setup;

typedef enum game_result {
    GAME_PLAYING,
    GAME_WON,
    GAME_LOST
} game_result;

/* What drawing may know besides the state. None of it reaches the step function. */
typedef struct game_view {
    tas_frame frame, length;
    uint64_t rerecords;
    bool paused, recording;
    bool in_match;  /* over a network, where nobody can rewind */
    double seconds; /* for blinking prompts; it stops while paused, so that the window can rest */
    bool hovering;  /* the pointer is over the game */
    vec2 pointer;
} game_view;

/* What a bot or a director did with a tick. */
typedef enum game_turn {
    TURN_PLAY,  /* go on as usual; a bot's input is recorded */
    TURN_TAKEN, /* it used the timeline itself, or is waiting: do not step */
    TURN_DONE   /* a bot has finished */
} game_turn;

/* What a director makes of a click. */
typedef enum game_claim {
    CLAIM_NONE,  /* on the game it is input, and elsewhere it is the panels' */
    CLAIM_INPUT, /* it is input, wherever it is */
    CLAIM_TAKEN  /* the director has dealt with it, and the movie stays as it is */
} game_claim;

/* For a game that is about its own timeline. It acts through the library's calls, like a person. */
typedef struct game_director {
    /* Called each tick before the step, paused or not. `input` is the one about to be recorded;
     * while paused or playing back, changes to it are ignored. A headless replay never calls it. */
    tas_status (*tick)(void *self, tas_timeline *timeline, void *input, game_turn *turn);
    /* Whether the person's controls on the timeline are locked. */
    bool (*locks_timeline)(const void *self);
    /* Draws over the whole window, in the game's canvas units. */
    void (*draw_overlay)(const void *self, canvas *canvas, const game_view *view, rect piano_roll,
                         rect playhead_row);
    /* Sees each click in the window first, in the game's canvas units. */
    game_claim (*claim_click)(void *self, vec2 at);
} game_director;

typedef struct game {
    const char *name; /* the program is tasline-NAME */
    const char *title;
    uint32_t version;
    vec2 size;         /* of its canvas; 800 by 600 suits the window */
    double frame_rate; /* frames in a second, such as 50 or 60.0988; zero for 60 */

    size_t input_size;
    const tas_field *input_fields;
    size_t input_field_count;
    const game_binding *bindings;
    size_t binding_count;
    game_pointer pointer;
    const game_flag *flags;
    size_t flag_count;

    /* An event is one byte: an index into `sounds`. */
    const sound *sounds;
    size_t sound_count;
    tune tune;
    /* For a game that mixes its own sound: if this is set, events are int16_t stereo samples. */
    int sample_rate;

    /* Makes `self`, which the other calls are given, and adds its blocks to the state. If it
     * fails after setting `*self`, that is destroyed. */
    tas_status (*create)(const game_setup *setup, tas_state *state, void **self);
    void (*destroy)(void *self);
    tas_step_fn step;
    bool seek_shows_step; /* for a game that draws only while it steps */
    game_result (*result)(const void *self);
    void (*draw)(const void *self, canvas *canvas, const game_view *view);
    /* Fills in the zeroed input of the frame at the playhead. `*turn` starts as TURN_PLAY. */
    tas_status (*bot)(void *self, tas_timeline *timeline, void *input, game_turn *turn);
    game_director director; /* optional */
    /* Set it if the bot or the director changes past inputs in a demo. `--demo --frames N` then
     * runs the whole demo before it goes to N, so that it agrees with `--demo --seek N`. */
    bool bot_rewinds;

    /* For a program that hosts other games. Each may be null. */
    const char *movie_name;                     /* names the game in movies, in place of `name` */
    const char *autosave_name;                  /* keeps each hosted game's autosaves apart */
    tas_status (*sign_movie)(tas_movie *movie); /* adds its own texts to a new one */
    tas_status (*load_movie)(tas_timeline *timeline, const char *path);
} game;

static inline double game_frame_rate(const game *played) {
    return played->frame_rate > 0 ? played->frame_rate : 60;
}

/* A game's whole main(). */
int player_main(const game *game, int argc, char **argv);

#endif
