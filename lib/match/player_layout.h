/* Where each player's part lies in a whole frame's input. */
#ifndef TAS_MATCH_PLAYER_LAYOUT_H
#define TAS_MATCH_PLAYER_LAYOUT_H

#include "movie/controls.h"

#include <tasline/match.h>

typedef struct tas_player_layout {
    uint32_t player_count;
    const tas_layout *layout; /* a player's part is `element_count` of these */
    size_t element_count;
    size_t offset; /* of player 0's */
    size_t size;
    size_t packed_offset;
    size_t cell_size;
    const tas_member *connected; /* may be null */
    uint64_t schema;             /* covers all that peers must agree on */
} tas_player_layout;

/* Refuses a desc whose players do not fit its input, by name. It points into `controls`. */
tas_status tas_player_layout_make(const tas_match_desc *desc, const tas_controls *controls,
                                  tas_player_layout *out);

static inline uint32_t tas_everyone(const tas_player_layout *players) {
    return (1U << players->player_count) - 1;
}

static inline bool tas_has_player(uint32_t players, uint32_t player) {
    return (players >> player) & 1;
}

#endif
