/* What a block held when it was registered. It stands in for whatever saved data lacks. */
#include "state/block.h"

#include "base/bits.h"
#include "state/callback/image.h"
#include "state/callback/io.h"
#include "state/state.h"

#include <string.h>
#include <zstd.h>

enum {
    SMALLEST_COMPRESSED = 4096,
    FIRST_ROOM = 64 * 1024
};

/* Leaves the buffer empty if the bytes do not shrink by half. The room starts small, since most
 * large blocks are nearly blank when they are registered. */
static tas_status compress(tas_buffer *buffer, tas_memory *memory, const void *bytes, size_t size) {
    for (size_t room = FIRST_ROOM;; room = room < size / 32 ? room * 16 : size) {
        size_t limit = tas_min(room, size / 2);
        TAS_TRY(tas_buffer_reserve(buffer, memory, limit));
        size_t written = ZSTD_compress(buffer->bytes, limit, bytes, size, 1);
        if (!ZSTD_isError(written)) {
            buffer->size = written;
            return TAS_OK;
        }
        if (limit == size / 2) {
            return TAS_OK;
        }
    }
}

static tas_status remember_plain(tas_block *block, tas_buffer *compressed) {
    const tas_block_desc *desc = &block->desc;
    if (desc->size >= SMALLEST_COMPRESSED) {
        TAS_TRY(compress(compressed, block->arena.memory, desc->data, desc->size));
    }
    bool shrank = compressed->size > 0;
    block->default_size = shrank ? compressed->size : desc->size;
    block->default_bytes =
        tas_arena_copy(&block->arena, shrank ? compressed->bytes : desc->data, block->default_size);
    return block->default_bytes ? TAS_OK : tas_memory_failure(block->arena.memory);
}

static tas_status remember_entries(tas_state *state, tas_block *block, tas_buffer *image) {
    TAS_TRY(tas_io_save(state, block, image, &state->memory));
    const uint8_t *bytes = tas_arena_copy(&block->arena, image->bytes, image->size);
    if (!bytes) {
        return tas_memory_failure(&state->memory);
    }
    tas_entries entries =
        tas_image_list(tas_image_open(&state->entry_names, bytes, image->size), state->entries);
    entries.items = tas_arena_copy(&block->arena, entries.items, entries.count * sizeof(tas_entry));
    block->defaults = entries;
    block->defaults_taken = tas_arena_allocate(&block->arena, entries.count * sizeof(size_t));
    return entries.items && block->defaults_taken
               ? tas_entries_sort(&block->defaults, &block->arena)
               : tas_memory_failure(&state->memory);
}

tas_status tas_block_remember_defaults(tas_state *state, tas_block *block) {
    tas_buffer scratch = {0};
    tas_status status = tas_block_is_plain(block) ? remember_plain(block, &scratch)
                                                  : remember_entries(state, block, &scratch);
    tas_buffer_release(&scratch, &state->memory);
    return status;
}

tas_status tas_block_read_defaults(const tas_block *block, uint8_t *out) {
    if (block->default_size == block->desc.size) {
        memcpy(out, block->default_bytes, block->default_size);
        return TAS_OK;
    }
    size_t size = ZSTD_decompress(out, block->desc.size, block->default_bytes, block->default_size);
    if (ZSTD_isError(size)) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "could not unpack its defaults: %s",
                         ZSTD_getErrorName(size));
    }
    return TAS_OK;
}
