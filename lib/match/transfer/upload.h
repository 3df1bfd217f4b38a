/* Sends a state: offers the digests of its leaves, and then sends those that the other end wants.
 */
#ifndef TAS_MATCH_UPLOAD_H
#define TAS_MATCH_UPLOAD_H

#include "match/transfer/gaps.h"
#include "match/transfer/parcel.h"
#include "match/wire/channel.h"

typedef enum tas_offer_purpose {
    TAS_FOR_JOIN,
    TAS_FOR_RESYNC,
    TAS_FOR_DESYNC,
    TAS_FOR_REFUSAL
} tas_offer_purpose;

/* What an offer says before its leaves. */
typedef struct tas_offer {
    tas_offer_purpose purpose;
    tas_frame frame;
    tas_frame since; /* chapters follow, of the movie from this up to `frame` */
    uint32_t round;  /* as in tas_ruling */
} tas_offer;

tas_offer tas_offer_read(tas_reader *message);

typedef enum tas_upload_stage {
    TAS_UPLOAD_IDLE,
    TAS_UPLOAD_PREPARING,
    TAS_UPLOAD_OFFERED,
    TAS_UPLOAD_SENDING
} tas_upload_stage;

/* Zero is idle. */
typedef struct tas_upload {
    tas_upload_stage stage;
    tas_offer offer;
    tas_parcel *parcel;
    tas_buffer wants;
    tas_gaps gaps;
    size_t sent; /* bytes, which the owner may add to */
} tas_upload;

/* Shares the parcel. With null, it offers nothing, which tells that the state cannot be had. */
void tas_upload_start(tas_upload *upload, tas_memory *memory, tas_offer offer, tas_parcel *parcel);
void tas_upload_stop(tas_upload *upload, tas_memory *memory);

/* Ignores wants that it did not ask for. Only lack of memory fails it. */
tas_status tas_upload_take_wants(tas_upload *upload, tas_memory *memory, const tas_reader *message);

/* Fails with TAS_ERROR_LIMIT if `size` more bytes would pass the transfer limit. */
tas_status tas_upload_check_size(const tas_upload *upload, const tas_allowance *allowance,
                                 size_t size);

/* Posts what is due. After any failure but TAS_ERROR_MEMORY, it has told the other end that the
 * state cannot be had, and is idle. */
tas_status tas_upload_update(tas_upload *upload, tas_allowance *allowance, tas_outbox *outbox);

#endif
