#include "movie/edit.h"

tas_status tas_movie_check_unlocked(const tas_movie *movie, const char *function) {
    if (movie->read_only) {
        return TAS_ERROR(TAS_ERROR_BUSY,
                         "%s: a match's movie cannot be edited; save it, and open that", function);
    }
    if (movie->locked) {
        return TAS_ERROR(TAS_ERROR_BUSY, "%s: called from the step function or a block's callback",
                         function);
    }
    return TAS_OK;
}

void tas_movie_touch(tas_movie *movie) {
    movie->revision++;
    movie->unsaved = true;
}

static void document_changed(tas_movie *movie, tas_frame first_changed) {
    tas_movie_touch(movie);
    movie->cursor = (tas_log_span){0};
    movie->recording.unbroken = false;
    if (first_changed != TAS_NO_FRAME && first_changed < movie->played) {
        movie->played = first_changed;
    }
}

static void tell_observer(const tas_movie *movie, tas_frame first_changed, const tas_log *before) {
    if (movie->observer && first_changed != TAS_NO_FRAME) {
        movie->observer(movie->observer_user, first_changed, before);
    }
}

void tas_movie_exchanged(tas_movie *movie, tas_frame first_changed, const tas_log *before) {
    movie->group_has_step = false;
    document_changed(movie, first_changed);
    tell_observer(movie, first_changed, before);
}

static tas_status allocate_step(tas_movie *movie, tas_undo_step **out) {
    *out = tas_allocate(&movie->memory, sizeof **out);
    return *out ? TAS_OK : tas_memory_failure(&movie->memory);
}

/* Keeps the document as it is now in `step`. With none, the coming change joins the latest. */
static void remember(tas_movie *movie, tas_undo_step *step) {
    if (step) {
        step->document = tas_document_copy(&movie->contents.document);
        tas_undo_push(&movie->undo, step);
        movie->group_has_step = movie->group_depth > 0;
        movie->step_counted = false;
    }
}

/* Comes before the change, while the movie still has its old length. */
static void count_rerecord(tas_movie *movie, tas_frame first_changed) {
    tas_frame length = tas_log_length(&movie->contents.document.branch.log);
    bool was_played = first_changed < movie->played && first_changed < length;
    if (was_played && !movie->step_counted && movie->contents.rerecords < UINT64_MAX) {
        movie->contents.rerecords++;
        movie->step_counted = true;
    }
}

static bool same_but_for_inputs(const tas_document *one, const tas_document *other) {
    return one->shelf == other->shelf && one->branch.name == other->branch.name &&
           tas_markers_same(one->branch.markers, other->branch.markers);
}

/* On success, `edited` is left with what is no longer needed. */
static tas_status adopt(tas_movie *movie, tas_document *edited) {
    tas_document *document = &movie->contents.document;
    tas_frame first_changed = tas_log_first_difference(&document->branch.log, &edited->branch.log);
    if (first_changed == TAS_NO_FRAME && same_but_for_inputs(document, edited)) {
        return TAS_OK;
    }
    tas_undo_step *step = NULL;
    if (!movie->group_has_step) {
        TAS_TRY(allocate_step(movie, &step));
    }
    remember(movie, step);
    if (first_changed != TAS_NO_FRAME && edited->current == document->current) {
        count_rerecord(movie, first_changed);
        tas_hashes_drop_after(&edited->branch.hashes, first_changed);
    }
    tas_document before = *document;
    *document = *edited;
    *edited = before;
    document_changed(movie, first_changed);
    tell_observer(movie, first_changed, &edited->branch.log);
    return TAS_OK;
}

tas_status tas_movie_commit(tas_movie *movie, tas_document *edited, tas_status status) {
    if (status == TAS_OK) {
        status = adopt(movie, edited);
    }
    tas_document_release(edited);
    return status;
}

void tas_movie_begin_group(tas_movie *movie) {
    if (movie) {
        movie->group_depth++;
    }
}

void tas_movie_end_group(tas_movie *movie) {
    if (movie && movie->group_depth > 0 && --movie->group_depth == 0) {
        movie->group_has_step = false;
    }
}

/* Hashes that were noted since a step was made hold on both sides of it, as far as the inputs
 * agree. Whichever list is the longer one for these inputs stays. */
static void carry_hashes(tas_branch *branch, const tas_branch *left, tas_frame first_changed) {
    tas_hashes carried = tas_hashes_copy(&left->hashes);
    if (first_changed != TAS_NO_FRAME) {
        tas_hashes_drop_after(&carried, first_changed);
    }
    if (carried.count > branch->hashes.count) {
        tas_hashes_release(&branch->hashes);
        branch->hashes = carried;
    } else {
        tas_hashes_release(&carried);
    }
}

static void arrive_from(tas_movie *movie, const tas_document *left) {
    tas_branch *branch = &movie->contents.document.branch;
    tas_frame first_changed = tas_log_first_difference(&left->branch.log, &branch->log);
    carry_hashes(branch, &left->branch, first_changed);
    tas_movie_exchanged(movie, first_changed, &left->branch.log);
}

tas_status tas_movie_undo(tas_movie *movie) {
    TAS_NEED_EDITABLE(movie);
    if (!movie->undo.latest) {
        return TAS_ERROR(TAS_ERROR_MISSING, "there is nothing to undo");
    }
    arrive_from(movie, tas_undo_back(&movie->undo, &movie->contents.document));
    return TAS_OK;
}

tas_status tas_movie_redo(tas_movie *movie) {
    TAS_NEED_EDITABLE(movie);
    if (!tas_undo_next(&movie->undo)) {
        return TAS_ERROR(TAS_ERROR_MISSING, "there is nothing to redo");
    }
    arrive_from(movie, tas_undo_forward(&movie->undo, &movie->contents.document));
    return TAS_OK;
}

static void forget_recording(tas_movie *movie) {
    tas_log_release(&movie->recording.log);
    tas_free(&movie->memory, movie->recording.step, sizeof *movie->recording.step);
    movie->recording.step = NULL;
}

static tas_status prepare_recording(tas_movie *movie, tas_frame frame) {
    tas_recording *recording = &movie->recording;
    const tas_log *log = &movie->contents.document.branch.log;
    tas_frame dropped = tas_log_length(log) - frame;
    bool goes_on = recording->unbroken && dropped == 0;
    if (!(movie->group_depth > 0 ? movie->group_has_step : goes_on)) {
        TAS_TRY(allocate_step(movie, &recording->step));
    } else if (dropped == 0 && tas_log_can_set_in_place(log, frame)) {
        return TAS_OK;
    }
    recording->log = tas_log_copy(log);
    TAS_TRY(tas_log_splice(&recording->log, frame, dropped, NULL, 0, 0));
    return tas_log_set(&recording->log, frame, movie->packed);
}

tas_status tas_movie_begin_record(tas_movie *movie, tas_frame frame, const void *input) {
    tas_controls_pack(&movie->controls, input, 1, movie->packed);
    tas_status status = prepare_recording(movie, frame);
    if (status != TAS_OK) {
        forget_recording(movie);
    }
    return status;
}

const void *tas_movie_read_recorded(tas_movie *movie) {
    tas_controls_unpack(&movie->controls, movie->packed, 1, movie->unpacked);
    return movie->unpacked;
}

static void keep_recording(tas_movie *movie) {
    tas_recording *recording = &movie->recording;
    tas_branch *branch = &movie->contents.document.branch;
    tas_frame first_changed = tas_log_length(&branch->log);
    if (tas_log_length(&recording->log) == 0) {
        (void)tas_log_set(&branch->log, first_changed, movie->packed);
    } else {
        first_changed = tas_log_first_difference(&branch->log, &recording->log);
        if (first_changed == TAS_NO_FRAME) {
            return;
        }
        remember(movie, recording->step);
        recording->step = NULL;
        count_rerecord(movie, first_changed);
        tas_log_release(&branch->log);
        branch->log = tas_log_copy(&recording->log);
    }
    tas_hashes_drop_after(&branch->hashes, first_changed);
    document_changed(movie, first_changed);
    recording->unbroken = movie->group_depth == 0;
}

void tas_movie_end_record(tas_movie *movie, bool keep) {
    if (keep) {
        keep_recording(movie);
    }
    forget_recording(movie);
}
