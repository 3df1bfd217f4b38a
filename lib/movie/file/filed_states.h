/* The keyframes of a movie's file: savestates by frame, which the movie does not look into. */
#ifndef TAS_MOVIE_FILE_FILED_STATES_H
#define TAS_MOVIE_FILE_FILED_STATES_H

#include "base/memory.h"

typedef struct tas_filed_state {
    tas_frame frame;
    uint8_t *bytes;
    size_t size;
} tas_filed_state;

/* Zero it, and set `memory`. */
typedef struct tas_filed_states {
    tas_memory *memory;
    tas_filed_state *items; /* in order of frame */
    size_t count;
    size_t capacity;
} tas_filed_states;

/* Copies a savestate, which is not empty, and is of a later frame than all the others. */
tas_status tas_filed_states_add(tas_filed_states *states, tas_frame frame, const void *bytes,
                                size_t size);

/* How many are of frames up to and including `frame`. */
size_t tas_filed_states_up_to(const tas_filed_states *states, tas_frame frame);

/* Frees the savestates from `first` up to `end`. */
void tas_filed_states_remove(tas_filed_states *states, size_t first, size_t end);

/* Leaves the list empty. */
void tas_filed_states_release(tas_filed_states *states);

#endif
