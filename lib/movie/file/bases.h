/* Chooses the branches, among those that a reader has already, that a branch is filed against. */
#ifndef TAS_MOVIE_FILE_BASES_H
#define TAS_MOVIE_FILE_BASES_H

#include "movie/document.h"
#include "movie/file/lineage.h"

typedef struct tas_branch_source {
    const tas_branch *branch; /* null for none */
    size_t number;
} tas_branch_source;

/* The sources that the parts of a branch are written as variations of. */
typedef struct tas_bases {
    tas_branch_source inputs;
    tas_branch_source markers;
    tas_branch_source hashes;
    tas_frame equal_inputs; /* at the start */
    int64_t equal_hashes;
} tas_bases;

/* For the branch that a journal is about to put at `index`. */
tas_bases tas_bases_in_baseline(const tas_document *old, const tas_branch *branch, size_t index);

/* For each branch of a whole movie in turn, whose number as a source is its index. */
tas_bases tas_bases_among_earlier(tas_lineage *lineage, const tas_document *document, size_t index);

#endif
