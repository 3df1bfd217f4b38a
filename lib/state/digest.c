#include "state/digest.h"

#include <xxhash.h>

uint64_t tas_digest_leaf(const tas_array *array, size_t leaf) {
    uint8_t scratch[TAS_LEAF_SIZE + TAS_CANONICAL_MARGIN];
    size_t begin = leaf * TAS_LEAF_SIZE;
    size_t end = tas_min(begin + TAS_LEAF_SIZE, array->count * array->layout->packed_size);
    return tas_digest_word(
        XXH3_64bits(tas_layout_canonical(array, begin, end, scratch), end - begin));
}

uint64_t tas_digest_of_words(const void *words, size_t count) {
    return XXH3_64bits(words, count * sizeof(uint64_t));
}

/* Null on failure. */
static uint64_t *add_words(tas_buffer *buffer, tas_memory *memory, size_t count) {
    if (tas_buffer_reserve(buffer, memory, count * sizeof(uint64_t)) != TAS_OK) {
        return NULL;
    }
    void *added = buffer->bytes + buffer->size;
    buffer->size += count * sizeof(uint64_t);
    return added;
}

tas_status tas_digest_entries(tas_entries entries, tas_memory *memory, uint64_t *out) {
    tas_buffer buffer = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const tas_entry *entry = &entries.items[i];
        tas_array array = {entry->layout, entry->data, entry->count, true};
        size_t leaves = tas_digest_leaf_count(entry->layout, entry->count);
        uint64_t *words = add_words(&buffer, memory, 1 + leaves);
        if (!words) {
            tas_buffer_release(&buffer, memory);
            return tas_memory_failure(memory);
        }
        words[0] = tas_digest_word(entry->count);
        for (size_t leaf = 0; leaf < leaves; leaf++) {
            words[1 + leaf] = tas_digest_leaf(&array, leaf);
        }
    }
    *out = tas_digest_of_words(buffer.bytes, buffer.size / sizeof(uint64_t));
    tas_buffer_release(&buffer, memory);
    return TAS_OK;
}
