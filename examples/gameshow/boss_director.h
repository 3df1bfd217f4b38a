/* The host's hold on the timeline, in the boss fight and the duel. */
#ifndef GAMESHOW_BOSS_DIRECTOR_H
#define GAMESHOW_BOSS_DIRECTOR_H

#include "backstage.h"

typedef enum hand_act {
    HAND_RESTING,
    HAND_REACHING,
    HAND_DRAGGING, /* the playhead, back to the start of the take */
    HAND_ERASING,
    HAND_LEAVING,
    HAND_SIGNING /* the host's column of the next frame to be recorded */
} hand_act;

typedef struct timeline_grip {
    /* He has a hold only on a show that is being recorded. One that is played back, or sought in,
     * is the person's. */
    bool has_looked, let_go;
    tas_frame frame, length; /* as he last saw or left them */

    hand_act act;
    int32_t ticks; /* into the act */
    tas_frame death, take_start;
    uint8_t note, wounds;
} timeline_grip;

/* How far the hand is through its act, from 0 to 1. */
float grip_progress(const timeline_grip *grip);

#endif
