#include "shadow/dirty_lines.h"

#include "base/bits.h"

void tas_dirty_lines_start(tas_dirty_lines *walk, const tas_kernels *kernels, tas_region *region,
                           bool accepted) {
    walk->kernels = kernels;
    walk->region = region;
    walk->marks =
        TAS_STALE_DIGEST | (accepted ? TAS_STALE_KEYFRAME : TAS_STALE_LIVE | TAS_UNACCEPTED);
    walk->at = walk->end = 0;
    tas_region_mark_resize(region, region->size, region->live_size, walk->marks | TAS_STALE_LIVE);
}

/* Points the batch at the next lines, and tells how many. Kernels read whole lines, so the live
 * bytes' ragged end, and each line of zeros past it, is a batch of its own. */
static size_t open_batch(tas_dirty_lines *walk) {
    const tas_region *region = walk->region;
    size_t at = walk->at;
    size_t end = tas_min(walk->end, region->live_size);
    size_t left = end - tas_min(at, end);
    walk->batch.shadow = region->bytes + at;
    walk->batch.first = (uint32_t)(at / TAS_LINE_SIZE);
    if (left >= TAS_LINE_SIZE) {
        walk->batch.live = region->live + at;
        return tas_min(left / TAS_LINE_SIZE, TAS_BATCH_LINES);
    }
    walk->batch.live = memset(walk->padded, 0, TAS_LINE_SIZE);
    if (left > 0) {
        memcpy(walk->padded, region->live + at, left);
    }
    return 1;
}

/* A batch of several lines starts on a leaf. */
static void mark_dirty(const tas_dirty_lines *walk) {
    uint8_t *leaf = walk->region->marks + walk->batch.first / TAS_LEAF_LINES;
    uint8_t marks = walk->marks;
    for (uint64_t dirty = walk->batch.dirty; dirty; dirty >>= TAS_LEAF_LINES) {
        *leaf++ |= dirty & ((1U << TAS_LEAF_LINES) - 1) ? marks : 0;
    }
    walk->region->stale |= marks;
}

static bool open_stretch(tas_dirty_lines *walk) {
    tas_region *region = walk->region;
    size_t size = tas_max(region->size, region->live_size);
    if (!tas_region_next_suspect(region, size, &walk->at, &walk->end)) {
        return false;
    }
    for (size_t at = walk->at; region->tracked && at < walk->end; at += TAS_LEAF_SIZE) {
        region->marks[at / TAS_LEAF_SIZE] &= (uint8_t)~TAS_STALE_LIVE;
    }
    return true;
}

bool tas_dirty_lines_next(tas_dirty_lines *walk) {
    tas_batch *batch = &walk->batch;
    while (walk->at < walk->end || open_stretch(walk)) {
        size_t count = open_batch(walk);
        walk->at += count * TAS_LINE_SIZE;
        batch->dirty = walk->kernels->find(batch->live, batch->shadow, count);
        if (batch->dirty) {
            mark_dirty(walk);
            return true;
        }
    }
    return false;
}
