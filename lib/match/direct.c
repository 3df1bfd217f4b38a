#include "match/direct.h"

#include "match/sync.h"

#include <xxhash.h>

enum {
    MOST_HINTS = 64,   /* frames; the host has surely relayed any that are older */
    BROKEN_AFTER = 500 /* milliseconds */
};

tas_status tas_direct_add(tas_direct_links *direct, tas_peer *peer, uint32_t number,
                          uint32_t players) {
    tas_link **link = &direct->links[number];
    if (!*link && !(*link = tas_allocate_zeroed(&peer->memory, sizeof **link))) {
        return tas_memory_failure(&peer->memory);
    }
    /* The other end may have carried on, and would take lower numbers for repeats. */
    uint32_t sequence = (*link)->sequence;
    tas_peer_connect(peer, *link, number);
    (*link)->players = players;
    (*link)->sequence = sequence;
    return TAS_OK;
}

void tas_direct_release(tas_direct_links *direct, tas_memory *memory) {
    for (size_t number = 0; number < TAS_MATCH_MAX_LINKS; number++) {
        if (direct->links[number]) {
            tas_free(memory, direct->links[number], sizeof(tas_link));
        }
    }
}

/* The one that all the players have, or 0. */
static uint32_t tenure_of(const tas_seat *seats, uint32_t players) {
    uint32_t tenure = seats[tas_lowest_bit(players)].tenure;
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        if (tas_has_player(players, player) && seats[player].tenure != tenure) {
            return 0;
        }
    }
    return tenure;
}

static uint64_t token_between(uint64_t match_id, uint32_t one, uint32_t other) {
    if (one <= TAS_HOST_TENURE || other <= TAS_HOST_TENURE) {
        return 0;
    }
    uint8_t bytes[8];
    tas_store_little(bytes, 4, one < other ? one : other);
    tas_store_little(bytes + 4, 4, one < other ? other : one);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, match_id) | 1;
}

void tas_direct_update(tas_direct_links *direct, tas_peer *peer, uint64_t match_id,
                       const tas_seat *seats, tas_frame entry) {
    for (uint32_t number = 0; number < peer->link_count; number++) {
        tas_link *link = direct->links[number];
        if (!link || link->stage == TAS_LINK_CLOSED) {
            continue;
        }
        uint32_t own = entry == TAS_NO_FRAME ? 0 : tenure_of(seats, peer->desc.local_players);
        uint64_t token = token_between(match_id, own, tenure_of(seats, link->players));
        if (token != link->token) {
            (void)tas_direct_add(direct, peer, number, link->players);
            link->token = token;
            link->stage = token ? TAS_LINK_OPEN : TAS_LINK_GREETING;
        }
    }
}

bool tas_direct_receive(tas_peer *peer, tas_link *link, const tas_packet *packet) {
    const tas_sync *sync = &packet->as.sync;
    if (link->stage != TAS_LINK_OPEN || packet->type != TAS_PACKET_SYNC ||
        packet->token != link->token || !tas_sync_speaks_for(sync, link->players) ||
        !tas_sync_hear(peer, link, sync)) {
        return false;
    }
    (void)tas_sync_take_cells(peer, sync, link->players, TAS_FROM_DIRECT_LINK);
    return true;
}

bool tas_direct_send(tas_peer *peer, tas_link *link, tas_frame entry) {
    if (link->stage != TAS_LINK_OPEN || tas_peer_is_ending(peer)) {
        return false;
    }
    tas_frame until[TAS_MATCH_MAX_PLAYERS] = {0};
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (tas_has_player(peer->local.seated, player) && !tas_link_is_quiet(link, peer->now)) {
            until[player] = peer->inputs.held[player];
            link->acked[player] =
                tas_later(link->acked[player], tas_later(entry, until[player] - MOST_HINTS));
        }
    }
    tas_packet packet;
    if (tas_sync_begin(peer, link, &packet) == TAS_SEND_NOTHING) {
        return false;
    }
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        packet.as.sync.acks[player] = peer->inputs.known[player];
    }
    tas_sync_finish(peer, link, &packet, until);
    return true;
}

const tas_link *tas_direct_find(const tas_direct_links *direct, const tas_peer *peer,
                                uint32_t player) {
    for (uint32_t number = 0; number < peer->link_count; number++) {
        const tas_link *link = direct->links[number];
        if (link && link->stage == TAS_LINK_OPEN && tas_has_player(link->players, player) &&
            link->newest > 0 && peer->now - link->heard_at < BROKEN_AFTER) {
            return link;
        }
    }
    return NULL;
}
