/* Puts a timeline to the test: notes each frame as it is first played, and checks seeks by that. */
#ifndef LIBRETRO_TRIAL_H
#define LIBRETRO_TRIAL_H

#include "host.h"

typedef struct fingerprint fingerprint;

typedef struct trial {
    tas_state *state;
    tas_timeline *timeline;
    uint64_t seed;
    host_input input;
    fingerprint *played; /* by frame */
    tas_frame frames;    /* how many have been played */

    uint64_t digest; /* of all their pictures and sound */
    tas_frame heard; /* how many of them were not silent */
    tas_frame lagged;
} trial;

/* Starts the open core. Close the trial even if this fails. */
tas_status trial_open(trial *run);
void trial_close(trial *run);

/* Plays this many more frames: the movie's while it has any, and then at random. */
tas_status trial_play(trial *run, tas_frame frames);

/* Seeks to a random frame of those played, or else to the one before the playhead. Fails with
 * TAS_ERROR_DESYNC if its state, picture or sound is not what it was. The time is the processor's.
 */
tas_status trial_seek(trial *run, bool at_random, double *milliseconds);

#endif
