/* The host's word on who gives which player's cells. It gives those of the absent itself, so a
 * leave or a return reaches every peer as an input does, on the same frame. */
#ifndef TAS_MATCH_SEATS_H
#define TAS_MATCH_SEATS_H

#include "match/peer.h"

typedef struct tas_place {
    tas_link *holder;    /* the guest's link, from its admission; null if none has it */
    tas_frame enters_at; /* its first frame, once the seat has a tenure */
    tas_seat seat;
} tas_place;

typedef struct tas_seats {
    tas_place places[TAS_MATCH_MAX_PLAYERS];
    uint32_t tenures; /* the latest */
    uint32_t changes; /* goes up with each arrival and departure */
} tas_seats;

void tas_seats_init(tas_seats *seats, const tas_peer *peer);

/* Holds the seats of the link's players, which are free, until it is ready or no longer live. */
void tas_seats_reserve(tas_seats *seats, tas_link *link);

/* Chooses the first frame of the link's players, unless they have one. */
void tas_seats_enter(tas_seats *seats, tas_peer *peer, tas_link *link);

/* That frame, or TAS_NO_FRAME. */
tas_frame tas_seats_entry(const tas_seats *seats, const tas_link *link);

/* Starts the match, at a time that each player can hear of beforehand. */
void tas_seats_start(const tas_seats *seats, tas_peer *peer);

/* Frees the seats of closed links, starts when all have come, and fills in for the absent. */
void tas_seats_update(tas_seats *seats, tas_peer *peer);

#endif
