/* Reading and editing the current branch's inputs. */
#include "base/bits.h"
#include "movie/edit.h"

#include <inttypes.h>
#include <string.h>

/* Long arrays are packed a batch at a time. */
enum {
    BATCH_BYTES = 1 << 16
};

static const tas_log *log_of(const tas_movie *movie) {
    return &movie->contents.document.branch.log;
}

static tas_log empty_log(tas_movie *movie) {
    return tas_log_make(&movie->memory, movie->controls.packed_size);
}

static tas_frame lesser(tas_frame one, tas_frame other) {
    return one < other ? one : other;
}

/* Null stands for zeros. */
static const uint8_t *input_in(const tas_log *log, tas_log_span span, tas_frame frame) {
    return span.inputs ? span.inputs + (size_t)(frame - span.start) * log->input_size : NULL;
}

tas_frame tas_movie_length(const tas_movie *movie) {
    return movie ? tas_log_length(log_of(movie)) : 0;
}

tas_status tas_movie_get_input(const tas_movie *movie, tas_frame frame, void *out) {
    if (frame < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "frame %" PRId64 " is negative", frame);
    }
    const tas_log *log = log_of(movie);
    tas_controls_unpack(&movie->controls, input_in(log, tas_log_span_at(log, frame), frame), 1,
                        out);
    return TAS_OK;
}

const void *tas_movie_unpack(tas_movie *movie, const uint8_t *packed) {
    tas_controls_unpack(&movie->controls, packed, 1, movie->unpacked);
    return movie->unpacked;
}

const void *tas_movie_read(tas_movie *movie, tas_frame frame) {
    const tas_log *log = log_of(movie);
    if (frame < movie->cursor.start || frame >= movie->cursor.end) {
        movie->cursor = tas_log_span_at(log, frame);
    }
    return tas_movie_unpack(movie, input_in(log, movie->cursor, frame));
}

static tas_status check_array(const tas_movie *movie, tas_frame first, tas_frame count,
                              const void *inputs) {
    TAS_TRY(tas_log_check_range(first, count));
    if (inputs && (size_t)count > SIZE_MAX / movie->controls.input_size) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "no array can hold %" PRId64 " inputs", count);
    }
    return TAS_OK;
}

tas_status tas_movie_copy(const tas_movie *movie, tas_frame first, tas_frame count, void *inputs) {
    TAS_NEED(movie);
    TAS_TRY(check_array(movie, first, count, inputs));
    if (count == 0) {
        return TAS_OK;
    }
    TAS_NEED(inputs);
    for (tas_frame frame = first; frame < first + count;) {
        tas_log_span span = tas_log_span_at(log_of(movie), frame);
        tas_frame end = lesser(span.end, first + count);
        tas_controls_unpack(
            &movie->controls, input_in(log_of(movie), span, frame), (size_t)(end - frame),
            (uint8_t *)inputs + (size_t)(frame - first) * movie->controls.input_size);
        frame = end;
    }
    return TAS_OK;
}

static tas_status append_blanks(tas_log *log, tas_frame count) {
    return count > 0 ? tas_log_splice(log, tas_log_length(log), 0, NULL, 0, count) : TAS_OK;
}

static tas_status append_part(tas_log *log, const tas_log *source, tas_frame from,
                              tas_frame count) {
    return count > 0 ? tas_log_splice(log, tas_log_length(log), 0, source, from, count) : TAS_OK;
}

static tas_status append_array(tas_movie *movie, tas_log *log, const uint8_t *inputs,
                               size_t count) {
    const tas_controls *controls = &movie->controls;
    size_t batch = tas_min(count, BATCH_BYTES / controls->packed_size);
    uint8_t *packed = tas_allocate(&movie->memory, batch * controls->packed_size);
    tas_status status = packed ? TAS_OK : tas_memory_failure(&movie->memory);
    for (size_t done = 0; status == TAS_OK && done < count; done += batch) {
        size_t taken = tas_min(batch, count - done);
        tas_controls_pack(controls, inputs + done * controls->input_size, taken, packed);
        status = tas_log_append(log, packed, (tas_frame)taken);
    }
    tas_free(&movie->memory, packed, batch * controls->packed_size);
    return status;
}

/* Puts `frames` in place of `removed` frames at `first`, which may lie past the end. */
static tas_status splice(tas_branch *branch, tas_frame first, tas_frame removed,
                         const tas_log *frames) {
    tas_log *log = &branch->log;
    tas_frame count = tas_log_length(frames);
    if (count != removed) {
        TAS_TRY(tas_markers_splice(log->memory, &branch->markers, first, removed, count));
    }
    if (count == 0 && first >= tas_log_length(log)) {
        return TAS_OK;
    }
    TAS_TRY(append_blanks(log, first - tas_log_length(log)));
    return tas_log_splice(log, first, lesser(removed, tas_log_length(log) - first), frames, 0,
                          count);
}

/* Every edit of inputs is a splice. It consumes `frames`, whose making ended in `status`. */
static tas_status commit_splice(tas_movie *movie, tas_frame first, tas_frame removed,
                                tas_log *frames, tas_status status) {
    tas_document edited = tas_document_copy(&movie->contents.document);
    if (status == TAS_OK) {
        status = splice(&edited.branch, first, removed, frames);
    }
    tas_log_release(frames);
    return tas_movie_commit(movie, &edited, status);
}

static tas_status put_array(tas_movie *movie, tas_frame first, tas_frame removed, tas_frame count,
                            const void *inputs) {
    TAS_TRY(check_array(movie, first, count, inputs));
    if (count == 0) {
        return TAS_OK;
    }
    if (removed == 0) {
        TAS_TRY(tas_log_check_range(tas_movie_length(movie), count));
    }
    tas_log frames = empty_log(movie);
    tas_status status = inputs ? append_array(movie, &frames, inputs, (size_t)count)
                               : append_blanks(&frames, count);
    return commit_splice(movie, first, removed, &frames, status);
}

tas_status tas_movie_paste(tas_movie *movie, tas_frame first, tas_frame count, const void *inputs) {
    TAS_NEED_EDITABLE(movie);
    return put_array(movie, first, count, count, inputs);
}

tas_status tas_movie_set_input(tas_movie *movie, tas_frame frame, const void *input) {
    TAS_NEED_EDITABLE(movie);
    return put_array(movie, frame, 1, 1, input);
}

tas_status tas_movie_insert(tas_movie *movie, tas_frame first, tas_frame count,
                            const void *inputs) {
    TAS_NEED_EDITABLE(movie);
    return put_array(movie, first, 0, count, inputs);
}

tas_status tas_movie_delete(tas_movie *movie, tas_frame first, tas_frame count) {
    TAS_NEED_EDITABLE(movie);
    TAS_TRY(tas_log_check_range(first, count));
    tas_log nothing = empty_log(movie);
    return commit_splice(movie, first, count, &nothing, TAS_OK);
}

/* Appends frames of `source`, which reads as zeros past its end. */
static tas_status append_range(tas_log *log, const tas_log *source, tas_frame from, tas_frame to) {
    tas_frame held = lesser(to, tas_log_length(source)) - from;
    TAS_TRY(append_part(log, source, from, held));
    return append_blanks(log, to - from - (held > 0 ? held : 0));
}

tas_status tas_movie_clone(tas_movie *movie, tas_frame first, tas_frame count) {
    TAS_NEED_EDITABLE(movie);
    TAS_TRY(tas_log_check_range(first, count));
    TAS_TRY(tas_log_check_range(first + count, count));
    tas_log frames = empty_log(movie);
    tas_status status = append_range(&frames, log_of(movie), first, first + count);
    return commit_splice(movie, first + count, 0, &frames, status);
}

/* One control's value, as it is painted over frames. */
typedef struct brush {
    uint8_t value[sizeof(uint64_t)]; /* packed */
    size_t size;
    size_t offset;
    uint8_t *scratch; /* room for one span of inputs */
} brush;

static bool would_change(const brush *paint, const uint8_t *inputs, size_t size, tas_frame count) {
    if (!inputs) {
        return !tas_log_is_blank(paint->value, paint->size);
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        if (memcmp(inputs + i * size + paint->offset, paint->value, paint->size) != 0) {
            return true;
        }
    }
    return false;
}

/* The copies share their memory, so that a button held for hours costs next to none. */
static tas_status append_repeated(tas_log *log, const uint8_t *input, tas_frame count) {
    tas_log run = tas_log_make(log->memory, log->input_size);
    tas_status status = tas_log_set(&run, 0, input);
    for (tas_frame length = 1; status == TAS_OK && length < count; length *= 2) {
        status = append_part(&run, &run, 0, lesser(length, count - length));
    }
    if (status == TAS_OK) {
        status = append_part(log, &run, 0, count);
    }
    tas_log_release(&run);
    return status;
}

static tas_status append_painted(tas_log *log, const brush *paint, const uint8_t *inputs,
                                 tas_frame count) {
    size_t size = log->input_size;
    if (!inputs) {
        memset(paint->scratch, 0, size);
        memcpy(paint->scratch + paint->offset, paint->value, paint->size);
        return append_repeated(log, paint->scratch, count);
    }
    memcpy(paint->scratch, inputs, (size_t)count * size);
    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(paint->scratch + i * size + paint->offset, paint->value, paint->size);
    }
    return tas_log_append(log, paint->scratch, count);
}

/* Spans that have the value already stay shared with `source`. */
static tas_status paint_range(tas_log *log, const brush *paint, const tas_log *source,
                              tas_frame from, tas_frame to) {
    tas_frame unchanged_from = from;
    for (tas_frame frame = from; frame < to;) {
        tas_log_span span = tas_log_span_at(source, frame);
        const uint8_t *inputs = input_in(source, span, frame);
        tas_frame end = lesser(span.end, to);
        if (would_change(paint, inputs, source->input_size, end - frame)) {
            TAS_TRY(append_range(log, source, unchanged_from, frame));
            TAS_TRY(append_painted(log, paint, inputs, end - frame));
            unchanged_from = end;
        }
        frame = end;
    }
    return append_range(log, source, unchanged_from, to);
}

tas_status tas_movie_set_control(tas_movie *movie, tas_frame first, tas_frame count, size_t control,
                                 const void *value) {
    TAS_NEED_EDITABLE(movie);
    TAS_NEED(value);
    TAS_TRY(tas_log_check_range(first, count));
    if (control >= movie->controls.count) {
        return TAS_ERROR(TAS_ERROR_MISSING, "there is no control %zu; the input has %zu", control,
                         movie->controls.count);
    }
    const tas_packed_control *item = &movie->controls.items[control];
    const tas_layout *scalar = tas_layout_scalar(item->control.kind);
    size_t scratch_size = tas_log_span_size(log_of(movie));
    brush paint = {
        .size = scalar->size,
        .offset = item->packed_offset,
        .scratch = tas_allocate(&movie->memory, scratch_size),
    };
    if (!paint.scratch) {
        return tas_memory_failure(&movie->memory);
    }
    tas_layout_pack(scalar, value, 1, paint.value);
    if (scalar->kind == TAS_BOOL) {
        paint.value[0] = paint.value[0] != 0;
    }
    tas_log frames = empty_log(movie);
    tas_status status = paint_range(&frames, &paint, log_of(movie), first, first + count);
    tas_free(&movie->memory, paint.scratch, scratch_size);
    return commit_splice(movie, first, count, &frames, status);
}

/* Looks from `frame` on, in the direction of `step`, which is 1 or -1. */
static tas_frame find_input(const tas_log *log, tas_frame frame, tas_frame step) {
    while (frame >= 0 && frame < tas_log_length(log)) {
        tas_log_span span = tas_log_span_at(log, frame);
        tas_frame beyond = step > 0 ? span.end : span.start - 1;
        size_t size = (size_t)(span.end - span.start) * log->input_size;
        if (span.inputs && !tas_log_is_blank(span.inputs, size)) {
            for (; frame != beyond; frame += step) {
                if (!tas_log_is_blank(input_in(log, span, frame), log->input_size)) {
                    return frame;
                }
            }
        }
        frame = beyond;
    }
    return TAS_NO_FRAME;
}

tas_frame tas_movie_next_input(const tas_movie *movie, tas_frame frame) {
    if (!movie || frame >= tas_movie_length(movie)) {
        return TAS_NO_FRAME;
    }
    return find_input(log_of(movie), frame < 0 ? 0 : frame + 1, 1);
}

tas_frame tas_movie_previous_input(const tas_movie *movie, tas_frame frame) {
    if (!movie || frame <= 0) {
        return TAS_NO_FRAME;
    }
    return find_input(log_of(movie), lesser(frame, tas_movie_length(movie)) - 1, -1);
}
