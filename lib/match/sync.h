/* What every open link sends and takes. Each burst repeats the cells that are not acknowledged. */
#ifndef TAS_MATCH_SYNC_H
#define TAS_MATCH_SYNC_H

#include "match/peer.h"

typedef enum tas_sending {
    TAS_SEND_NOTHING,
    TAS_SEND_BURST, /* its first datagram */
    TAS_SEND_MORE,
    TAS_SEND_FRAGMENT
} tas_sending;

/* Starts the sync that is due on the link, if any. The role then adds what is its own to say. */
tas_sending tas_sync_begin(tas_peer *peer, tas_link *link, tas_packet *out);

/* Writes it to the peer's datagram, with each player's cells up to `until`. */
void tas_sync_finish(tas_peer *peer, tas_link *link, const tas_packet *packet,
                     const tas_frame *until);

/* Whether a sync has cells only of these players. */
bool tas_sync_speaks_for(const tas_sync *sync, uint32_t players);

/* Takes its times and acknowledgements. False if it is a repeat, or too old to tell. */
bool tas_sync_hear(tas_peer *peer, tas_link *link, const tas_sync *sync);

typedef enum tas_source {
    TAS_FROM_HOST,
    TAS_FROM_PLAYER, /* on the host: a guest cannot say that its player is absent */
    TAS_FROM_DIRECT_LINK
} tas_source;

/* Takes the cells of `players`, and tells whether any was new. */
bool tas_sync_take_cells(tas_peer *peer, const tas_sync *sync, uint32_t players, tas_source source);

/* Closes the link if the message is larger than any that the transfer limit allows. */
tas_status tas_sync_take_fragment(tas_peer *peer, tas_link *link, const tas_sync *sync);

#endif
