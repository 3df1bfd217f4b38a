/* A branch's markers: notes by frame, whose copies share whatever they have in common.
 *
 * A copy costs O(1), and all else O(log n) in time and memory, moving every later marker included.
 * A failed edit changes nothing. All zeros is the empty set. */
#ifndef TAS_MOVIE_MARKERS_H
#define TAS_MOVIE_MARKERS_H

#include "movie/text.h"

enum {
    TAS_NOTE_LIMIT = 65535 /* bytes */
};

typedef struct tas_markers {
    struct tas_marker_node *root;
    tas_frame frame; /* of the root's marker; the others' are relative to it */
} tas_markers;

typedef struct tas_marker {
    tas_frame frame;
    const tas_text *note; /* the same pointer in every copy, wherever it has moved */
} tas_marker;

tas_markers tas_markers_copy(tas_markers markers);
void tas_markers_release(tas_memory *memory, tas_markers markers);

size_t tas_markers_count(tas_markers markers);

/* In order of frame. Past the last, TAS_NO_FRAME and no note. */
tas_marker tas_markers_at(tas_markers markers, size_t index);

/* Those before, or after, the root's marker, which must be there. It is no copy of its own. */
tas_markers tas_markers_side(tas_markers markers, bool after);

/* Null if the frame has no marker. */
const tas_text *tas_markers_find(tas_markers markers, tas_frame frame);

/* Whether one is an unedited copy of the other. An edit that changes nothing keeps it so. */
bool tas_markers_same(tas_markers one, tas_markers other);

/* How many markers in a row, from these indexes on, are copies of one another that have all moved
 * alike. What the two share is skipped unread. */
size_t tas_markers_in_common(tas_markers one, size_t one_index, tas_markers other,
                             size_t other_index);

/* A null note removes the marker. Refuses a frame or a note that is out of bounds. */
tas_status tas_markers_set(tas_memory *memory, tas_markers *markers, tas_frame frame,
                           const char *note, size_t length);

/* Follows a splice of the inputs: drops the markers of the removed frames, and moves later ones. */
tas_status tas_markers_splice(tas_memory *memory, tas_markers *markers, tas_frame frame,
                              tas_frame removed, tas_frame inserted);

#endif
