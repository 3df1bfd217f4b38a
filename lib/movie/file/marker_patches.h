/* Tells one set of markers as changes to another, in the terms of an EDIT chunk's record. */
#ifndef TAS_MOVIE_FILE_MARKER_PATCHES_H
#define TAS_MOVIE_FILE_MARKER_PATCHES_H

#include "movie/markers.h"

/* A tas_markers_splice(), after which the new markers from index `first` up to `end` are set. */
typedef struct tas_marker_patch {
    tas_frame frame;
    tas_frame removed;
    tas_frame inserted;
    size_t first;
    size_t end;
} tas_marker_patch;

/* Zero it, and set `memory`. */
typedef struct tas_marker_patches {
    tas_memory *memory;
    tas_marker_patch *items; /* in the order of applying, which is that of their frames */
    size_t count;
    size_t capacity;
} tas_marker_patches;

/* Fills an empty list with one patch or more. Where one set is an edited copy of the other, the
 * time follows the edits, and not the size of the sets. Release the list whatever happens. */
tas_status tas_marker_patches_find(tas_marker_patches *patches, tas_markers old, tas_markers now);

/* Leaves it empty. */
void tas_marker_patches_release(tas_marker_patches *patches);

#endif
