/* A guest's links to other guests, which carry hints of their players' inputs.
 *
 * They need no handshake. Both ends work out the token from what the host has told them, so a link
 * starts anew by itself whenever either seat changes hands. */
#ifndef TAS_MATCH_DIRECT_H
#define TAS_MATCH_DIRECT_H

#include "match/peer.h"

/* Zero is empty. */
typedef struct tas_direct_links {
    tas_link *links[TAS_MATCH_MAX_LINKS];
} tas_direct_links;

tas_status tas_direct_add(tas_direct_links *direct, tas_peer *peer, uint32_t number,
                          uint32_t players);
void tas_direct_release(tas_direct_links *direct, tas_memory *memory);

/* Follows the host's word on the seats. `entry` is this guest's first frame, or TAS_NO_FRAME. */
void tas_direct_update(tas_direct_links *direct, tas_peer *peer, uint64_t match_id,
                       const tas_seat *seats, tas_frame entry);

/* Tells whether the packet was of use. */
bool tas_direct_receive(tas_peer *peer, tas_link *link, const tas_packet *packet);
bool tas_direct_send(tas_peer *peer, tas_link *link, tas_frame entry);

/* The link that is bringing a player's hints, or null. */
const tas_link *tas_direct_find(const tas_direct_links *direct, const tas_peer *peer,
                                uint32_t player);

#endif
