/* What a guest says of its game, and whether the host has the same. */
#ifndef TAS_MATCH_HANDSHAKE_H
#define TAS_MATCH_HANDSHAKE_H

#include "match/peer.h"

enum {
    TAS_EXPLANATION_TIME =
        3000 /* milliseconds that a refusal waits for the states to be compared */
};

tas_hello tas_handshake_hello(const tas_peer *peer);

/* TAS_REASON_NONE if they agree; otherwise it sets the message. `*in_states` tells whether a
 * comparison of the starting states would say more. */
tas_reason tas_handshake_check(const tas_peer *peer, const tas_packet *hello, bool *in_states);

/* Writes a hello, a welcome or a close to the peer's datagram. It needs only its type and body. */
void tas_handshake_send(tas_peer *peer, tas_link *link, tas_packet packet);

/* Writes a closed link's reason, if the other end has shown that it has not heard. */
bool tas_handshake_send_close(tas_peer *peer, tas_link *link);

/* Tells whether the close was of use. */
bool tas_handshake_take_close(tas_peer *peer, tas_link *link, const tas_packet *packet);

#endif
