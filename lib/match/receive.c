/* Acting on a datagram, as far as its sender has the right. */
#include "match/internal.h"

/* Whether the other end may give this player's cells. */
static bool may_give(const tas_match *match, const tas_link *link, uint32_t player) {
    return !match->desc.host ||
           (tas_has_player(link->players, player) && link->enters_at != TAS_NO_FRAME);
}

static bool is_within_rights(const tas_match *match, const tas_link *link, const tas_sync *sync) {
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        if (sync->cells[player].size > 0 && !may_give(match, link, player)) {
            return false;
        }
    }
    if (!match->desc.host) {
        return true;
    }
    bool owes_state = link->desync != TAS_NO_FRAME && link->players != 0;
    return sync->fragment.topic == TAS_TOPIC_NONE ||
           (sync->fragment.topic == TAS_TOPIC_DESYNC && owes_state);
}

static void take_cells(tas_match *match, uint32_t player, const tas_series *series) {
    tas_inputs *inputs = &match->inputs;
    tas_frame held = inputs->held[player];
    if (series->first > held) {
        return;
    }
    tas_cell_reader cells;
    tas_cells_open(&cells, series->bytes, series->size, match->wire.cell_size);
    for (tas_frame frame = series->first; tas_cells_next(&cells); frame++) {
        tas_cell cell = {cells.present || match->desc.host, cells.bytes};
        if (frame >= held && !tas_inputs_add(inputs, player, cell)) {
            break;
        }
    }
    if (match->desc.host && inputs->held[player] > held) {
        tas_match_announce(match);
    }
}

static void take_inputs(tas_match *match, tas_link *link, const tas_sync *sync) {
    for (uint32_t player = 0; player < match->wire.player_count; player++) {
        tas_frame acked = tas_earlier(sync->acks[player], match->inputs.held[player]);
        link->acked[player] = tas_later(link->acked[player], acked);
        bool is_own = match->seated && tas_has_player(match->desc.local_players, player);
        if (sync->cells[player].size > 0 && !is_own && match->started) {
            take_cells(match, player, &sync->cells[player]);
        }
    }
}

static void hear_guest(tas_match *match, tas_link *link, const tas_sync *sync) {
    link->stage = TAS_LINK_OPEN;
    if (!link->needs_snapshot) {
        take_inputs(match, link, sync);
        tas_desync_compare(match, link, &sync->hashes);
    }
    if (sync->flags & TAS_SYNC_LEAVING) {
        tas_link_close(link, &match->memory, "the peer left");
    } else if ((sync->flags & TAS_SYNC_READY) && link->players != 0 &&
               link->enters_at == TAS_NO_FRAME && !link->needs_snapshot) {
        tas_seats_enter(match, link);
    }
}

static void hear_host(tas_match *match, tas_link *link, const tas_sync *sync) {
    if (link->needs_snapshot) {
        return;
    }
    tas_frame confirmed = match->inputs.confirmed;
    match->started |= (sync->flags & TAS_SYNC_STARTED) != 0;
    if (link->enters_at == TAS_NO_FRAME) {
        link->enters_at = sync->enters_at;
    }
    if (sync->end != TAS_NO_FRAME) {
        match->end = tas_earlier(match->end, tas_later(sync->end, confirmed));
    }
    if (link->desync == TAS_NO_FRAME && sync->desync <= confirmed) {
        link->desync = sync->desync;
    }
    link->compared = tas_later(link->compared, tas_earlier(sync->compared, confirmed));
    take_inputs(match, link, sync);
}

static tas_status take_fragment(tas_match *match, tas_link *link, const tas_fragment *fragment) {
    bool is_awaited = fragment->topic == TAS_TOPIC_JOIN
                          ? link->needs_snapshot
                          : link->desync != TAS_NO_FRAME && !link->desync_concluded;
    if (!is_awaited || link->stage != TAS_LINK_OPEN) {
        return TAS_OK;
    }
    if (fragment->total > match->desc.transfer_limit) {
        tas_message_set("a state of %u bytes is over the transfer limit of %zu",
                        (unsigned)fragment->total, match->desc.transfer_limit);
        tas_handshake_refuse(match, link);
        return TAS_OK;
    }
    link->has_news = true;
    return tas_inbox_take(&link->inbox, &match->memory, fragment);
}

static tas_status take_sync(tas_match *match, tas_link *link, const tas_packet *packet,
                            bool *taken) {
    const tas_sync *sync = &packet->as.sync;
    if (packet->token != link->token || (!match->desc.host && link->stage != TAS_LINK_OPEN)) {
        return TAS_OK;
    }
    if (link->stage == TAS_LINK_CLOSED) {
        link->has_news = true; /* it has not heard */
        return TAS_OK;
    }
    *taken = is_within_rights(match, link, sync) && tas_link_hear(link, sync, match->now);
    if (!*taken) {
        return TAS_OK;
    }
    tas_outbox_acknowledge(&link->outbox, &match->memory, &sync->receipt);
    if (match->desc.host) {
        hear_guest(match, link, sync);
    } else {
        hear_host(match, link, sync);
    }
    return sync->fragment.topic == TAS_TOPIC_NONE ? TAS_OK
                                                  : take_fragment(match, link, &sync->fragment);
}

static tas_status take(tas_match *match, uint32_t number, const tas_packet *packet, bool *taken) {
    if (packet->type == TAS_PACKET_HELLO) {
        return match->desc.host ? tas_handshake_take_hello(match, number, packet, taken) : TAS_OK;
    }
    tas_link *link = match->links[number];
    if (!link) {
        return TAS_OK;
    }
    if (packet->type == TAS_PACKET_SYNC) {
        return take_sync(match, link, packet, taken);
    }
    *taken = tas_handshake_take_answer(match, link, packet);
    return TAS_OK;
}

tas_status tas_match_receive(tas_match *match, int64_t now, uint32_t link, const void *data,
                             size_t size) {
    TAS_NEED(match);
    if (size > 0) {
        TAS_NEED(data);
    }
    TAS_TRY(tas_match_check_idle(match, __func__));
    tas_match_set_clock(match, now);
    tas_packet packet;
    bool taken = false;
    tas_status status = TAS_OK;
    if (link < TAS_MATCH_MAX_LINKS &&
        tas_packet_read(&match->wire, data, size, &packet) == TAS_OK) {
        status = take(match, link, &packet, &taken);
    }
    if (taken) {
        tas_seats_update(match);
    }
    match->dropped += !taken;
    return status;
}
