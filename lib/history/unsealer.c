#include "history/unsealer.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

enum {
    GROUP_WORK = 16 /* entering one in a calendar, in bytes decompressed */
};

tas_status tas_unsealer_start(tas_unsealer *unsealer, tas_memory *memory,
                              const tas_sealed *sealed) {
    uint8_t *stream = tas_allocate(memory, sealed->stream_size + TAS_KERNEL_SLACK);
    if (!stream) {
        return tas_memory_failure(memory);
    }
    memset(stream + sealed->stream_size, 0, TAS_KERNEL_SLACK);
    *unsealer = (tas_unsealer){.sealed = sealed, .stream = stream, .left = sealed->stream_size};
    return TAS_OK;
}

void tas_unsealer_release(tas_unsealer *unsealer, tas_memory *memory) {
    if (unsealer->sealed) {
        tas_calendar_destroy(unsealer->calendar);
        tas_free(memory, unsealer->stream, unsealer->sealed->stream_size + TAS_KERNEL_SLACK);
    }
    *unsealer = (tas_unsealer){0};
}

tas_status tas_unsealer_work(tas_unsealer *unsealer, tas_codec *codec, size_t size) {
    const tas_sealed *sealed = unsealer->sealed;
    if (unsealer->left == 0) {
        return TAS_OK;
    }
    if (codec->reader != unsealer || unsealer->position == 0) {
        unsealer->left = sealed->stream_size;
        unsealer->position = 0;
    }
    size = tas_min(size, unsealer->left);
    uint8_t *out = unsealer->stream + sealed->stream_size - unsealer->left;
    TAS_TRY(size == sealed->stream_size
                ? tas_codec_decompress(codec, sealed->packed, sealed->packed_size, out, size)
                : tas_codec_read(codec, unsealer, sealed->packed, sealed->packed_size,
                                 &unsealer->position, out, size));
    unsealer->left -= size;
    return TAS_OK;
}

tas_status tas_unsealer_prepare_rewind(tas_unsealer *unsealer, tas_memory *memory, tas_codec *codec,
                                       size_t position, size_t parts, size_t spare) {
    const tas_sealed *sealed = unsealer->sealed;
    size_t groups =
        unsealer->calendar ? tas_calendar_fill(unsealer->calendar, 0) : sealed->group_count;
    size_t work =
        tas_max(tas_divide_up(unsealer->left + groups * GROUP_WORK, parts), TAS_SLICE_SIZE);
    size_t decompressing = tas_min(work, unsealer->left);
    TAS_TRY(tas_unsealer_work(unsealer, codec, decompressing));
    if (unsealer->left > 0 || groups == 0) {
        return TAS_OK;
    }
    if (!unsealer->calendar && tas_calendar_size(sealed) <= spare) {
        unsealer->calendar = tas_calendar_create(memory, sealed, unsealer->stream, position);
    }
    if (unsealer->calendar) {
        tas_calendar_fill(unsealer->calendar, (work - decompressing) / GROUP_WORK);
    }
    return TAS_OK;
}

static bool calendar_serves(const tas_unsealer *unsealer, size_t from, size_t to) {
    return unsealer && unsealer->calendar && tas_calendar_position(unsealer->calendar) == from &&
           to < from && from - to <= TAS_REWIND_STRIDE;
}

size_t tas_unsealer_cost(const tas_unsealer *unsealer, const tas_sealed *sealed, size_t from,
                         size_t to) {
    size_t cost = sealed->stream_size / 4;
    if (sealed->order == TAS_BY_FRAME || calendar_serves(unsealer, from, to)) {
        cost = cost / sealed->steps * (tas_max(from, to) - tas_min(from, to));
    }
    return cost + (unsealer ? unsealer->left : sealed->stream_size);
}

static void move_by_frame(uint8_t *stream, tas_shadow *shadow, size_t from, size_t to) {
    uint8_t *starts[TAS_SEGMENT_STEPS];
    tas_delta delta;
    for (size_t step = 0; step < tas_max(from, to); step++) {
        starts[step] = stream;
        stream = tas_delta_read(stream, &delta);
    }
    while (from != to) {
        bool undo = to < from;
        tas_delta_read(starts[undo ? --from : from++], &delta);
        tas_shadow_apply(shadow, &delta.changes, delta.differences, undo);
    }
}

void tas_unsealer_move(tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to) {
    const tas_sealed *sealed = unsealer->sealed;
    if (sealed->order == TAS_BY_FRAME) {
        move_by_frame(unsealer->stream, shadow, from, to);
    } else if (calendar_serves(unsealer, from, to)) {
        tas_calendar_fill(unsealer->calendar, SIZE_MAX);
        tas_calendar_go_back(unsealer->calendar, shadow, to);
    } else {
        tas_calendar_destroy(unsealer->calendar);
        unsealer->calendar = NULL;
        tas_columns_move(unsealer->stream, sealed->stream_size, sealed->steps, shadow, from, to);
    }
}
