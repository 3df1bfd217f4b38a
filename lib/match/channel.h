/* Carries a large message reliably, in fragments, with selective receipts and a limited rate.
 * A link carries at most one message of each topic each way, in the order of the topics. */
#ifndef TAS_MATCH_CHANNEL_H
#define TAS_MATCH_CHANNEL_H

#include "base/bits.h"
#include "base/buffer.h"

enum {
    TAS_FRAGMENT_SIZE = 1024,
    TAS_CHANNEL_WINDOW = 64 /* fragments on their way */
};

typedef enum tas_topic {
    TAS_TOPIC_NONE,
    TAS_TOPIC_JOIN,
    TAS_TOPIC_DESYNC
} tas_topic;

typedef struct tas_fragment {
    tas_topic topic;
    uint32_t total; /* bytes in the message; at least 1 */
    uint32_t index;
    const uint8_t *bytes;
} tas_fragment;

typedef struct tas_receipt {
    tas_topic topic;
    uint32_t whole; /* the fragments before this have all come */
    uint64_t later; /* bit N: so has fragment `whole` + N */
} tas_receipt;

static inline uint32_t tas_fragment_count(size_t total) {
    return (uint32_t)tas_divide_up(total, TAS_FRAGMENT_SIZE);
}

static inline size_t tas_fragment_size(const tas_fragment *fragment) {
    return tas_min(fragment->total - (size_t)fragment->index * TAS_FRAGMENT_SIZE,
                   TAS_FRAGMENT_SIZE);
}

typedef struct tas_outbox {
    tas_buffer message; /* freed once it has all come */
    tas_receipt receipt;
    uint32_t unsent; /* the first fragment that has never gone */
    int64_t sent_at[TAS_CHANNEL_WINDOW];
    int64_t paid_until; /* the rate limit's clock */
} tas_outbox;

/* Takes over the message, which is not empty, in place of any other. */
void tas_outbox_post(tas_outbox *outbox, tas_memory *memory, tas_topic topic, tas_buffer *message);

static inline bool tas_outbox_busy(const tas_outbox *outbox) {
    return outbox->message.size > 0;
}

/* The next fragment to send, if one is due: a new one, or one sent `patience` ago. */
bool tas_outbox_next(tas_outbox *outbox, int64_t now, int64_t patience, tas_fragment *out);
void tas_outbox_acknowledge(tas_outbox *outbox, tas_memory *memory, const tas_receipt *receipt);

typedef struct tas_inbox {
    tas_buffer message; /* grows as fragments really come; its reader frees it */
    tas_receipt receipt;
    uint32_t total;
} tas_inbox;

/* Ignores a fragment that is repeated, outside the window, or at odds with earlier ones. */
tas_status tas_inbox_take(tas_inbox *inbox, tas_memory *memory, const tas_fragment *fragment);

/* Whether all of the topic's message has come. */
bool tas_inbox_has(const tas_inbox *inbox, tas_topic topic);

#endif
