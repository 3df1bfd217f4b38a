/* Every player's inputs: confirmed ones in the movie, and later ones in a ring of packed rows. The
 * ring also keeps the last confirmed row, from which predictions start.
 *
 * In the ring a player's cells are first real, which is to say the host's or this peer's own. Then
 * come hints, which another guest has sent ahead of the host, and then predictions. */
#ifndef TAS_MATCH_INPUTS_H
#define TAS_MATCH_INPUTS_H

#include "match/player_layout.h"
#include "match/wire/input_runs.h"
#include "movie/internal.h"

enum {
    TAS_RING = 256 /* frames */
};

/* Later than any frame. */
#define TAS_NEVER INT64_MAX

static inline size_t tas_slot(tas_frame frame) {
    return (size_t)((uint64_t)frame % TAS_RING);
}

static inline tas_frame tas_earlier(tas_frame one, tas_frame other) {
    return one < other ? one : other;
}

static inline tas_frame tas_later(tas_frame one, tas_frame other) {
    return one > other ? one : other;
}

typedef struct tas_inputs {
    tas_memory memory;
    tas_arena arena; /* holds the rows and the element */
    tas_movie *movie;
    tas_player_layout players;
    uint8_t *rows;
    uint8_t present[TAS_RING];
    tas_log absences; /* a byte of players for each confirmed frame */
    void *element;    /* one player's input, for the game's predictor */

    tas_frame confirmed;
    tas_frame held[TAS_MATCH_MAX_PLAYERS];  /* a player's cells before this are real */
    tas_frame known[TAS_MATCH_MAX_PLAYERS]; /* and those before this, real or hinted */
    tas_frame used;                         /* the rows before this have been simulated */
    tas_frame wrong;                        /* the first of those that has changed, or TAS_NEVER */
} tas_inputs;

/* Release it even if this fails. It must not move. */
tas_status tas_inputs_init(tas_inputs *inputs, const tas_match_desc *desc);
void tas_inputs_release(tas_inputs *inputs);

/* The first frame that the ring has no room for. */
static inline tas_frame tas_inputs_limit(const tas_inputs *inputs) {
    return inputs->confirmed + TAS_RING - 1;
}

/* The first frame that lacks a real cell. No rollback goes before it. */
tas_frame tas_inputs_settled(const tas_inputs *inputs);

/* The first frame that needs a prediction. */
tas_frame tas_inputs_known(const tas_inputs *inputs);

/* Adds the player's next real cell. One that belies a hint drops the later hints too. False if the
 * ring is full. */
bool tas_inputs_add(tas_inputs *inputs, uint32_t player, tas_cell cell);

/* Adds the player's next hint. False if the ring is full. */
bool tas_inputs_hint(tas_inputs *inputs, uint32_t player, tas_cell cell);

/* A real cell of a player who has had no hints, valid until the next is added or confirmed. */
tas_cell tas_inputs_cell(const tas_inputs *inputs, uint32_t player, tas_frame frame);

/* Predicts what is missing of a frame, and gives its input as the step function takes it. */
const void *tas_inputs_use(tas_inputs *inputs, tas_frame frame, const tas_match_desc *desc);

/* Moves the next row to the movie, with the hash (may be null) of the state that it leads to. */
tas_status tas_inputs_confirm(tas_inputs *inputs, const uint64_t *hash);

/* Of the confirmed states. */
const tas_hashes *tas_inputs_hashes(const tas_inputs *inputs);

/* Forgets every input and hash, before any has been simulated. */
void tas_inputs_clear(tas_inputs *inputs);

#endif
