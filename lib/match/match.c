/* The public calls: each checks its arguments, and hands over to the host or the guest. */
#include "match/guest.h"
#include "match/host.h"
#include "match/info.h"
#include "match/play.h"
#include "state/attach.h"

#include <inttypes.h>

enum {
    HIGHEST_TRANSFER_LIMIT = (1 << 30) - 1, /* four times this fits 32 bits */
    HIGHEST_FRAME_RATE = 1000,
    LONGEST_SPECTATOR_DELAY = 200, /* the ring holds that, and what it takes to catch up */
    WORK_PER_TICK = 2 << 20
};

struct tas_match {
    tas_peer peer;
    tas_host *host; /* one of these is null */
    tas_guest *guest;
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
    TAS_TRY(check_limit("spectator_delay", desc->spectator_delay, LONGEST_SPECTATOR_DELAY));
    return check_limit("transfer_limit", desc->transfer_limit, HIGHEST_TRANSFER_LIMIT);
}

static tas_status check_idle(const tas_match *match, const char *function) {
    if (!match) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s: match is null", function);
    }
    if (match->peer.busy) {
        return TAS_ERROR(TAS_ERROR_BUSY, "%s: called from the step function or another callback",
                         function);
    }
    return TAS_OK;
}

static tas_status assemble(tas_match *match, const tas_match_desc *desc) {
    TAS_TRY(tas_peer_init(&match->peer, desc));
    return desc->host ? tas_host_create(&match->peer, &match->host)
                      : tas_guest_create(&match->peer, &match->guest);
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
    match->peer.memory = memory;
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
    if (match->host) {
        tas_host_destroy(match->host);
    } else if (match->guest) {
        tas_guest_destroy(match->guest);
    }
    tas_peer_release(&match->peer);
    tas_state_detach(match->peer.desc.state);
    tas_memory memory = match->peer.memory;
    tas_free(&memory, match, sizeof *match);
}

tas_status tas_match_receive(tas_match *match, int64_t now, uint32_t link, const void *data,
                             size_t size) {
    TAS_TRY(check_idle(match, __func__));
    if (size > 0) {
        TAS_NEED(data);
    }
    tas_peer *peer = &match->peer;
    tas_peer_set_clock(peer, now);
    tas_packet packet;
    bool taken = false;
    tas_status status = TAS_OK;
    if (link < TAS_MATCH_MAX_LINKS && tas_packet_read(&peer->wire, data, size, &packet) == TAS_OK) {
        status = match->host ? tas_host_receive(match->host, link, &packet, &taken)
                             : tas_guest_receive(match->guest, link, &packet, &taken);
    }
    if (link < TAS_MATCH_MAX_LINKS && peer->links[link]) {
        tas_meter_add(&peer->links[link]->received, peer->now, size);
    }
    peer->dropped += !taken;
    return status;
}

bool tas_match_send(tas_match *match, int64_t now, tas_datagram *out) {
    if (!match || !out || match->peer.busy) {
        return false;
    }
    tas_peer *peer = &match->peer;
    tas_peer_set_clock(peer, now);
    for (uint32_t link = 0; link < peer->link_count; link++) {
        if (peer->links[link] &&
            (match->host ? tas_host_send(match->host, link) : tas_guest_send(match->guest, link))) {
            tas_packet_seal(&peer->wire, &peer->datagram);
            const tas_buffer *datagram = &peer->datagram.buffer;
            tas_meter_add(&peer->links[link]->sent, peer->now, datagram->size);
            *out = (tas_datagram){.link = link, .data = datagram->bytes, .size = datagram->size};
            return true;
        }
    }
    return false;
}

static tas_status tick(tas_match *match, int64_t now, bool advances, const void *input) {
    tas_peer *peer = &match->peer;
    tas_peer_set_clock(peer, now);
    tas_event_log_tidy(&peer->rollback.events);
    if (!peer->over) {
        peer->allowance.work = WORK_PER_TICK;
        peer->busy = true;
        tas_status status = match->host ? tas_host_tick(match->host, advances, input)
                                        : tas_guest_tick(match->guest, advances, input);
        peer->busy = false;
        TAS_TRY(status);
    }
    TAS_TRY(tas_reports_tell(&peer->reports));
    return peer->over ? TAS_ERROR(peer->outcome, "%s", peer->why) : TAS_OK;
}

tas_status tas_match_advance(tas_match *match, int64_t now, const void *input, bool *stepped) {
    if (stepped) {
        *stepped = false;
    }
    TAS_TRY(check_idle(match, __func__));
    tas_frame before = match->peer.rollback.playhead;
    tas_status status = tick(match, now, true, input);
    if (stepped) {
        *stepped = match->peer.rollback.playhead > before;
    }
    return status;
}

tas_status tas_match_update(tas_match *match, int64_t now) {
    TAS_TRY(check_idle(match, __func__));
    return tick(match, now, false, NULL);
}

tas_status tas_match_run_ahead(tas_match *match, uint32_t frames) {
    TAS_TRY(check_idle(match, __func__));
    TAS_TRY(check_limit("the run-ahead", frames, TAS_MATCH_MAX_WINDOW));
    tas_peer *peer = &match->peer;
    if (!tas_play_is_on(peer)) {
        return TAS_OK;
    }
    peer->busy = true;
    tas_status status = tas_rollback_run_ahead(&peer->rollback, peer->rollback.playhead + frames);
    peer->busy = false;
    return status;
}

bool tas_match_poll(tas_match *match, tas_event *out) {
    if (!match || !out || match->peer.busy ||
        !tas_events_take(&match->peer.rollback.events.news, out)) {
        return false;
    }
    out->age = (uint32_t)tas_later(match->peer.rollback.playhead - 1 - out->frame, 0);
    return true;
}

bool tas_match_poll_notice(tas_match *match, tas_notice *out) {
    return match && out && !match->peer.busy && tas_roster_poll(&match->peer.roster, out);
}

tas_status tas_match_set_delay(tas_match *match, uint32_t delay) {
    TAS_TRY(check_idle(match, __func__));
    TAS_TRY(check_limit("the delay", delay, TAS_MATCH_MAX_DELAY));
    tas_local_players_set_delay(&match->peer.local, delay, match->peer.desc.frame_rate);
    return TAS_OK;
}

tas_status tas_match_start(tas_match *match) {
    TAS_TRY(check_idle(match, __func__));
    if (!match->host) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "only the host starts a match");
    }
    tas_host_start(match->host);
    return TAS_OK;
}

tas_status tas_match_add_link(tas_match *match, uint32_t link, uint32_t players) {
    TAS_TRY(check_idle(match, __func__));
    TAS_TRY(check_limit("the link", link, TAS_MATCH_MAX_LINKS - 1));
    if (!match->guest) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "only guests add links; the host's open by themselves");
    }
    return tas_guest_add_link(match->guest, link, players);
}

tas_status tas_match_resync(tas_match *match, uint32_t link) {
    TAS_TRY(check_idle(match, __func__));
    if (!match->host) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "only the host orders a resync");
    }
    return tas_host_resync(match->host, link);
}

tas_status tas_match_close_link(tas_match *match, uint32_t link) {
    TAS_TRY(check_idle(match, __func__));
    if (link >= TAS_MATCH_MAX_LINKS || !match->peer.links[link]) {
        return TAS_OK;
    }
    if (match->host) {
        tas_host_close_link(match->host, link);
    } else {
        tas_guest_close_link(match->guest, link);
    }
    return TAS_OK;
}

tas_status tas_match_leave(tas_match *match) {
    TAS_TRY(check_idle(match, __func__));
    if (tas_peer_is_ending(&match->peer)) {
        return TAS_OK;
    }
    if (match->host) {
        tas_host_leave(match->host);
    } else {
        tas_guest_leave(match->guest);
    }
    return TAS_OK;
}

void tas_match_get_info(const tas_match *match, tas_match_info *out) {
    if (out) {
        *out = match ? tas_info_of_match(&match->peer) : (tas_match_info){0};
    }
}

bool tas_match_get_link(const tas_match *match, uint32_t link, tas_link_info *out) {
    if (!match || !out || link >= TAS_MATCH_MAX_LINKS || !match->peer.links[link]) {
        return false;
    }
    tas_link_describe(match->peer.links[link], match->peer.now, out);
    return true;
}

bool tas_match_get_player(const tas_match *match, uint32_t player, tas_player_info *out) {
    if (!match || !out || player >= match->peer.wire.player_count) {
        return false;
    }
    *out = tas_info_of_player(&match->peer, player);
    return true;
}

tas_status tas_match_hash(const tas_match *match, tas_frame frame, uint64_t *out) {
    TAS_NEED(match);
    TAS_NEED(out);
    const tas_inputs *inputs = &match->peer.inputs;
    if (frame < 0 || frame > inputs->confirmed) {
        return TAS_ERROR(TAS_ERROR_MISSING, "frame %" PRId64 " is not confirmed", frame);
    }
    if (frame == 0) {
        *out = inputs->movie->contents.origin.hash;
    } else if (!tas_movie_find_hash(inputs->movie, frame, out)) {
        return TAS_ERROR(TAS_ERROR_MISSING, "frame %" PRId64 " has no hash; the interval is %u",
                         frame, (unsigned)match->peer.desc.hash_interval);
    }
    return TAS_OK;
}

const tas_desync *tas_match_desync(const tas_match *match) {
    return match ? match->peer.reports.latest : NULL;
}

tas_movie *tas_match_movie(tas_match *match) {
    return match ? match->peer.inputs.movie : NULL;
}
