/* A delta leads from one state to another, and back. It has a part for each region that changed, in
 * order: a head, and the records of the changed lines, in order. It never leaves the process. */
#ifndef TAS_SHADOW_DELTA_H
#define TAS_SHADOW_DELTA_H

#include "base/buffer.h"
#include "shadow/shadow.h"

typedef struct tas_delta {
    const uint8_t *begin;
    const uint8_t *end;
} tas_delta;

typedef struct tas_delta_head {
    uint32_t region;
    uint32_t line_count;
    size_t records_size;
    size_t growth; /* of the region; shrinking wraps around */
} tas_delta_head;

typedef struct tas_delta_part {
    tas_delta_head head;
    const uint8_t *records;
} tas_delta_part;

/* Splits the first part off `rest`. False when there is none. */
static inline bool tas_delta_next_part(tas_delta *rest, tas_delta_part *out) {
    if (rest->begin == rest->end) {
        return false;
    }
    memcpy(&out->head, rest->begin, sizeof out->head);
    out->records = rest->begin + sizeof out->head;
    rest->begin = out->records + out->head.records_size;
    return true;
}

static inline size_t tas_delta_changed_bytes(const tas_delta_part *part) {
    return part->head.records_size - (size_t)part->head.line_count * TAS_RECORD_HEAD;
}

/* The bytes from `begin` to `end` of a buffer, which may be empty. */
static inline tas_delta tas_delta_in(const tas_buffer *buffer, size_t begin, size_t end) {
    return begin < end ? (tas_delta){buffer->bytes + begin, buffer->bytes + end} : (tas_delta){0};
}

/* Appends the delta from the shadow to the live bytes, for which it has room. With `accept`, the
 * same pass makes the shadow equal to them. A failure changes neither. It is TAS_ERROR_LIMIT, with
 * no message, once the delta passes `most` bytes. */
tas_status tas_delta_take(tas_shadow *shadow, bool accept, size_t most, tas_buffer *out,
                          tas_memory *memory);

void tas_delta_apply(tas_delta delta, tas_shadow *shadow, bool undo);

#endif
