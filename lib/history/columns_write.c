#include "history/columns.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/varint.h"

#include <string.h>

/* Each delta lists its lines in order, so transposing is a merge of one cursor for each step. It
 * goes a stripe of lines at a time: each step waits in the set of the line that it changes next. */
enum {
    STRIPE_LINES = 64,
    STEPS_PER_START = 128,
    PIECE_WORK = 8192 /* a busy line takes several pieces */
};

#define NO_LINE UINT64_MAX

typedef struct cursor {
    const tas_region_change *change;
    const tas_region_change *changes_end;
    const uint32_t *index;
    const uint64_t *mask;
    const uint8_t *differences;
    size_t lines_left; /* in this region */
} cursor;

typedef struct column {
    uint16_t *steps;
    uint8_t *differences;
    size_t count;
} column;

struct tas_transposer {
    tas_memory *memory;
    const tas_deltas *deltas;
    size_t allocated;
    size_t set_words; /* in a set of steps */
    size_t started;   /* steps that have a cursor */

    uint64_t *next_lines; /* for each step: region << 32 | line */
    uint64_t *waiting;    /* for each line of the stripe, a set of steps */
    cursor *cursors;
    uint64_t stripe;
    uint64_t stripe_lines; /* those with steps waiting */

    /* The line in hand is the stripe's first that has steps waiting. */
    size_t words_taken; /* of its set of steps */
    uint64_t unwritten; /* the columns that have anything */
    column columns[TAS_LINE_SIZE];
    column previous_group; /* only its steps */
    uint64_t previous_line;
    size_t group_count;
};

tas_status tas_transposer_create(tas_memory *memory, const tas_deltas *deltas,
                                 tas_transposer **out) {
    size_t steps = deltas->count;
    size_t set_words = tas_divide_up(steps, 64);
    size_t head_words = tas_divide_up(sizeof(tas_transposer), sizeof(uint64_t));
    size_t words = head_words + steps + STRIPE_LINES * set_words;
    size_t room = steps + steps / 16; /* a power of two would put all columns in one cache set */
    size_t size = words * sizeof(uint64_t) + steps * sizeof(cursor) +
                  (TAS_LINE_SIZE + 1) * room * (sizeof(uint16_t) + 1);
    void *allocation = tas_allocate(memory, size);
    if (!allocation) {
        return tas_memory_failure(memory);
    }
    tas_transposer *made = allocation;
    *made = (tas_transposer){
        .memory = memory,
        .deltas = deltas,
        .allocated = size,
        .set_words = set_words,
        .next_lines = (uint64_t *)allocation + head_words,
        .waiting = (uint64_t *)allocation + head_words + steps,
        .cursors = (void *)((uint64_t *)allocation + words),
    };
    memset(made->waiting, 0, STRIPE_LINES * set_words * sizeof(uint64_t));
    made->previous_group.steps = (void *)(made->cursors + steps);
    uint16_t *all_steps = made->previous_group.steps + room;
    uint8_t *all_differences = (void *)(all_steps + TAS_LINE_SIZE * room);
    for (size_t i = 0; i < TAS_LINE_SIZE; i++) {
        made->columns[i] = (column){all_steps + i * room, all_differences + i * room, 0};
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

static uint64_t next_line(cursor *at) {
    while (at->lines_left == 0) {
        if (++at->change == at->changes_end) {
            return NO_LINE;
        }
        at->lines_left = at->change->line_count;
    }
    return (uint64_t)at->change->region << 32 | *at->index;
}

static tas_status write_resizes(tas_transposer *self, tas_buffer *stream, size_t step,
                                const tas_changes *changes) {
    for (size_t i = 0; i < changes->region_count; i++) {
        const tas_region_change *change = &changes->regions[i];
        if (change->old_size != change->new_size) {
            uint8_t entry[3 * TAS_VARINT_MAX];
            uint8_t *out = tas_varint_put(tas_varint_put(entry, step + 1), change->region);
            uint64_t zigzag = change->new_size > change->old_size
                                  ? (uint64_t)(change->new_size - change->old_size) << 1
                                  : (uint64_t)(change->old_size - change->new_size) << 1 | 1;
            out = tas_varint_put(out, zigzag);
            TAS_TRY(tas_buffer_append(stream, self->memory, entry, (size_t)(out - entry)));
        }
    }
    return TAS_OK;
}

static tas_status start_cursors(tas_transposer *self, tas_buffer *stream, size_t *work) {
    size_t end = tas_min(self->started + STEPS_PER_START, self->deltas->count);
    for (size_t step = self->started; step < end; step++) {
        const tas_delta *delta = self->deltas->items[step];
        const tas_changes *changes = &delta->changes;
        self->next_lines[step] = NO_LINE;
        if (changes->region_count > 0) {
            self->cursors[step] = (cursor){
                .change = changes->regions,
                .changes_end = changes->regions + changes->region_count,
                .index = changes->lines.indices,
                .mask = changes->lines.masks,
                .differences = delta->differences,
                .lines_left = changes->regions->line_count,
            };
            self->next_lines[step] = next_line(&self->cursors[step]);
        }
        TAS_TRY(write_resizes(self, stream, step, changes));
        *work += sizeof *delta + changes->region_count * sizeof *changes->regions;
    }
    self->started = end;
    const uint8_t no_more_resizes = 0;
    return end < self->deltas->count ? TAS_OK
                                     : tas_buffer_append(stream, self->memory, &no_more_resizes, 1);
}

static void wait_if_in_stripe(tas_transposer *self, size_t step) {
    uint64_t line = self->next_lines[step];
    if (line / STRIPE_LINES == self->stripe) {
        size_t set = (size_t)(line % STRIPE_LINES);
        self->waiting[set * self->set_words + step / 64] |= (uint64_t)1 << step % 64;
        self->stripe_lines |= (uint64_t)1 << set;
    }
}

/* Returns false if no line is left. */
static bool open_stripe(tas_transposer *self) {
    uint64_t lowest = NO_LINE;
    for (size_t step = 0; step < self->started; step++) {
        lowest = self->next_lines[step] < lowest ? self->next_lines[step] : lowest;
    }
    self->stripe = lowest / STRIPE_LINES;
    for (size_t step = 0; lowest != NO_LINE && step < self->started; step++) {
        wait_if_in_stripe(self, step);
    }
    return lowest != NO_LINE;
}

/* Deals the step's differences in its next line out to the columns. Returns their size. */
static size_t take_step(tas_transposer *self, size_t step) {
    cursor *at = &self->cursors[step];
    uint64_t mask = *at->mask++;
    const uint8_t *differences = at->differences;
    for (uint64_t left = mask; left; left &= left - 1) {
        column *to = &self->columns[tas_lowest_bit(left)];
        size_t count = to->count++;
        to->steps[count] = (uint16_t)step;
        to->differences[count] = *differences++;
    }
    size_t size = sizeof *at->mask + sizeof *at->index + (size_t)(differences - at->differences);
    self->unwritten |= mask;
    at->differences = differences;
    at->index++;
    at->lines_left--;
    self->next_lines[step] = next_line(at);
    wait_if_in_stripe(self, step);
    return size;
}

static uint8_t *put_place(tas_transposer *self, uint8_t *out, uint64_t line) {
    uint64_t region_gap = (line >> 32) - (self->previous_line >> 32);
    uint64_t line_gap = region_gap ? (uint32_t)line : line - self->previous_line;
    self->previous_line = line;
    out = tas_varint_put(out, line_gap << 1 | (region_gap > 0));
    return region_gap ? tas_varint_put(out, region_gap) : out;
}

static bool same_steps(const column *a, const column *b) {
    return a->count == b->count && memcmp(a->steps, b->steps, a->count * sizeof *a->steps) == 0;
}

/* Starts a group, with its one byte and its steps. */
static uint8_t *put_steps(tas_transposer *self, uint8_t *out, const column *first) {
    size_t bitmap_size = tas_divide_up(self->deltas->count, 8);
    const uint16_t *steps = first->steps;
    size_t count = first->count;
    memcpy(self->previous_group.steps, steps, count * sizeof *steps);
    self->previous_group.count = count;
    if (count == self->deltas->count) {
        *out = TAS_STEPS_ALL;
        return out + 1;
    }
    *out = count < bitmap_size ? TAS_STEPS_AS_GAPS : TAS_STEPS_AS_BITMAP;
    out = tas_varint_put(out + 1, count);
    if (count < bitmap_size) {
        for (size_t i = 0, before = 0; i < count; before = steps[i++]) {
            out = tas_varint_put(out, steps[i] - before);
        }
        return out;
    }
    memset(out, 0, bitmap_size);
    for (size_t i = 0; i < count; i++) {
        out[steps[i] / 8] |= (uint8_t)(1U << steps[i] % 8);
    }
    return out + bitmap_size;
}

/* Fills the columns, and once they are whole, starts the line in the stream. */
static tas_status take_line(tas_transposer *self, tas_buffer *stream, size_t *work) {
    size_t set = tas_lowest_bit(self->stripe_lines);
    uint64_t *waiting = self->waiting + set * self->set_words;
    for (; self->words_taken < self->set_words; self->words_taken++) {
        size_t word = self->words_taken;
        if (*work >= PIECE_WORK) {
            return TAS_OK;
        }
        for (uint64_t steps = waiting[word]; steps; steps &= steps - 1) {
            *work += take_step(self, word * 64 + tas_lowest_bit(steps));
        }
        waiting[word] = 0;
    }
    TAS_TRY(tas_buffer_reserve(stream, self->memory, 3 * (size_t)TAS_VARINT_MAX));
    uint8_t *out = put_place(self, stream->bytes + stream->size, self->stripe * STRIPE_LINES + set);
    memcpy(out, &self->unwritten, sizeof self->unwritten);
    stream->size = (size_t)(out - stream->bytes) + sizeof self->unwritten;
    return TAS_OK;
}

static tas_status write_groups(tas_transposer *self, tas_buffer *stream, size_t *work) {
    size_t start = stream->size;
    size_t group = SIZE_MAX;
    for (; self->unwritten; self->unwritten &= self->unwritten - 1) {
        column *each = &self->columns[tas_lowest_bit(self->unwritten)];
        bool as_before = same_steps(each, &self->previous_group);
        if (!as_before && stream->size - start >= PIECE_WORK) {
            break;
        }
        /* A step takes two bytes at most. */
        TAS_TRY(tas_buffer_reserve(stream, self->memory, 3 + 3 * each->count));
        uint8_t *out = stream->bytes + stream->size;
        self->group_count += !as_before || group == SIZE_MAX;
        if (!as_before) {
            group = stream->size;
            out = put_steps(self, out, each);
        } else if (group == SIZE_MAX) {
            group = stream->size;
            *out++ = TAS_STEPS_AS_BEFORE;
        } else {
            stream->bytes[group] += 1 << 2;
        }
        memcpy(out, each->differences, each->count);
        stream->size = (size_t)(out - stream->bytes) + each->count;
        each->count = 0;
    }
    *work += (stream->size - start) / 2;
    if (!self->unwritten) {
        self->stripe_lines &= self->stripe_lines - 1;
        self->words_taken = 0;
    }
    return TAS_OK;
}

tas_status tas_transposer_work(tas_transposer *transposer, tas_buffer *stream, size_t *work,
                               bool *finished) {
    if (transposer->started < transposer->deltas->count) {
        return start_cursors(transposer, stream, work);
    }
    if (transposer->stripe_lines == 0) {
        *work += transposer->started;
        *finished = !open_stripe(transposer);
        return TAS_OK;
    }
    while (transposer->stripe_lines && *work < PIECE_WORK) {
        TAS_TRY(transposer->words_taken < transposer->set_words
                    ? take_line(transposer, stream, work)
                    : write_groups(transposer, stream, work));
    }
    return TAS_OK;
}
