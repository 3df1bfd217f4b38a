/* The public calls on branches and their markers. */
#include "movie/edit.h"

#include <string.h>

tas_status tas_movie_set_marker(tas_movie *movie, tas_frame frame, const char *note) {
    TAS_NEED_EDITABLE(movie);
    tas_document edited = tas_document_copy(&movie->contents.document);
    tas_status status = tas_markers_set(&movie->memory, &edited.branch.markers, frame, note,
                                        note ? strlen(note) : 0);
    return tas_movie_commit(movie, &edited, status);
}

static tas_markers markers_of(const tas_movie *movie) {
    return movie ? movie->contents.document.branch.markers : (tas_markers){0};
}

const char *tas_movie_marker(const tas_movie *movie, tas_frame frame) {
    const tas_text *note = tas_markers_find(markers_of(movie), frame);
    return note ? note->bytes : NULL;
}

tas_frame tas_movie_marker_frame(const tas_movie *movie, size_t index) {
    return tas_markers_at(markers_of(movie), index).frame;
}

static tas_status find_branch(const tas_movie *movie, const char *name, size_t *index) {
    *index = tas_document_find(&movie->contents.document, name);
    if (*index == tas_document_branch_count(&movie->contents.document)) {
        return TAS_ERROR(TAS_ERROR_MISSING, "there is no branch named \"%s\"", name);
    }
    return TAS_OK;
}

/* Puts a copy of the branch at `from` at `to`, under another name. */
static tas_status copy_branch(tas_movie *movie, size_t from, size_t to, const char *name) {
    tas_document edited = tas_document_copy(&movie->contents.document);
    tas_branch branch = tas_branch_copy(tas_document_branch(&edited, from));
    tas_status status = tas_branch_rename(&branch, name);
    if (status == TAS_OK) {
        status = tas_document_put(&edited, to, &branch);
    }
    tas_branch_release(&branch);
    return tas_movie_commit(movie, &edited, status);
}

tas_status tas_movie_add_branch(tas_movie *movie, const char *name) {
    TAS_NEED_EDITABLE(movie);
    TAS_NEED(name);
    const tas_document *document = &movie->contents.document;
    return copy_branch(movie, document->current, tas_document_branch_count(document), name);
}

tas_status tas_movie_rename_branch(tas_movie *movie, const char *name, const char *new_name) {
    TAS_NEED_EDITABLE(movie);
    TAS_NEED(name);
    TAS_NEED(new_name);
    size_t index = 0;
    TAS_TRY(find_branch(movie, name, &index));
    return strcmp(name, new_name) == 0 ? TAS_OK : copy_branch(movie, index, index, new_name);
}

tas_status tas_movie_switch_branch(tas_movie *movie, const char *name) {
    TAS_NEED_EDITABLE(movie);
    TAS_NEED(name);
    size_t index = 0;
    TAS_TRY(find_branch(movie, name, &index));
    tas_document edited = tas_document_copy(&movie->contents.document);
    return tas_movie_commit(movie, &edited, tas_document_switch(&edited, index));
}

tas_status tas_movie_remove_branch(tas_movie *movie, const char *name) {
    TAS_NEED_EDITABLE(movie);
    TAS_NEED(name);
    size_t index = 0;
    TAS_TRY(find_branch(movie, name, &index));
    tas_document edited = tas_document_copy(&movie->contents.document);
    return tas_movie_commit(movie, &edited, tas_document_remove(&edited, index));
}

const char *tas_movie_branch_name(const tas_movie *movie, size_t index) {
    const tas_branch *branch = movie ? tas_document_branch(&movie->contents.document, index) : NULL;
    return branch ? branch->name->bytes : NULL;
}
