#include "match/handshake.h"

#include "state/attach.h"

#include <string.h>

tas_hello tas_handshake_hello(const tas_peer *peer) {
    const tas_origin *origin = &peer->inputs.movie->contents.origin;
    tas_hello hello = {
        .state_schema = origin->schema,
        .input_schema = peer->inputs.players.schema,
        .origin = origin->hash,
        .player_count = (uint8_t)peer->wire.player_count,
        .players = (uint8_t)peer->desc.local_players,
    };
    hello.game = tas_state_game(peer->desc.state, &hello.version);
    return hello;
}

static tas_reason differ_in(tas_reason reason, const char *what) {
    tas_message_set("the host and the joining peer have different %s", what);
    return reason;
}

static tas_reason differ_by(tas_reason reason, const char *what, uint32_t host, uint32_t guest) {
    tas_message_set("the host has %s %u, and the joining peer %u", what, (unsigned)host,
                    (unsigned)guest);
    return reason;
}

tas_reason tas_handshake_check(const tas_peer *peer, const tas_packet *hello, bool *in_states) {
    *in_states = false;
    if (hello->protocol != TAS_PROTOCOL) {
        return differ_by(TAS_REASON_PROTOCOL, "protocol", TAS_PROTOCOL, hello->protocol);
    }
    const tas_hello *theirs = &hello->as.hello;
    tas_hello ours = tas_handshake_hello(peer);
    if (strcmp(ours.game, theirs->game) != 0) {
        tas_message_set("the host has the game \"%s\", and the joining peer \"%s\"", ours.game,
                        theirs->game);
        return TAS_REASON_OTHER_GAME;
    }
    if (ours.version != theirs->version) {
        return differ_by(TAS_REASON_OTHER_GAME, "version", ours.version, theirs->version);
    }
    if (ours.input_schema != theirs->input_schema) {
        return differ_in(TAS_REASON_OTHER_GAME, "input schemas");
    }
    if (ours.player_count != theirs->player_count) {
        return differ_by(TAS_REASON_OTHER_GAME, "a player count of", ours.player_count,
                         theirs->player_count);
    }
    *in_states = ours.state_schema != theirs->state_schema || ours.origin != theirs->origin;
    if (ours.state_schema != theirs->state_schema) {
        return differ_in(TAS_REASON_OTHER_GAME, "state schemas");
    }
    return *in_states ? differ_in(TAS_REASON_OTHER_ORIGIN, "starting states") : TAS_REASON_NONE;
}

void tas_handshake_send(tas_peer *peer, tas_link *link, tas_packet packet) {
    link->has_news = false;
    link->sent_at = peer->now;
    packet.protocol = TAS_PROTOCOL;
    packet.token = link->nonce;
    tas_packet_write(&peer->wire, &packet, &peer->datagram);
}

bool tas_handshake_send_close(tas_peer *peer, tas_link *link) {
    if (!link->has_news) {
        return false;
    }
    tas_handshake_send(
        peer, link, (tas_packet){.type = TAS_PACKET_CLOSE, .as.close = {link->reason, link->why}});
    return true;
}

bool tas_handshake_take_close(tas_peer *peer, tas_link *link, const tas_packet *packet) {
    if (packet->token != link->nonce || link->stage == TAS_LINK_CLOSED) {
        return false;
    }
    tas_link_close(link, &peer->memory, packet->as.close.reason, packet->as.close.why);
    return true;
}
