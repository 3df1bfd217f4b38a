#define _POSIX_C_SOURCE 200809L

#include "branch_copy.h"

#include <stdlib.h>
#include <string.h>

tas_status branch_copy_take(branch_copy *out, const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    tas_frame length = tas_movie_length(movie);
    *out = (branch_copy){.name = strdup(tas_movie_branch_name(movie, info.branch)),
                         .inputs = calloc((size_t)length + 1, info.input_size),
                         .input_size = info.input_size,
                         .length = length,
                         .markers = calloc(info.marker_count + 1, sizeof(copied_marker))};
    bool whole = out->name && out->inputs && out->markers;
    while (whole && out->marker_count < info.marker_count) {
        copied_marker *marker = &out->markers[out->marker_count];
        marker->frame = tas_movie_marker_frame(movie, out->marker_count++);
        marker->note = strdup(tas_movie_marker(movie, marker->frame));
        whole = marker->note != NULL;
    }
    return whole ? tas_movie_copy(movie, 0, length, out->inputs) : tas_fail("out of memory");
}

void branch_copy_release(branch_copy *copy) {
    for (size_t i = 0; i < copy->marker_count; i++) {
        free(copy->markers[i].note);
    }
    free(copy->markers);
    free(copy->inputs);
    free(copy->name);
}

static const uint8_t *input_at(const branch_copy *copy, tas_frame frame) {
    return copy->inputs + (size_t)frame * copy->input_size;
}

tas_frame branch_copy_shared(const branch_copy *one, const branch_copy *other) {
    tas_frame frame = 0;
    while (frame < one->length && frame < other->length &&
           memcmp(input_at(one, frame), input_at(other, frame), one->input_size) == 0) {
        frame++;
    }
    return frame;
}

tas_status branch_copy_put(const branch_copy *copy, tas_movie *movie, tas_frame shared) {
    tas_status status = TAS_OK;
    for (tas_frame frame;
         status == TAS_OK && (frame = tas_movie_marker_frame(movie, 0)) != TAS_NO_FRAME;) {
        status = tas_movie_set_marker(movie, frame, NULL);
    }
    if (status == TAS_OK) {
        status = tas_movie_delete(movie, shared, tas_movie_length(movie) - shared);
    }
    if (status == TAS_OK) {
        status = tas_movie_paste(movie, shared, copy->length - shared, input_at(copy, shared));
    }
    for (size_t i = 0; status == TAS_OK && i < copy->marker_count; i++) {
        status = tas_movie_set_marker(movie, copy->markers[i].frame, copy->markers[i].note);
    }
    return status;
}
