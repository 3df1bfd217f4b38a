/* What the reader and the writer of a movie's file agree on; see docs/format.md. */
#ifndef TAS_MOVIE_FILE_FORMAT_H
#define TAS_MOVIE_FILE_FORMAT_H

#include "base/error.h"

/* A branch's inputs are a list of stretches. Each starts with its kind plus four times its
 * length. */
typedef enum tas_stretch_kind {
    TAS_STRETCH_END,
    TAS_STRETCH_BLANK,
    TAS_STRETCH_LITERAL,
    TAS_STRETCH_COPY,
    TAS_STRETCH_KINDS
} tas_stretch_kind;

/* Compression and sharing let a few bytes stand for very many. So all that a file asks its reader
 * to build has a weight, in about the bytes that it takes, and a file may weigh only so much for
 * its size. The writer keeps the same count, and pads a file that would be too heavy. */
enum {
    TAS_FREE_WEIGHT = 16 << 20,
    TAS_WEIGHT_PER_BYTE = 1024,
    TAS_PART_WEIGHT = 4096, /* of a branch, a text or a stretch of inputs */
    TAS_MARKER_WEIGHT = 256
};

static inline uint64_t tas_weight_allowed(uint64_t file_size) {
    return TAS_FREE_WEIGHT + file_size * TAS_WEIGHT_PER_BYTE;
}

/* Counts `weight` against what is `left` of that. */
static inline tas_status tas_weigh(uint64_t *left, uint64_t weight) {
    if (weight > *left) {
        return TAS_ERROR(TAS_ERROR_LIMIT,
                         "the movie would unpack to more than %d MiB plus %d times its size",
                         TAS_FREE_WEIGHT >> 20, TAS_WEIGHT_PER_BYTE);
    }
    *left -= weight;
    return TAS_OK;
}

#endif
