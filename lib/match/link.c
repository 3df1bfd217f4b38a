#include "match/link.h"

#include <string.h>

/* Milliseconds. */
enum {
    LONGEST_PING = 10000, /* a longer one is a clock that has wrapped or stood still */
    PING_LEAP = 200,
    DEAF_AFTER = 250,
    SECOND = 1000
};

void tas_link_release(tas_link *link, tas_memory *memory) {
    tas_buffer_release(&link->outbox.queue, memory);
    tas_buffer_release(&link->inbox.queue, memory);
    link->inbox = (tas_inbox){0};
}

void tas_link_reset(tas_link *link, tas_memory *memory, uint32_t number, int64_t now) {
    tas_link_release(link, memory);
    *link = (tas_link){
        .number = number,
        .heard_at = now,
        .deaf_since = INT64_MAX,
        .sent_at = now,
        .has_news = true,
        .desync = TAS_NO_FRAME,
    };
}

/* Cuts between characters, and leaves nothing that would steer a terminal. */
static void copy_text(char *out, const char *why) {
    size_t length = strlen(why);
    if (length > TAS_WHY_LIMIT) {
        length = TAS_WHY_LIMIT;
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

void tas_link_condemn(tas_link *link, tas_reason reason, const char *why) {
    link->reason = reason;
    copy_text(link->why, why);
}

void tas_link_close(tas_link *link, tas_memory *memory, tas_reason reason, const char *why) {
    if (link->stage == TAS_LINK_CLOSED) {
        return;
    }
    if (tas_link_is_live(link)) {
        tas_link_condemn(link, reason, why);
    }
    link->stage = TAS_LINK_CLOSED;
    link->has_news = true;
    tas_buffer_release(&link->outbox.queue, memory);
}

uint32_t tas_link_silence(const tas_link *link, int64_t now) {
    int64_t silence = now - (link->deaf_since < link->heard_at ? link->deaf_since : link->heard_at);
    return silence < UINT32_MAX ? (uint32_t)silence : UINT32_MAX;
}

static void measure_ping(tas_link *link, uint16_t sample) {
    if (sample > LONGEST_PING) {
        return;
    }
    /* After a stall, the datagrams that waited say little of the line. */
    float change = (float)sample - link->ping;
    link->ping +=
        link->has_ping ? (change < (float)PING_LEAP ? change : (float)PING_LEAP) / 16 : change;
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
        tas_leads_hear(&link->leads, sync->lead);
        if (!(sync->flags & TAS_SYNC_DEAF)) {
            link->deaf_since = INT64_MAX;
        } else if (link->deaf_since == INT64_MAX) {
            link->deaf_since = now;
        }
    }
    return true;
}

void tas_link_stamp(tas_link *link, tas_sync *sync, int64_t now) {
    sync->sequence = ++link->sequence;
    sync->stamp = (uint16_t)now;
    sync->lead = tas_leads_tell(&link->leads);
    if (now - link->heard_at > DEAF_AFTER) {
        sync->flags |= TAS_SYNC_DEAF;
    }
    if (link->newest > 0) {
        sync->flags |= TAS_SYNC_ECHOES;
        sync->echo = (uint16_t)(link->stamp + (now - link->stamped_at));
    }
}

static tas_meter meter_at(const tas_meter *meter, int64_t now) {
    int64_t second = now / SECOND;
    if (second == meter->second) {
        return *meter;
    }
    return (tas_meter){second, 0, second == meter->second + 1 ? meter->bytes : 0};
}

void tas_meter_add(tas_meter *meter, int64_t now, size_t bytes) {
    *meter = meter_at(meter, now);
    meter->bytes += bytes;
}

/* The present second so far, and as much of the one before as makes a whole. */
static size_t rate_of(const tas_meter *meter, int64_t now) {
    tas_meter present = meter_at(meter, now);
    uint64_t share = (uint64_t)(SECOND - now % SECOND);
    return present.bytes + (size_t)(present.bytes_before * share / SECOND);
}

void tas_link_describe(const tas_link *link, int64_t now, tas_link_info *out) {
    *out = (tas_link_info){
        .open = tas_link_is_live(link),
        .players = link->players,
        .ping = (uint32_t)link->ping,
        .silence = tas_link_silence(link, now),
        .desync = link->desync,
        .why = link->why,
        .send_rate = rate_of(&link->sent, now),
        .receive_rate = rate_of(&link->received, now),
        .reason = link->reason,
    };
}
