/* Reading and editing the current branch's inputs. */
#include "base/bits.h"
#include "movie/edit.h"

#include <inttypes.h>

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
    uint8_t packed[sizeof(uint64_t)];
    tas_layout_pack(scalar, value, 1, packed);
    if (scalar->kind == TAS_BOOL) {
        packed[0] = packed[0] != 0;
    }
    tas_log frames = empty_log(movie);
    tas_status status = append_range(&frames, log_of(movie), first, first + count);
    if (status == TAS_OK) {
        status = tas_log_paint(&frames, (tas_brush){packed, scalar->size, item->packed_offset});
    }
    return commit_splice(movie, first, count, &frames, status);
}

tas_frame tas_movie_next_input(const tas_movie *movie, tas_frame frame) {
    if (!movie || frame >= tas_movie_length(movie)) {
        return TAS_NO_FRAME;
    }
    return tas_log_find_input(log_of(movie), frame < 0 ? 0 : frame + 1, 1);
}

tas_frame tas_movie_previous_input(const tas_movie *movie, tas_frame frame) {
    if (!movie || frame <= 0) {
        return TAS_NO_FRAME;
    }
    return tas_log_find_input(log_of(movie), lesser(frame, tas_movie_length(movie)) - 1, -1);
}
