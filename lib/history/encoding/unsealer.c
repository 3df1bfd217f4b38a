#include "history/encoding/unsealer.h"

#include "base/bits.h"
#include "history/encoding/rewind_index.h"
#include "history/encoding/versions.h"

enum {
    GROUP_WORK = 16 /* entering one in the index, in bytes decompressed */
};

struct tas_unsealer {
    tas_memory *memory;
    tas_codec *codec;
    const tas_sealed *sealed;
    const uint8_t *unread; /* in the packed bytes */
    size_t size;           /* of the stream so far */
    tas_rewind_index *index;
    size_t unindexed; /* groups; none if there is no room for an index */
    uint8_t stream[];
};

size_t tas_unsealer_size(const tas_sealed *sealed) {
    return sizeof(tas_unsealer) + sealed->stream_size + TAS_KERNEL_SLACK;
}

tas_status tas_unsealer_create(tas_memory *memory, tas_codec *codec, const tas_sealed *sealed,
                               tas_unsealer **out) {
    tas_unsealer *made = tas_allocate(memory, tas_unsealer_size(sealed));
    if (!made) {
        return tas_memory_failure(memory);
    }
    *made = (tas_unsealer){memory, codec, sealed, sealed->packed, .unindexed = sealed->group_count};
    memset(made->stream + sealed->stream_size, 0, TAS_KERNEL_SLACK);
    *out = made;
    return TAS_OK;
}

void tas_unsealer_destroy(tas_unsealer *unsealer) {
    if (unsealer) {
        tas_rewind_index_destroy(unsealer->index);
        tas_free(unsealer->memory, unsealer, tas_unsealer_size(unsealer->sealed));
    }
}

/* Decompresses at least `wanted` more bytes, or all that are left. Returns how many. */
static size_t decompress(tas_unsealer *self, size_t wanted) {
    const tas_sealed *sealed = self->sealed;
    size_t before = self->size;
    while (self->size < sealed->stream_size && self->size - before < wanted) {
        self->size +=
            tas_codec_decompress(self->codec, &self->unread, sealed->packed + sealed->packed_size,
                                 tas_min(self->size, sealed->reach), self->stream + self->size,
                                 sealed->stream_size - self->size);
    }
    return self->size - before;
}

size_t tas_unsealer_unready(const tas_unsealer *unsealer) {
    return unsealer->sealed->stream_size - unsealer->size + unsealer->unindexed * GROUP_WORK;
}

void tas_unsealer_prepare_rewind(tas_unsealer *unsealer, size_t position, size_t work) {
    size_t done = decompress(unsealer, work);
    if (done >= work || unsealer->unindexed == 0) {
        return;
    }
    if (!unsealer->index) {
        unsealer->index =
            tas_rewind_index_create(unsealer->memory, unsealer->sealed, unsealer->stream, position);
    }
    unsealer->unindexed =
        unsealer->index ? tas_rewind_index_fill(unsealer->index, (work - done) / GROUP_WORK + 1)
                        : 0;
}

static bool index_serves(const tas_unsealer *unsealer, size_t from, size_t to) {
    return unsealer && unsealer->index && tas_rewind_index_position(unsealer->index) == from &&
           to < from && from - to <= TAS_REWIND_STRIDE;
}

size_t tas_unsealer_cost(const tas_unsealer *unsealer, const tas_sealed *sealed, size_t from,
                         size_t to) {
    size_t columns = sealed->columns_size / 2;
    if (index_serves(unsealer, from, to)) {
        columns = columns / sealed->steps * (from - to);
    }
    size_t versions = (sealed->stream_size - sealed->columns_size) / 8 / (sealed->steps + 1);
    return columns + versions * (to < from ? to + 1 : to - from) + sealed->stream_size -
           (unsealer ? unsealer->size : 0);
}

void tas_unsealer_move(tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to) {
    const tas_sealed *sealed = unsealer->sealed;
    decompress(unsealer, SIZE_MAX);
    if (index_serves(unsealer, from, to)) {
        unsealer->unindexed = tas_rewind_index_fill(unsealer->index, SIZE_MAX);
        tas_rewind_index_go_back(unsealer->index, shadow, to);
    } else {
        tas_rewind_index_destroy(unsealer->index);
        unsealer->index = NULL;
        unsealer->unindexed = sealed->group_count;
        tas_columns_move(unsealer->stream, sealed->columns_size, sealed->steps, shadow, from, to);
    }
    tas_versions_move(unsealer->stream + sealed->columns_size,
                      sealed->stream_size - sealed->columns_size, sealed->steps, shadow, from, to);
}
