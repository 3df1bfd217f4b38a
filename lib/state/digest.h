/* The definition of the hash, which is part of the file format.
 *
 * An entry's canonical bytes are cut into leaves of TAS_LEAF_SIZE. A block's digest is XXH3 over,
 * for each entry, its element count and then the XXH3 of each leaf; or it is the block's own hash.
 * The state's hash is XXH3 over the blocks' digests in name order. Words are 64-bit little-endian.
 */
#ifndef TAS_STATE_DIGEST_H
#define TAS_STATE_DIGEST_H

#include "base/bits.h"
#include "base/buffer.h"
#include "shadow/region.h"
#include "state/entry.h"

/* The word whose bytes in memory are those of `value`, lowest first. */
static inline uint64_t tas_digest_word(uint64_t value) {
    union {
        uint8_t bytes[8];
        uint64_t word;
    } stored;
    for (size_t i = 0; i < 8; i++) {
        stored.bytes[i] = (uint8_t)(value >> (8 * i));
    }
    return stored.word;
}

static inline size_t tas_digest_leaf_count(const tas_layout *layout, size_t count) {
    return tas_divide_up(count * layout->packed_size, TAS_LEAF_SIZE);
}

/* Gives a word. */
uint64_t tas_digest_leaf(const tas_array *array, size_t leaf);
uint64_t tas_digest_of_words(const void *words, size_t count);

/* A block's digest, computed afresh. */
tas_status tas_digest_entries(tas_entries entries, tas_memory *memory, uint64_t *out);

#endif
