/* The inner loops of change tracking, once for each instruction set. They work on 64-byte lines,
 * at any alignment.
 *
 * A changed line is written as a record: its index, a mask that has bit i set if its byte i
 * changed, and new minus old for each such byte. */
#ifndef TAS_SHADOW_KERNELS_H
#define TAS_SHADOW_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    TAS_LINE_SIZE = 64,
    TAS_LEAF_SIZE = 1024, /* changes are found by the line, but marked and hashed by the leaf */
    TAS_LEAF_LINES = TAS_LEAF_SIZE / TAS_LINE_SIZE,
    TAS_STALE_ALL = 7, /* the marks of a leaf that has been written */
    TAS_BATCH_LINES = 64,
    TAS_RECORD_HEAD = 12,
    TAS_KERNEL_SLACK = 64, /* a kernel may touch this many bytes past the last record */
    TAS_MAX_KERNELS = 4
};

typedef struct tas_record {
    uint32_t line;
    uint64_t mask;
} tas_record;

/* Both return where the record's differences start. */
static inline uint8_t *tas_record_put(uint8_t *out, uint32_t line, uint64_t mask) {
    memcpy(out, &line, sizeof line);
    memcpy(out + sizeof line, &mask, sizeof mask);
    return out + TAS_RECORD_HEAD;
}

static inline const uint8_t *tas_record_get(const uint8_t *in, tas_record *out) {
    memcpy(&out->line, in, sizeof out->line);
    memcpy(&out->mask, in + sizeof out->line, sizeof out->mask);
    return in + TAS_RECORD_HEAD;
}

/* A region's bytes and marks, from the line `first` on. */
typedef struct tas_window {
    uint8_t *bytes;
    uint8_t *marks;
    uint32_t first;
} tas_window;

static inline uint8_t *tas_line_to_write(tas_window window, size_t line) {
    window.marks[(line - window.first) / TAS_LEAF_LINES] = TAS_STALE_ALL;
    return window.bytes + (line - window.first) * TAS_LINE_SIZE;
}

/* Lines that lie together, few enough to stay in the first cache between the kernels. */
typedef struct tas_batch {
    const uint8_t *live;
    uint8_t *shadow;
    uint32_t first; /* the index of its first line */
    uint64_t dirty; /* bit i is set if its line i differs */
} tas_batch;

typedef struct tas_kernels {
    const char *name; /* of the instructions that `find` uses */

    /* The dirty ones of `count` lines, which is at most TAS_BATCH_LINES. */
    uint64_t (*find)(const uint8_t *live, const uint8_t *shadow, size_t count);

    /* Writes a record of each dirty line, and returns their end. With `accept`, it also copies
     * those lines to the shadow. */
    uint8_t *(*take)(const tas_batch *batch, bool accept, uint8_t *out);

    /* Adds records to a region's bytes, or subtracts them, and sets their leaves' marks. */
    void (*apply)(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to);
} tas_kernels;

/* Lists the kernels that this processor can run, fastest first and plain C last. */
size_t tas_kernels_available(const tas_kernels *out[TAS_MAX_KERNELS]);
const tas_kernels *tas_kernels_fastest(void);

#endif
