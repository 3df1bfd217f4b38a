#include "history/encoding/sealer.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/encoding/columns.h"
#include "history/encoding/versions.h"

enum {
    OWN_PIECE_SIZE = 4096 /* a region with this much ends a piece, so that its share is exact */
};

struct tas_sealer {
    tas_sealer_desc desc;
    tas_transposer *transposer;
    tas_versioner *versioner;
    bool has_dense;
    enum {
        COLUMNS,
        VERSIONS,
        ENCODED
    } stage;

    tas_buffer stream; /* its recent end */
    size_t compressed; /* how much of that */
    size_t first_waiting_share;
    tas_buffer packed;
    tas_sealed result;
    bool dense[]; /* for each region */
};

static size_t sealer_size(const tas_sealer_desc *desc) {
    return sizeof(tas_sealer) + desc->keyframes->shadow->region_count * sizeof(bool);
}

/* The usual step decides, so that one level load does not. */
static tas_status find_dense_regions(tas_sealer *self) {
    const tas_deltas *deltas = self->desc.deltas;
    size_t count = self->desc.keyframes->shadow->region_count;
    uint16_t *votes = tas_allocate_zeroed(self->desc.memory, (count + 1) * sizeof *votes);
    if (!votes) {
        return tas_memory_failure(self->desc.memory);
    }
    tas_delta rest = tas_deltas_between(deltas, 0, deltas->count);
    for (tas_delta_part part; tas_delta_next_part(&rest, &part);) {
        if (tas_lines_are_dense(part.head.line_count, tas_delta_changed_bytes(&part), 1)) {
            votes[part.head.region]++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        self->dense[i] =
            votes[i] > deltas->count / 2 && tas_keyframe_has_pages(self->desc.start, i);
        self->has_dense |= self->dense[i];
    }
    tas_free(self->desc.memory, votes, (count + 1) * sizeof *votes);
    return TAS_OK;
}

tas_status tas_sealer_create(const tas_sealer_desc *desc, tas_sealer **out) {
    tas_sealer *self = tas_allocate_zeroed(desc->memory, sealer_size(desc));
    if (!self) {
        return tas_memory_failure(desc->memory);
    }
    self->desc = *desc;
    tas_status status = desc->start ? find_dense_regions(self) : TAS_OK;
    if (status == TAS_OK) {
        status = tas_transposer_create(desc->memory, desc->deltas, self->dense, &self->transposer);
    }
    if (status == TAS_OK) {
        size_t usual = tas_min(desc->deltas->bytes.size / 2, desc->reach + 2 * desc->piece_size);
        status = tas_buffer_reserve(&self->stream, desc->memory, usual);
    }
    if (status != TAS_OK) {
        tas_sealer_destroy(self);
        return status;
    }
    if (self->has_dense) {
        self->desc.piece_size = TAS_STRIPE_SIZE;
        self->desc.reach = TAS_STRIPE_SIZE + TAS_PAGE_SIZE;
    }
    self->result.steps = (uint32_t)desc->deltas->count;
    self->result.reach = (uint32_t)self->desc.reach;
    *out = self;
    return TAS_OK;
}

void tas_sealed_release(tas_sealed *sealed, tas_memory *memory) {
    tas_free(memory, sealed->packed, sealed->packed_size);
    tas_free(memory, sealed->shares, sealed->share_capacity * sizeof(tas_share));
    *sealed = (tas_sealed){0};
}

void tas_sealer_destroy(tas_sealer *sealer) {
    if (sealer) {
        tas_memory *memory = sealer->desc.memory;
        tas_transposer_destroy(sealer->transposer);
        tas_versioner_destroy(sealer->versioner);
        tas_buffer_release(&sealer->stream, memory);
        tas_buffer_release(&sealer->packed, memory);
        tas_sealed_release(&sealer->result, memory);
        tas_free(memory, sealer, sealer_size(&sealer->desc));
    }
}

bool tas_sealer_has_dense_regions(const tas_sealer *sealer) {
    return sealer->has_dense;
}

tas_sealed *tas_sealer_result(tas_sealer *sealer) {
    return &sealer->result;
}

static tas_status encode(tas_sealer *self, tas_progress *progress) {
    const tas_sealer_desc *desc = &self->desc;
    if (self->stage == COLUMNS) {
        return tas_transposer_work(self->transposer, &self->stream, progress);
    }
    if (!self->versioner) {
        TAS_TRY(tas_versioner_create(desc->memory, desc->deltas, self->dense, desc->keyframes,
                                     desc->start, &self->versioner));
    }
    return tas_versioner_work(self->versioner, &self->stream, progress);
}

static tas_status stream_more(tas_sealer *self, size_t *work) {
    tas_buffer *stream = &self->stream;
    tas_sealed *result = &self->result;
    if (self->compressed > self->desc.reach) {
        size_t dropped = self->compressed - self->desc.reach;
        memmove(stream->bytes, stream->bytes + dropped, stream->size - dropped);
        stream->size -= dropped;
        self->compressed -= dropped;
    }
    TAS_TRY(TAS_GROW(self->desc.memory, result->shares, result->share_capacity,
                     result->share_count + 1));
    size_t before = stream->size;
    tas_progress progress = {0};
    tas_status status = encode(self, &progress);
    size_t added = stream->size - before;
    if (added > 0) {
        size_t count = result->share_count;
        if (count == 0 || result->shares[count - 1].region != progress.region) {
            result->shares[result->share_count++] = (tas_share){.region = progress.region};
        }
        result->shares[result->share_count - 1].waiting += added;
        result->stream_size += added;
    }
    *work = progress.work;
    if (progress.finished && self->stage == COLUMNS) {
        result->columns_size = result->stream_size;
        result->group_count = (uint32_t)tas_transposer_group_count(self->transposer);
    }
    if (progress.finished) {
        self->stage = self->stage == COLUMNS && self->has_dense ? VERSIONS : ENCODED;
    }
    return status;
}

/* Shares a piece's packed bytes among its regions, by their bytes in it. */
static void share_out(tas_sealer *self, size_t size, size_t packed_size) {
    while (size > 0) {
        tas_share *share = &self->result.shares[self->first_waiting_share];
        size_t taken = tas_min(share->waiting, size);
        size_t part = (size_t)((uint64_t)packed_size * taken / size);
        share->size += part;
        share->waiting -= taken;
        packed_size -= part;
        size -= taken;
        self->first_waiting_share += size > 0;
    }
}

static tas_status compress_more(tas_sealer *self, bool thorough, size_t *work) {
    size_t first = self->result.shares[self->first_waiting_share].waiting;
    size_t waiting = first >= OWN_PIECE_SIZE ? first : self->stream.size - self->compressed;
    tas_piece piece = {
        .bytes = self->stream.bytes + self->compressed,
        .size = tas_min(waiting, self->desc.piece_size),
        .reach = tas_min(self->compressed, self->desc.reach),
        /* Versions gain nothing by a harder look. */
        .level = thorough && !self->has_dense ? TAS_THOROUGH : TAS_QUICK,
    };
    size_t before = self->packed.size;
    TAS_TRY(tas_codec_compress(self->desc.keyframes->pages.codec, piece, &self->packed,
                               self->desc.memory));
    self->compressed += piece.size;
    self->result.packed_size = self->packed.size;
    share_out(self, piece.size, self->packed.size - before);
    *work = piece.size / (self->has_dense ? 2 : 1);
    return TAS_OK;
}

static tas_status finish(tas_sealer *self) {
    self->result.packed = tas_allocate(self->desc.memory, self->packed.size);
    if (!self->result.packed) {
        return tas_memory_failure(self->desc.memory);
    }
    memcpy(self->result.packed, self->packed.bytes, self->packed.size);
    return TAS_OK;
}

tas_status tas_sealer_work(tas_sealer *sealer, bool thorough, size_t *work) {
    size_t waiting = sealer->stream.size - sealer->compressed;
    *work = 0;
    if (waiting < sealer->desc.piece_size && sealer->stage != ENCODED) {
        return stream_more(sealer, work);
    }
    if (waiting > 0) {
        return compress_more(sealer, thorough, work);
    }
    return sealer->result.packed ? TAS_OK : finish(sealer);
}
