/* Whether the host lets in a guest that has said hello. */
#ifndef TAS_MATCH_ADMISSION_H
#define TAS_MATCH_ADMISSION_H

#include "match/seats.h"

/* Gives a new link its seats, closing the links that it replaces; or refuses it. A refused link is
 * closed, or only condemned if the guest is to be shown the host's starting state. */
void tas_admit(tas_seats *seats, tas_peer *peer, tas_link *link, const tas_packet *hello);

#endif
