#include "match/link.h"

#include <string.h>

enum {
    LONGEST_PING =
        10000, /* milliseconds; a longer one is a clock that has wrapped or stood still */
    PING_LEAP = 200
};

void tas_link_release(tas_link *link, tas_memory *memory) {
    tas_buffer_release(&link->outbox.message, memory);
    tas_buffer_release(&link->inbox.message, memory);
    tas_snapshot_destroy(link->evidence);
    link->evidence = NULL;
}

void tas_link_reset(tas_link *link, tas_memory *memory, uint32_t number, int64_t now) {
    tas_link_release(link, memory);
    uint64_t old_nonce = link->nonce;
    *link = (tas_link){
        .number = number,
        .old_nonce = old_nonce,
        .enters_at = TAS_NO_FRAME,
        .heard_at = now,
        .sent_at = now,
        .has_news = true,
        .desync = TAS_NO_FRAME,
    };
}

/* Cuts between characters, and leaves nothing that would steer a terminal. */
static void copy_reason(char *out, const char *why) {
    size_t length = strlen(why);
    if (length > TAS_REASON_LIMIT) {
        length = TAS_REASON_LIMIT;
        while (length > 0 && ((uint8_t)why[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    memcpy(out, why, length);
    out[length] = '\0';
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)out[i] < ' ' || out[i] == 0x7F) {
            out[i] = '?';
        }
    }
}

void tas_link_close(tas_link *link, tas_memory *memory, const char *why) {
    if (link->stage == TAS_LINK_CLOSED) {
        return;
    }
    link->stage = TAS_LINK_CLOSED;
    link->has_news = true;
    copy_reason(link->why, why);
    tas_buffer_release(&link->outbox.message, memory);
    if (!tas_inbox_has(&link->inbox, TAS_TOPIC_DESYNC)) {
        tas_buffer_release(&link->inbox.message, memory);
        link->inbox = (tas_inbox){0};
    }
}

static void measure_ping(tas_link *link, uint16_t sample) {
    if (sample > LONGEST_PING) {
        return;
    }
    /* After a stall, the datagrams that waited say little of the line. */
    float change = (float)sample - link->ping;
    link->ping += link->has_ping ? (change < PING_LEAP ? change : PING_LEAP) / 16 : change;
    link->has_ping = true;
}

bool tas_link_hear(tas_link *link, const tas_sync *sync, int64_t now) {
    uint32_t *seen = &link->seen[sync->sequence % TAS_SEQUENCES];
    if (*seen >= sync->sequence) {
        return false;
    }
    *seen = sync->sequence;
    link->heard_at = now;
    if (sync->flags & TAS_SYNC_ECHOES) {
        measure_ping(link, (uint16_t)(now - sync->echo));
    }
    if (sync->sequence > link->newest) {
        link->newest = sync->sequence;
        link->stamp = sync->stamp;
        link->stamped_at = now;
        link->playhead = sync->playhead;
    }
    return true;
}

void tas_link_stamp(tas_link *link, tas_sync *sync, int64_t now) {
    sync->sequence = ++link->sequence;
    sync->stamp = (uint16_t)now;
    if (link->newest > 0) {
        sync->flags |= TAS_SYNC_ECHOES;
        sync->echo = (uint16_t)(link->stamp + (now - link->stamped_at));
    }
}
