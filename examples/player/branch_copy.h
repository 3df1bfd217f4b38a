/* A branch's inputs and markers, held outside the movie, to carry them to another branch. */
#ifndef PLAYER_BRANCH_COPY_H
#define PLAYER_BRANCH_COPY_H

#include <tasline/movie.h>

typedef struct copied_marker {
    tas_frame frame;
    char *note;
} copied_marker;

typedef struct branch_copy {
    char *name;
    uint8_t *inputs;
    size_t input_size;
    tas_frame length;
    copied_marker *markers;
    size_t marker_count;
} branch_copy;

/* Of the current branch. Release it even if this fails. */
tas_status branch_copy_take(branch_copy *out, const tas_movie *movie);
void branch_copy_release(branch_copy *copy);
/* How many inputs they have in common from the start. */
tas_frame branch_copy_shared(const branch_copy *one, const branch_copy *other);
/* Makes the current branch equal to it, given that their first `shared` inputs are. */
tas_status branch_copy_put(const branch_copy *copy, tas_movie *movie, tas_frame shared);

#endif
