/* Opening a link: hello, then welcome or refusal. */
#include "match/internal.h"

#include <string.h>
#include <xxhash.h>

enum {
    REPLAYED_FRAMES = 120, /* a peer that comes this early needs no snapshot */
    RESTART_SILENCE = 1000 /* milliseconds, after which a new hello on a link replaces the peer */
};

tas_hello tas_handshake_hello(const tas_match *match) {
    const tas_origin *origin = &match->inputs.movie->contents.origin;
    tas_hello hello = {
        .state_schema = origin->schema,
        .input_schema = match->inputs.shape.schema,
        .origin = origin->hash,
        .player_count = (uint8_t)match->wire.player_count,
        .players = (uint8_t)match->desc.local_players,
    };
    hello.game = tas_state_game(match->desc.state, &hello.version);
    return hello;
}

uint64_t tas_handshake_token(tas_match *match, uint64_t seed) {
    uint8_t bytes[32];
    tas_store_little(bytes, 8, (uint64_t)match->epoch);
    tas_store_little(bytes + 8, 8, (uint64_t)match->now);
    tas_store_little(bytes + 16, 8, ++match->connections);
    tas_store_little(bytes + 24, 8, match->desc.nonce);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, seed) | 1; /* 0 is a link with no past */
}

static tas_status mismatch(const char *what) {
    return TAS_ERROR(TAS_ERROR_MISMATCH, "the host and the joining peer have different %s", what);
}

static tas_status mismatch_of(const char *what, uint32_t host, uint32_t guest) {
    return TAS_ERROR(TAS_ERROR_MISMATCH, "the host has %s %u, and the joining peer %u", what,
                     (unsigned)host, (unsigned)guest);
}

static tas_status check_same_game(const tas_match *match, const tas_packet *packet) {
    if (packet->protocol != TAS_PROTOCOL) {
        return mismatch_of("protocol", TAS_PROTOCOL, packet->protocol);
    }
    const tas_hello *theirs = &packet->as.hello;
    tas_hello ours = tas_handshake_hello(match);
    if (strcmp(ours.game, theirs->game) != 0) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "the host has the game \"%s\", and the joining peer \"%s\"", ours.game,
                         theirs->game);
    }
    if (ours.version != theirs->version) {
        return mismatch_of("version", ours.version, theirs->version);
    }
    if (ours.state_schema != theirs->state_schema) {
        return mismatch("state schemas: their blocks or fields differ");
    }
    if (ours.input_schema != theirs->input_schema) {
        return mismatch("input schemas");
    }
    if (ours.player_count != theirs->player_count) {
        return mismatch_of("a player count of", ours.player_count, theirs->player_count);
    }
    return ours.origin == theirs->origin ? TAS_OK : mismatch("starting states");
}

static tas_status judge(tas_match *match, tas_link *link, const tas_packet *packet) {
    TAS_TRY(check_same_game(match, packet));
    if (match->end != TAS_NEVER) {
        return TAS_ERROR(TAS_ERROR_END, "the match has ended");
    }
    uint32_t players = packet->as.hello.players;
    uint32_t contested = players & tas_seats_taken(match, false);
    link->players = players;
    if (contested) {
        return TAS_ERROR(TAS_ERROR_BUSY, "the seat of player %u is taken",
                         tas_lowest_bit(contested));
    }
    if (!match->desc.admit) {
        return TAS_OK;
    }
    unsigned messages = tas_message_count();
    match->busy = true;
    tas_status status = match->desc.admit(match->desc.user, link->number, players);
    match->busy = false;
    return tas_callback_status(status, messages);
}

void tas_handshake_refuse(tas_match *match, tas_link *link) {
    link->refused = true;
    tas_link_close(link, &match->memory, tas_last_error());
}

tas_status tas_handshake_take_hello(tas_match *match, uint32_t number, const tas_packet *packet,
                                    bool *taken) {
    tas_link *link = match->links[number];
    if (link && packet->token == link->nonce) {
        *taken = link->stage != TAS_LINK_OPEN; /* the answer was lost */
        link->has_news |= *taken;
        link->heard_at = link->stage == TAS_LINK_GREETING ? match->now : link->heard_at;
        return TAS_OK;
    }
    *taken =
        !link || (packet->token != link->old_nonce &&
                  (link->stage != TAS_LINK_OPEN || match->now - link->heard_at >= RESTART_SILENCE));
    if (!*taken) {
        return TAS_OK;
    }
    TAS_TRY(tas_match_open_link(match, number, &link));
    link->nonce = packet->token;
    link->token = tas_handshake_token(match, packet->token);
    link->needs_snapshot = match->inputs.confirmed > REPLAYED_FRAMES;
    if (judge(match, link, packet) != TAS_OK) {
        tas_handshake_refuse(match, link);
    }
    return TAS_OK;
}

bool tas_handshake_take_answer(tas_match *match, tas_link *link, const tas_packet *packet) {
    if (packet->token != link->nonce || link->stage == TAS_LINK_CLOSED) {
        return false;
    }
    if (packet->type == TAS_PACKET_CLOSE) {
        link->refused = packet->as.close.refused;
        tas_link_close(link, &match->memory, packet->as.close.why);
        return true;
    }
    if (match->desc.host || link->stage != TAS_LINK_GREETING) {
        return false;
    }
    link->stage = TAS_LINK_OPEN;
    link->token = packet->as.welcome.token;
    link->needs_snapshot = packet->as.welcome.late;
    link->heard_at = match->now;
    link->has_news = true;
    match->desc.hash_interval = packet->as.welcome.hash_interval;
    return true;
}
