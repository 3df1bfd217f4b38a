/* Buttons that press themselves while recording: held down, or firing in a pattern. */
#ifndef PLAYER_LATCHES_H
#define PLAYER_LATCHES_H

#include <tasline/movie.h>

enum {
    PATTERN_MOST_FRAMES = 120
};

/* A 1 for each frame that is pressed, and a 0 for each that is not. */
typedef struct press_pattern {
    char frames[PATTERN_MOST_FRAMES + 1];
} press_pattern;

/* Spaces are left out. On failure the pattern stays as it was. */
tas_status pattern_read(press_pattern *out, const char *text);
/* It repeats in both directions from frame 0. */
bool pattern_at(const press_pattern *repeated, tas_frame frame);

typedef enum latch_kind {
    LATCH_NONE,
    LATCH_HOLD,
    LATCH_AUTOFIRE
} latch_kind;

typedef struct latch {
    latch_kind kind;
    tas_frame since; /* where its pattern starts, so that a retry fires on the same frames */
} latch;

typedef struct latches {
    const tas_movie *movie;
    latch *items; /* one for each control of the movie */
    size_t count;
    press_pattern pattern;
} latches;

/* Close them even if this fails. */
tas_status latches_open(latches *all, const tas_movie *movie);
void latches_close(latches *all);
void latches_release(latches *all);
/* Adds them to a person's input. A key that is down reverses its latch. */
void latches_apply(const latches *all, tas_frame frame, void *input);

#endif
