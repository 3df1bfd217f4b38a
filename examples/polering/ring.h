/* An endless line of poles and cables, out of seven poles.
 *
 * Positions are measured from the screen's left edge, not from where the ride began, so that no
 * number grows and the tenth hour is as precise as the first second. Y points down. */
#ifndef POLERING_RING_H
#define POLERING_RING_H

#include <tasline/math.h>

enum {
    RING_POLES = 7,
    RING_SCREEN_WIDTH = 800, /* in the game's units, whatever the window's size */
    RING_LEAST_GAP = 300,
    RING_MOST_GAP = 420,
    RING_HIGHEST_TOP = 285,
    RING_LOWEST_TOP = 330
};

/* A pole, and the cable that comes to it from the one before. */
typedef struct pole {
    int16_t top, gap, sag;
    uint8_t luck; /* a die from 0 to 99, by which the game furnishes the cable */
    bool crow_gone, balloon_gone;
} pole;

typedef struct pole_ring {
    pole poles[RING_POLES];
    uint8_t first; /* which of them is leftmost */
    float left;    /* where that one stands */
    tas_random random;
} pole_ring;

typedef struct cable_point {
    float y, slope;
} cable_point;

/* Puts up the poles, with one at `x`. That may be on the screen or off either side of it. */
void ring_start(pole_ring *ring, uint64_t seed, float x);

/* Moves the poles left by any distance. When the second reaches the edge, the first goes last. */
void ring_scroll(pole_ring *ring, float distance);

/* Where in `poles` the one at `place` is, counting from 0 at the left. */
int ring_slot(const pole_ring *ring, int place);
float ring_x(const pole_ring *ring, int place);
cable_point ring_cable(const pole_ring *ring, float x);

/* Whether these functions could have made it. */
bool ring_is_sound(const pole_ring *ring);

#endif
