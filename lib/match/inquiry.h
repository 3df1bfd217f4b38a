/* Looking into a desync on one link: gathering both ends' states of its frame, for a report. */
#ifndef TAS_MATCH_INQUIRY_H
#define TAS_MATCH_INQUIRY_H

#include "match/peer.h"
#include "match/transfer/download.h"
#include "match/transfer/upload.h"

typedef enum tas_inquiry_stage {
    TAS_INQUIRY_NONE,
    TAS_INQUIRY_OPEN,
    TAS_INQUIRY_ANSWERED, /* the other end's offer has come */
    TAS_INQUIRY_CONCLUDED /* it waits to be reported */
} tas_inquiry_stage;

/* Zero is none. */
typedef struct tas_inquiry {
    tas_inquiry_stage stage;
    tas_frame frame;
    tas_snapshot *ours;
    tas_snapshot *theirs;
    tas_parcel *parcel; /* of ours */
    tas_download download;
} tas_inquiry;

static inline bool tas_inquiry_is_open(const tas_inquiry *inquiry) {
    return inquiry->stage == TAS_INQUIRY_OPEN || inquiry->stage == TAS_INQUIRY_ANSWERED;
}

/* Copies this end's state of the link's desync, and starts to send it unless `upload` is null. The
 * upload is to be stopped before the inquiry is released, and once the link is closed. */
tas_status tas_inquiry_open(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link,
                            tas_upload *upload, uint32_t round);
void tas_inquiry_release(tas_inquiry *inquiry, tas_memory *memory);

/* These fail only for lack of memory, and can be tried again. */

/* Takes an offer whose leaves are left to read, or sets `*waits` if it cannot yet. */
tas_status tas_inquiry_take_offer(tas_inquiry *inquiry, tas_peer *peer, tas_link *link,
                                  tas_reader offer, bool *waits);
tas_status tas_inquiry_take_leaves(tas_inquiry *inquiry, tas_peer *peer, tas_reader message);

/* Concludes it once nothing more will come, or with `is_one_sided` once ours is on its way. */
tas_status tas_inquiry_update(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link,
                              bool is_one_sided);

/* Hands what it has concluded to the peer's reports, and ends it. */
void tas_inquiry_report(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link);

#endif
