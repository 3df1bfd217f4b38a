/* What undo covers: a movie's branches, and which of them is current.
 *
 * A copy costs O(1), cannot fail, and is not touched by edits to the original. To compare two, use
 * tas_log_first_difference(), tas_markers_same() and tas_hashes_in_common() on their branches.
 * A failed call changes nothing. */
#ifndef TAS_MOVIE_DOCUMENT_H
#define TAS_MOVIE_DOCUMENT_H

#include "movie/hashes.h"
#include "movie/markers.h"

enum {
    TAS_BRANCH_LIMIT = 1000
};

typedef struct tas_branch {
    tas_text *name;
    tas_log log;
    tas_markers markers;
    tas_hashes hashes;
} tas_branch;

/* An empty branch, to be filled through its members. Refuses an empty or overlong name. Even on
 * failure, `out` may be released. */
tas_status tas_branch_make(tas_memory *memory, size_t packed_size, const char *name,
                           tas_branch *out);
tas_branch tas_branch_copy(const tas_branch *branch);
void tas_branch_release(tas_branch *branch);
tas_status tas_branch_rename(tas_branch *branch, const char *name);

typedef struct tas_document {
    tas_branch branch;       /* the current one, which may be edited in place */
    size_t current;          /* its index */
    struct tas_shelf *shelf; /* the others, so that editing inputs never copies the list */
} tas_document;

tas_document tas_document_copy(const tas_document *document);

/* Leaves it all zeros, which may be released again. */
void tas_document_release(tas_document *document);

size_t tas_document_branch_count(const tas_document *document);

/* Null past the last. */
const tas_branch *tas_document_branch(const tas_document *document, size_t index);

/* The index of the branch of that name, or the count if there is none. */
size_t tas_document_find(const tas_document *document, const char *name);

/* Puts a copy of `branch` in place of the one at `index`, or after the last if that is the count.
 * Refuses a name that another has, and too many branches. */
tas_status tas_document_put(tas_document *document, size_t index, const tas_branch *branch);

/* `index` is below the count. The current branch cannot be removed. */
tas_status tas_document_remove(tas_document *document, size_t index);
tas_status tas_document_switch(tas_document *document, size_t index);

/* These two reach the branches that copies share, too. */
void tas_document_drop_hashes(tas_document *document);
void tas_document_move_to(tas_document *document, tas_memory *memory);

#endif
