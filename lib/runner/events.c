#include "runner/events.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

/* Each event is a header and its bytes, padded to the header's size to keep malloc's alignment. */
typedef struct header {
    tas_frame frame;
    uint64_t size;
} header;

static size_t stored_size(size_t size) {
    return sizeof(header) + tas_round_up(size, sizeof(header));
}

tas_status tas_events_add(tas_events *events, tas_memory *memory, tas_frame frame, const void *data,
                          size_t size) {
    TAS_TRY(tas_memory_make_room(memory, size)); /* before rounding could overflow */
    TAS_TRY(tas_buffer_reserve(&events->queue, memory, stored_size(size)));
    uint8_t *at = events->queue.bytes + events->queue.size;
    header head = {frame, size};
    memcpy(at, &head, sizeof head);
    if (size > 0) {
        memcpy(at + sizeof head, data, size);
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
    *out = (tas_event){.frame = head.frame, .data = at + sizeof head, .size = (size_t)head.size};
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
