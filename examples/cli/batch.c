#include "batch.h"

#include "columns.h"

#include <stdlib.h>

enum {
    BATCH_SIZE = 4 * MAX_INPUT_SIZE
};

tas_status batch_open(batch *frames, tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    batch_close(frames);
    *frames = (batch){.movie = movie,
                      .inputs = malloc(BATCH_SIZE),
                      .input_size = info.input_size,
                      .capacity = (tas_frame)(BATCH_SIZE / info.input_size)};
    return frames->inputs ? TAS_OK : OUT_OF_MEMORY();
}

void batch_close(batch *frames) {
    free(frames->inputs);
    *frames = (batch){0};
}

tas_status batch_read(batch *frames, tas_frame frame, const uint8_t **input) {
    if (frame < frames->first || frame >= frames->first + frames->count) {
        tas_frame left = MAX_FRAMES - frame;
        frames->first = frame;
        frames->count = left < frames->capacity ? left : frames->capacity;
        TRY(tas_movie_copy(frames->movie, frame, frames->count, frames->inputs));
    }
    *input = frames->inputs + (size_t)(frame - frames->first) * frames->input_size;
    return TAS_OK;
}

tas_status batch_write(batch *frames, uint8_t **input) {
    if (frames->count == frames->capacity) {
        TRY(batch_flush(frames));
    }
    *input = frames->inputs + (size_t)frames->count++ * frames->input_size;
    memset(*input, 0, frames->input_size);
    return TAS_OK;
}

tas_status batch_flush(batch *frames) {
    TRY(batch_check_length(frames, (uint64_t)(frames->first + frames->count)));
    if (frames->count > 0) {
        TRY(tas_movie_paste(frames->movie, frames->first, frames->count, frames->inputs));
    }
    frames->first += frames->count;
    frames->count = 0;
    return TAS_OK;
}

tas_status batch_check_length(const batch *frames, uint64_t length) {
    if (length > MAX_FRAMES) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d frames", MAX_FRAMES);
    }
    if (length * frames->input_size > MAX_BYTES) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of 8 GiB of inputs");
    }
    return TAS_OK;
}
