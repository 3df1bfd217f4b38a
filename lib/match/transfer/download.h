/* Rebuilds another peer's state from one of ours, and from the leaves that ours lacks.
 *
 * A call that fails with TAS_ERROR_MEMORY has changed nothing, and is worth another try. After any
 * other failure the state cannot be had, and the download is idle. */
#ifndef TAS_MATCH_DOWNLOAD_H
#define TAS_MATCH_DOWNLOAD_H

#include "match/transfer/gaps.h"
#include "match/transfer/parcel.h"
#include "match/wire/channel.h"

/* Zero is idle. */
typedef struct tas_download {
    tas_buffer bytes; /* empty while it is idle */
    tas_buffer wants;
    tas_gaps gaps;
    size_t lacking;  /* bytes */
    size_t received; /* bytes, which the owner may add to */
} tas_download;

/* Answers an offer, of which the leaves are left to read. `base` is ready, or null. It declines a
 * state of over `most` bytes. */
tas_status tas_download_start(tas_download *download, tas_allowance *allowance, tas_reader offer,
                              const tas_parcel *base, size_t most, tas_outbox *outbox);
void tas_download_stop(tas_download *download, tas_memory *memory);

/* Ignores leaves while it is idle. */
tas_status tas_download_take_leaves(tas_download *download, tas_allowance *allowance,
                                    tas_reader message);

/* Fails with TAS_ERROR_LIMIT if `size` more bytes would pass the transfer limit. */
tas_status tas_download_check_size(const tas_download *download, const tas_allowance *allowance,
                                   size_t size);

static inline bool tas_download_is_whole(const tas_download *download) {
    return download->bytes.size > 0 && download->lacking == 0;
}

/* Once it is whole. The download stays as it is. */
tas_status tas_download_open(const tas_download *download, tas_allowance *allowance,
                             tas_snapshot **out);

#endif
