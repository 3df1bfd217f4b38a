/* Tells which earlier branch a branch takes after, by the nodes that they share.
 *
 * A branch is met after those before it. Its kin is the latest of them that brought in a node which
 * it has too, so the two differ by little more than the nodes that it brings in itself. */
#ifndef TAS_MOVIE_FILE_LINEAGE_H
#define TAS_MOVIE_FILE_LINEAGE_H

#include "movie/log.h"
#include "movie/markers.h"
#include "movie/pointer_map.h"

/* Zero it, and set the map's memory. The first failure sticks. */
typedef struct tas_lineage {
    tas_pointer_map bringers; /* the branch that each node came with */
    tas_status status;
} tas_lineage;

typedef struct tas_kinship {
    bool has_kin;
    size_t kin;
    uint64_t new_bytes; /* of a log's entries that no earlier branch holds */
} tas_kinship;

/* These take time by the nodes that are new. Only the log's first `count` entries matter. */
tas_kinship tas_lineage_meet_log(tas_lineage *lineage, size_t branch, const tas_log *log,
                                 tas_frame count);
tas_kinship tas_lineage_meet_markers(tas_lineage *lineage, size_t branch, tas_markers markers);

#endif
