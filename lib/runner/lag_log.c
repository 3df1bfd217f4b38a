#include "runner/lag_log.h"

#include "base/error.h"

#include <string.h>

static size_t byte_of(tas_frame frame) {
    return (size_t)(frame / 8);
}

static unsigned bit_of(tas_frame frame) {
    return 1U << (unsigned)(frame % 8);
}

tas_status tas_lag_log_reserve(tas_lag_log *log, tas_memory *memory, tas_frame frame) {
    if (byte_of(frame) >= log->lag.size) {
        size_t more = byte_of(frame) + 1 - log->lag.size;
        TAS_TRY(tas_buffer_reserve(&log->lag, memory, more));
        memset(log->lag.bytes + log->lag.size, 0, more);
        log->lag.size += more;
    }
    return TAS_OK;
}

void tas_lag_log_note(tas_lag_log *log, tas_frame frame, bool lag, bool ended) {
    if (byte_of(frame) < log->lag.size) {
        uint8_t *byte = &log->lag.bytes[byte_of(frame)];
        *byte = (uint8_t)(lag ? *byte | bit_of(frame) : *byte & ~bit_of(frame));
    }
    if (ended || frame + 1 >= log->reached) {
        log->reached = frame + 1;
        log->ended = ended;
    }
}

static tas_frame known(const tas_lag_log *log) {
    return log->reached > log->recalled ? log->reached : log->recalled;
}

tas_frame tas_lag_log_end(const tas_lag_log *log) {
    return log->ended ? log->reached : log->recalled_end ? log->recalled : TAS_NO_FRAME;
}

void tas_lag_log_skip_to(tas_lag_log *log, tas_frame frame) {
    if (frame <= log->reached) {
        return;
    }
    size_t last = byte_of(known(log));
    if (last < log->lag.size) {
        log->lag.bytes[last] &= (uint8_t)(bit_of(known(log)) - 1);
        log->lag.size = last + 1;
    }
    log->reached = frame;
    log->ended = log->recalled_end && frame == log->recalled;
}

tas_status tas_lag_log_recall(tas_lag_log *log, tas_memory *memory, const tas_lag_log *earlier,
                              tas_frame end) {
    end = end < known(earlier) ? end : known(earlier);
    if (end > known(log)) {
        TAS_TRY(TAS_GROW(memory, log->lag.bytes, log->lag.capacity, earlier->lag.size));
        log->lag.size = 0;
        TAS_TRY(tas_buffer_append(&log->lag, memory, earlier->lag.bytes, earlier->lag.size));
        log->recalled = end;
        log->recalled_end = tas_lag_log_end(earlier) == end;
    }
    return TAS_OK;
}

void tas_lag_log_forget(tas_lag_log *log, tas_frame frame) {
    if (frame < log->reached) {
        log->reached = frame;
        log->ended = false;
    }
    if (frame < log->recalled) {
        log->recalled = frame;
        log->recalled_end = false;
    }
}

bool tas_lag_log_lagged(const tas_lag_log *log, tas_frame frame) {
    return frame < log->reached && byte_of(frame) < log->lag.size &&
           (log->lag.bytes[byte_of(frame)] & bit_of(frame)) != 0;
}

bool tas_lag_log_ended(const tas_lag_log *log, tas_frame frame) {
    return log->ended && frame >= log->reached;
}

void tas_lag_log_release(tas_lag_log *log, tas_memory *memory) {
    tas_buffer_release(&log->lag, memory);
}
