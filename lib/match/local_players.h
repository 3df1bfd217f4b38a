/* Turns the game's input, a frame at a time, into delayed cells of the players on this peer. */
#ifndef TAS_MATCH_LOCAL_PLAYERS_H
#define TAS_MATCH_LOCAL_PLAYERS_H

#include "match/inputs.h"

typedef struct tas_local_players {
    uint32_t seated; /* those whose cells are by now this peer's to give */
    uint32_t delay;
    uint32_t patience; /* frames for which a lowered delay waits for inputs that repeat */
    tas_frame next;    /* the frame after the one at which an input was last read */
} tas_local_players;

void tas_local_players_set_delay(tas_local_players *local, uint32_t delay, uint32_t frame_rate);

/* Reads `input`, which may be null, unless one was read at this frame. Tells whether it did. */
bool tas_local_players_give(tas_local_players *local, tas_inputs *inputs, tas_frame frame,
                            const void *input);

/* Whether a player's latest cell is a change, after a stretch of frames that were alike. */
bool tas_local_players_surprise(const tas_local_players *local, const tas_inputs *inputs);

#endif
