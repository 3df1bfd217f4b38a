#include "runner/events.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

/* Each event is a header and its bytes, padded to the header's size to keep malloc's alignment. */
typedef struct header {
    tas_frame frame;
    uint32_t size;
    uint32_t cancelled;
} header;

static size_t stored_size(size_t size) {
    return sizeof(header) + tas_round_up(size, sizeof(header));
}

tas_status tas_events_add(tas_events *events, tas_memory *memory, const tas_event *event) {
    size_t size = event->size;
    if (size > INT32_MAX) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "an event has %zu bytes; it must be under 2 GiB", size);
    }
    TAS_TRY(tas_buffer_reserve(&events->queue, memory, stored_size(size)));
    uint8_t *at = events->queue.bytes + events->queue.size;
    header head = {event->frame, (uint32_t)size, event->cancelled};
    memcpy(at, &head, sizeof head);
    if (size > 0) {
        memcpy(at + sizeof head, event->data, size);
    }
    events->queue.size += stored_size(size);
    return TAS_OK;
}

bool tas_events_take(tas_events *events, tas_event *out) {
    if (events->taken == events->queue.size) {
        return false;
    }
    const uint8_t *at = events->queue.bytes + events->taken;
    header head;
    memcpy(&head, at, sizeof head);
    *out = (tas_event){
        .frame = head.frame,
        .data = at + sizeof head,
        .size = head.size,
        .cancelled = head.cancelled != 0,
    };
    events->taken += stored_size(out->size);
    return true;
}

void tas_events_clear(tas_events *events) {
    events->queue.size = 0;
    events->taken = 0;
}

void tas_events_release(tas_events *events, tas_memory *memory) {
    tas_buffer_release(&events->queue, memory);
    events->taken = 0;
}
