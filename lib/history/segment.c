#include "history/segment.h"

#include "base/error.h"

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

tas_status tas_segment_plan_step(tas_segment *segment, tas_memory *memory, tas_frame frame) {
    uint32_t offset = (uint32_t)(frame - segment->first);
    size_t steps = segment->steps;
    bool regular = !segment->offsets;
    if (regular && steps == 0) {
        segment->stride = offset;
    }
    if (regular && offset == (uint64_t)(steps + 1) * segment->stride) {
        return TAS_OK;
    }
    TAS_TRY(tas_grow_array(memory, &segment->offsets, &segment->offset_capacity, steps + 1,
                           sizeof offset));
    for (size_t step = 0; regular && step < steps; step++) {
        segment->offsets[step] = (uint32_t)(step + 1) * segment->stride;
    }
    segment->offsets[steps] = offset;
    return TAS_OK;
}
