/* The stretches of a parcel that its receiver lacks. Both ends walk the same list. */
#ifndef TAS_MATCH_GAPS_H
#define TAS_MATCH_GAPS_H

#include "base/bits.h"
#include "base/layout.h"
#include "base/reader.h"

/* A copy is a cursor. */
typedef struct tas_gaps {
    tas_reader list; /* pairs of varints: bytes to skip, and bytes that are lacking */
    size_t total;    /* the parcel's size */
    tas_span gap;    /* what remains of the present one */
} tas_gaps;

/* Takes up to `most` bytes. False at the end, and where the list is damaged. */
static inline bool tas_gaps_take(tas_gaps *gaps, size_t most, tas_span *out) {
    if (gaps->gap.begin == gaps->gap.end && gaps->list.left > 0) {
        size_t left = gaps->total - gaps->gap.end;
        size_t skipped = tas_read_count(&gaps->list, "bytes to skip", left, 0);
        size_t size = tas_read_count(&gaps->list, "bytes wanted", left - skipped, 0);
        gaps->gap = (tas_span){gaps->gap.end + skipped, gaps->gap.end + skipped + size};
    }
    *out = (tas_span){gaps->gap.begin,
                      gaps->gap.begin + tas_min(most, gaps->gap.end - gaps->gap.begin)};
    gaps->gap.begin = out->end;
    return out->end > out->begin;
}

#endif
