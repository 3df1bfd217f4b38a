/* A match's life, its options and what it tells of itself. */
#include "match/internal.h"

#include <stdio.h>

enum {
    DEFAULT_FRAME_RATE = 60,
    DEFAULT_TIMEOUT = 20000,
    DEFAULT_TRANSFER_LIMIT = 64 << 20,
    HIGHEST_TRANSFER_LIMIT = (1 << 30) - 1, /* four times this fits 32 bits */
    HIGHEST_FRAME_RATE = 1000,
    UNPACKED_RATIO = 4
};

static tas_status check_limit(const char *option, size_t value, size_t most) {
    if (value > most) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "%s is %zu; the most is %zu", option, value, most);
    }
    return TAS_OK;
}

static tas_status check_desc(const tas_match_desc *desc) {
    TAS_TRY(tas_check_reserved("tas_match_desc", desc->reserved, TAS_COUNT(desc->reserved)));
    TAS_TRY(check_limit("window", desc->window, TAS_MATCH_MAX_WINDOW));
    TAS_TRY(check_limit("delay", desc->delay, TAS_MATCH_MAX_DELAY));
    TAS_TRY(check_limit("host_link", desc->host_link, TAS_MATCH_MAX_LINKS - 1));
    TAS_TRY(check_limit("frame_rate", desc->frame_rate, HIGHEST_FRAME_RATE));
    return check_limit("transfer_limit", desc->transfer_limit, HIGHEST_TRANSFER_LIMIT);
}

static tas_match_desc with_defaults(tas_match_desc desc) {
    desc.input_fields = NULL;
    desc.players_field = desc.connected_field = NULL;
    desc.frame_rate = desc.frame_rate ? desc.frame_rate : DEFAULT_FRAME_RATE;
    desc.timeout = desc.timeout ? desc.timeout : DEFAULT_TIMEOUT;
    desc.hash_interval = desc.hash_interval ? desc.hash_interval : 1;
    desc.transfer_limit = desc.transfer_limit ? desc.transfer_limit : DEFAULT_TRANSFER_LIMIT;
    return desc;
}

tas_status tas_match_open_link(tas_match *match, uint32_t number, tas_link **out) {
    if (!match->links[number]) {
        match->links[number] = tas_allocate_zeroed(&match->memory, sizeof(tas_link));
    }
    *out = match->links[number];
    if (!*out) {
        return tas_memory_failure(&match->memory);
    }
    match->link_count = number < match->link_count ? match->link_count : number + 1;
    tas_link_reset(*out, &match->memory, number, match->now);
    return TAS_OK;
}

static tas_status assemble(tas_match *match, const tas_match_desc *desc) {
    match->desc = with_defaults(*desc);
    match->foreign = tas_memory_make(tas_state_allocator(desc->state));
    match->foreign.limit = match->desc.transfer_limit * UNPACKED_RATIO;
    match->datagram.memory = &match->memory;
    match->offered = TAS_NO_FRAME;
    match->end = match->ended_at = match->left_at = TAS_NEVER;
    TAS_TRY(tas_inputs_init(&match->inputs, desc));
    const tas_shape *shape = &match->inputs.shape;
    match->wire = (tas_wire){desc->session, shape->player_count, shape->cell_size};
    TAS_TRY(tas_rollback_init(&match->rollback, &match->desc, &match->memory, &match->inputs));
    if (!desc->host) {
        tas_link *link = NULL;
        TAS_TRY(tas_match_open_link(match, desc->host_link, &link));
        link->players = desc->local_players;
    }
    /* So that sending cannot fail. */
    return tas_buffer_reserve(&match->datagram.buffer, &match->memory, TAS_MATCH_MAX_DATAGRAM);
}

tas_status tas_match_create(const tas_match_desc *desc, tas_match **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(desc);
    TAS_NEED(desc->state);
    TAS_NEED(desc->step);
    TAS_TRY(check_desc(desc));
    TAS_TRY(tas_state_attach(desc->state, TAS_OWNER_MATCH));
    tas_memory memory = tas_memory_make(tas_state_allocator(desc->state));
    tas_match *match = tas_allocate_zeroed(&memory, sizeof *match);
    if (!match) {
        tas_state_detach(desc->state);
        return tas_memory_failure(&memory);
    }
    match->memory = memory;
    tas_status status = assemble(match, desc);
    if (status != TAS_OK) {
        tas_match_destroy(match);
        return status;
    }
    *out = match;
    return TAS_OK;
}

void tas_match_destroy(tas_match *match) {
    if (!match) {
        return;
    }
    for (uint32_t number = 0; number < match->link_count; number++) {
        if (match->links[number]) {
            tas_link_release(match->links[number], &match->memory);
            tas_free(&match->memory, match->links[number], sizeof(tas_link));
        }
    }
    tas_snapshot_destroy((tas_snapshot *)match->desync.ours);
    tas_snapshot_destroy((tas_snapshot *)match->desync.theirs);
    tas_writer_release(&match->datagram);
    tas_rollback_release(&match->rollback);
    tas_inputs_release(&match->inputs);
    tas_state_detach(match->desc.state);
    tas_memory memory = match->memory;
    tas_free(&memory, match, sizeof *match);
}

tas_status tas_match_check_idle(const tas_match *match, const char *function) {
    if (match->busy) {
        return TAS_ERROR(TAS_ERROR_BUSY, "%s: called from the step function or another callback",
                         function);
    }
    return TAS_OK;
}

void tas_match_set_clock(tas_match *match, int64_t now) {
    if (!match->has_clock) {
        match->has_clock = true;
        match->epoch = now;
        if (!match->desc.host) {
            tas_host_link(match)->nonce = tas_handshake_token(match, match->desc.local_players);
        }
    }
    if (now > match->epoch) {
        uint64_t elapsed = (uint64_t)now - (uint64_t)match->epoch;
        match->now = tas_later(match->now, elapsed < INT64_MAX / 2 ? (int64_t)elapsed : 0);
    }
}

void tas_match_announce(tas_match *match) {
    for (uint32_t number = 0; number < match->link_count; number++) {
        tas_link *link = match->links[number];
        if (link && link->stage == TAS_LINK_OPEN) {
            link->has_news = true;
        }
    }
}

void tas_match_set_outcome(tas_match *match, tas_status outcome) {
    if (match->outcome == TAS_OK) {
        match->outcome = outcome;
        (void)snprintf(match->why, sizeof match->why, "%s", tas_last_error());
    }
}

bool tas_match_poll(tas_match *match, tas_event *out) {
    if (!match || !out || match->busy || !tas_events_take(&match->rollback.ledger.news, out)) {
        return false;
    }
    out->age = (uint32_t)tas_later(match->rollback.playhead - 1 - out->frame, 0);
    return true;
}

tas_status tas_match_set_delay(tas_match *match, uint32_t delay) {
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    TAS_TRY(check_limit("the delay", delay, TAS_MATCH_MAX_DELAY));
    if (delay < match->desc.delay) {
        match->patience = match->desc.frame_rate;
    }
    match->desc.delay = delay;
    return TAS_OK;
}

tas_status tas_match_start(tas_match *match) {
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    if (!match->desc.host) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "only the host starts a match");
    }
    match->started = true;
    tas_seats_update(match);
    tas_match_announce(match);
    return TAS_OK;
}

tas_status tas_match_close_link(tas_match *match, uint32_t link) {
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    if (link < TAS_MATCH_MAX_LINKS && match->links[link]) {
        tas_link_close(match->links[link], &match->memory,
                       match->desc.host ? "the host's game closed it"
                                        : "the peer's game closed it");
    }
    return TAS_OK;
}

tas_status tas_match_leave(tas_match *match) {
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    if (match->end != TAS_NEVER) {
        return TAS_OK;
    }
    /* Guests may have confirmed all that the host has relayed, even if it has not got there. */
    match->end = tas_seats_agreed(match);
    tas_match_announce(match);
    if (!match->desc.host) {
        match->end = tas_earlier(match->end, match->rollback.playhead);
        match->left_at = match->now;
        tas_message_set("this peer left the match at frame %" PRId64, match->end);
        tas_match_set_outcome(match, TAS_ERROR_END);
    }
    return TAS_OK;
}

static tas_match_phase phase_of(const tas_match *match) {
    if (match->end != TAS_NEVER) {
        return match->over ? TAS_MATCH_OVER : TAS_MATCH_ENDING;
    }
    return match->started ? TAS_MATCH_PLAYING : TAS_MATCH_JOINING;
}

/* One percent for each frame of lead beyond the first, which is within the measure's error. */
static float pace_for(float lead) {
    float excess = lead > 1 ? lead - 1 : lead < -1 ? lead + 1 : 0;
    return 1 - (excess > 10 ? 10 : excess < -10 ? -10 : excess) / 100;
}

static uint32_t ping_of(const tas_link *link) {
    return (uint32_t)link->ping;
}

void tas_match_get_info(const tas_match *match, tas_match_info *out) {
    if (!out) {
        return;
    }
    if (!match) {
        *out = (tas_match_info){0};
        return;
    }
    const tas_rollback *rollback = &match->rollback;
    *out = (tas_match_info){
        .phase = phase_of(match),
        .connected = match->started ? match->inputs.present[tas_slot(rollback->playhead - 1)]
                                    : tas_seats_taken(match, true),
        .frame = rollback->playhead,
        .confirmed = match->inputs.confirmed,
        .pace = pace_for(match->lead),
        .frames_ahead = match->lead,
        .longest_rollback = rollback->longest,
        .rollbacks = rollback->count,
        .resimulated = rollback->resimulated,
        .stalls = match->stalls,
        .datagrams_dropped = match->dropped,
    };
    for (uint32_t number = 0; number < match->link_count; number++) {
        const tas_link *link = match->links[number];
        if (tas_link_is_live(link) && (!match->desc.host || link->players != 0)) {
            out->ping = ping_of(link) > out->ping ? ping_of(link) : out->ping;
        }
    }
}

bool tas_match_get_link(const tas_match *match, uint32_t link, tas_link_info *out) {
    if (!match || !out || link >= TAS_MATCH_MAX_LINKS || !match->links[link]) {
        return false;
    }
    const tas_link *found = match->links[link];
    *out = (tas_link_info){
        .open = found->stage != TAS_LINK_CLOSED,
        .players = found->players,
        .ping = ping_of(found),
        .silence = (uint32_t)tas_earlier(match->now - found->heard_at, UINT32_MAX),
        .desync = found->desync,
        .why = found->why,
    };
    return true;
}

tas_status tas_match_hash(const tas_match *match, tas_frame frame, uint64_t *out) {
    TAS_NEED(match);
    TAS_NEED(out);
    if (frame < 0 || frame > match->inputs.confirmed) {
        return TAS_ERROR(TAS_ERROR_MISSING, "frame %" PRId64 " is not confirmed", frame);
    }
    if (frame == 0) {
        *out = match->inputs.movie->contents.origin.hash;
    } else if (!tas_movie_find_hash(match->inputs.movie, frame, out)) {
        return TAS_ERROR(TAS_ERROR_MISSING, "frame %" PRId64 " has no hash; the interval is %u",
                         frame, (unsigned)match->desc.hash_interval);
    }
    return TAS_OK;
}

const tas_desync *tas_match_desync(const tas_match *match) {
    return match && match->has_desync ? &match->desync : NULL;
}

tas_movie *tas_match_movie(tas_match *match) {
    return match ? match->inputs.movie : NULL;
}
