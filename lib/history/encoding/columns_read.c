#include "history/encoding/columns.h"

#include "base/bits.h"

/* The steps from `begin` up to `end`, to be done (sign 1) or undone (sign -1). */
typedef struct stretch {
    size_t begin;
    size_t end;
    int sign;
    size_t all; /* how many steps the stream has */
} stretch;

/* Of a column's `count` differences, those from `first` up to `end` lie in the stretch. */
typedef struct selection {
    size_t count;
    size_t first;
    size_t end;
} selection;

/* Resizes add up in any order, so undoing them front to back ends on the right size. */
const uint8_t *tas_columns_move_sizes(const uint8_t *stream, tas_shadow *shadow, size_t from,
                                      size_t to) {
    for (size_t step; (step = (size_t)tas_varint_take(&stream)) > 0;) {
        size_t index = (size_t)tas_varint_take(&stream);
        uint64_t zigzag = tas_varint_take(&stream);
        if (step > tas_min(from, to) && step <= tas_max(from, to)) {
            tas_region *region = &shadow->regions[index];
            size_t change = (size_t)(zigzag >> 1);
            bool shrink = (zigzag & 1) != (to < from);
            tas_region_set_size(region, shrink ? region->size - change : region->size + change);
        }
    }
    return stream;
}

static inline uint64_t take_word(const uint8_t **in) {
    uint64_t word;
    memcpy(&word, *in, sizeof word);
    *in += sizeof word;
    return word;
}

size_t tas_columns_rank(const uint8_t *bitmap, size_t steps) {
    size_t count = 0;
    for (; steps >= 64; steps -= 64) {
        count += tas_count_bits(take_word(&bitmap));
    }
    uint64_t rest = 0;
    for (size_t byte = 0; byte < sizeof rest; byte++) {
        rest |= (uint64_t)bitmap[byte] << 8 * byte;
    }
    return count + tas_count_bits(rest & (((uint64_t)1 << steps) - 1));
}

static inline const uint8_t *select_by_bitmap(const uint8_t *in, stretch steps, selection *out) {
    bool one_step = steps.end == steps.begin + 1;
    out->first = out->end = 0;
    if (!one_step || in[steps.begin / 8] >> steps.begin % 8 & 1) {
        out->first = steps.begin > 0 ? tas_columns_rank(in, steps.begin) : 0;
        out->end = one_step                 ? out->first + 1
                   : steps.end == steps.all ? out->count
                                            : tas_columns_rank(in, steps.end);
    }
    return in + tas_divide_up(steps.all, 8);
}

static inline const uint8_t *select_by_gaps(const uint8_t *in, stretch steps, selection *out) {
    size_t step = 0;
    size_t first = 0;
    size_t end = 0;
    for (size_t left = out->count; left > 0; left--) {
        step += (size_t)tas_varint_take(&in);
        first += step < steps.begin;
        end += step < steps.end;
    }
    out->first = first;
    out->end = end;
    return in;
}

static inline const uint8_t *select_steps(const uint8_t *in, unsigned form, stretch steps,
                                          selection *out) {
    if (form == TAS_STEPS_ALL) {
        *out = (selection){steps.all, steps.begin, steps.end};
    } else if (form != TAS_STEPS_AS_BEFORE) {
        out->count = (size_t)tas_varint_take(&in);
        in = form == TAS_STEPS_AS_GAPS ? select_by_gaps(in, steps, out)
                                       : select_by_bitmap(in, steps, out);
    }
    return in;
}

/* Modulo 256, eight at a time. A lane of 16 bits has room for the 1,024 steps of a segment. */
static inline uint8_t sum(const uint8_t *bytes, size_t count) {
    const uint64_t lanes = 0x00FF00FF00FF00FFU;
    uint64_t sums = 0;
    for (; count >= sizeof sums; count -= sizeof sums) {
        uint64_t word = take_word(&bytes);
        sums += (word & lanes) + (word >> 8 & lanes);
    }
    size_t total = (size_t)(((sums & lanes) * 0x0001000100010001U) >> 48);
    while (count-- > 0) {
        total += *bytes++;
    }
    return (uint8_t)total;
}

void tas_columns_move(const uint8_t *stream, size_t size, size_t steps, tas_shadow *shadow,
                      size_t from, size_t to) {
    stretch crossed = {tas_min(from, to), tas_max(from, to), to < from ? -1 : 1, steps};
    tas_column_place place = {0};
    selection chosen = {0};
    for (const uint8_t *in = tas_columns_move_sizes(stream, shadow, from, to);
         in < stream + size;) {
        tas_columns_take_line(&in, &place);
        for (uint64_t mask = place.mask; mask;) {
            unsigned group = *in++;
            in = select_steps(in, group & 3, crossed, &chosen);
            size_t selected = chosen.end - chosen.first;
            uint8_t *line =
                selected ? tas_region_write_line(&shadow->regions[place.region], place.line) : NULL;
            for (unsigned columns = (group >> 2) + 1; columns > 0; columns--) {
                if (line) {
                    uint8_t *byte = line + tas_lowest_bit(mask);
                    *byte = (uint8_t)(*byte + crossed.sign * sum(in + chosen.first, selected));
                }
                in += chosen.count;
                mask &= mask - 1;
            }
        }
    }
}
