/* The peer that admits the others, relays their inputs and has the last word on everything. */
#ifndef TAS_MATCH_HOST_H
#define TAS_MATCH_HOST_H

#include "match/peer.h"

typedef struct tas_host tas_host;

tas_status tas_host_create(tas_peer *peer, tas_host **out);
void tas_host_destroy(tas_host *host);

/* `*taken` tells whether the packet was of use. */
tas_status tas_host_receive(tas_host *host, uint32_t number, const tas_packet *packet, bool *taken);

/* Writes the datagram that is due on one of the peer's links, if any, without its checksum. */
bool tas_host_send(tas_host *host, uint32_t number);

/* With a null `input` that `advances`, the local players press nothing. */
tas_status tas_host_tick(tas_host *host, bool advances, const void *input);

void tas_host_start(tas_host *host);
tas_status tas_host_resync(tas_host *host, uint32_t number);
void tas_host_close_link(tas_host *host, uint32_t number);
void tas_host_leave(tas_host *host);

#endif
