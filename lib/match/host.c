#include "match/host.h"

#include "match/admission.h"
#include "match/handshake.h"
#include "match/host_pace.h"
#include "match/play.h"
#include "match/supply.h"
#include "match/sync.h"
#include "state/attach.h"

enum {
    REPLAYED_FRAMES = 120, /* a guest that comes this early needs no state */

    /* Milliseconds. */
    RESTART_SILENCE = 1000, /* after which a new hello on a link replaces its guest */
    PARTING_SILENCE = 1000, /* after which a match that has ended waits no more for a guest */
    SEATS_INTERVAL = 100
};

/* A guest, as the host knows it. */
typedef struct visitor {
    tas_link link;
    uint64_t old_nonce; /* that of the connection before, whose hellos may still be about */
    bool took_part;     /* some guest on this link has been admitted */
    int64_t came_at;
    tas_frame old_news; /* as in its welcome */
    bool gets_state;
    int64_t seats_sent_at;
    uint32_t seats_changes; /* as of then */
    tas_supply supply;
} visitor;

struct tas_host {
    tas_peer *peer;
    uint64_t match_id;
    tas_seats seats;
    tas_stock stock;
    visitor *visitors[TAS_MATCH_MAX_LINKS];
    uint32_t first_served; /* takes turns, as a tick's work may not go round */
    visitor *reported;     /* whose desync the game has been told of, and has yet to deal with */
};

tas_status tas_host_create(tas_peer *peer, tas_host **out) {
    *out = tas_allocate_zeroed(&peer->memory, sizeof **out);
    if (!*out) {
        return tas_memory_failure(&peer->memory);
    }
    (*out)->peer = peer;
    tas_seats_init(&(*out)->seats, peer);
    return TAS_OK;
}

void tas_host_destroy(tas_host *host) {
    tas_memory *memory = &host->peer->memory;
    for (size_t number = 0; number < TAS_MATCH_MAX_LINKS; number++) {
        visitor *guest = host->visitors[number];
        if (guest) {
            tas_supply_release(&guest->supply, memory);
            tas_link_release(&guest->link, memory);
            tas_free(memory, guest, sizeof *guest);
        }
    }
    tas_stock_release(&host->stock, memory);
    tas_free(memory, host, sizeof *host);
}

static bool has_entered(const tas_host *host, const tas_link *link) {
    return tas_seats_entry(&host->seats, link) != TAS_NO_FRAME;
}

static void greet(tas_host *host, visitor *guest, uint32_t number, const tas_packet *hello) {
    tas_peer *peer = host->peer;
    tas_link *link = &guest->link;
    tas_supply_release(&guest->supply, &peer->memory);
    guest->old_nonce = link->nonce;
    guest->came_at = peer->now;
    tas_peer_connect(peer, link, number);
    link->nonce = hello->token;
    link->token = tas_peer_token(peer, hello->token);
    host->match_id = host->match_id ? host->match_id : tas_peer_token(peer, hello->token);
    tas_admit(&host->seats, peer, link, hello);
    guest->took_part |= tas_link_is_live(link);
    bool is_late = tas_link_is_live(link) && peer->inputs.confirmed > REPLAYED_FRAMES;
    guest->gets_state =
        is_late && tas_snapshot_check_portable(peer->rollback.zone.origin) == TAS_OK;
    guest->old_news = is_late && !guest->gets_state ? peer->inputs.confirmed : 0;
    if (guest->gets_state || !tas_link_is_live(link)) {
        tas_supply_order(&guest->supply, guest->gets_state ? TAS_FOR_JOIN : TAS_FOR_REFUSAL);
    }
}

/* Whether a hello with a new nonce starts the link anew. */
static bool make_way(tas_host *host, visitor *guest, uint64_t nonce) {
    tas_peer *peer = host->peer;
    tas_link *link = &guest->link;
    bool is_in_use = link->stage == TAS_LINK_OPEN && tas_link_is_live(link) &&
                     peer->now - link->heard_at < RESTART_SILENCE;
    if (nonce == guest->old_nonce || is_in_use) {
        return false;
    }
    tas_link_close(link, &peer->memory, TAS_REASON_REPLACED, "its peer has started again");
    tas_seats_update(&host->seats, peer);
    /* It has come for a rematch, and goes on calling until there is one. */
    return !(tas_peer_is_ending(peer) && guest->took_part);
}

static tas_status take_hello(tas_host *host, uint32_t number, const tas_packet *packet,
                             bool *taken) {
    tas_peer *peer = host->peer;
    visitor **guest = &host->visitors[number];
    if (*guest && packet->token == (*guest)->link.nonce) {
        tas_link *link = &(*guest)->link;
        *taken = link->stage != TAS_LINK_OPEN; /* the answer was lost */
        link->has_news |= *taken;
        link->heard_at = link->stage == TAS_LINK_GREETING ? peer->now : link->heard_at;
        return TAS_OK;
    }
    *taken = !*guest || make_way(host, *guest, packet->token);
    if (!*guest && !(*guest = tas_allocate_zeroed(&peer->memory, sizeof **guest))) {
        return tas_memory_failure(&peer->memory);
    }
    if (*taken) {
        greet(host, *guest, number, packet);
    }
    return TAS_OK;
}

static tas_status take_sync(tas_host *host, visitor *guest, const tas_sync *sync, bool *taken) {
    tas_peer *peer = host->peer;
    tas_link *link = &guest->link;
    if (link->stage == TAS_LINK_CLOSED) {
        link->has_news = true; /* it has not heard */
        return TAS_OK;
    }
    uint32_t players = has_entered(host, link) && tas_peer_has_started(peer) ? link->players : 0;
    bool may_send_messages = guest->supply.has_begun || link->desync != TAS_NO_FRAME;
    *taken = tas_sync_speaks_for(sync, players) && (may_send_messages || !sync->fragment.bytes) &&
             tas_sync_hear(peer, link, sync);
    if (!*taken) {
        return TAS_OK;
    }
    link->stage = TAS_LINK_OPEN;
    if (tas_sync_take_cells(peer, sync, players, TAS_FROM_PLAYER)) {
        tas_peer_announce(peer);
    }
    bool is_in = tas_link_is_live(link) && !tas_supply_is_joining(&guest->supply);
    if (is_in) {
        tas_supply_compare(&guest->supply, peer, link, sync);
    }
    if (sync->flags & TAS_SYNC_LEAVING) {
        tas_link_close(link, &peer->memory, TAS_REASON_LEFT, "the peer left");
    } else if (is_in && (sync->flags & TAS_SYNC_READY)) {
        tas_seats_enter(&host->seats, peer, link);
    }
    return tas_sync_take_fragment(peer, link, sync);
}

tas_status tas_host_receive(tas_host *host, uint32_t number, const tas_packet *packet,
                            bool *taken) {
    visitor *guest = host->visitors[number];
    tas_status status = TAS_OK;
    if (packet->type == TAS_PACKET_HELLO) {
        status = take_hello(host, number, packet, taken);
    } else if (guest && packet->type == TAS_PACKET_CLOSE) {
        *taken = tas_handshake_take_close(host->peer, &guest->link, packet);
    } else if (guest && packet->type == TAS_PACKET_SYNC && packet->token == guest->link.token) {
        status = take_sync(host, guest, &packet->as.sync, taken);
    }
    tas_seats_update(&host->seats, host->peer);
    return status;
}

static void add_ruling(const tas_host *host, const visitor *guest, tas_sync *sync) {
    const tas_peer *peer = host->peer;
    const tas_link *link = &guest->link;
    int64_t way = ((int64_t)link->ping - 1000 / peer->desc.frame_rate) / 2;
    bool has_started = tas_peer_has_started(peer);
    sync->flags |= has_started ? TAS_SYNC_STARTED : 0;
    sync->has_ruling = true;
    sync->ruling = (tas_ruling){
        .wait = has_started
                    ? (uint32_t)tas_later(peer->starts_at - peer->now - tas_later(way, 0), 0)
                    : 0,
        .enters_at = tas_seats_entry(&host->seats, link),
        .end = tas_peer_is_ending(peer) ? peer->end : TAS_NO_FRAME,
        .round = guest->supply.round,
        .desync = link->desync,
        .compared = link->compared,
    };
}

static void add_seats(const tas_host *host, visitor *guest, tas_sync *sync) {
    int64_t now = host->peer->now;
    sync->has_seats = now - guest->seats_sent_at >= SEATS_INTERVAL ||
                      guest->seats_changes != host->seats.changes || sync->ruling.wait > 0;
    if (sync->has_seats) {
        guest->seats_sent_at = now;
        guest->seats_changes = host->seats.changes;
        for (size_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
            sync->seats[player] = host->seats.places[player].seat;
        }
    }
}

static bool send_sync(tas_host *host, visitor *guest) {
    tas_peer *peer = host->peer;
    tas_link *link = &guest->link;
    tas_packet packet;
    tas_sending sending = tas_sync_begin(peer, link, &packet);
    if (sending == TAS_SEND_NOTHING) {
        return false;
    }
    tas_frame until[TAS_MATCH_MAX_PLAYERS] = {0};
    if (tas_link_is_live(link) && !tas_supply_is_joining(&guest->supply)) {
        add_ruling(host, guest, &packet.as.sync);
        if (sending == TAS_SEND_BURST) {
            add_seats(host, guest, &packet.as.sync);
        }
        tas_frame entry = packet.as.sync.ruling.enters_at;
        for (uint32_t player = 0; player < peer->wire.player_count; player++) {
            bool gives_own = entry != TAS_NO_FRAME && tas_has_player(link->players, player);
            until[player] = gives_own ? entry : peer->inputs.held[player];
        }
    }
    tas_sync_finish(peer, link, &packet, until);
    return true;
}

/* Until a link is open the host only answers, so that it cannot be made to flood a stranger. */
bool tas_host_send(tas_host *host, uint32_t number) {
    visitor *guest = host->visitors[number];
    tas_link *link = &guest->link;
    if (link->stage == TAS_LINK_OPEN) {
        return send_sync(host, guest);
    }
    if (link->stage == TAS_LINK_CLOSED || !link->has_news) {
        return tas_handshake_send_close(host->peer, link);
    }
    tas_welcome welcome = {
        .token = link->token,
        .match_id = host->match_id,
        .hash_interval = host->peer->desc.hash_interval,
        .sends_state = guest->gets_state,
        .old_news = guest->old_news,
        .refusal = {link->reason, link->why},
    };
    tas_handshake_send(host->peer, link,
                       (tas_packet){.type = TAS_PACKET_WELCOME, .as.welcome = welcome});
    return true;
}

static bool withholds_input(const tas_peer *peer, const tas_link *link) {
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        if (tas_has_player(link->players, player) && peer->desc.input_timeout > 0 &&
            tas_roster_waited(&peer->roster, player, peer->now) > peer->desc.input_timeout) {
            return true;
        }
    }
    return false;
}

/* A player who may lack the last frames gets the whole timeout to hear of them. */
static bool has_missed_parting(const tas_host *host, const tas_link *link) {
    const tas_peer *peer = host->peer;
    return peer->ended_at <= peer->now - PARTING_SILENCE / 2 &&
           tas_link_silence(link, peer->now) >= PARTING_SILENCE &&
           (!has_entered(host, link) || link->compared >= peer->end);
}

static void close_if_due(tas_host *host, visitor *guest) {
    tas_peer *peer = host->peer;
    tas_link *link = &guest->link;
    tas_peer_time_out(peer, link, "the joining peer");
    if (!tas_link_is_live(link)) {
        if (peer->now - guest->came_at >= TAS_EXPLANATION_TIME) {
            tas_link_close(link, &peer->memory, link->reason, link->why);
        }
    } else if (has_entered(host, link) && withholds_input(peer, link)) {
        tas_message_set("the joining peer gave no input for %u ms",
                        (unsigned)peer->desc.input_timeout);
        tas_link_close(link, &peer->memory, TAS_REASON_NO_INPUT, tas_last_error());
    } else if (has_missed_parting(host, link)) {
        tas_link_close(link, &peer->memory, peer->reason, peer->why);
    }
}

/* One desync at a time, since a fault on the host shows on every link. */
static void report_if_free(tas_host *host, visitor *guest) {
    tas_peer *peer = host->peer;
    const tas_link *link = &guest->link;
    bool is_dealt_with = link->desync == TAS_NO_FRAME || guest->supply.is_ordered ||
                         (!tas_link_is_live(link) && !tas_peer_is_ending(peer));
    if (host->reported == guest && is_dealt_with) {
        host->reported = NULL;
    }
    if (guest->supply.inquiry.stage == TAS_INQUIRY_CONCLUDED && !host->reported &&
        !peer->reports.is_due) {
        tas_inquiry_report(&guest->supply.inquiry, peer, link);
        host->reported = is_dealt_with ? NULL : guest;
    }
}

static tas_status tend_guests(tas_host *host) {
    tas_peer *peer = host->peer;
    bool needs_stock = false;
    host->first_served++;
    for (uint32_t i = 0; i < peer->link_count; i++) {
        visitor *guest = host->visitors[(host->first_served + i) % peer->link_count];
        if (guest) {
            close_if_due(host, guest);
            TAS_TRY(tas_supply_update(&guest->supply, &host->stock, peer, &guest->link));
            needs_stock |= tas_supply_is_busy(&guest->supply);
        }
    }
    for (uint32_t number = 0; number < peer->link_count; number++) {
        if (host->visitors[number]) {
            report_if_free(host, host->visitors[number]);
        }
    }
    if (!needs_stock) {
        tas_stock_release(&host->stock, &peer->memory);
    }
    return TAS_OK;
}

static bool is_alone(const tas_peer *peer) {
    for (uint32_t number = 0; number < peer->link_count; number++) {
        if (peer->links[number] && tas_link_is_live(peer->links[number])) {
            return false;
        }
    }
    return true;
}

tas_status tas_host_tick(tas_host *host, bool advances, const void *input) {
    tas_peer *peer = host->peer;
    tas_seats_update(&host->seats, peer);
    if (advances) {
        tas_play_read_input(peer, input);
    }
    tas_status tended = tend_guests(host);
    tas_seats_update(&host->seats, peer);
    TAS_TRY(tended);
    tas_turn turn = {
        .advances = advances,
        .agreed = tas_inputs_settled(&peer->inputs),
        .lead = advances && tas_play_is_on(peer) ? tas_host_lead(&host->seats, peer) : 0,
    };
    TAS_TRY(tas_play(peer, &turn));
    peer->over = peer->ended_at != TAS_NEVER && is_alone(peer);
    return TAS_OK;
}

void tas_host_start(tas_host *host) {
    tas_seats_start(&host->seats, host->peer);
    tas_seats_update(&host->seats, host->peer);
}

tas_status tas_host_resync(tas_host *host, uint32_t number) {
    visitor *guest = number < TAS_MATCH_MAX_LINKS ? host->visitors[number] : NULL;
    if (tas_peer_is_ending(host->peer)) {
        return TAS_ERROR(TAS_ERROR_END, "the match has ended");
    }
    if (!guest || !tas_link_is_live(&guest->link)) {
        return TAS_ERROR(TAS_ERROR_MISSING, "link %u is not open", (unsigned)number);
    }
    TAS_TRY(tas_snapshot_check_portable(host->peer->rollback.zone.origin));
    tas_supply_order(&guest->supply, TAS_FOR_RESYNC);
    host->reported = host->reported == guest ? NULL : host->reported;
    return TAS_OK;
}

void tas_host_close_link(tas_host *host, uint32_t number) {
    tas_link_close(&host->visitors[number]->link, &host->peer->memory, TAS_REASON_CLOSED,
                   "the host's game closed it");
    tas_seats_update(&host->seats, host->peer);
}

void tas_host_leave(tas_host *host) {
    /* Guests may have confirmed all that the host has relayed, even if it has not got there. */
    host->peer->end = tas_inputs_settled(&host->peer->inputs);
    tas_peer_announce(host->peer);
}
