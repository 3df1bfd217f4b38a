#include "movie/movie.h"

#include "base/error.h"
#include "base/layout.h"
#include "movie/controls.h"
#include "movie/log.h"

#include <inttypes.h>
#include <string.h>

struct tas_movie {
    tas_memory memory;
    tas_arena arena;          /* holds the layout */
    const tas_layout *layout; /* an input is `element_count` of these: one struct, or bytes */
    size_t element_count;
    size_t input_size;

    tas_log log;
    tas_log_span cursor; /* where the latest read was */
    uint8_t *unpacked;   /* what it gave */
    uint8_t *packed;     /* the input that is being set or recorded */
    tas_log recorded;    /* the log as recording will leave it; empty to append in place */

    tas_movie_observer observer;
    void *observer_user;
};

static tas_status describe_inputs(tas_movie *movie, const tas_movie_desc *desc) {
    if (!desc->input_fields && desc->input_field_count == 0) {
        movie->layout = tas_layout_scalar(TAS_BYTES);
        movie->element_count = desc->input_size;
        return TAS_OK;
    }
    movie->element_count = 1;
    tas_status status =
        tas_layout_compile(&movie->arena, desc->input_fields, desc->input_field_count,
                           desc->input_size, &movie->layout);
    if (status != TAS_OK) {
        return TAS_ERROR_IN(status, "input_fields");
    }
    if (movie->layout->packed_size == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "input_fields: no field would be stored");
    }
    return TAS_OK;
}

static tas_status assemble(tas_movie *movie, const tas_movie_desc *desc) {
    TAS_TRY(describe_inputs(movie, desc));
    movie->log = tas_log_make(&movie->memory, movie->layout->packed_size * movie->element_count);
    movie->unpacked = tas_allocate(&movie->memory, movie->input_size);
    movie->packed = tas_allocate(&movie->memory, movie->log.input_size);
    return movie->unpacked && movie->packed ? TAS_OK : tas_memory_failure(&movie->memory);
}

tas_status tas_movie_create(const tas_movie_desc *desc, tas_movie **out) {
    if (desc->input_size == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "input_size is 0; an input has at least one byte");
    }
    if (desc->input_size > TAS_MOVIE_MAX_INPUT_SIZE) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "input_size is %zu; an input has at most %d bytes",
                         desc->input_size, TAS_MOVIE_MAX_INPUT_SIZE);
    }
    tas_memory memory = tas_memory_make(desc->allocator);
    tas_movie *movie = tas_allocate(&memory, sizeof *movie);
    if (!movie) {
        return tas_memory_failure(&memory);
    }
    *movie = (tas_movie){
        .memory = memory,
        .arena.memory = &movie->memory,
        .input_size = desc->input_size,
    };
    tas_status status = assemble(movie, desc);
    if (status != TAS_OK) {
        tas_movie_destroy(movie);
        return status;
    }
    *out = movie;
    return TAS_OK;
}

void tas_movie_destroy(tas_movie *movie) {
    if (movie) {
        tas_free(&movie->memory, movie->packed, movie->log.input_size);
        tas_free(&movie->memory, movie->unpacked, movie->input_size);
        tas_log_release(&movie->log);
        tas_arena_release(&movie->arena);
        tas_free(&movie->memory, movie, sizeof *movie);
    }
}

void tas_movie_observe(tas_movie *movie, tas_movie_observer observer, void *user) {
    movie->observer = observer;
    movie->observer_user = user;
}

tas_frame tas_movie_length(const tas_movie *movie) {
    return tas_log_length(&movie->log);
}

static tas_status check_frame(tas_frame frame) {
    if (frame < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "frame %" PRId64 " is negative", frame);
    }
    return TAS_OK;
}

/* Null stands for zeros. */
static void *unpack(const tas_movie *movie, const uint8_t *packed, void *out) {
    memset(out, 0, movie->input_size);
    if (packed) {
        tas_layout_unpack(movie->layout, packed, movie->element_count, out);
    }
    return out;
}

static const uint8_t *input_in(const tas_movie *movie, tas_log_span span, tas_frame frame) {
    return span.inputs ? span.inputs + (size_t)(frame - span.start) * movie->log.input_size : NULL;
}

tas_status tas_movie_get_input(const tas_movie *movie, tas_frame frame, void *out) {
    TAS_TRY(check_frame(frame));
    unpack(movie, input_in(movie, tas_log_span_at(&movie->log, frame), frame), out);
    return TAS_OK;
}

const void *tas_movie_read(tas_movie *movie, tas_frame frame) {
    if (frame < movie->cursor.start || frame >= movie->cursor.end) {
        movie->cursor = tas_log_span_at(&movie->log, frame);
    }
    return unpack(movie, input_in(movie, movie->cursor, frame), movie->unpacked);
}

/* Every edit ends with this. */
static void changed_from(tas_movie *movie, tas_frame frame) {
    movie->cursor = (tas_log_span){0};
    if (movie->observer) {
        movie->observer(movie->observer_user, frame);
    }
}

tas_status tas_movie_set_input(tas_movie *movie, tas_frame frame, const void *input) {
    TAS_TRY(check_frame(frame));
    tas_layout_pack(movie->layout, input, movie->element_count, movie->packed);
    if (!tas_log_holds(&movie->log, frame, movie->packed)) {
        tas_frame length = tas_movie_length(movie);
        TAS_TRY(tas_log_set(&movie->log, frame, movie->packed));
        changed_from(movie, frame < length ? frame : length);
    }
    return TAS_OK;
}

tas_status tas_movie_begin_record(tas_movie *movie, tas_frame frame, const void *input) {
    tas_layout_pack(movie->layout, input, movie->element_count, movie->packed);
    tas_frame dropped = tas_movie_length(movie) - frame;
    if (dropped == 0 && tas_log_can_set_in_place(&movie->log, frame)) {
        return TAS_OK;
    }
    movie->recorded = tas_log_copy(&movie->log);
    tas_status status = tas_log_splice(&movie->recorded, frame, dropped, NULL, 0, 0);
    if (status == TAS_OK) {
        status = tas_log_set(&movie->recorded, frame, movie->packed);
    }
    if (status != TAS_OK) {
        tas_log_release(&movie->recorded);
    }
    return status;
}

const void *tas_movie_read_recorded(tas_movie *movie) {
    return unpack(movie, movie->packed, movie->unpacked);
}

void tas_movie_end_record(tas_movie *movie, bool keep) {
    if (keep && tas_log_length(&movie->recorded) == 0) {
        (void)tas_log_set(&movie->log, tas_movie_length(movie), movie->packed);
    } else {
        if (keep) {
            tas_log_release(&movie->log);
            movie->log = tas_log_copy(&movie->recorded);
        }
        tas_log_release(&movie->recorded);
    }
    movie->cursor = (tas_log_span){0};
}
