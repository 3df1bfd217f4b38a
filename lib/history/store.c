#include "history/store.h"

#include "base/bits.h"
#include "base/error.h"

static size_t counts_size(const tas_store *store) {
    return (1 + store->shadow->region_count) * sizeof *store->stored_by_region;
}

tas_status tas_store_init(tas_store *store, tas_shadow *shadow, uint32_t window, int level,
                          size_t budget) {
    tas_memory *memory = shadow->memory;
    *store = (tas_store){
        .shadow = shadow,
        .window = window,
        .memory = memory,
        .sealed_memory.parent = memory,
        .recent_memory.parent = memory,
        .unsealed_memory.parent = memory,
        .keyframes.shadow = shadow,
    };
    store->stored_by_region = tas_allocate_zeroed(memory, counts_size(store));
    if (!store->stored_by_region) {
        return tas_memory_failure(memory);
    }
    if (window > 0) {
        return TAS_OK;
    }
    TAS_TRY(tas_codec_init(&store->codec, memory, level, budget));
    return tas_keyframes_init(&store->keyframes, shadow, &store->codec, store->stored_by_region);
}

void tas_store_release(tas_store *store) {
    if (store->stored_by_region) {
        tas_store_reserve_unsealing(store, 0);
        tas_buffer_release(&store->spare, &store->recent_memory);
        tas_keyframes_release(&store->keyframes);
        tas_codec_release(&store->codec);
        tas_free(store->memory, store->stored_by_region, counts_size(store));
    }
}

size_t tas_store_evictable(const tas_store *store) {
    return store->sealed_memory.used + store->recent_memory.used + store->unsealed_memory.used +
           store->keyframes.pages.memory.used + store->codec.compressor_size;
}

size_t tas_store_spendable(const tas_store *store) {
    size_t working = store->memory->used - tas_store_evictable(store);
    return store->memory->limit - tas_min(working, store->memory->limit);
}

void tas_store_reserve_unsealing(tas_store *store, size_t room) {
    size_t reserved = room - tas_min(room, store->unsealed_memory.used);
    store->memory->reserved += reserved - store->unsealing_reserved;
    store->unsealing_reserved = reserved;
    store->unsealing_room = room;
}

void tas_store_reuse(tas_store *store, tas_buffer *buffer) {
    if (!buffer->bytes) {
        *buffer = store->spare;
        store->spare = (tas_buffer){0};
    }
}

void tas_store_recycle(tas_store *store, tas_buffer *buffer) {
    if (buffer->bytes) {
        tas_buffer_release(&store->spare, &store->recent_memory);
        store->spare = (tas_buffer){buffer->bytes, 0, buffer->capacity};
        *buffer = (tas_buffer){0};
    }
}

void tas_store_rest(tas_store *store) {
    tas_buffer_release(&store->spare, &store->recent_memory);
    if (store->window == 0) {
        tas_codec_rest(&store->codec, store->memory->limit);
    }
}
