#include "base/layout_runs.h"

#include "base/bits.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SWAP_WIDTH(size) (size)
#else
#define SWAP_WIDTH(size) 1
#endif

enum {
    INLINED_RUN_LIMIT = 16 /* a nested member with more runs than this is walked by recursion */
};

#define SCALAR(scalar_kind, bytes, floats)                                                         \
    [scalar_kind] = {                                                                              \
        .kind = (scalar_kind),                                                                     \
        .size = (bytes),                                                                           \
        .packed_size = (bytes),                                                                    \
        .schema = (scalar_kind),                                                                   \
        .dense = SWAP_WIDTH(bytes) == 1,                                                           \
        .has_bools = (scalar_kind) == TAS_BOOL,                                                    \
        .float_width = (size_t)(floats) * (bytes),                                                 \
        .runs = {{&(const tas_run){.size = (bytes), .width = SWAP_WIDTH(bytes)}, 1, bytes, bytes}, \
                 {&(const tas_run){.size = (bytes), .width = (bytes)}, floats, bytes, bytes},      \
                 {NULL, 0, bytes, 0}},                                                             \
    }

static const tas_layout scalars[] = {
    SCALAR(TAS_BOOL, 1, 0), SCALAR(TAS_U8, 1, 0),  SCALAR(TAS_U16, 2, 0), SCALAR(TAS_U32, 4, 0),
    SCALAR(TAS_U64, 8, 0),  SCALAR(TAS_I8, 1, 0),  SCALAR(TAS_I16, 2, 0), SCALAR(TAS_I32, 4, 0),
    SCALAR(TAS_I64, 8, 0),  SCALAR(TAS_F32, 4, 1), SCALAR(TAS_F64, 8, 1), SCALAR(TAS_BYTES, 1, 0),
};

const tas_layout *tas_layout_scalar(tas_kind kind) {
    return kind >= TAS_BOOL && kind <= TAS_BYTES ? &scalars[kind] : NULL;
}

typedef struct merger {
    tas_run *items; /* null while counting */
    size_t count;
    tas_run last;
} merger;

static void add_run(merger *merged, tas_run run) {
    tas_run *last = &merged->last;
    if (run.size == 0) {
        return;
    }
    if (merged->count > 0 && !last->child && !run.child && last->width == run.width &&
        last->offset + last->size == run.offset &&
        last->packed_offset + last->size == run.packed_offset) {
        last->size += run.size;
    } else {
        *last = run;
        merged->count++;
    }
    if (merged->items) {
        merged->items[merged->count - 1] = *last;
    }
}

static void add_elements(merger *merged, const tas_member *member, tas_purpose purpose,
                         tas_run whole) {
    const tas_runs *inner = &member->child->runs[purpose];
    whole.size = member->count * inner->packed_stride;
    if (inner->count == 0) {
        return;
    }
    if (tas_runs_seamless(inner)) {
        whole.width = inner->items->width;
        add_run(merged, whole);
    } else if (member->count > INLINED_RUN_LIMIT / inner->count) {
        whole.child = member->child;
        add_run(merged, whole);
    } else {
        for (size_t i = 0; i < member->count * inner->count; i++) {
            tas_run run = inner->items[i % inner->count];
            run.offset += whole.offset + i / inner->count * inner->stride;
            run.packed_offset += whole.packed_offset + i / inner->count * inner->packed_stride;
            add_run(merged, run);
        }
    }
}

/* Returns the packed size of an element, for this purpose. */
static size_t add_members(merger *merged, const tas_layout *layout, tas_purpose purpose) {
    size_t packed = 0;
    for (size_t i = 0; i < layout->member_count; i++) {
        const tas_member *member = &layout->members[i];
        bool kept = member->flags & TAS_KEPT;
        if (kept && purpose != TAS_RUNS_KEEP) {
            continue;
        }
        const tas_layout *child = member->child;
        tas_run whole = {
            .offset = purpose == TAS_RUNS_SCRUB ? packed : member->offset,
            .packed_offset = packed,
            .size = member->count * (kept ? child->size : child->runs[purpose].packed_stride),
            .width = 1,
        };
        if (kept || (purpose == TAS_RUNS_SCRUB && (member->flags & TAS_UNHASHED))) {
            add_run(merged, whole);
        } else {
            add_elements(merged, member, purpose, whole);
        }
        packed += whole.size;
    }
    return packed;
}

static void find_floats(tas_layout *layout) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const tas_member *member = &layout->members[i];
        size_t width = member->flags ? 0 : member->child->float_width;
        if (width > 0) {
            layout->float_width = tas_max(layout->float_width, width);
            if (member->child->misaligns_floats || member->packed_offset % width != 0 ||
                layout->packed_size % width != 0) {
                layout->misaligns_floats = true;
            }
        }
    }
}

tas_status tas_layout_merge_runs(tas_arena *arena, tas_layout *layout) {
    for (int each = 0; each < TAS_PURPOSE_COUNT; each++) {
        tas_purpose purpose = (tas_purpose)each;
        merger counted = {0};
        add_members(&counted, layout, purpose);
        merger merged = {.items = tas_arena_allocate(arena, counted.count * sizeof(tas_run))};
        if (!merged.items) {
            return tas_memory_failure(arena->memory);
        }
        tas_runs *runs = &layout->runs[purpose];
        runs->packed_stride = add_members(&merged, layout, purpose);
        runs->stride = purpose == TAS_RUNS_SCRUB ? layout->packed_size : layout->size;
        runs->items = merged.items;
        runs->count = merged.count;
    }
    const tas_runs *packing = &layout->runs[TAS_RUNS_PACK];
    layout->dense = tas_runs_seamless(packing) && packing->items->width == 1;
    find_floats(layout);
    return TAS_OK;
}
