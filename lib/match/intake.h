/* A guest's side of moving states: for its late join, resyncs, desync reports and its refusal. */
#ifndef TAS_MATCH_INTAKE_H
#define TAS_MATCH_INTAKE_H

#include "match/inquiry.h"

/* Zero is idle. */
typedef struct tas_intake {
    bool is_joining; /* it has no state yet, and the movie may hold a part of the host's */
    uint32_t round;  /* the resyncs that it has been through */

    bool has_offer;
    tas_offer offer;
    tas_frame movie_at; /* the offer's chapters have come up to this */
    tas_parcel *base;
    tas_download download;

    bool has_inquired; /* into the link's present desync */
    tas_inquiry inquiry;
    tas_upload upload;
} tas_intake;

void tas_intake_release(tas_intake *intake, tas_memory *memory);

/* Drops a join that is under way, which leaves the peer at frame 0. */
void tas_intake_abandon(tas_intake *intake, tas_peer *peer);

/* Whether the link's desync has been looked into, and the host has all that it wants for that. */
bool tas_intake_has_answered(const tas_intake *intake, const tas_link *link);

/* Does what is due on the link to the host. It may disturb the live state. */
tas_status tas_intake_update(tas_intake *intake, tas_peer *peer, tas_link *link);

#endif
