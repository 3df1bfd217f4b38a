/* How the surfer rides, flies and comes down. She stays at one x while the world goes by. */
#ifndef POLERING_SURFER_H
#define POLERING_SURFER_H

#include "ring.h"

enum {
    SURFER_X = 250,
    SURFER_SPIN = 360 / 60, /* degrees a frame */
    SURFER_MOST_TILT = 90,  /* from the cable, for a good landing */
    SURFER_MOST_FLIPS = 3
};

typedef struct surfer {
    float y, fall; /* the board's height, and its speed downwards in units a second */
    float angle;   /* in degrees, clockwise; it winds on through a flight, which counts the flips */
    float lift;    /* what the cable's rise would add to a jump */
    bool flying;
} surfer;

typedef struct landing {
    bool happened, good;
    int flips;
} landing;

void surfer_jump(surfer *rider);

/* One frame, over the cable that is now under her and passing at `speed`. */
landing surfer_move(surfer *rider, cable_point cable, float speed, bool spin, bool dive);

#endif
