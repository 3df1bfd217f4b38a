/* Carries messages reliably and in order, in fragments, with selective receipts and a limited rate.
 *
 * A message is its size and its bytes, padded with zeros to whole fragments. A fragment travels
 * without the zeros at its end. */
#ifndef TAS_MATCH_CHANNEL_H
#define TAS_MATCH_CHANNEL_H

#include "base/reader.h"
#include "base/writer.h"

enum {
    TAS_FRAGMENT_SIZE = 1024,
    TAS_CHANNEL_WINDOW = 64 /* fragments on their way */
};

typedef struct tas_fragment {
    uint32_t index;
    const uint8_t *bytes; /* null if there is no fragment */
    size_t size;
} tas_fragment;

typedef struct tas_receipt {
    uint32_t whole; /* the fragments before this have all come */
    uint64_t later; /* bit N: so has fragment `whole` + N */
} tas_receipt;

typedef struct tas_outbox {
    tas_buffer queue; /* the fragments from `receipt.whole` on */
    tas_receipt receipt;
    uint32_t unsent; /* the first fragment that has never gone */
    int64_t sent_at[TAS_CHANNEL_WINDOW];
    int64_t paid_until; /* the rate limit's clock */
} tas_outbox;

/* Queues what the writer holds, or takes on its failure, and releases it. */
tas_status tas_outbox_post(tas_outbox *outbox, tas_writer *message);

static inline bool tas_outbox_busy(const tas_outbox *outbox) {
    return outbox->queue.size > 0;
}

/* Whether the line would soon idle without another message. */
static inline bool tas_outbox_hungry(const tas_outbox *outbox) {
    return outbox->queue.size < (size_t)TAS_CHANNEL_WINDOW * TAS_FRAGMENT_SIZE;
}

/* The next fragment to send, if one is due: a new one, or one sent `patience` ago. */
bool tas_outbox_next(tas_outbox *outbox, int64_t now, int64_t patience, tas_fragment *out);
void tas_outbox_acknowledge(tas_outbox *outbox, tas_memory *memory, const tas_receipt *receipt);

typedef struct tas_inbox {
    tas_buffer queue; /* the fragments from `first` on; it grows as they really come */
    uint32_t first;
    tas_receipt receipt;
} tas_inbox;

/* Ignores a fragment that is repeated or outside the window. It also makes the sender wait while it
 * holds a message and two windows besides. A message of over `limit` bytes fails with
 * TAS_ERROR_LIMIT. */
tas_status tas_inbox_take(tas_inbox *inbox, tas_memory *memory, const tas_fragment *fragment,
                          size_t limit);

/* Opens the first message, if all of it has come. It stays there until it is dropped. */
bool tas_inbox_peek(const tas_inbox *inbox, tas_reader *out);
void tas_inbox_drop(tas_inbox *inbox, tas_memory *memory);

#endif
