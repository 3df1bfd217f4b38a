/* The shadow copy: the state's bytes as last accepted, and how the live bytes differ from them.
 *
 * It knows a block only as a region of bytes, which counts as zero beyond its size. Growing and
 * shrinking are then changes like any other. */
#ifndef TAS_SHADOW_SHADOW_H
#define TAS_SHADOW_SHADOW_H

#include "base/memory.h"
#include "shadow/kernels/kernels.h"

enum {
    TAS_LEAF_SIZE = 1024 /* changes are found by the line, but marked and hashed by the leaf */
};

/* A write to the shadow sets all of its leaf's marks. Each reader clears its own. */
enum {
    TAS_STALE_DIGEST = 1,
    TAS_STALE_KEYFRAME = 2,
    TAS_STALE_LIVE =
        4, /* the live bytes may differ; also set by whoever learns of a write to them */
    TAS_STALE_ALL = 0xFF
};

typedef struct tas_region {
    const uint8_t *live; /* set before each look */
    size_t live_size;
    bool tracked; /* every write to the live bytes is marked, so only marked leaves are compared */

    uint8_t *bytes; /* zero from `size` to `capacity` */
    size_t size;
    size_t capacity; /* whole lines; at least `live_size` after a look */
    uint8_t *marks;  /* one for each leaf of `capacity` */
    uint8_t stale;   /* the marks of the region as a whole */
    uint8_t *allocation;
} tas_region;

/* One region's share of a set of changes. */
typedef struct tas_region_change {
    uint32_t region;
    uint32_t line_count;
    size_t old_size;
    size_t new_size;
} tas_region_change;

/* Changed lines, ordered by region and then by line. */
typedef struct tas_changes {
    tas_region_change *regions;
    size_t region_count;
    tas_lines lines;
    size_t byte_count;
} tas_changes;

typedef struct tas_shadow {
    tas_memory *memory;
    const tas_kernels *kernels;
    tas_region *regions;
    size_t region_count;
    tas_changes changes; /* what the latest look found */
    size_t index_capacity;
    size_t mask_capacity;
} tas_shadow;

/* Its regions start empty. Releasing a zeroed or released shadow does nothing. */
tas_status tas_shadow_init(tas_shadow *shadow, tas_memory *memory, size_t region_count);
void tas_shadow_release(tas_shadow *shadow);

/* Frees the list of changed lines, which a change of everything leaves large. */
void tas_shadow_trim(tas_shadow *shadow);

/* Fills `changes` by comparing each region with its live bytes. The shadow's bytes stay. */
tas_status tas_shadow_look(tas_shadow *shadow);

/* Makes the shadow equal to what the latest look saw, and empties `changes`. */
void tas_shadow_accept(tas_shadow *shadow);

/* Accepts, and writes new minus old for each changed byte. It needs TAS_KERNEL_SLACK to spare. */
void tas_shadow_take_differences(tas_shadow *shadow, uint8_t *differences);

/* Does or undoes changes that were taken from this shadow. */
void tas_shadow_apply(tas_shadow *shadow, const tas_changes *changes, const uint8_t *differences,
                      bool undo);

/* For those who write a region's bytes themselves. */
void tas_region_mark(tas_region *region, size_t begin, size_t end, uint8_t marks);
void tas_region_clear_marks(tas_region *region, uint8_t marks);
void tas_region_mark_resize(tas_region *region, size_t old_size, size_t new_size, uint8_t marks);
void tas_region_set_size(tas_region *region, size_t size);

static inline uint8_t *tas_region_write_line(tas_region *region, size_t line) {
    region->marks[line / (TAS_LEAF_SIZE / TAS_LINE_SIZE)] = TAS_STALE_ALL;
    region->stale = TAS_STALE_ALL;
    return region->bytes + line * TAS_LINE_SIZE;
}

/* The live bytes in [begin, end) may have been written. The range may pass the capacity. */
void tas_region_suspect(tas_region *region, size_t begin, size_t end);

/* The first leaf in [leaf, end) that has one of `marks`, or `end`. */
size_t tas_region_next_marked(const tas_region *region, uint8_t marks, size_t leaf, size_t end);

/* Moves [*begin, *end), which starts as [0, 0), to the next stretch of the first `size` bytes in
 * which the live ones may differ. False when there is none. */
bool tas_region_next_suspect(const tas_region *region, size_t size, size_t *begin, size_t *end);

/* Sets `marks` on the leaves and regions that the latest look found changed or resized. */
void tas_shadow_mark_changes(tas_shadow *shadow, uint8_t marks);

/* Makes the live bytes, which are at `live`, equal to the region. It leaves TAS_STALE_LIVE, for the
 * caller to clear if it then writes no more. */
void tas_shadow_copy_out(tas_shadow *shadow, size_t region, uint8_t *live);

#endif
