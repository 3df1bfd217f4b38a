/* The host's side of moving states: for late joins, resyncs, desync reports and refusals. */
#ifndef TAS_MATCH_SUPPLY_H
#define TAS_MATCH_SUPPLY_H

#include "match/inquiry.h"
#include "match/transfer/chapters.h"

/* What is made once for all the guests that need it. Zero is empty. */
typedef struct tas_stock {
    tas_chapters chapters;
    tas_parcel *state; /* the latest */
    tas_parcel *origin;
} tas_stock;

void tas_stock_release(tas_stock *stock, tas_memory *memory);

/* One guest's. Zero is idle. */
typedef struct tas_supply {
    bool is_ordered;
    tas_offer_purpose purpose; /* of the order */
    uint32_t round;            /* how many resyncs have been ordered */
    bool has_begun;            /* the guest has been given cause to send messages */
    tas_frame movie_at;        /* the upload's chapters have been posted up to this */
    tas_upload upload;
    bool has_inquired; /* into the link's present desync */
    tas_inquiry inquiry;
} tas_supply;

void tas_supply_release(tas_supply *supply, tas_memory *memory);

/* Has a state sent, once the link is free. A join that is yet to begin serves as a resync too. */
void tas_supply_order(tas_supply *supply, tas_offer_purpose purpose);

/* Whether a state is ordered, or not all posted yet. */
bool tas_supply_is_busy(const tas_supply *supply);

/* Whether the guest is waiting for its first state, and so has no use for cells. */
bool tas_supply_is_joining(const tas_supply *supply);

/* Looks for a desync in the guest's hashes. */
void tas_supply_compare(const tas_supply *supply, const tas_peer *peer, tas_link *link,
                        const tas_sync *sync);

/* Does what is due, within the tick's allowance. It may disturb the live state. */
tas_status tas_supply_update(tas_supply *supply, tas_stock *stock, tas_peer *peer, tas_link *link);

#endif
