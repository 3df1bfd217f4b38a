#include "match/admission.h"

#include "match/handshake.h"

static bool may_replace(tas_peer *peer, const tas_link *link, const tas_link *holder) {
    if (!peer->desc.reclaim) {
        return false;
    }
    peer->busy = true;
    bool may = peer->desc.reclaim(peer->desc.user, link->number, link->players, holder->number);
    peer->busy = false;
    return may;
}

static tas_reason check_seats(const tas_seats *seats, tas_peer *peer, const tas_link *link) {
    uint32_t released = 0;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        const tas_link *holder = seats->places[player].holder;
        if (!tas_has_player(link->players & ~released, player)) {
            continue;
        }
        if (tas_has_player(peer->desc.local_players, player) ||
            (holder && !may_replace(peer, link, holder))) {
            tas_message_set("the seat of player %u is taken", (unsigned)player);
            return TAS_REASON_SEAT_TAKEN;
        }
        released |= holder ? holder->players : 0;
    }
    return TAS_REASON_NONE;
}

static tas_reason ask_game(tas_peer *peer, const tas_link *link) {
    if (!peer->desc.admit) {
        return TAS_REASON_NONE;
    }
    unsigned messages = tas_message_count();
    peer->busy = true;
    tas_status status = peer->desc.admit(peer->desc.user, link->number, link->players);
    peer->busy = false;
    return tas_callback_status(status, messages) == TAS_OK ? TAS_REASON_NONE
                                                           : TAS_REASON_NOT_ADMITTED;
}

static tas_reason judge(const tas_seats *seats, tas_peer *peer, const tas_link *link) {
    if (tas_peer_is_ending(peer)) {
        tas_message_set("the match has ended");
        return TAS_REASON_TOO_LATE;
    }
    tas_reason reason = check_seats(seats, peer, link);
    return reason == TAS_REASON_NONE ? ask_game(peer, link) : reason;
}

static void replace_holders(tas_seats *seats, tas_peer *peer, const tas_link *link) {
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        tas_link *holder = seats->places[player].holder;
        if (holder && tas_has_player(link->players, player)) {
            tas_link_close(holder, &peer->memory, TAS_REASON_REPLACED,
                           "another link has taken its seat");
        }
    }
    tas_seats_update(seats, peer);
}

void tas_admit(tas_seats *seats, tas_peer *peer, tas_link *link, const tas_packet *hello) {
    bool in_states = false;
    tas_reason mismatch = tas_handshake_check(peer, hello, &in_states);
    if (mismatch != TAS_REASON_NONE) {
        tas_link_condemn(link, mismatch, tas_last_error());
    }
    if (mismatch != TAS_REASON_NONE && !in_states) {
        tas_link_close(link, &peer->memory, mismatch, link->why);
        return;
    }
    /* Only a guest that is otherwise welcome gets to see the state. */
    link->players = hello->as.hello.players;
    tas_reason reason = judge(seats, peer, link);
    if (reason != TAS_REASON_NONE) {
        tas_link_close(link, &peer->memory, reason, tas_last_error());
    } else if (mismatch == TAS_REASON_NONE) {
        replace_holders(seats, peer, link);
        tas_seats_reserve(seats, link);
    }
}
