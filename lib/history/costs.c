#include "history/costs.h"

#include "base/bits.h"
#include "state/attach.h"

#include <stdio.h>

enum {
    MOST_SLICES = 128,
    FEWEST_SLICE_BITS = 2,
    LINE_BITS = 6,
    SAMPLE_EVERY = 61, /* a prime, so that it keeps in step with nothing that a game does */
    NEIGHBOUR_SHARE = 4
};

/* A stretch of a region, and the first and last of its bytes that were seen to change. */
typedef struct slice {
    uint64_t changed;
    size_t first;
    size_t last;
} slice;

typedef struct tas_region_cost {
    uint64_t changed;
    slice *slices;
    uint16_t slice_count;
    uint16_t slice_bits;
} region_cost;

static size_t regions_size(const tas_costs *costs) {
    return (costs->shadow->region_count + 1) * sizeof(region_cost);
}

tas_status tas_costs_init(tas_costs *costs, tas_shadow *shadow) {
    *costs = (tas_costs){.shadow = shadow};
    costs->regions = tas_allocate_zeroed(shadow->memory, regions_size(costs));
    return costs->regions ? TAS_OK : tas_memory_failure(shadow->memory);
}

void tas_costs_release(tas_costs *costs) {
    if (costs->regions) {
        for (size_t i = 0; i < costs->shadow->region_count; i++) {
            const region_cost *cost = &costs->regions[i];
            tas_free(costs->shadow->memory, cost->slices, cost->slice_count * sizeof(slice));
        }
        tas_free(costs->shadow->memory, costs->regions, regions_size(costs));
    }
}

static slice join(slice one, slice other) {
    if (one.changed == 0 || other.changed == 0) {
        return one.changed ? one : other;
    }
    return (slice){one.changed + other.changed, tas_min(one.first, other.first),
                   tas_max(one.last, other.last)};
}

static bool make_slices(region_cost *cost, const tas_region *region, tas_memory *memory) {
    size_t count = region->resizes ? MOST_SLICES : (region->size >> FEWEST_SLICE_BITS) + 1;
    count = tas_min(count, MOST_SLICES);
    cost->slices = tas_allocate_zeroed(memory, count * sizeof(slice));
    cost->slice_count = cost->slices ? (uint16_t)count : 0;
    cost->slice_bits = FEWEST_SLICE_BITS;
    return cost->slices != NULL;
}

static void add(region_cost *cost, slice changes) {
    for (; changes.last >> cost->slice_bits >= cost->slice_count; cost->slice_bits++) {
        for (size_t i = 1; i < cost->slice_count; i++) {
            cost->slices[i / 2] = join(cost->slices[i / 2], cost->slices[i]);
            cost->slices[i] = (slice){0};
        }
    }
    slice *into = &cost->slices[changes.last >> cost->slice_bits];
    *into = join(*into, changes);
}

static void sample(region_cost *cost, const tas_delta_part *part, uint64_t weight) {
    for (const uint8_t *in = part->records; in < part->records + part->head.records_size;) {
        tas_record record;
        in = tas_record_get(in, &record);
        in += tas_count_bits(record.mask);
        size_t start = (size_t)record.line * TAS_LINE_SIZE;
        for (uint64_t left = record.mask; left;) {
            /* As many of the bytes as lie in the first one's slice. */
            unsigned first = tas_lowest_bit(left);
            unsigned last =
                cost->slice_bits < LINE_BITS ? first | ((1U << cost->slice_bits) - 1) : 63;
            uint64_t bytes = left & UINT64_MAX >> (63 - last);
            add(cost, (slice){weight * tas_count_bits(bytes), start + first,
                              start + tas_highest_bit(bytes)});
            left ^= bytes;
        }
    }
}

void tas_costs_count(tas_costs *costs, tas_delta delta) {
    int64_t since = ++costs->captures - costs->sampled_at;
    bool samples = since >= SAMPLE_EVERY || since > costs->captures / 8;
    costs->sampled_at = samples ? costs->captures : costs->sampled_at;
    for (tas_delta_part part; tas_delta_next_part(&delta, &part);) {
        region_cost *cost = &costs->regions[part.head.region];
        const tas_region *region = &costs->shadow->regions[part.head.region];
        cost->changed += tas_delta_changed_bytes(&part);
        if (samples && (cost->slices || make_slices(cost, region, costs->shadow->memory))) {
            sample(cost, &part, (uint64_t)since);
        }
    }
}

typedef struct report {
    const tas_state *state;
    size_t block;
    slice slices[MOST_SLICES];
} report;

static bool has_name(const report *made, slice range) {
    char path[8];
    tas_state_name_range(made->state, made->block, range.first, range.last, path, sizeof path);
    return path[0] != '\0';
}

/* Takes in a busy neighbour, unless that would cost the range its name. */
static bool extend(report *made, slice *range, size_t index, uint64_t peak) {
    slice *next = &made->slices[index];
    if (next->changed <= peak / NEIGHBOUR_SHARE ||
        (!has_name(made, join(*range, *next)) &&
         (has_name(made, *range) || has_name(made, *next)))) {
        return false;
    }
    *range = join(*range, *next);
    *next = (slice){0};
    return true;
}

static slice take_busiest(report *made) {
    size_t peak = 0;
    for (size_t i = 0; i < MOST_SLICES; i++) {
        peak = made->slices[i].changed > made->slices[peak].changed ? i : peak;
    }
    slice range = made->slices[peak];
    uint64_t height = range.changed;
    made->slices[peak] = (slice){0};
    for (size_t i = peak; i > 0 && extend(made, &range, i - 1, height);) {
        i--;
    }
    for (size_t i = peak + 1; i < MOST_SLICES && extend(made, &range, i, height);) {
        i++;
    }
    return range;
}

static void name_range(const report *made, slice range, tas_busy_range *out) {
    tas_state_name_range(made->state, made->block, range.first, range.last, out->path,
                         sizeof out->path);
    if (!out->path[0]) {
        char first[sizeof out->path / 2 - 2];
        char last[sizeof first];
        tas_state_name_range(made->state, made->block, range.first, range.first, first,
                             sizeof first);
        tas_state_name_range(made->state, made->block, range.last, range.last, last, sizeof last);
        (void)snprintf(out->path, sizeof out->path, "%s%s%s", first, *first && *last ? " to " : "",
                       last);
    }
}

void tas_costs_report(const tas_costs *costs, const tas_state *state, size_t block,
                      tas_block_cost *out) {
    const region_cost *cost = &costs->regions[block];
    *out = (tas_block_cost){
        .block = tas_state_block_name(state, block),
        .size = costs->shadow->regions[block].size,
        .captures = costs->captures,
        .changed_bytes = cost->changed,
    };
    report made = {state, block, {{0}}};
    double sampled = 0;
    for (size_t i = 0; i < cost->slice_count; i++) {
        made.slices[i] = cost->slices[i];
        sampled += (double)cost->slices[i].changed;
    }
    for (slice range;
         out->range_count < TAS_COUNT(out->ranges) && (range = take_busiest(&made)).changed > 0;) {
        tas_busy_range *busy = &out->ranges[out->range_count++];
        busy->offset = range.first;
        busy->size = range.last - range.first + 1;
        busy->changed_bytes = (uint64_t)((double)range.changed / sampled * (double)cost->changed);
        name_range(&made, range, busy);
    }
}
