/* Gathers a person's presses and clicks into the next input. */
#ifndef PLAYER_CONTROLS_H
#define PLAYER_CONTROLS_H

#include "game.h"

typedef struct button {
    size_t offset; /* in the input */
    bool held;
    bool pressed; /* since the last input, so that a short tap is not lost */
} button;

typedef struct controls {
    const game *game;
    button *buttons; /* one for each binding */
    size_t x_offset, y_offset, click_offset;
    bool clicked;
    int16_t click_x, click_y;
} controls;

/* Fails if the game names a control that the movie lacks. Close them either way. */
tas_status controls_open(controls *controls, const game *game, const tas_movie *movie);
void controls_close(controls *controls);

void controls_hold(controls *controls, size_t binding, bool held);
void controls_click(controls *controls, vec2 at);
/* Writes them into a zeroed input, and forgets the presses. */
void controls_take(controls *controls, void *input);
void controls_forget_presses(controls *controls);

#endif
