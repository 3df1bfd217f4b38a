/* The host keeps level with its guests' mean, but lets none lag far. One that has no players sets
 * no pace: it tells each guest how far that is from the others. */
#ifndef TAS_MATCH_HOST_PACE_H
#define TAS_MATCH_HOST_PACE_H

#include "match/seats.h"

/* Takes this tick's measure on each player's link, and gives the host's own lead. */
float tas_host_lead(const tas_seats *seats, const tas_peer *peer);

#endif
