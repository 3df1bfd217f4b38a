#include "match/sync.h"

#include "match/wire/message.h"

enum {
    /* Milliseconds. */
    RESEND_INTERVAL = 12,
    RECEIPT_TIME = 200,

    BURST_BYTES = 16 << 10, /* of cells, shared evenly between the players */
    QUIET_BURST_BYTES = 2 << 10,
    LEAF_ENTRY_SIZE = 10 /* in an offer */
};

static bool begin_burst(const tas_peer *peer, tas_link *link) {
    bool quiet = tas_link_is_quiet(link, peer->now);
    bool is_lively = !quiet && (tas_peer_has_started(peer) || peer->now < link->receipts_until);
    if (peer->now - link->sent_at < (is_lively ? RESEND_INTERVAL : TAS_PULSE_INTERVAL) &&
        (!link->has_news || quiet)) {
        return false;
    }
    link->has_news = link->sends_twice;
    link->sends_twice = false;
    link->sent_at = peer->now;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        link->burst.next[player] = link->acked[player];
        link->burst.spent[player] = 0;
    }
    return true;
}

static tas_sending choose(const tas_peer *peer, tas_link *link, tas_fragment *fragment) {
    if (link->burst.has_more) {
        return TAS_SEND_MORE;
    }
    if (begin_burst(peer, link)) {
        return TAS_SEND_BURST;
    }
    int64_t patience = (int64_t)(link->ping * 1.25F) + 4 * RESEND_INTERVAL;
    return !tas_link_is_quiet(link, peer->now) &&
                   tas_outbox_next(&link->outbox, peer->now, patience, fragment)
               ? TAS_SEND_FRAGMENT
               : TAS_SEND_NOTHING;
}

tas_sending tas_sync_begin(tas_peer *peer, tas_link *link, tas_packet *out) {
    tas_fragment fragment = {0};
    tas_sending sending = choose(peer, link, &fragment);
    if (sending == TAS_SEND_NOTHING) {
        return sending;
    }
    *out = (tas_packet){.protocol = TAS_PROTOCOL, .type = TAS_PACKET_SYNC, .token = link->token};
    tas_sync *sync = &out->as.sync;
    *sync = (tas_sync){
        .playhead = peer->rollback.playhead,
        .fragment = fragment,
        .has_receipt = peer->now < link->receipts_until,
        .receipt = link->inbox.receipt,
    };
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        sync->acks[player] = peer->inputs.held[player];
    }
    tas_link_stamp(link, sync, peer->now);
    return sending;
}

/* Adds what fits of the cells that this burst has yet to bring, and tells whether more are left. */
static bool add_cells(tas_peer *peer, tas_link *link, const tas_sync *sync, uint32_t player,
                      tas_frame until) {
    size_t quota = (size_t)(tas_link_is_quiet(link, peer->now) ? QUIET_BURST_BYTES : BURST_BYTES) /
                   peer->wire.player_count;
    size_t used = peer->datagram.buffer.size + TAS_CELLS_HEADER + TAS_CHECKSUM_SIZE;
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
    tas_run_writer runs = {
        .out = bytes,
        .capacity = TAS_MATCH_MAX_DATAGRAM - tas_min(used, TAS_MATCH_MAX_DATAGRAM),
        .cell_size = peer->wire.cell_size,
    };
    tas_frame *next = &link->burst.next[player];
    size_t *spent = &link->burst.spent[player];
    tas_frame first = *next;
    until = tas_earlier(until, tas_earlier(link->acked[player], first) + TAS_MOST_CELLS);
    while (*next < until && *spent + runs.size < quota &&
           tas_runs_write(&runs, tas_inputs_cell(&peer->inputs, player, *next))) {
        ++*next;
    }
    if (*next > first) {
        tas_packet_add_cells(&peer->datagram, sync, player, &(tas_series){first, bytes, runs.size});
        *spent += runs.size;
    }
    return *next < until && *spent < quota;
}

void tas_sync_finish(tas_peer *peer, tas_link *link, const tas_packet *packet,
                     const tas_frame *until) {
    const tas_sync *sync = &packet->as.sync;
    tas_packet_write(&peer->wire, packet, &peer->datagram);
    link->burst.has_more = false;
    for (uint32_t player = 0; !sync->fragment.bytes && player < peer->wire.player_count; player++) {
        link->burst.has_more |= add_cells(peer, link, sync, player, until[player]);
    }
}

bool tas_sync_speaks_for(const tas_sync *sync, uint32_t players) {
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        if (sync->cells[player].size > 0 && !tas_has_player(players, player)) {
            return false;
        }
    }
    return true;
}

bool tas_sync_hear(tas_peer *peer, tas_link *link, const tas_sync *sync) {
    if (!tas_link_hear(link, sync, peer->now)) {
        return false;
    }
    if (sync->has_receipt) {
        tas_outbox_acknowledge(&link->outbox, &peer->memory, &sync->receipt);
    }
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        tas_frame acked = tas_earlier(sync->acks[player], peer->inputs.held[player]);
        link->acked[player] = tas_later(link->acked[player], acked);
    }
    return true;
}

static bool take_series(tas_inputs *inputs, uint32_t player, const tas_series *series,
                        tas_source source) {
    bool is_hint = source == TAS_FROM_DIRECT_LINK;
    const tas_frame *next = is_hint ? &inputs->known[player] : &inputs->held[player];
    tas_frame had = *next;
    tas_run_reader runs;
    tas_runs_open(&runs, series->bytes, series->size, inputs->players.cell_size);
    for (tas_frame frame = series->first; frame <= *next && tas_runs_next(&runs); frame++) {
        if (frame == *next) {
            tas_cell cell = {runs.present || source != TAS_FROM_HOST, runs.bytes};
            (void)(is_hint ? tas_inputs_hint : tas_inputs_add)(inputs, player, cell);
        }
    }
    return *next > had;
}

bool tas_sync_take_cells(tas_peer *peer, const tas_sync *sync, uint32_t players,
                         tas_source source) {
    bool any = false;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (sync->cells[player].size > 0 && tas_has_player(players, player)) {
            any |= take_series(&peer->inputs, player, &sync->cells[player], source);
        }
    }
    return any;
}

tas_status tas_sync_take_fragment(tas_peer *peer, tas_link *link, const tas_sync *sync) {
    if (!sync->fragment.bytes || link->stage != TAS_LINK_OPEN) {
        return TAS_OK;
    }
    link->has_news = true;
    link->receipts_until = peer->now + RECEIPT_TIME;
    size_t limit =
        2 * TAS_BATCH_SIZE + peer->allowance.foreign.limit / TAS_SMALLEST_LEAF * LEAF_ENTRY_SIZE;
    tas_status status = tas_inbox_take(&link->inbox, &peer->memory, &sync->fragment, limit);
    if (status == TAS_ERROR_LIMIT) {
        tas_link_close(link, &peer->memory, TAS_REASON_TRANSFER, tas_last_error());
        return TAS_OK;
    }
    return status;
}
