/* Setting, finding and clearing a region's marks. Most leaves of a large region have none of the
 * kind in question, so they are passed over by the word. */
#include "shadow/region.h"

#include "base/bits.h"

#include <string.h>

enum {
    WORD_LEAVES = 8,
    STRIDE_LEAVES = 8 * WORD_LEAVES
};

static uint64_t in_each_byte(uint8_t marks) {
    return marks * (uint64_t)0x0101010101010101U;
}

static uint64_t word_at(const uint8_t *leaves) {
    uint64_t word;
    memcpy(&word, leaves, sizeof word);
    return word;
}

static uint64_t stride_at(const uint8_t *leaves) {
    return word_at(leaves) | word_at(leaves + 8) | word_at(leaves + 16) | word_at(leaves + 24) |
           word_at(leaves + 32) | word_at(leaves + 40) | word_at(leaves + 48) |
           word_at(leaves + 56);
}

size_t tas_region_next_marked(const tas_region *region, uint8_t marks, size_t leaf, size_t end) {
    const uint8_t *leaves = region->marks;
    uint64_t wanted = in_each_byte(marks);
    if (leaf < end && (leaves[leaf] & marks)) {
        return leaf;
    }
    while (end - leaf >= STRIDE_LEAVES && !(stride_at(leaves + leaf) & wanted)) {
        leaf += STRIDE_LEAVES;
    }
    while (end - leaf >= WORD_LEAVES && !(word_at(leaves + leaf) & wanted)) {
        leaf += WORD_LEAVES;
    }
    while (leaf < end && !(leaves[leaf] & marks)) {
        leaf++;
    }
    return leaf;
}

bool tas_region_next_suspect(const tas_region *region, size_t size, size_t *begin, size_t *end) {
    size_t count = tas_divide_up(size, TAS_LEAF_SIZE);
    size_t first = tas_divide_up(*end, TAS_LEAF_SIZE);
    size_t last = count;
    if (region->tracked) {
        first = tas_region_next_marked(region, TAS_STALE_LIVE, first, count);
        last = first;
        while (last < count && (region->marks[last] & TAS_STALE_LIVE)) {
            last++;
        }
    }
    *begin = first * TAS_LEAF_SIZE;
    *end = tas_min(last * TAS_LEAF_SIZE, size);
    return first < count;
}

void tas_region_mark(tas_region *region, size_t begin, size_t end, uint8_t marks) {
    uint8_t *leaves = region->marks;
    size_t end_leaf = tas_divide_up(end, TAS_LEAF_SIZE);
    for (size_t leaf = begin / TAS_LEAF_SIZE; leaf < end_leaf; leaf++) {
        leaves[leaf] |= marks;
    }
    region->stale |= marks;
}

/* What lies past the capacity is marked when the region grows. */
void tas_region_suspect(tas_region *region, size_t begin, size_t end) {
    end = tas_min(end, region->capacity);
    if (begin < end) {
        tas_region_mark(region, begin, end, TAS_STALE_LIVE);
    }
}

void tas_region_clear_marks(tas_region *region, uint8_t marks) {
    if (!(region->stale & marks)) {
        return;
    }
    uint8_t *leaves = region->marks; /* allocated in whole words */
    uint8_t turned = marks & TAS_STALE_DIGEST ? region->stale & TAS_UNACCEPTED : 0;
    uint64_t unaccepted = in_each_byte(turned);
    uint64_t unwanted = in_each_byte(marks) | unaccepted;
    size_t count = tas_divide_up(region->capacity, TAS_LEAF_SIZE);
    for (size_t leaf = 0; leaf < count;) {
        size_t end = tas_min(leaf + STRIDE_LEAVES, count);
        if (end - leaf == STRIDE_LEAVES && !(stride_at(leaves + leaf) & unwanted)) {
            leaf = end;
        }
        for (; leaf < end; leaf += WORD_LEAVES) {
            uint64_t word = word_at(leaves + leaf);
            word = (word & ~unwanted) | (word & unaccepted) / TAS_UNACCEPTED * TAS_STALE_DIGEST;
            memcpy(leaves + leaf, &word, sizeof word);
        }
    }
    region->stale &= (uint8_t) ~(marks | turned);
    region->stale |= turned ? TAS_STALE_DIGEST : 0;
}

void tas_region_mark_resize(tas_region *region, size_t old_size, size_t new_size, uint8_t marks) {
    if (old_size != new_size) {
        size_t end = tas_min(tas_max(old_size, new_size), region->capacity);
        tas_region_mark(region, tas_min(old_size, new_size), end, marks);
    }
}

void tas_region_set_size(tas_region *region, size_t size) {
    tas_region_mark_resize(region, region->size, size, TAS_STALE_ALL);
    region->size = size;
}
