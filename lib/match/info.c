#include "match/info.h"

static tas_match_phase phase_of(const tas_peer *peer) {
    if (tas_peer_is_ending(peer)) {
        return peer->over ? TAS_MATCH_OVER : TAS_MATCH_ENDING;
    }
    return tas_peer_has_started(peer) ? TAS_MATCH_PLAYING : TAS_MATCH_JOINING;
}

static uint32_t connected_players(const tas_peer *peer) {
    if (tas_peer_has_started(peer)) {
        return peer->inputs.present[tas_slot(peer->rollback.playhead - 1)];
    }
    uint32_t players = peer->desc.local_players;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        players |= (uint32_t)(peer->roster.entries[player].seat.tenure != 0) << player;
    }
    return players;
}

static uint32_t worst_ping(const tas_peer *peer) {
    float worst = 0;
    for (uint32_t number = 0; number < peer->link_count; number++) {
        const tas_link *link = peer->links[number];
        if (link && tas_link_is_live(link) && link->ping > worst &&
            (peer->desc.host ? link->players != 0 : number == peer->desc.host_link)) {
            worst = link->ping;
        }
    }
    return (uint32_t)worst;
}

tas_match_info tas_info_of_match(const tas_peer *peer) {
    const tas_rollback *rollback = &peer->rollback;
    return (tas_match_info){
        .phase = phase_of(peer),
        .connected = connected_players(peer),
        .frame = rollback->playhead,
        /* A late join fills the movie before it has the state. */
        .confirmed = tas_earlier(peer->inputs.confirmed, rollback->playhead),
        .pace = tas_pace_for(peer->lead),
        .frames_ahead = peer->lead,
        .ping = worst_ping(peer),
        .longest_rollback = rollback->longest,
        .rollbacks = rollback->count,
        .resimulated = rollback->resimulated,
        .stalls = peer->stalls,
        .datagrams_dropped = peer->dropped,
        .reason = peer->reason,
    };
}

tas_player_info tas_info_of_player(const tas_peer *peer, uint32_t player) {
    const tas_roster_entry *entry = &peer->roster.entries[player];
    if (entry->seat.tenure == 0) {
        return (tas_player_info){.connected = tas_has_player(peer->desc.local_players, player)};
    }
    return (tas_player_info){
        .connected = true,
        .waiting = entry->awaited,
        .direct = entry->direct,
        .ping = entry->seat.ping,
        .silence = entry->seat.silence,
        .behind = (uint32_t)tas_later(peer->rollback.playhead - peer->inputs.known[player], 0),
    };
}
