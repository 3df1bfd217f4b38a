#include "runner/marks.h"

#include "base/error.h"

#include <string.h>

static size_t byte_of(tas_frame frame) {
    return (size_t)(frame / 8);
}

static unsigned bit_of(tas_frame frame) {
    return 1U << (unsigned)(frame % 8);
}

tas_status tas_marks_reserve(tas_marks *marks, tas_memory *memory, tas_frame frame) {
    if (byte_of(frame) >= marks->lag.size) {
        size_t more = byte_of(frame) + 1 - marks->lag.size;
        TAS_TRY(tas_buffer_reserve(&marks->lag, memory, more));
        memset(marks->lag.bytes + marks->lag.size, 0, more);
        marks->lag.size += more;
    }
    return TAS_OK;
}

void tas_marks_note(tas_marks *marks, tas_frame frame, bool lag, bool ended) {
    if (byte_of(frame) < marks->lag.size) {
        uint8_t *byte = &marks->lag.bytes[byte_of(frame)];
        *byte = (uint8_t)(lag ? *byte | bit_of(frame) : *byte & ~bit_of(frame));
    }
    if (ended || frame + 1 >= marks->reached) {
        marks->reached = frame + 1;
        marks->ended = ended;
    }
}

void tas_marks_skip_to(tas_marks *marks, tas_frame frame) {
    if (frame <= marks->reached) {
        return;
    }
    size_t last = byte_of(marks->reached);
    if (last < marks->lag.size) {
        marks->lag.bytes[last] &= (uint8_t)(bit_of(marks->reached) - 1);
        marks->lag.size = last + 1;
    }
    marks->reached = frame;
}

void tas_marks_forget(tas_marks *marks, tas_frame frame) {
    if (frame < marks->reached) {
        marks->reached = frame;
        marks->ended = false;
    }
}

bool tas_marks_lag(const tas_marks *marks, tas_frame frame) {
    return frame < marks->reached && byte_of(frame) < marks->lag.size &&
           (marks->lag.bytes[byte_of(frame)] & bit_of(frame)) != 0;
}

bool tas_marks_ended(const tas_marks *marks, tas_frame frame) {
    return marks->ended && frame >= marks->reached;
}

void tas_marks_release(tas_marks *marks, tas_memory *memory) {
    tas_buffer_release(&marks->lag, memory);
}
