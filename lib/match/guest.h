/* A peer that plays or watches by the host's word. Its calls are as in host.h. */
#ifndef TAS_MATCH_GUEST_H
#define TAS_MATCH_GUEST_H

#include "match/peer.h"

typedef struct tas_guest tas_guest;

tas_status tas_guest_create(tas_peer *peer, tas_guest **out);
void tas_guest_destroy(tas_guest *guest);

tas_status tas_guest_receive(tas_guest *guest, uint32_t number, const tas_packet *packet,
                             bool *taken);
bool tas_guest_send(tas_guest *guest, uint32_t number);
tas_status tas_guest_tick(tas_guest *guest, bool advances, const void *input);

tas_status tas_guest_add_link(tas_guest *guest, uint32_t number, uint32_t players);
void tas_guest_close_link(tas_guest *guest, uint32_t number);
void tas_guest_leave(tas_guest *guest);

#endif
