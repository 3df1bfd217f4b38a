/* Moving bytes between the native, packed and canonical forms. */
#include "base/layout.h"

#include "base/bits.h"
#include "base/layout_runs.h"

#include <string.h>

enum {
    BATCH_SIZE = 8192 /* elements are walked run by run, this many bytes of them at a time */
};

/* One run, or part of one, in each of `count` consecutive elements. */
typedef struct column {
    size_t offset;
    size_t packed_offset; /* from the walk's `begin` */
    size_t size;
    size_t width;
    size_t count;
    size_t stride;
    size_t packed_stride;
} column;

/* Visits the values that lie wholly in the packed range [begin, end). */
typedef struct walk {
    tas_purpose purpose;
    size_t begin;
    size_t end;
    void (*visit)(struct walk *walker, const column *values);
    const uint8_t *from;
    uint8_t *to;
    tas_span span;
} walk;

static void walk_array(walk *walker, const tas_layout *layout, size_t offset, size_t packed,
                       size_t packed_size);

/* The run belongs to the element at `offset` and `packed`, and reaches into the range. */
static void walk_run(walk *walker, const tas_run *run, size_t offset, size_t packed) {
    offset += run->offset;
    packed += run->packed_offset;
    if (run->child) {
        walk_array(walker, run->child, offset, packed, run->size);
        return;
    }
    size_t whole = ~(run->width - 1);
    size_t from = (tas_max(walker->begin, packed) - packed + run->width - 1) & whole;
    size_t to = tas_min(walker->end - packed, run->size) & whole;
    if (from < to) {
        walker->visit(walker, &(column){.offset = offset + from,
                                        .packed_offset = packed + from - walker->begin,
                                        .size = to - from,
                                        .width = run->width,
                                        .count = 1});
    }
}

static void walk_cut_element(walk *walker, const tas_runs *runs, size_t offset, size_t packed) {
    size_t low = 0;
    for (size_t high = runs->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const tas_run *run = &runs->items[middle];
        if (packed + run->packed_offset + run->size <= walker->begin) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < runs->count && packed + runs->items[low].packed_offset < walker->end; low++) {
        walk_run(walker, &runs->items[low], offset, packed);
    }
}

static void walk_whole_elements(walk *walker, const tas_runs *runs, size_t offset, size_t packed,
                                size_t count) {
    for (const tas_run *run = runs->items; run < runs->items + runs->count; run++) {
        if (run->child) {
            for (size_t i = 0; i < count; i++) {
                walk_run(walker, run, offset + i * runs->stride, packed + i * runs->packed_stride);
            }
        } else {
            walker->visit(walker, &(column){offset + run->offset,
                                            packed + run->packed_offset - walker->begin, run->size,
                                            run->width, count, runs->stride, runs->packed_stride});
        }
    }
}

static void walk_array(walk *walker, const tas_layout *layout, size_t offset, size_t packed,
                       size_t packed_size) {
    const tas_runs *runs = &layout->runs[walker->purpose];
    if (runs->count == 0 || packed_size == 0) {
        return;
    }
    if (tas_runs_seamless(runs)) {
        walk_run(walker, &(tas_run){.size = packed_size, .width = runs->items->width}, offset,
                 packed);
        return;
    }
    size_t step = runs->packed_stride;
    size_t from = tas_max(walker->begin, packed) - packed;
    size_t to = tas_min(walker->end - packed, packed_size);
    size_t whole_end = to / step;
    for (size_t i = from / step; i * step < to;) {
        if (i * step < from || i == whole_end) {
            walk_cut_element(walker, runs, offset + i * runs->stride, packed + i * step);
            i++;
        } else {
            size_t count = tas_min(whole_end - i, BATCH_SIZE / runs->stride + 1);
            walk_whole_elements(walker, runs, offset + i * runs->stride, packed + i * step, count);
            i += count;
        }
    }
}

/* Copies `part` to 2 * `part` bytes in two moves, which a constant `part` makes inline. */
static inline void copy_ends(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                             const column *values, size_t part) {
    size_t tail = values->size - part;
    for (size_t i = 0, count = values->count; i < count; i++) {
        memcpy(to + i * to_stride, from + i * from_stride, part);
        memcpy(to + i * to_stride + tail, from + i * from_stride + tail, part);
    }
}

static void copy_column(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                        const column *values) {
    size_t size = values->size;
    if (values->width > 1) {
        for (size_t i = 0; i < values->count; i++) {
            for (size_t byte = 0; byte < size; byte++) {
                to[i * to_stride + byte] = from[i * from_stride + (byte ^ (values->width - 1))];
            }
        }
    } else if (size > 32) {
        for (size_t i = 0; i < values->count; i++) {
            memcpy(to + i * to_stride, from + i * from_stride, size);
        }
    } else if (size >= 16) {
        copy_ends(to, to_stride, from, from_stride, values, 16);
    } else if (size >= 8) {
        copy_ends(to, to_stride, from, from_stride, values, 8);
    } else if (size >= 4) {
        copy_ends(to, to_stride, from, from_stride, values, 4);
    } else if (size >= 2) {
        copy_ends(to, to_stride, from, from_stride, values, 2);
    } else {
        copy_ends(to, to_stride, from, from_stride, values, 1);
    }
}

static void pack_column(walk *walker, const column *values) {
    copy_column(walker->to + values->packed_offset, values->packed_stride,
                walker->from + values->offset, values->stride, values);
}

static void unpack_column(walk *walker, const column *values) {
    copy_column(walker->to + values->offset, values->stride, walker->from + values->packed_offset,
                values->packed_stride, values);
}

static void zero_column(walk *walker, const column *values) {
    for (size_t i = 0; i < values->count; i++) {
        memset(walker->to + values->offset + i * values->stride, 0, values->size);
    }
}

static inline uint32_t read_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void scrub_floats(uint8_t *bytes, size_t count, size_t stride) {
    static const uint8_t quiet_nan[] = {0, 0, 0xC0, 0x7F};
    for (size_t at = 0, end = count * stride; at < end; at += stride) {
        if ((read_word(bytes + at) & 0x7FFFFFFFU) > 0x7F800000U) {
            memcpy(bytes + at, quiet_nan, sizeof quiet_nan);
        }
    }
}

static void scrub_doubles(uint8_t *bytes, size_t count, size_t stride) {
    static const uint8_t quiet_nan[] = {0, 0, 0, 0, 0, 0, 0xF8, 0x7F};
    for (size_t at = 0, end = count * stride; at < end; at += stride) {
        uint32_t high = read_word(bytes + at + 4) & 0x7FFFFFFFU;
        if (high >= 0x7FF00000U && (high > 0x7FF00000U || read_word(bytes + at) != 0)) {
            memcpy(bytes + at, quiet_nan, sizeof quiet_nan);
        }
    }
}

static void scrub_column(walk *walker, const column *values) {
    uint8_t *bytes = walker->to + values->packed_offset;
    size_t width = values->width;
    if (width == 1) {
        for (size_t i = 0; i < values->count; i++) {
            memset(bytes + i * values->packed_stride, 0, values->size);
        }
        return;
    }
    void (*scrub)(uint8_t *, size_t, size_t) = width == 4 ? scrub_floats : scrub_doubles;
    size_t across = width == 4 ? values->size / 4 : values->size / 8;
    /* The inner loop goes the longer way. */
    if (across >= values->count) {
        for (size_t i = 0; i < values->count; i++) {
            scrub(bytes + i * values->packed_stride, across, width);
        }
    } else {
        for (size_t i = 0; i < across; i++) {
            scrub(bytes + i * width, values->count, values->packed_stride);
        }
    }
}

static void span_column(walk *walker, const column *values) {
    size_t end = values->offset + (values->count - 1) * values->stride + values->size;
    walker->span.begin = tas_min(walker->span.begin, values->offset);
    walker->span.end = tas_max(walker->span.end, end);
}

static void walk_all(walk walker, const tas_layout *layout, size_t count) {
    walker.end = count * layout->runs[walker.purpose].packed_stride;
    walk_array(&walker, layout, 0, 0, walker.end);
}

void tas_layout_pack(const tas_layout *layout, const void *native, size_t count, void *packed) {
    walk_all((walk){TAS_RUNS_PACK, .visit = pack_column, .from = native, .to = packed}, layout,
             count);
}

void tas_layout_unpack(const tas_layout *layout, const void *packed, size_t count, void *native) {
    walk_all((walk){TAS_RUNS_PACK, .visit = unpack_column, .from = packed, .to = native}, layout,
             count);
}

void tas_layout_zero(const tas_layout *layout, size_t count, void *native) {
    walk_all((walk){TAS_RUNS_PACK, .visit = zero_column, .to = native}, layout, count);
}

void tas_layout_save_kept(const tas_layout *layout, const void *native, size_t count, void *kept) {
    walk_all((walk){TAS_RUNS_KEEP, .visit = pack_column, .from = native, .to = kept}, layout,
             count);
}

void tas_layout_load_kept(const tas_layout *layout, const void *kept, size_t count, void *native) {
    walk_all((walk){TAS_RUNS_KEEP, .visit = unpack_column, .from = kept, .to = native}, layout,
             count);
}

const uint8_t *tas_layout_canonical(const tas_array *array, size_t begin, size_t end,
                                    uint8_t *scratch) {
    const tas_layout *layout = array->layout;
    const uint8_t *bytes = array->bytes;
    bool packed = array->packed || layout->dense;
    if (packed && layout->runs[TAS_RUNS_SCRUB].count == 0) {
        return bytes + begin;
    }
    /* The margins take in the whole of any value that the range cuts. */
    size_t size = array->count * layout->packed_size;
    walk walker = {.purpose = TAS_RUNS_PACK,
                   .begin = begin - tas_min(begin, TAS_CANONICAL_MARGIN / 2),
                   .end = tas_min(end + TAS_CANONICAL_MARGIN / 2, size),
                   .visit = pack_column,
                   .from = bytes,
                   .to = scratch};
    if (packed) {
        memcpy(scratch, bytes + walker.begin, walker.end - walker.begin);
    } else {
        walk_array(&walker, layout, 0, 0, size);
    }
    walker.purpose = TAS_RUNS_SCRUB;
    walker.visit = scrub_column;
    walk_array(&walker, layout, 0, 0, size);
    return scratch + (begin - walker.begin);
}

/* The packed range of the value that holds a packed array's byte. */
static tas_span value_around(const tas_layout *layout, size_t byte) {
    size_t within = byte % layout->packed_size;
    while (layout->kind == TAS_STRUCT) {
        /* The last member to start at or before it; those that pack to nothing come earlier. */
        size_t low = 0;
        for (size_t high = layout->member_count; high - low > 1;) {
            size_t middle = low + (high - low) / 2;
            if (layout->members[middle].packed_offset <= within) {
                low = middle;
            } else {
                high = middle;
            }
        }
        const tas_member *member = &layout->members[low];
        layout = member->child;
        within = (within - member->packed_offset) % layout->packed_size;
    }
    return (tas_span){byte - within, byte - within + layout->packed_size};
}

tas_span tas_layout_native_span(const tas_layout *layout, size_t begin, size_t end) {
    walk walker = {.purpose = TAS_RUNS_PACK,
                   .begin = value_around(layout, begin).begin,
                   .end = value_around(layout, end - 1).end,
                   .visit = span_column,
                   .span = {SIZE_MAX, 0}};
    walk_array(&walker, layout, 0, 0, walker.end);
    return walker.span;
}
