#include "match/guest.h"

#include "match/direct.h"
#include "match/handshake.h"
#include "match/intake.h"
#include "match/play.h"
#include "match/sync.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Frames behind the host. */
    CAUGHT_UP = 16,
    FAR_BEHIND = 600,

    /* Milliseconds. */
    HASH_INTERVAL = 48,
    HOST_IS_TO_BLAME = 250, /* of silence */
    LAST_WORDS = 3000,      /* to have its last hashes compared */
    FAREWELL = 1000         /* to have its leave heard */
};

struct tas_guest {
    tas_peer *peer;
    tas_link link; /* to the host */
    tas_direct_links direct;
    tas_intake intake;

    /* What the host has said. */
    uint64_t match_id;
    tas_frame enters_at;
    uint32_t round;
    uint32_t seats_sequence; /* of the sync that brought them */
    tas_seat seats[TAS_MATCH_MAX_PLAYERS];

    int64_t welcomed_at;
    int64_t hashes_due_at;
    bool is_filling; /* a spectator's reserve */
    int64_t left_at; /* when it began to say that it is leaving, or TAS_NEVER */
};

tas_status tas_guest_create(tas_peer *peer, tas_guest **out) {
    tas_guest *guest = *out = tas_allocate_zeroed(&peer->memory, sizeof *guest);
    if (!guest) {
        return tas_memory_failure(&peer->memory);
    }
    guest->peer = peer;
    guest->enters_at = TAS_NO_FRAME;
    guest->left_at = TAS_NEVER;
    tas_peer_connect(peer, &guest->link, peer->desc.host_link);
    guest->link.players = peer->desc.local_players;
    return TAS_OK;
}

void tas_guest_destroy(tas_guest *guest) {
    tas_memory *memory = &guest->peer->memory;
    tas_intake_release(&guest->intake, memory);
    tas_direct_release(&guest->direct, memory);
    tas_link_release(&guest->link, memory);
    tas_free(memory, guest, sizeof *guest);
}

/* The first frame for which the host may lack a cell that this guest has. */
static tas_frame agreed_frame(const tas_guest *guest) {
    const tas_peer *peer = guest->peer;
    tas_frame agreed = tas_inputs_settled(&peer->inputs);
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (tas_has_player(peer->local.seated, player)) {
            agreed = tas_earlier(agreed, guest->link.acked[player]);
        }
    }
    return agreed;
}

/* Its players' cells are its own to give once it has all that the host gave for them. */
static void take_seats_if_due(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    if (peer->local.seated || !tas_peer_has_started(peer) || guest->enters_at == TAS_NO_FRAME) {
        return;
    }
    bool is_due = true;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (tas_has_player(peer->desc.local_players, player)) {
            is_due = is_due && peer->inputs.held[player] >= guest->enters_at;
            guest->link.acked[player] = peer->inputs.held[player];
        }
    }
    peer->local.seated = is_due ? peer->desc.local_players : 0;
}

static void update_roster(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    uint32_t silence = tas_link_silence(&guest->link, peer->now);
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (tas_has_player(peer->desc.local_players, player) || tas_peer_is_ending(peer)) {
            continue;
        }
        const tas_link *direct = tas_direct_find(&guest->direct, peer, player);
        tas_seat seat = guest->seats[player];
        seat.ping = direct ? (uint32_t)direct->ping : seat.ping + (uint32_t)guest->link.ping;
        seat.silence = seat.silence > silence ? seat.silence : silence;
        tas_roster_seat(&peer->roster, player, &seat, direct != NULL, peer->now);
    }
}

static void take_ruling(tas_guest *guest, const tas_sync *sync) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    const tas_ruling *ruling = &sync->ruling;
    tas_frame confirmed = peer->inputs.confirmed;
    if ((sync->flags & TAS_SYNC_STARTED) && !tas_peer_has_started(peer)) {
        peer->starts_at = peer->now + ruling->wait;
    }
    if (guest->enters_at == TAS_NO_FRAME && peer->desc.local_players != 0) {
        guest->enters_at = ruling->enters_at;
    }
    if (ruling->end != TAS_NO_FRAME) {
        peer->end = tas_earlier(peer->end, tas_later(ruling->end, confirmed));
    }
    guest->round = ruling->round > guest->round ? ruling->round : guest->round;
    if (ruling->round == guest->intake.round) {
        if (link->desync == TAS_NO_FRAME && ruling->desync <= confirmed) {
            link->desync = ruling->desync;
        }
        link->compared = tas_later(link->compared, tas_earlier(ruling->compared, confirmed));
    }
}

static tas_status take_sync(tas_guest *guest, const tas_sync *sync, bool *taken) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    *taken = tas_sync_hear(peer, link, sync);
    if (!*taken) {
        return TAS_OK;
    }
    if (sync->has_ruling && tas_link_is_live(link) && !guest->intake.is_joining) {
        take_ruling(guest, sync);
        if (tas_peer_has_started(peer)) {
            (void)tas_sync_take_cells(peer, sync, ~peer->local.seated, TAS_FROM_HOST);
        }
        take_seats_if_due(guest);
        if (sync->has_seats && sync->sequence > guest->seats_sequence) {
            guest->seats_sequence = sync->sequence;
            memcpy(guest->seats, sync->seats, sizeof guest->seats);
            update_roster(guest);
        }
        tas_direct_update(&guest->direct, peer, guest->match_id, guest->seats, guest->enters_at);
    }
    return tas_sync_take_fragment(peer, link, sync);
}

static void take_welcome(tas_guest *guest, const tas_welcome *welcome) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    link->stage = TAS_LINK_OPEN;
    link->token = welcome->token;
    link->heard_at = guest->welcomed_at = peer->now;
    link->has_news = true;
    if (welcome->refusal.reason != TAS_REASON_NONE) {
        tas_link_condemn(link, welcome->refusal.reason, welcome->refusal.why);
        return;
    }
    guest->match_id = welcome->match_id;
    guest->intake.is_joining = welcome->sends_state && !tas_peer_is_ending(peer);
    peer->desc.hash_interval = welcome->hash_interval;
    peer->rollback.old_news = welcome->old_news;
}

tas_status tas_guest_receive(tas_guest *guest, uint32_t number, const tas_packet *packet,
                             bool *taken) {
    tas_link *link = &guest->link;
    if (number != link->number) {
        tas_link *direct = guest->direct.links[number];
        *taken = direct && tas_direct_receive(guest->peer, direct, packet);
    } else if (packet->type == TAS_PACKET_SYNC) {
        if (link->stage == TAS_LINK_OPEN && packet->token == link->token) {
            return take_sync(guest, &packet->as.sync, taken);
        }
        /* The host has not heard that it is closed. */
        link->has_news |= link->stage == TAS_LINK_CLOSED && packet->token == link->token;
    } else if (packet->type == TAS_PACKET_CLOSE) {
        *taken = link->nonce != 0 && tas_handshake_take_close(guest->peer, link, packet);
    } else if (packet->type == TAS_PACKET_WELCOME && link->stage == TAS_LINK_GREETING &&
               link->nonce != 0 && packet->token == link->nonce) {
        *taken = true;
        take_welcome(guest, &packet->as.welcome);
    }
    return TAS_OK;
}

static tas_series gather_hashes(const tas_guest *guest, uint8_t *bytes) {
    const tas_hashes *hashes = tas_inputs_hashes(&guest->peer->inputs);
    tas_series series = {.bytes = bytes};
    int64_t first = tas_hashes_before(hashes, guest->link.compared + 1);
    for (int64_t i = first; i < tas_earlier(hashes->count, first + TAS_MOST_HASHES); i++) {
        tas_frame_hash entry = tas_hashes_at(hashes, i);
        series.first = i == first ? entry.frame : series.first;
        if (entry.frame != series.first + (i - first) * guest->peer->desc.hash_interval ||
            entry.frame >= guest->peer->rollback.suspect) {
            break; /* the last state then starts a series of its own */
        }
        tas_store_little(bytes + series.size, TAS_SHORT_HASH_SIZE, entry.hash);
        series.size += TAS_SHORT_HASH_SIZE;
    }
    return series;
}

static tas_frame frames_behind(const tas_guest *guest) {
    return guest->link.playhead - guest->peer->rollback.playhead;
}

static bool send_sync(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    tas_packet packet;
    tas_sync *sync = &packet.as.sync;
    tas_sending sending = tas_sync_begin(peer, link, &packet);
    if (sending == TAS_SEND_NOTHING) {
        return false;
    }
    bool is_in = !guest->intake.is_joining && link->newest > 0;
    if (guest->left_at != TAS_NEVER) {
        sync->flags |= TAS_SYNC_LEAVING;
    } else if (is_in &&
               frames_behind(guest) <= CAUGHT_UP + (tas_frame)tas_ping_in_frames(peer, link)) {
        sync->flags |= TAS_SYNC_READY;
    }
    uint8_t hashes[TAS_MOST_HASHES * TAS_SHORT_HASH_SIZE];
    if (sending == TAS_SEND_BURST && is_in && link->desync == TAS_NO_FRAME &&
        (peer->now >= guest->hashes_due_at || tas_peer_is_ending(peer))) {
        guest->hashes_due_at = peer->now + HASH_INTERVAL;
        sync->hashes = gather_hashes(guest, hashes);
        sync->hashes_round = guest->intake.round;
    }
    tas_frame until[TAS_MATCH_MAX_PLAYERS] = {0};
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        until[player] = tas_has_player(peer->local.seated, player) ? peer->inputs.held[player] : 0;
    }
    tas_sync_finish(peer, link, &packet, until);
    return true;
}

bool tas_guest_send(tas_guest *guest, uint32_t number) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    if (number != link->number) {
        return tas_direct_send(peer, guest->direct.links[number], guest->enters_at);
    }
    if (link->nonce == 0) {
        link->nonce = tas_peer_token(peer, peer->desc.local_players);
    }
    if (link->stage != TAS_LINK_GREETING) {
        return link->stage == TAS_LINK_OPEN ? send_sync(guest)
                                            : tas_handshake_send_close(peer, link);
    }
    if (!link->has_news && peer->now - link->sent_at < TAS_PULSE_INTERVAL) {
        return false;
    }
    tas_handshake_send(
        peer, link, (tas_packet){.type = TAS_PACKET_HELLO, .as.hello = tas_handshake_hello(peer)});
    return true;
}

/* Unless it has all of the match, it ends on what both are known to have. */
static void end_without_host(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    const tas_link *link = &guest->link;
    tas_intake_abandon(&guest->intake, peer);
    tas_frame agreed = agreed_frame(guest);
    if (peer->end > agreed) {
        bool refused = tas_is_refusal(link->reason);
        peer->end = tas_earlier(agreed, peer->rollback.playhead);
        tas_message_set("%s: %s", refused ? "refused" : "the link to the host closed", link->why);
        tas_peer_set_outcome(peer, refused ? TAS_ERROR_MISMATCH : TAS_ERROR_END, link->reason);
    }
}

static bool host_plays(const tas_guest *guest) {
    for (uint32_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        if (guest->seats[player].tenure == TAS_HOST_TENURE) {
            return true;
        }
    }
    return false;
}

static float measure_lead(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    if (peer->desc.local_players == 0) {
        return tas_play_watchers_lead(peer, peer->desc.spectator_delay);
    }
    if (peer->local.seated != 0) {
        tas_play_measure_lead(peer, link);
    }
    return host_plays(guest) ? tas_leads_net(&link->leads) : -link->leads.theirs;
}

/* Where the host is by now, if this guest has players who can still hurry there. */
static tas_frame level_before_entry(const tas_guest *guest) {
    const tas_link *link = &guest->link;
    tas_frame level = link->playhead + (tas_frame)(tas_ping_in_frames(guest->peer, link) / 2);
    if (link->players == 0 || link->playhead == 0) {
        return 0;
    }
    return guest->enters_at == TAS_NO_FRAME ? level : tas_earlier(level, guest->enters_at);
}

static tas_status play(tas_guest *guest, bool advances) {
    tas_peer *peer = guest->peer;
    uint32_t reserve = peer->desc.local_players == 0 ? peer->desc.spectator_delay : 0;
    tas_frame in_hand = tas_inputs_settled(&peer->inputs) - peer->rollback.playhead;
    bool was_filling = guest->is_filling || peer->rollback.playhead == 0;
    guest->is_filling = reserve > 0 && in_hand < (was_filling ? reserve : 1);
    tas_turn turn = {
        .advances = advances,
        .agreed = agreed_frame(guest),
        .lead = advances && tas_play_is_on(peer) && !guest->is_filling ? measure_lead(guest) : 0,
        .is_far_behind = frames_behind(guest) > FAR_BEHIND,
        .level = level_before_entry(guest),
        .reserve = reserve,
        .is_filling = guest->is_filling,
        .is_cut_off = tas_link_silence(&guest->link, peer->now) >= HOST_IS_TO_BLAME,
    };
    return tas_play(peer, &turn);
}

static bool may_go(const tas_guest *guest) {
    const tas_peer *peer = guest->peer;
    const tas_link *link = &guest->link;
    if (guest->round > guest->intake.round) {
        return false;
    }
    if (link->desync != TAS_NO_FRAME) {
        return peer->ended_at != TAS_NEVER && tas_intake_has_answered(&guest->intake, link);
    }
    if (peer->ended_at != TAS_NEVER) {
        return link->compared >= peer->end || peer->now - peer->ended_at >= LAST_WORDS;
    }
    /* A spectator that has all the inputs watches the rest alone, and holds up no rematch. */
    return peer->desc.local_players == 0 && peer->desc.spectator_delay > CAUGHT_UP &&
           agreed_frame(guest) >= peer->end;
}

static void part_from_host(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    if (guest->left_at == TAS_NEVER && may_go(guest)) {
        guest->left_at = peer->now;
        link->has_news = true;
    }
    if (guest->left_at <= peer->now - FAREWELL) {
        tas_link_close(link, &peer->memory, TAS_REASON_LEFT, "the peer left");
    }
    peer->over = peer->ended_at != TAS_NEVER && link->stage == TAS_LINK_CLOSED &&
                 guest->intake.inquiry.stage == TAS_INQUIRY_NONE;
}

tas_status tas_guest_tick(tas_guest *guest, bool advances, const void *input) {
    tas_peer *peer = guest->peer;
    tas_link *link = &guest->link;
    if (advances) {
        tas_play_read_input(peer, input);
    }
    tas_peer_time_out(peer, link, "the host");
    if (!tas_link_is_live(link) && peer->now - guest->welcomed_at >= TAS_EXPLANATION_TIME) {
        tas_link_close(link, &peer->memory, link->reason, link->why);
    }
    TAS_TRY(tas_intake_update(&guest->intake, peer, link));
    if (link->stage == TAS_LINK_CLOSED) {
        end_without_host(guest);
    }
    if (!guest->intake.is_joining) {
        TAS_TRY(play(guest, advances));
        update_roster(guest);
        part_from_host(guest);
    }
    return TAS_OK;
}

tas_status tas_guest_add_link(tas_guest *guest, uint32_t number, uint32_t players) {
    tas_peer *peer = guest->peer;
    if (number == guest->link.number) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "link %u leads to the host", (unsigned)number);
    }
    if (peer->desc.local_players == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "a spectator has no direct links");
    }
    if (players == 0 ||
        (players & (peer->desc.local_players | ~tas_everyone(&peer->inputs.players)))) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "0x%X is not a set of another guest's players",
                         (unsigned)players);
    }
    return tas_direct_add(&guest->direct, peer, number, players);
}

void tas_guest_close_link(tas_guest *guest, uint32_t number) {
    tas_link_close(guest->peer->links[number], &guest->peer->memory, TAS_REASON_CLOSED,
                   "the peer's game closed it");
}

void tas_guest_leave(tas_guest *guest) {
    tas_peer *peer = guest->peer;
    tas_intake_abandon(&guest->intake, peer);
    peer->end = tas_earlier(agreed_frame(guest), peer->rollback.playhead);
    guest->left_at = peer->now;
    tas_peer_announce(peer);
    tas_message_set("this peer left the match at frame %" PRId64, peer->end);
    tas_peer_set_outcome(peer, TAS_ERROR_END, TAS_REASON_LEFT);
}
