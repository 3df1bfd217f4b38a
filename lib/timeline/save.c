/* Saving a timeline's movie: whole, or to a journal. */
#include "timeline/internal.h"

/* Hashes and keyframes can be made again, and inputs cannot: so a game whose callbacks have begun
 * to fail still gets its movie saved. */
static void prepare(tas_timeline *timeline, tas_filed_states *keyframes) {
    tas_runner *runner = &timeline->runner;
    tas_optional_hash hash = {0};
    if (runner->valid && runner->playhead > 0 &&
        !tas_movie_find_hash(timeline->movie, runner->playhead, &hash.value) &&
        tas_greenzone_try_hash(&runner->greenzone, &hash) == TAS_OK && hash.known) {
        (void)tas_movie_note_hash(timeline->movie, runner->playhead, hash.value);
    }
    (void)tas_keyframes_collect(timeline, keyframes);
}

tas_status tas_timeline_save_file(tas_timeline *timeline, const char *path) {
    TAS_NEED(timeline);
    TAS_NEED(path);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    tas_filed_states keyframes = {.memory = &timeline->memory};
    prepare(timeline, &keyframes);
    tas_status status = tas_movie_write_file(timeline->movie, &keyframes, path);
    tas_filed_states_release(&keyframes);
    return tas_timeline_leave(timeline, status);
}

tas_status tas_timeline_save(tas_timeline *timeline, void *buffer, size_t capacity, size_t *size) {
    TAS_NEED(size);
    *size = 0;
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    tas_filed_states keyframes = {.memory = &timeline->memory};
    prepare(timeline, &keyframes);
    tas_status status = tas_movie_write_memory(timeline->movie, &keyframes, buffer, capacity, size);
    tas_filed_states_release(&keyframes);
    return tas_timeline_leave(timeline, status);
}

tas_status tas_timeline_autosave(tas_timeline *timeline, const char *path) {
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    timeline->unjournalled = 0;
    tas_status status = tas_journal_set_path(&timeline->journal, path);
    if (status == TAS_OK) {
        status = tas_journal_flush(&timeline->journal);
    }
    return tas_timeline_leave(timeline, status);
}
