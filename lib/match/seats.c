/* Who gives which player's cells. The host gives those of the absent, so a leave or a return
 * reaches every peer as an input does, on the same frame. */
#include "match/internal.h"

#include <string.h>

enum {
    ENTRY_MARGIN = 16 /* frames, beyond two round trips, for a newcomer's first cell to arrive */
};

uint32_t tas_seats_taken(const tas_match *match, bool entered) {
    uint32_t players = match->desc.local_players;
    for (uint32_t number = 0; number < match->link_count; number++) {
        const tas_link *link = match->links[number];
        if (tas_link_is_live(link) && (!entered || link->enters_at != TAS_NO_FRAME)) {
            players |= link->players;
        }
    }
    return players;
}

static tas_frame furthest_held(const tas_inputs *inputs, uint32_t players) {
    tas_frame furthest = 0;
    for (uint32_t player = 0; player < inputs->shape.player_count; player++) {
        if (tas_has_player(players, player)) {
            furthest = tas_later(furthest, inputs->held[player]);
        }
    }
    return furthest;
}

static void fill_absent(tas_match *match, uint32_t players, tas_frame until) {
    tas_inputs *inputs = &match->inputs;
    for (uint32_t player = 0; player < inputs->shape.player_count; player++) {
        while (tas_has_player(players, player) && inputs->held[player] < until &&
               tas_inputs_add(inputs, player, tas_cell_absent())) {
            tas_match_announce(match);
        }
    }
}

void tas_seats_enter(tas_match *match, tas_link *link) {
    link->enters_at = 0;
    link->has_news = true;
    if (match->started) {
        tas_frame wait = ENTRY_MARGIN + (tas_frame)(2 * tas_ping_in_frames(match, link));
        tas_frame frame =
            tas_earlier(match->rollback.playhead + wait, tas_inputs_limit(&match->inputs));
        link->enters_at = tas_later(frame, furthest_held(&match->inputs, link->players));
        fill_absent(match, link->players, link->enters_at);
    }
}

static void update_host(tas_match *match) {
    uint32_t present = tas_seats_taken(match, true);
    uint32_t absent = tas_shape_everyone(&match->inputs.shape) & ~present;
    if (!match->started && absent == 0 && match->end == TAS_NEVER) {
        match->started = true;
        tas_match_announce(match);
    }
    match->seated = match->started && match->desc.local_players != 0;
    if (match->started && absent != 0) {
        /* Far enough that nobody waits for the absent. */
        fill_absent(
            match, absent,
            tas_later(match->rollback.playhead + 1, furthest_held(&match->inputs, present)));
    }
}

static void update_guest(tas_match *match) {
    tas_link *link = tas_host_link(match);
    if (match->seated || !match->started || link->players == 0 || link->enters_at == TAS_NO_FRAME) {
        return;
    }
    bool is_due = true;
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        if (tas_has_player(link->players, player)) {
            is_due = is_due && match->inputs.held[player] >= link->enters_at;
            link->acked[player] = match->inputs.held[player];
        }
    }
    match->seated = is_due;
}

void tas_seats_update(tas_match *match) {
    if (match->desc.host) {
        update_host(match);
    } else {
        update_guest(match);
    }
}

static void offer(tas_match *match, uint32_t player, const uint8_t *packed) {
    tas_inputs *inputs = &match->inputs;
    tas_frame playhead = match->rollback.playhead;
    tas_frame target = playhead + match->desc.delay;
    tas_cell previous = tas_inputs_cell(inputs, player, inputs->held[player] - 1);
    previous.present = true;
    while (inputs->held[player] < target) {
        if (!tas_inputs_add(inputs, player, previous)) {
            return;
        }
    }
    /* While a delay comes down, an input that differs is too good to skip. */
    if (inputs->held[player] == target ||
        (match->patience > 0 && inputs->held[player] <= playhead + TAS_MATCH_MAX_DELAY &&
         memcmp(previous.bytes, packed, inputs->shape.cell_size) != 0)) {
        (void)tas_inputs_add(inputs, player, (tas_cell){true, packed});
    }
}

void tas_seats_offer(tas_match *match, const void *input) {
    if (!match->seated || match->offered == match->rollback.playhead) {
        return;
    }
    const tas_shape *shape = &match->inputs.shape;
    for (uint32_t player = 0; player < shape->player_count; player++) {
        if (!tas_has_player(match->desc.local_players, player)) {
            continue;
        }
        uint8_t packed[TAS_MATCH_MAX_INPUT];
        if (input) {
            const uint8_t *element = (const uint8_t *)input + shape->offset + player * shape->size;
            tas_layout_pack(shape->layout, element, shape->element_count, packed);
        }
        offer(match, player, input ? packed : tas_cell_absent().bytes);
    }
    match->offered = match->rollback.playhead;
    match->patience -= match->patience > 0;
    tas_match_announce(match);
}

tas_frame tas_seats_agreed(const tas_match *match) {
    tas_frame agreed = tas_inputs_settled(&match->inputs);
    if (match->desc.host || !match->seated) {
        return agreed;
    }
    const tas_link *link = tas_host_link(match);
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        if (tas_has_player(link->players, player)) {
            agreed = tas_earlier(agreed, link->acked[player]);
        }
    }
    return agreed;
}
