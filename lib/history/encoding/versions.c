#include "history/encoding/versions.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/encoding/varint.h"

enum {
    STRIPE_LINES = TAS_STRIPE_SIZE / TAS_LINE_SIZE,
    STRIPE_WORDS = STRIPE_LINES / 64,
    PAGE_WORDS = TAS_PAGE_SIZE / TAS_LINE_SIZE / 64
};

struct tas_versioner {
    tas_memory *memory;
    const tas_deltas *deltas;
    const bool *dense;
    tas_keyframes *keyframes;
    const tas_keyframe *start;

    uint64_t stripe; /* a place, divided by STRIPE_LINES */
    size_t word_count;
    size_t version; /* the next to write; zero between stripes */
    uint64_t lines[STRIPE_WORDS];
    uint8_t bytes[TAS_STRIPE_SIZE];
    tas_cursor cursors[];
};

static size_t versioner_size(const tas_deltas *deltas) {
    return sizeof(tas_versioner) + deltas->count * sizeof(tas_cursor);
}

tas_status tas_versioner_create(tas_memory *memory, const tas_deltas *deltas, const bool *dense,
                                tas_keyframes *keyframes, const tas_keyframe *start,
                                tas_versioner **out) {
    tas_versioner *made = tas_allocate(memory, versioner_size(deltas));
    if (!made) {
        return tas_memory_failure(memory);
    }
    made->memory = memory;
    made->deltas = deltas;
    made->dense = dense;
    made->keyframes = keyframes;
    made->start = start;
    made->version = 0;
    for (size_t step = 0; step < deltas->count; step++) {
        made->cursors[step] = (tas_cursor){.rest = tas_deltas_between(deltas, step, step + 1)};
    }
    *out = made;
    return TAS_OK;
}

void tas_versioner_destroy(tas_versioner *versioner) {
    if (versioner) {
        tas_free(versioner->memory, versioner, versioner_size(versioner->deltas));
    }
}

/* Moves the cursor past the stripe, and adds its lines to the bitmap. Returns their records. */
static tas_delta pass_stripe(tas_versioner *self, tas_cursor *cursor) {
    if (tas_cursor_place(cursor, self->dense, true) / STRIPE_LINES != self->stripe) {
        return (tas_delta){0};
    }
    tas_delta passed = {cursor->record, cursor->record};
    uint32_t stripe = (uint32_t)(self->stripe * STRIPE_LINES) / STRIPE_LINES;
    for (tas_record record; cursor->lines_left > 0; cursor->lines_left--) {
        const uint8_t *differences = tas_record_get(passed.end, &record);
        if (record.line / STRIPE_LINES != stripe) {
            break;
        }
        self->lines[record.line % STRIPE_LINES / 64] |= (uint64_t)1 << record.line % 64;
        passed.end = differences + tas_count_bits(record.mask);
    }
    cursor->record = passed.end;
    return passed;
}

/* Reads the pages that its steps change. Returns false if no stripe is left. */
static bool open_stripe(tas_versioner *self) {
    uint64_t lowest = TAS_NO_PLACE;
    for (size_t step = 0; step < self->deltas->count; step++) {
        uint64_t place = tas_cursor_place(&self->cursors[step], self->dense, true);
        lowest = place < lowest ? place : lowest;
    }
    if (lowest == TAS_NO_PLACE) {
        return false;
    }
    self->stripe = lowest / STRIPE_LINES;
    for (size_t step = 0; step < self->deltas->count; step++) {
        tas_cursor ahead = self->cursors[step];
        pass_stripe(self, &ahead);
    }
    size_t first_page = (size_t)(uint32_t)lowest / STRIPE_LINES * (STRIPE_WORDS / PAGE_WORDS);
    for (size_t word = 0, read = SIZE_MAX; word < STRIPE_WORDS; word++) {
        if (self->lines[word] && word / PAGE_WORDS != read) {
            read = word / PAGE_WORDS;
            tas_keyframe_read_page(self->keyframes, self->start, (size_t)(lowest >> 32),
                                   first_page + read, self->bytes + read * TAS_PAGE_SIZE);
        }
        self->word_count = self->lines[word] ? word + 1 : self->word_count;
    }
    return true;
}

static uint8_t *put_version(const tas_versioner *self, uint8_t *out) {
    memcpy(out, self->lines, self->word_count * sizeof(uint64_t));
    out += self->word_count * sizeof(uint64_t);
    for (size_t word = 0; word < self->word_count; word++) {
        for (uint64_t left = self->lines[word]; left; left &= left - 1, out += TAS_LINE_SIZE) {
            memcpy(out, self->bytes + (word * 64 + tas_lowest_bit(left)) * TAS_LINE_SIZE,
                   TAS_LINE_SIZE);
        }
    }
    return out;
}

tas_status tas_versioner_work(tas_versioner *versioner, tas_buffer *stream, tas_progress *out) {
    TAS_TRY(tas_buffer_reserve(stream, versioner->memory,
                               3 * (size_t)TAS_VARINT_MAX + sizeof versioner->lines +
                                   sizeof versioner->bytes));
    memset(versioner->lines, 0, sizeof versioner->lines);
    *out = (tas_progress){.finished = versioner->version == 0 && !open_stripe(versioner)};
    if (out->finished) {
        return TAS_OK;
    }
    uint64_t place = versioner->stripe * STRIPE_LINES;
    uint8_t *end = stream->bytes + stream->size;
    if (versioner->version == 0) {
        end = tas_varint_put(tas_varint_put(end, place >> 32), (uint32_t)place / STRIPE_LINES);
        end = tas_varint_put(end, versioner->word_count);
    } else {
        uint8_t leaves[TAS_STRIPE_SIZE / TAS_LEAF_SIZE];
        tas_delta records = pass_stripe(versioner, &versioner->cursors[versioner->version - 1]);
        tas_window window = {versioner->bytes, leaves, (uint32_t)place};
        versioner->keyframes->shadow->kernels->apply(records.begin, records.end, false, window);
    }
    end = put_version(versioner, end);
    out->region = (uint32_t)(place >> 32);
    out->work = ((size_t)(end - stream->bytes) - stream->size) / 4;
    stream->size = (size_t)(end - stream->bytes);
    versioner->version = versioner->version < versioner->deltas->count ? versioner->version + 1 : 0;
    return TAS_OK;
}

/* Passes over a version, and copies its lines to the region unless that is null. */
static const uint8_t *take_version(const uint8_t *in, size_t word_count, tas_region *region,
                                   size_t first_line) {
    const uint8_t *lines = in + word_count * sizeof(uint64_t);
    for (size_t word = 0; word < word_count; word++) {
        uint64_t left;
        memcpy(&left, in + word * sizeof left, sizeof left);
        for (; region && left; left &= left - 1, lines += TAS_LINE_SIZE) {
            size_t line = first_line + word * 64 + tas_lowest_bit(left);
            memcpy(tas_region_write_line(region, line), lines, TAS_LINE_SIZE);
        }
        lines += (size_t)tas_count_bits(left) * TAS_LINE_SIZE;
    }
    return lines;
}

void tas_versions_move(const uint8_t *stream, size_t size, size_t steps, tas_shadow *shadow,
                       size_t from, size_t to) {
    size_t first = to < from ? 0 : from + 1;
    for (const uint8_t *in = stream; in < stream + size;) {
        tas_region *region = &shadow->regions[tas_varint_take(&in)];
        size_t first_line = (size_t)tas_varint_take(&in) * STRIPE_LINES;
        size_t word_count = (size_t)tas_varint_take(&in);
        for (size_t version = 0; version <= steps; version++) {
            bool wanted = version >= first && version <= to;
            in = take_version(in, word_count, wanted ? region : NULL, first_line);
        }
    }
}
