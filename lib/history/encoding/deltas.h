/* The deltas of consecutive steps, one after another. */
#ifndef TAS_HISTORY_DELTAS_H
#define TAS_HISTORY_DELTAS_H

#include "shadow/delta.h"

typedef struct tas_deltas {
    tas_buffer bytes;
    size_t *ends; /* of each step's delta */
    size_t count;
    size_t capacity;
    size_t changed_lines; /* over all the steps */
    size_t changed_bytes;
} tas_deltas;

static inline size_t tas_deltas_start(const tas_deltas *deltas, size_t step) {
    return step > 0 ? deltas->ends[step - 1] : 0;
}

/* The steps from `begin` up to `end`, as one list of parts. */
static inline tas_delta tas_deltas_between(const tas_deltas *deltas, size_t begin, size_t end) {
    return tas_delta_in(&deltas->bytes, tas_deltas_start(deltas, begin),
                        tas_deltas_start(deltas, end));
}

/* What one call of an encoder did. */
typedef struct tas_progress {
    size_t work; /* in bytes of deltas */
    uint32_t region;
    bool finished;
} tas_progress;

/* Goes through one step's records in order, for an encoder that merges the steps. */
typedef struct tas_cursor {
    tas_delta rest;
    const uint8_t *record;
    uint32_t lines_left; /* in this region */
    uint32_t region;
} tas_cursor;

#define TAS_NO_PLACE UINT64_MAX

/* The place of the next record, as region << 32 | line. It passes over each region whose entry in
 * `dense` is not `wanted`. */
static inline uint64_t tas_cursor_place(tas_cursor *cursor, const bool *dense, bool wanted) {
    for (tas_delta_part part; cursor->lines_left == 0;) {
        if (!tas_delta_next_part(&cursor->rest, &part)) {
            return TAS_NO_PLACE;
        }
        cursor->record = part.records;
        cursor->region = part.head.region;
        cursor->lines_left = dense[part.head.region] == wanted ? part.head.line_count : 0;
    }
    uint32_t line;
    memcpy(&line, cursor->record, sizeof line);
    return (uint64_t)cursor->region << 32 | line;
}

#endif
