/* The game's part of a tick: how far to step, and who is in the way if it cannot. */
#ifndef TAS_MATCH_PLAY_H
#define TAS_MATCH_PLAY_H

#include "match/peer.h"

/* What the host or a guest makes of this tick. */
typedef struct tas_turn {
    bool advances;    /* the game has asked for a new frame */
    tas_frame agreed; /* the first frame for which the host may lack a cell that this peer has */
    float lead;       /* the latest measure */
    bool is_far_behind;
    tas_frame level;  /* a player who has yet to enter hurries to this */
    uint32_t reserve; /* frames of input to keep in hand */
    bool is_filling;  /* it stands still until it has them */
    bool is_cut_off;  /* from the host, whose players are then the only ones waited for */
} tas_turn;

/* Whether the game's input is wanted, and a new frame could follow. */
static inline bool tas_play_is_on(const tas_peer *peer) {
    return peer->now >= peer->starts_at && !tas_peer_is_ending(peer);
}

/* Comes first in a tick: the input may lie in the state, which a rollback rewrites. */
void tas_play_read_input(tas_peer *peer, const void *input);

/* Measures how far this peer is ahead of the other end of a link. */
void tas_play_measure_lead(const tas_peer *peer, tas_link *link);

/* The lead of a peer that has no players, and only follows their inputs. */
float tas_play_watchers_lead(const tas_peer *peer, uint32_t reserve);

/* Rolls back, steps and confirms. Sets `ended_at` and the outcome once the end is confirmed. */
tas_status tas_play(tas_peer *peer, const tas_turn *turn);

#endif
