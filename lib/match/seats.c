#include "match/seats.h"

enum {
    ENTRY_MARGIN = 16 /* frames, beyond two round trips, for a newcomer's first cell to arrive */
};

void tas_seats_init(tas_seats *seats, const tas_peer *peer) {
    *seats = (tas_seats){.tenures = TAS_HOST_TENURE};
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        if (tas_has_player(peer->desc.local_players, player)) {
            seats->places[player].seat.tenure = TAS_HOST_TENURE;
        }
    }
}

void tas_seats_reserve(tas_seats *seats, tas_link *link) {
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        if (tas_has_player(link->players, player)) {
            seats->places[player].holder = link;
        }
    }
}

static uint32_t present_players(const tas_seats *seats) {
    uint32_t players = 0;
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        players |= (uint32_t)(seats->places[player].seat.tenure != 0) << player;
    }
    return players;
}

static tas_frame furthest_held(const tas_inputs *inputs, uint32_t players) {
    tas_frame furthest = 0;
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        if (tas_has_player(players, player)) {
            furthest = tas_later(furthest, inputs->held[player]);
        }
    }
    return furthest;
}

static void fill_absent(tas_peer *peer, uint32_t players, tas_frame until) {
    tas_inputs *inputs = &peer->inputs;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        while (tas_has_player(players, player) && inputs->held[player] < until &&
               tas_inputs_add(inputs, player, tas_cell_absent())) {
            tas_peer_announce(peer);
        }
    }
}

tas_frame tas_seats_entry(const tas_seats *seats, const tas_link *link) {
    if (link->players == 0) {
        return TAS_NO_FRAME;
    }
    const tas_place *place = &seats->places[tas_lowest_bit(link->players)];
    return place->holder == link && place->seat.tenure != 0 ? place->enters_at : TAS_NO_FRAME;
}

void tas_seats_enter(tas_seats *seats, tas_peer *peer, tas_link *link) {
    if (link->players == 0 || tas_seats_entry(seats, link) != TAS_NO_FRAME) {
        return;
    }
    tas_frame frame = 0;
    if (tas_peer_has_started(peer)) {
        tas_frame wait = ENTRY_MARGIN + (tas_frame)(2 * tas_ping_in_frames(peer, link));
        frame = tas_earlier(peer->rollback.playhead + wait, tas_inputs_limit(&peer->inputs));
        frame = tas_later(frame, furthest_held(&peer->inputs, link->players));
        fill_absent(peer, link->players, frame);
    }
    seats->tenures++;
    seats->changes++;
    for (tas_place *place = seats->places; place < seats->places + TAS_MATCH_MAX_PLAYERS; place++) {
        if (place->holder == link) {
            place->enters_at = frame;
            place->seat.tenure = seats->tenures;
        }
    }
    tas_peer_announce(peer);
}

void tas_seats_start(const tas_seats *seats, tas_peer *peer) {
    if (tas_peer_has_started(peer)) {
        return;
    }
    int64_t wait = 0;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        /* A ping includes half a tick's wait at each end. */
        int64_t way = ((int64_t)seats->places[player].seat.ping - 1000 / peer->desc.frame_rate) / 2;
        wait = tas_later(wait, tas_earlier(way, TAS_LONGEST_WAIT));
    }
    peer->starts_at = peer->now + wait;
    peer->local.seated = peer->desc.local_players;
    tas_peer_announce(peer);
}

static void follow_holder(tas_seats *seats, tas_place *place, int64_t now) {
    const tas_link *link = place->holder;
    if (tas_link_is_live(link)) {
        place->seat.ping = (uint32_t)link->ping;
        place->seat.silence = tas_link_silence(link, now);
    } else {
        tas_reason reason = place->seat.tenure != 0 ? link->reason : place->seat.reason;
        *place = (tas_place){.seat.reason = reason};
        seats->changes++;
    }
}

void tas_seats_update(tas_seats *seats, tas_peer *peer) {
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        tas_place *place = &seats->places[player];
        if (place->holder) {
            follow_holder(seats, place, peer->now);
        }
        if (place->seat.tenure != TAS_HOST_TENURE && !tas_peer_is_ending(peer)) {
            tas_roster_seat(&peer->roster, player, &place->seat, false, peer->now);
        }
    }
    uint32_t present = present_players(seats);
    uint32_t absent = tas_everyone(&peer->inputs.players) & ~present;
    if (absent == 0 && !tas_peer_is_ending(peer)) {
        tas_seats_start(seats, peer);
    }
    if (absent != 0 && tas_peer_has_started(peer)) {
        /* Far enough that nobody waits for the absent. */
        fill_absent(peer, absent,
                    tas_later(peer->rollback.playhead + 1, furthest_held(&peer->inputs, present)));
    }
}
