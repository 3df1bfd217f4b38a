#include "history/sealer.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

void tas_sealer_start(tas_sealer *sealer, tas_memory *memory, tas_codec *codec,
                      const tas_deltas *deltas, tas_order order) {
    *sealer = (tas_sealer){
        .memory = memory,
        .codec = codec,
        .deltas = deltas,
        .result = {.steps = (uint32_t)deltas->count, .order = order},
    };
    codec->writer = NULL;
}

void tas_sealer_release(tas_sealer *sealer) {
    tas_transposer_destroy(sealer->transposer);
    tas_buffer_release(&sealer->stream, sealer->memory);
    tas_buffer_release(&sealer->packed, sealer->memory);
    *sealer = (tas_sealer){0};
}

void tas_sealer_restart(tas_sealer *sealer, tas_order order) {
    tas_sealer begun = *sealer;
    tas_sealer_release(sealer);
    tas_sealer_start(sealer, begun.memory, begun.codec, begun.deltas, order);
}

static tas_status stream_more(tas_sealer *sealer, size_t *work) {
    tas_buffer *stream = &sealer->stream;
    if (sealer->compressed > 0) {
        stream->size -= sealer->compressed;
        memmove(stream->bytes, stream->bytes + sealer->compressed, stream->size);
        sealer->compressed = 0;
    }
    if (sealer->result.order == TAS_BY_FRAME) {
        const tas_delta *delta = sealer->deltas->items[sealer->next_step++];
        sealer->streamed = sealer->next_step == sealer->deltas->count;
        return tas_delta_write(delta, stream, sealer->memory);
    }
    if (!sealer->transposer) {
        TAS_TRY(tas_transposer_create(sealer->memory, sealer->deltas, &sealer->transposer));
    }
    return tas_transposer_work(sealer->transposer, stream, work, &sealer->streamed);
}

static tas_status finish(tas_sealer *sealer, tas_sealed *sealed) {
    tas_buffer *packed = &sealer->packed;
    sealer->result.packed =
        tas_resize(sealer->memory, packed->bytes, packed->capacity, packed->size);
    if (!sealer->result.packed) {
        return tas_memory_failure(sealer->memory);
    }
    sealer->result.packed_size = packed->size;
    if (sealer->transposer) {
        sealer->result.group_count = (uint32_t)tas_transposer_group_count(sealer->transposer);
    }
    *sealed = sealer->result;
    *packed = (tas_buffer){0};
    return TAS_OK;
}

tas_status tas_sealer_work(tas_sealer *sealer, size_t *work, tas_sealed *sealed) {
    tas_codec *codec = sealer->codec;
    size_t waiting = sealer->stream.size - sealer->compressed;
    *work = 0;
    if (sealer->result.stream_size > 0 && codec->writer != sealer) {
        /* A page had to be packed at once, and took the context. */
        tas_sealer_restart(sealer, sealer->result.order);
        return TAS_OK;
    }
    if (waiting <= TAS_SLICE_SIZE && !sealer->streamed) {
        return stream_more(sealer, work);
    }
    size_t size = tas_min(waiting, TAS_SLICE_SIZE);
    size_t packed_size;
    TAS_TRY(tas_codec_write(codec, sealer, sealer->stream.bytes + sealer->compressed, size,
                            size == waiting, &packed_size));
    TAS_TRY(tas_buffer_append(&sealer->packed, sealer->memory, codec->output, packed_size));
    sealer->result.stream_size += size;
    sealer->compressed += size;
    *work = size + size / 2;
    return size == waiting ? finish(sealer, sealed) : TAS_OK;
}
