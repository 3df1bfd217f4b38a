/* What to send on each link, and when. Every burst repeats all that is not acknowledged. */
#include "match/internal.h"

enum {
    /* Milliseconds. */
    RESEND_INTERVAL = 12,
    IDLE_INTERVAL = 100,
    QUIET_AFTER = 1000, /* a link that is silent for so long gets little more than a pulse */

    BURST_BYTES = 16 << 10, /* of cells, shared evenly between the players */
    QUIET_BURST_BYTES = 2 << 10,
    CAUGHT_UP = 16 /* frames behind the host's word */
};

static bool is_quiet(const tas_match *match, const tas_link *link) {
    return match->now - link->heard_at > QUIET_AFTER;
}

/* The end of the player's cells that the other end is to get. */
static tas_frame owed_until(const tas_match *match, const tas_link *link, uint32_t player) {
    bool is_guests = tas_has_player(link->players, player);
    tas_frame held = match->inputs.held[player];
    if (!match->desc.host) {
        return is_guests && match->seated ? held : 0;
    }
    bool is_joining =
        link->outbox.receipt.topic == TAS_TOPIC_JOIN && tas_outbox_busy(&link->outbox);
    if (link->needs_snapshot || is_joining) {
        return 0;
    }
    held = is_guests && link->enters_at != TAS_NO_FRAME ? link->enters_at : held;
    return tas_earlier(held, link->acked[player] + TAS_MOST_CELLS);
}

static size_t quota(const tas_match *match, const tas_link *link) {
    size_t bytes = is_quiet(match, link) ? QUIET_BURST_BYTES : BURST_BYTES;
    return bytes / match->wire.player_count;
}

static bool owes_cells(const tas_match *match, const tas_link *link, uint32_t player) {
    return link->burst.next[player] < owed_until(match, link, player) &&
           link->burst.spent[player] < quota(match, link);
}

static void add_cells(tas_match *match, tas_link *link, uint32_t player) {
    size_t used = match->datagram.buffer.size + TAS_CELLS_HEADER + TAS_CHECKSUM_SIZE;
    if (used >= TAS_MATCH_MAX_DATAGRAM) {
        return;
    }
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
    tas_cell_writer writer = {
        .out = bytes,
        .capacity = TAS_MATCH_MAX_DATAGRAM - used,
        .cell_size = match->wire.cell_size,
    };
    tas_frame first = link->burst.next[player];
    tas_frame end = tas_earlier(owed_until(match, link, player), first + TAS_MOST_CELLS);
    size_t allowed = quota(match, link) - link->burst.spent[player];
    tas_frame frame = first;
    while (frame < end && writer.size < allowed &&
           tas_cells_write(&writer, tas_inputs_cell(&match->inputs, player, frame))) {
        frame++;
    }
    if (frame > first) {
        tas_packet_add_cells(&match->datagram, player, &(tas_series){first, bytes, writer.size});
        link->burst.next[player] = frame;
        link->burst.spent[player] += writer.size;
    }
}

static tas_series gather_hashes(const tas_match *match, const tas_link *link, uint8_t *bytes) {
    const tas_hashes *hashes = &match->inputs.movie->contents.document.branch.hashes;
    tas_series series = {.bytes = bytes};
    int64_t first = tas_hashes_before(hashes, link->compared + 1);
    for (int64_t i = first; i < tas_earlier(hashes->count, first + TAS_MOST_HASHES); i++) {
        tas_frame_hash entry = tas_hashes_at(hashes, i);
        series.first = i == first ? entry.frame : series.first;
        if (entry.frame != series.first + (i - first) * match->desc.hash_interval) {
            break; /* the game's last state, which then starts a series of its own */
        }
        tas_store_little(bytes + series.size, TAS_SHORT_HASH_SIZE, entry.hash);
        series.size += TAS_SHORT_HASH_SIZE;
    }
    return series;
}

static void describe(tas_match *match, tas_link *link, tas_sync *sync) {
    bool is_host = match->desc.host;
    tas_frame playhead = match->rollback.playhead;
    *sync = (tas_sync){
        .playhead = playhead,
        .enters_at = is_host ? link->enters_at : TAS_NO_FRAME,
        .end = is_host && match->end != TAS_NEVER ? match->end : TAS_NO_FRAME,
        .desync = is_host ? link->desync : TAS_NO_FRAME,
        .compared = is_host ? link->compared : TAS_NO_FRAME,
        .receipt = link->inbox.receipt,
    };
    if (is_host) {
        sync->flags = match->started ? TAS_SYNC_STARTED : 0;
    } else if (match->left_at != TAS_NEVER) {
        sync->flags = TAS_SYNC_LEAVING;
    } else if (!link->needs_snapshot && link->newest > 0 &&
               link->playhead - playhead <=
                   CAUGHT_UP + (tas_frame)tas_ping_in_frames(match, link)) {
        sync->flags = TAS_SYNC_READY;
    }
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        sync->acks[player] = match->inputs.held[player];
    }
    tas_link_stamp(link, sync, match->now);
}

static void write_inputs(tas_match *match, tas_link *link, tas_packet *packet) {
    uint8_t hashes[TAS_MOST_HASHES * TAS_SHORT_HASH_SIZE];
    describe(match, link, &packet->as.sync);
    if (!match->desc.host && link->burst.count == 0 && link->desync == TAS_NO_FRAME) {
        packet->as.sync.hashes = gather_hashes(match, link, hashes);
    }
    tas_packet_write(&match->wire, packet, &match->datagram);
    packet->as.sync.hashes = (tas_series){0};
    bool has_more = false;
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        if (owes_cells(match, link, player)) {
            add_cells(match, link, player);
            has_more = has_more || owes_cells(match, link, player);
        }
    }
    link->burst.count = has_more ? link->burst.count + 1 : 0;
}

static bool begin_burst(tas_match *match, tas_link *link) {
    bool quiet = is_quiet(match, link);
    bool is_lively = !quiet && (match->started || link->needs_snapshot);
    if (match->now - link->sent_at < (is_lively ? RESEND_INTERVAL : IDLE_INTERVAL) &&
        (!link->has_news || quiet)) {
        return false;
    }
    link->has_news = false;
    link->sent_at = match->now;
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        link->burst.next[player] = link->acked[player];
        link->burst.spent[player] = 0;
    }
    return true;
}

static bool write_sync(tas_match *match, tas_link *link, tas_packet *packet) {
    packet->type = TAS_PACKET_SYNC;
    packet->token = link->token;
    if (link->burst.count > 0 || begin_burst(match, link)) {
        write_inputs(match, link, packet);
        return true;
    }
    int64_t patience = (int64_t)(link->ping * 1.25F) + 4 * RESEND_INTERVAL;
    tas_fragment fragment;
    if (is_quiet(match, link) || !tas_outbox_next(&link->outbox, match->now, patience, &fragment)) {
        return false;
    }
    describe(match, link, &packet->as.sync);
    packet->as.sync.fragment = fragment;
    tas_packet_write(&match->wire, packet, &match->datagram);
    return true;
}

/* The host only ever answers, so that it cannot be made to flood a stranger. */
static bool write_handshake(tas_match *match, tas_link *link, tas_packet *packet) {
    bool calls = !match->desc.host && link->stage == TAS_LINK_GREETING;
    if (!link->has_news && !(calls && match->now - link->sent_at >= IDLE_INTERVAL)) {
        return false;
    }
    link->has_news = false;
    link->sent_at = match->now;
    packet->token = link->nonce;
    if (calls) {
        packet->type = TAS_PACKET_HELLO;
        packet->as.hello = tas_handshake_hello(match);
    } else if (link->stage == TAS_LINK_GREETING) {
        packet->type = TAS_PACKET_WELCOME;
        packet->as.welcome =
            (tas_welcome){link->token, match->desc.hash_interval, link->needs_snapshot};
    } else {
        packet->type = TAS_PACKET_CLOSE;
        packet->as.close = (tas_close){link->refused, link->why};
    }
    tas_packet_write(&match->wire, packet, &match->datagram);
    return true;
}

bool tas_match_send(tas_match *match, int64_t now, tas_datagram *out) {
    if (!match || !out || match->busy) {
        return false;
    }
    tas_match_set_clock(match, now);
    for (uint32_t number = 0; number < match->link_count; number++) {
        tas_link *link = match->links[number];
        tas_packet packet;
        packet.protocol = TAS_PROTOCOL;
        if (link && (link->stage == TAS_LINK_OPEN ? write_sync(match, link, &packet)
                                                  : write_handshake(match, link, &packet))) {
            tas_packet_seal(&match->wire, &match->datagram);
            *out = (tas_datagram){.link = number,
                                  .data = match->datagram.buffer.bytes,
                                  .size = match->datagram.buffer.size};
            return true;
        }
    }
    return false;
}
