#include "match/peer.h"

#include "state/attach.h"

#include <stdio.h>
#include <xxhash.h>

enum {
    DEFAULT_FRAME_RATE = 60,
    DEFAULT_TIMEOUT = 20000,
    DEFAULT_TRANSFER_LIMIT = 64 << 20,
    UNPACKED_RATIO = 4
};

static tas_match_desc with_defaults(tas_match_desc desc) {
    desc.input_fields = NULL;
    desc.players_field = desc.connected_field = NULL;
    desc.frame_rate = desc.frame_rate ? desc.frame_rate : DEFAULT_FRAME_RATE;
    desc.timeout = desc.timeout ? desc.timeout : DEFAULT_TIMEOUT;
    desc.hash_interval = desc.hash_interval ? desc.hash_interval : 1;
    desc.transfer_limit = desc.transfer_limit ? desc.transfer_limit : DEFAULT_TRANSFER_LIMIT;
    return desc;
}

tas_status tas_peer_init(tas_peer *peer, const tas_match_desc *desc) {
    peer->desc = with_defaults(*desc);
    peer->local.delay = desc->delay;
    peer->allowance = (tas_allowance){
        .memory = &peer->memory,
        .limit = peer->desc.transfer_limit,
        .foreign = tas_memory_make(tas_state_allocator(desc->state)),
    };
    peer->allowance.foreign.limit = peer->desc.transfer_limit * UNPACKED_RATIO;
    peer->datagram.memory = &peer->memory;
    peer->starts_at = peer->end = peer->ended_at = TAS_NEVER;
    TAS_TRY(tas_inputs_init(&peer->inputs, desc));
    const tas_player_layout *players = &peer->inputs.players;
    peer->wire = (tas_wire){desc->session, players->player_count, players->cell_size};
    TAS_TRY(tas_rollback_init(&peer->rollback, &peer->desc, &peer->memory, &peer->inputs));
    /* So that sending cannot fail. */
    return tas_buffer_reserve(&peer->datagram.buffer, &peer->memory, TAS_MATCH_MAX_DATAGRAM);
}

void tas_peer_release(tas_peer *peer) {
    tas_reports_release(&peer->reports);
    tas_writer_release(&peer->datagram);
    tas_rollback_release(&peer->rollback);
    tas_inputs_release(&peer->inputs);
}

void tas_peer_set_clock(tas_peer *peer, int64_t now) {
    if (!peer->has_clock) {
        peer->has_clock = true;
        peer->epoch = now;
    }
    if (now > peer->epoch) {
        uint64_t elapsed = (uint64_t)now - (uint64_t)peer->epoch;
        peer->now = tas_later(peer->now, elapsed < INT64_MAX / 2 ? (int64_t)elapsed : 0);
    }
}

uint64_t tas_peer_token(tas_peer *peer, uint64_t seed) {
    uint8_t bytes[32];
    tas_store_little(bytes, 8, (uint64_t)peer->epoch);
    tas_store_little(bytes + 8, 8, (uint64_t)peer->now);
    tas_store_little(bytes + 16, 8, ++peer->tokens_made);
    tas_store_little(bytes + 24, 8, peer->desc.nonce);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, seed) | 1;
}

void tas_peer_connect(tas_peer *peer, tas_link *link, uint32_t number) {
    peer->links[number] = link;
    peer->link_count = number < peer->link_count ? peer->link_count : number + 1;
    tas_link_reset(link, &peer->memory, number, peer->now);
}

void tas_peer_time_out(tas_peer *peer, tas_link *link, const char *other_end) {
    uint32_t timeout = peer->desc.timeout;
    if (link->stage != TAS_LINK_CLOSED && tas_link_silence(link, peer->now) > timeout) {
        tas_message_set("nothing %s %s for %u ms",
                        peer->now - link->heard_at > timeout ? "came from" : "reached", other_end,
                        (unsigned)timeout);
        tas_link_close(link, &peer->memory, TAS_REASON_SILENT, tas_last_error());
    }
}

void tas_peer_announce(tas_peer *peer) {
    for (uint32_t number = 0; number < peer->link_count; number++) {
        tas_link *link = peer->links[number];
        if (link && link->stage == TAS_LINK_OPEN) {
            link->has_news = true;
        }
    }
}

void tas_peer_set_outcome(tas_peer *peer, tas_status outcome, tas_reason reason) {
    if (peer->outcome == TAS_OK) {
        peer->outcome = outcome;
        peer->reason = reason;
        (void)snprintf(peer->why, sizeof peer->why, "%s", tas_last_error());
    }
}
