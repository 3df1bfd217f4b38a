#include "history/segment.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    SMALLEST_PAGE = 4096 /* of the system */
};

size_t tas_segment_position(const tas_segment *segment, tas_frame frame) {
    if (frame >= tas_segment_last(segment)) {
        return segment->steps;
    }
    if (!segment->offsets) {
        return (size_t)((frame - segment->first) / segment->stride);
    }
    size_t low = 0;
    for (size_t high = segment->steps; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (tas_segment_frame(segment, middle) <= frame) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

tas_frame tas_segment_distance(const tas_segment *segment, tas_frame frame) {
    if (frame < segment->first) {
        return segment->first - frame;
    }
    tas_frame last = tas_segment_last(segment);
    return frame > last ? frame - last : 0;
}

tas_status tas_segment_create(tas_store *store, tas_frame first, tas_segment **out) {
    *out = tas_allocate(&store->sealed_memory, sizeof **out);
    if (!*out) {
        return tas_memory_failure(&store->sealed_memory);
    }
    size_t size = tas_shadow_resizable_size(store->shadow);
    **out = (tas_segment){.first = first, .first_size = size, .largest_size = size};
    return TAS_OK;
}

void tas_segment_destroy(tas_store *store, tas_segment *segment) {
    tas_segment_cut(store, segment, 0);
    tas_segment_set_pending(store, segment, false);
    tas_keyframe_release(&store->keyframes, segment->keyframe);
    tas_free(&store->sealed_memory, segment, sizeof *segment);
}

void tas_segment_set_pending(tas_store *store, tas_segment *segment, bool pending) {
    if (segment->pending == pending || store->window > 0) {
        return;
    }
    tas_segment **link = &store->pending;
    while (*link && *link != segment) {
        link = &(*link)->next_pending;
    }
    *link = pending ? segment : segment->next_pending;
    segment->next_pending = NULL;
    segment->pending = pending;
}

/* Adds deltas to the totals, or with a `sign` of -1, takes them off. */
static void count_deltas(tas_store *store, tas_deltas *deltas, tas_delta rest, int sign) {
    for (tas_delta_part part; tas_delta_next_part(&rest, &part);) {
        deltas->changed_lines += (size_t)sign * part.head.line_count;
        deltas->changed_bytes += (size_t)sign * tas_delta_changed_bytes(&part);
        store->stored_by_region[1 + part.head.region] +=
            (size_t)sign * (sizeof part.head + part.head.records_size);
    }
}

static void count_sealed(tas_store *store, const tas_sealed *sealed, int sign) {
    for (size_t i = 0; i < sealed->share_count; i++) {
        store->stored_by_region[1 + sealed->shares[i].region] +=
            (size_t)sign * sealed->shares[i].size;
    }
}

/* Leaves the bytes of the steps that go where they are. */
static void drop_steps(tas_store *store, tas_segment *segment, size_t steps) {
    tas_deltas *deltas = &segment->deltas;
    if (steps < deltas->count) {
        tas_segment_stop_sealing(segment);
        count_deltas(store, deltas, tas_deltas_between(deltas, steps, deltas->count), -1);
        deltas->count = steps;
    }
    if (steps == 0) {
        tas_segment_close(store, segment);
        count_sealed(store, &segment->sealed, -1);
        tas_sealed_release(&segment->sealed, &store->sealed_memory);
        segment->largest_size = segment->first_size;
    }
    segment->steps = (uint32_t)steps;
}

void tas_segment_discard_step(tas_store *store, tas_segment *segment) {
    tas_deltas *deltas = &segment->deltas;
    deltas->bytes.size = tas_deltas_start(deltas, deltas->count);
    if (deltas->count == 0) {
        tas_store_recycle(store, &deltas->bytes);
        tas_free(&store->recent_memory, deltas->ends, deltas->capacity * sizeof *deltas->ends);
        *deltas = (tas_deltas){0};
    }
    if (segment->steps == 0) {
        tas_free(&store->sealed_memory, segment->offsets,
                 segment->offset_capacity * sizeof *segment->offsets);
        segment->offsets = NULL;
        segment->offset_capacity = 0;
    }
}

void tas_segment_cut(tas_store *store, tas_segment *segment, size_t steps) {
    drop_steps(store, segment, steps);
    tas_segment_discard_step(store, segment);
}

static tas_status reserve_offset(tas_store *store, tas_segment *segment, size_t position,
                                 tas_frame frame) {
    bool regular = segment->offset_capacity == 0;
    if (regular &&
        (position == 0 || frame - segment->first == (tas_frame)(position + 1) * segment->stride)) {
        return TAS_OK;
    }
    TAS_TRY(TAS_GROW(&store->sealed_memory, segment->offsets, segment->offset_capacity,
                     (size_t)segment->steps + 1));
    for (size_t step = 0; regular && step < segment->steps; step++) {
        segment->offsets[step] = (uint32_t)(step + 1) * segment->stride;
    }
    return TAS_OK;
}

static tas_status take_delta(tas_store *store, tas_deltas *deltas, size_t most, tas_delta *out) {
    TAS_TRY(TAS_GROW(&store->recent_memory, deltas->ends, deltas->capacity, deltas->count + 1));
    tas_store_reuse(store, &deltas->bytes);
    size_t begin = deltas->bytes.size;
    bool in_one_pass = store->keyframes.pages.borrowed_size == 0;
    TAS_TRY(
        tas_delta_take(store->shadow, in_one_pass, most, &deltas->bytes, &store->recent_memory));
    *out = tas_delta_in(&deltas->bytes, begin, deltas->bytes.size);
    if (!in_one_pass) {
        TAS_TRY(tas_keyframes_protect(&store->keyframes, *out));
        tas_delta_apply(*out, store->shadow, false);
    }
    return TAS_OK;
}

tas_status tas_segment_begin_step(tas_store *store, tas_segment *segment, size_t position,
                                  tas_frame frame, size_t most, tas_delta *out) {
    tas_segment_stop_sealing(segment);
    tas_status status = reserve_offset(store, segment, position, frame);
    if (status == TAS_OK) {
        status = take_delta(store, &segment->deltas, most, out);
    }
    if (status != TAS_OK) {
        tas_segment_discard_step(store, segment);
    }
    return status;
}

void tas_segment_commit_step(tas_store *store, tas_segment *segment, size_t position,
                             tas_frame frame) {
    tas_deltas *deltas = &segment->deltas;
    size_t taken_at = tas_deltas_start(deltas, deltas->count);
    size_t size = deltas->bytes.size - taken_at;
    drop_steps(store, segment, position);
    size_t begin = tas_deltas_start(deltas, position);
    if (begin < taken_at) {
        memmove(deltas->bytes.bytes + begin, deltas->bytes.bytes + taken_at, size);
    }
    deltas->bytes.size = deltas->ends[deltas->count++] = begin + size;
    count_deltas(store, deltas, tas_deltas_between(deltas, position, position + 1), 1);

    uint32_t offset = (uint32_t)(frame - segment->first);
    if (segment->offsets) {
        segment->offsets[position] = offset;
    } else if (position == 0) {
        segment->stride = offset;
    }
    segment->steps++;
    segment->largest_size =
        tas_max(segment->largest_size, tas_shadow_resizable_size(store->shadow));
    tas_segment_set_pending(store, segment, true);
}

void tas_segment_expect_step(tas_store *store, tas_segment *segment) {
    tas_buffer *bytes = &segment->deltas.bytes;
    if (segment->deltas.count == 0 || segment->sealer) {
        return;
    }
    size_t size = 2 * bytes->size / segment->deltas.count + SMALLEST_PAGE;
    if (size <= bytes->capacity - bytes->size ||
        tas_buffer_reserve(bytes, &store->recent_memory, size + bytes->size / 2) == TAS_OK) {
        for (size_t at = 0; at < size; at += SMALLEST_PAGE / 2) {
            bytes->bytes[bytes->size + at] = 0;
        }
    }
}

void tas_segment_stop_sealing(tas_segment *segment) {
    tas_sealer_destroy(segment->sealer);
    segment->sealer = NULL;
}

tas_status tas_segment_finish_sealing(tas_store *store, tas_segment *segment) {
    tas_sealed *result = tas_sealer_result(segment->sealer);
    tas_deltas *deltas = &segment->deltas;
    size_t room = tas_max(store->unsealing_room, tas_unsealer_size(result));
    TAS_TRY(tas_memory_check_room(store->memory, room - store->unsealing_room));
    tas_store_reserve_unsealing(store, room);

    segment->sealed = *result;
    *result = (tas_sealed){0};
    store->recent_memory.used -= tas_sealed_size(&segment->sealed);
    store->sealed_memory.used += tas_sealed_size(&segment->sealed);
    count_sealed(store, &segment->sealed, 1);
    tas_segment_stop_sealing(segment);
    count_deltas(store, deltas, tas_deltas_between(deltas, 0, deltas->count), -1);
    deltas->count = 0;
    tas_segment_discard_step(store, segment);
    return TAS_OK;
}

void tas_segment_close(tas_store *store, tas_segment *segment) {
    if (segment && segment->unsealer) {
        store->unsealed[store->unsealed[1] == segment] = NULL;
        tas_unsealer_destroy(segment->unsealer);
        segment->unsealer = NULL;
        tas_store_reserve_unsealing(store, store->unsealing_room);
    }
}

static tas_status create_unsealer(tas_store *store, tas_segment *segment) {
    size_t room = store->unsealing_room;
    tas_store_reserve_unsealing(store, 0);
    tas_status status = tas_unsealer_create(&store->unsealed_memory, &store->codec,
                                            &segment->sealed, &segment->unsealer);
    tas_store_reserve_unsealing(store, room);
    return status;
}

tas_status tas_segment_open(tas_store *store, tas_segment *segment, const tas_segment *keep) {
    if (segment->unsealer) {
        return TAS_OK;
    }
    /* The first slot has the newer one, unless the older is to be kept. */
    tas_segment *kept = store->unsealed[keep ? store->unsealed[1] == keep : !store->unsealed[0]];
    tas_segment_close(store, store->unsealed[store->unsealed[0] == kept]);
    tas_status status = create_unsealer(store, segment);
    if (status == TAS_ERROR_BUDGET && !keep) {
        tas_segment_close(store, kept);
        kept = NULL;
        status = create_unsealer(store, segment);
    }
    store->unsealed[0] = segment->unsealer ? segment : NULL;
    store->unsealed[1] = kept;
    return status;
}
