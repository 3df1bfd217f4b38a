/* An input log: a sequence of packed inputs whose copies share whatever they have in common.
 *
 * A copy costs O(1), and an edit O(log n) in time and memory. A failed edit changes nothing. Logs
 * that share inputs must have the same memory and input size, and stay on one thread. */
#ifndef TAS_MOVIE_LOG_H
#define TAS_MOVIE_LOG_H

#include "base/memory.h"

enum {
    TAS_LOG_MAX_FRAMES = 100000000
};

typedef struct tas_log {
    tas_memory *memory;
    size_t input_size; /* above zero */
    struct tas_rope *root;
} tas_log;

/* Consecutive inputs that lie together. Valid until the log is edited. */
typedef struct tas_log_span {
    tas_frame start;
    tas_frame end;
    const uint8_t *inputs; /* null where all are zero */
} tas_log_span;

/* Refuses frames that no log can hold, and a negative frame or count. */
tas_status tas_log_check_range(tas_frame first, tas_frame count);

tas_log tas_log_make(tas_memory *memory, size_t input_size);
tas_log tas_log_copy(const tas_log *log);

/* Leaves the log empty. */
void tas_log_release(tas_log *log);

tas_frame tas_log_length(const tas_log *log);

/* The span that holds `frame` (0 or more). Past the end there is one endless span of zeros. */
tas_log_span tas_log_span_at(const tas_log *log, tas_frame frame);

/* Whether the log has exactly this input at `frame`. */
bool tas_log_holds(const tas_log *log, tas_frame frame, const uint8_t *input);

/* Whether tas_log_set() at `frame` would work in place, and so could not fail. */
bool tas_log_can_set_in_place(const tas_log *log, tas_frame frame);

/* Overwrites or appends one input, padding with zeros up to `frame`. */
tas_status tas_log_set(tas_log *log, tas_frame frame, const uint8_t *input);

/* Appends `count` inputs. Long stretches of zeros take no memory. */
tas_status tas_log_append(tas_log *log, const uint8_t *inputs, tas_frame count);

/* Replaces `removed` inputs at `frame` with `count` inputs of `source` from `from` on, or with
 * zeros if `source` is null. Both ranges lie within their logs, which may be the same. */
tas_status tas_log_splice(tas_log *log, tas_frame frame, tas_frame removed, const tas_log *source,
                          tas_frame from, tas_frame count);

/* Bytes that are to stand at `offset` in each input. */
typedef struct tas_brush {
    const uint8_t *bytes;
    size_t size;
    size_t offset;
} tas_brush;

/* Paints every input. What occurs in the log many times is painted once, and stays shared; so does
 * what has the bytes already. */
tas_status tas_log_paint(tas_log *log, tas_brush brush);

/* The nearest frame whose input is not blank, from `frame` on in the direction of `step`, which is
 * 1 or -1. TAS_NO_FRAME if there is none. */
tas_frame tas_log_find_input(const tas_log *log, tas_frame frame, tas_frame step);

/* The first frame at which the logs differ or only one has an input, or TAS_NO_FRAME. What they
 * share is skipped unread.
 *
 * Logs that repeat themselves can stand for terabytes. So after reading about `effort` bytes, this
 * gives the frame that it has come to, before which the logs are equal. */
tas_frame tas_log_compare(const tas_log *one, const tas_log *other, uint64_t effort);

/* The effort that takes a comparison to the end of two logs that hold `bytes` and repeat none. */
uint64_t tas_log_effort_for(uint64_t bytes);

/* tas_log_compare(), with the effort for all that their memory holds and some more. */
tas_frame tas_log_first_difference(const tas_log *one, const tas_log *other);

#endif
