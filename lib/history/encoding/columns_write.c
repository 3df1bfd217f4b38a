#include "history/encoding/columns.h"

#include "base/bits.h"
#include "base/error.h"

/* Each delta lists its lines in order, so transposing is a merge of one cursor for each step. It
 * goes a stripe of lines at a time: each step waits in the set of the line that it changes next. */
enum {
    STRIPE_LINES = 64,
    PIECE_WORK = 8192,
    MOST_SET_WORDS = TAS_SEGMENT_STEPS / 64
};

struct tas_transposer {
    tas_memory *memory;
    const tas_deltas *deltas;
    const bool *dense;
    size_t allocated;
    size_t set_words; /* in a set of steps */
    bool started;

    tas_cursor *cursors;
    uint64_t *next_places; /* for each step */
    uint64_t *waiting;     /* for each line of the stripe, a set of steps */
    uint64_t stripe;
    uint64_t stripe_lines; /* those with steps waiting */

    /* The columns of the line in hand, which is the stripe's first that has steps waiting. */
    uint64_t unwritten; /* those that have anything */
    size_t line_bytes;
    uint64_t *column_steps;
    uint8_t *differences;
    uint32_t column_ends[TAS_LINE_SIZE];

    uint64_t previous_steps[MOST_SET_WORDS];
    uint64_t previous_place;
    size_t group_count;
};

/* A power of two would put all columns in one cache set. */
static size_t column_room(size_t steps) {
    return steps + steps / 16;
}

tas_status tas_transposer_create(tas_memory *memory, const tas_deltas *deltas, const bool *dense,
                                 tas_transposer **out) {
    size_t steps = deltas->count;
    size_t set_words = tas_divide_up(steps, 64);
    size_t head_words = tas_divide_up(sizeof(tas_transposer), sizeof(uint64_t));
    size_t words = head_words + steps + (STRIPE_LINES + TAS_LINE_SIZE) * set_words;
    size_t size =
        words * sizeof(uint64_t) + steps * sizeof(tas_cursor) + TAS_LINE_SIZE * column_room(steps);
    void *allocation = tas_allocate(memory, size);
    if (!allocation) {
        return tas_memory_failure(memory);
    }
    uint64_t *tables = memset(allocation, 0, words * sizeof(uint64_t));
    tas_transposer *made = allocation;
    *made = (tas_transposer){
        .memory = memory,
        .deltas = deltas,
        .dense = dense,
        .allocated = size,
        .set_words = set_words,
        .next_places = tables + head_words,
        .waiting = tables + head_words + steps,
        .column_steps = tables + head_words + steps + STRIPE_LINES * set_words,
        .cursors = (void *)(tables + words),
    };
    made->differences = (void *)(made->cursors + steps);
    for (size_t column = 0; column < TAS_LINE_SIZE; column++) {
        made->column_ends[column] = (uint32_t)(column * column_room(steps));
    }
    *out = made;
    return TAS_OK;
}

void tas_transposer_destroy(tas_transposer *transposer) {
    if (transposer) {
        tas_free(transposer->memory, transposer, transposer->allocated);
    }
}

size_t tas_transposer_group_count(const tas_transposer *transposer) {
    return transposer->group_count;
}

static tas_status write_resizes(tas_transposer *self, tas_buffer *stream, size_t step) {
    tas_delta rest = tas_deltas_between(self->deltas, step, step + 1);
    for (tas_delta_part part; tas_delta_next_part(&rest, &part);) {
        size_t growth = part.head.growth;
        if (growth != 0) {
            uint8_t entry[3 * TAS_VARINT_MAX];
            uint8_t *out = tas_varint_put(tas_varint_put(entry, step + 1), part.head.region);
            out = tas_varint_put(out, growth <= SIZE_MAX / 2 ? (uint64_t)growth << 1
                                                             : (uint64_t)(0 - growth) << 1 | 1);
            TAS_TRY(tas_buffer_append(stream, self->memory, entry, (size_t)(out - entry)));
        }
    }
    return TAS_OK;
}

static tas_status start(tas_transposer *self, tas_buffer *stream) {
    for (size_t step = 0; step < self->deltas->count; step++) {
        self->cursors[step] =
            (tas_cursor){.rest = tas_deltas_between(self->deltas, step, step + 1)};
        self->next_places[step] = tas_cursor_place(&self->cursors[step], self->dense, false);
        TAS_TRY(write_resizes(self, stream, step));
    }
    const uint8_t no_more_resizes = 0;
    return tas_buffer_append(stream, self->memory, &no_more_resizes, 1);
}

static inline void wait_if_in_stripe(tas_transposer *self, size_t step) {
    uint64_t place = self->next_places[step];
    uint64_t is_in = place / STRIPE_LINES == self->stripe;
    size_t set = (size_t)(place % STRIPE_LINES);
    self->waiting[set * self->set_words + step / 64] |= is_in << step % 64;
    self->stripe_lines |= is_in << set;
}

/* Returns false if no line is left. */
static bool open_stripe(tas_transposer *self) {
    size_t steps = self->deltas->count;
    uint64_t lowest = TAS_NO_PLACE;
    for (size_t step = 0; step < steps; step++) {
        lowest = self->next_places[step] < lowest ? self->next_places[step] : lowest;
    }
    self->stripe = lowest / STRIPE_LINES;
    for (size_t step = 0; lowest != TAS_NO_PLACE && step < steps; step++) {
        wait_if_in_stripe(self, step);
    }
    return lowest != TAS_NO_PLACE;
}

/* Deals the step's differences in its next line out to the columns. */
static inline void take_step(tas_transposer *self, size_t step) {
    tas_cursor *cursor = &self->cursors[step];
    tas_record record;
    const uint8_t *first = tas_record_get(cursor->record, &record);
    const uint8_t *in = first;
    uint8_t *differences = self->differences;
    uint64_t *steps = self->column_steps + step / 64 * TAS_LINE_SIZE;
    uint64_t bit = (uint64_t)1 << step % 64;
    for (uint64_t left = record.mask; left; left &= left - 1) {
        unsigned column = tas_lowest_bit(left);
        steps[column] |= bit;
        differences[self->column_ends[column]++] = *in++;
    }
    self->unwritten |= record.mask;
    self->line_bytes += (size_t)(in - first);
    tas_prefetch(in + TAS_KERNEL_SLACK); /* no processor follows so many streams by itself */
    cursor->record = in;
    cursor->lines_left--;
    self->next_places[step] = tas_cursor_place(cursor, self->dense, false);
    wait_if_in_stripe(self, step);
}

/* Returns how many steps change it. */
static size_t take_line(tas_transposer *self) {
    uint64_t *waiting = self->waiting + tas_lowest_bit(self->stripe_lines) * self->set_words;
    size_t count = 0;
    for (size_t word = 0; word < self->set_words; word++) {
        for (uint64_t steps = waiting[word]; steps; steps &= steps - 1, count++) {
            take_step(self, word * 64 + tas_lowest_bit(steps));
        }
        waiting[word] = 0;
    }
    return count;
}

static uint8_t *put_place(tas_transposer *self, uint8_t *out, uint64_t place) {
    uint64_t region_gap = (place >> 32) - (self->previous_place >> 32);
    uint64_t line_gap = region_gap ? (uint32_t)place : place - self->previous_place;
    self->previous_place = place;
    out = tas_varint_put(out, line_gap << 1 | (region_gap > 0));
    return region_gap ? tas_varint_put(out, region_gap) : out;
}

/* Moves a column's steps to `previous_steps`, and tells whether they were there already. */
static bool take_steps(tas_transposer *self, size_t column) {
    uint64_t difference = 0;
    for (size_t word = 0; word < self->set_words; word++) {
        uint64_t *steps = &self->column_steps[word * TAS_LINE_SIZE + column];
        difference |= *steps ^ self->previous_steps[word];
        self->previous_steps[word] = *steps;
        *steps = 0;
    }
    return difference == 0;
}

/* Starts a group, with its one byte and its `count` steps. */
static uint8_t *put_steps(const tas_transposer *self, uint8_t *out, size_t count) {
    size_t bitmap_size = tas_divide_up(self->deltas->count, 8);
    if (count == self->deltas->count) {
        *out = TAS_STEPS_ALL;
        return out + 1;
    }
    *out = count < bitmap_size ? TAS_STEPS_AS_GAPS : TAS_STEPS_AS_BITMAP;
    out = tas_varint_put(out + 1, count);
    if (count >= bitmap_size) {
        for (size_t byte = 0; byte < bitmap_size; byte++) {
            *out++ = (uint8_t)(self->previous_steps[byte / 8] >> byte % 8 * 8);
        }
        return out;
    }
    for (size_t word = 0, before = 0; word < self->set_words; word++) {
        for (uint64_t steps = self->previous_steps[word]; steps; steps &= steps - 1) {
            size_t step = word * 64 + tas_lowest_bit(steps);
            out = tas_varint_put(out, step - before);
            before = step;
        }
    }
    return out;
}

static tas_status write_line(tas_transposer *self, tas_buffer *stream) {
    /* A column's steps take two bytes each at most, and no more than two bitmaps. */
    size_t step_bytes = 2 * tas_min(self->line_bytes, TAS_LINE_SIZE * 8 * self->set_words);
    TAS_TRY(
        tas_buffer_reserve(stream, self->memory,
                           3 * (TAS_VARINT_MAX + TAS_LINE_SIZE) + step_bytes + self->line_bytes));
    uint64_t place = self->stripe * STRIPE_LINES + tas_lowest_bit(self->stripe_lines);
    uint8_t *out = put_place(self, stream->bytes + stream->size, place);
    memcpy(out, &self->unwritten, sizeof self->unwritten);
    out += sizeof self->unwritten;
    size_t room = column_room(self->deltas->count);
    for (uint8_t *group = NULL; self->unwritten; self->unwritten &= self->unwritten - 1) {
        size_t column = tas_lowest_bit(self->unwritten);
        size_t count = self->column_ends[column] - column * room;
        bool as_before = take_steps(self, column);
        if (as_before && group) {
            *group += 1 << 2;
        } else {
            self->group_count++;
            group = out;
            *group = TAS_STEPS_AS_BEFORE;
            out = as_before ? out + 1 : put_steps(self, out, count);
        }
        memcpy(out, self->differences + column * room, count);
        out += count;
        self->column_ends[column] = (uint32_t)(column * room);
    }
    stream->size = (size_t)(out - stream->bytes);
    self->line_bytes = 0;
    self->stripe_lines &= self->stripe_lines - 1;
    return TAS_OK;
}

tas_status tas_transposer_work(tas_transposer *transposer, tas_buffer *stream, tas_progress *out) {
    *out = (tas_progress){0};
    if (!transposer->started) {
        tas_status status = start(transposer, stream);
        transposer->started = status == TAS_OK;
        stream->size = transposer->started ? stream->size : 0;
        TAS_TRY(status);
    }
    if (transposer->stripe_lines == 0) {
        out->work = transposer->deltas->count;
        out->finished = !open_stripe(transposer);
    }
    out->region = out->finished ? 0 : (uint32_t)(transposer->stripe * STRIPE_LINES >> 32);
    while (transposer->stripe_lines && out->work < PIECE_WORK) {
        out->work += transposer->unwritten ? 0 : take_line(transposer) * TAS_RECORD_HEAD;
        out->work += transposer->line_bytes;
        TAS_TRY(write_line(transposer, stream));
    }
    return TAS_OK;
}
