/* Saving a timeline's movie: whole, or to a journal. */
#include "base/bits.h"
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
    timeline->told.size = 0;
    prepare(timeline, &keyframes);
    tas_status status = tas_movie_write_file(timeline->movie, &keyframes, path);
    tas_filed_states_release(&keyframes);
    if (status == TAS_OK) {
        tas_journal_compact(&timeline->journal); /* here, where a pause is expected */
    }
    return tas_timeline_leave(timeline, status);
}

/* Which states are at hand may have changed since the size was told. But with the hashes that it
 * had then, the movie takes the same bytes, and keyframes get the room that is left. */
static tas_status save_as_told(const tas_timeline *timeline, const tas_hashes *hashes,
                               tas_filed_states *keyframes, void *buffer, size_t capacity,
                               size_t *size) {
    tas_movie told = *timeline->movie; /* it owns nothing */
    told.contents.document.branch.hashes = *hashes;
    TAS_TRY(tas_movie_write_memory(&told, keyframes, NULL, 0, size));
    size_t excess = *size > capacity ? *size - capacity : 0;
    for (size_t i = keyframes->count; i-- > 0;) {
        uint64_t hash;
        if (!tas_hashes_find(hashes, keyframes->items[i].frame, &hash)) {
            excess -= tas_min(excess, keyframes->items[i].size);
            tas_filed_states_remove(keyframes, i, i + 1);
        }
    }
    while (excess > 0 && keyframes->count > 0) {
        excess -= tas_min(excess, keyframes->items[keyframes->count - 1].size);
        tas_filed_states_remove(keyframes, keyframes->count - 1, keyframes->count);
    }
    return tas_movie_write_memory(&told, keyframes, buffer, capacity, size);
}

static tas_status save(tas_timeline *timeline, void *buffer, size_t capacity, size_t *size) {
    const tas_movie *movie = timeline->movie;
    const tas_hashes *hashes = &movie->contents.document.branch.hashes;
    tas_told_size told = timeline->told;
    bool was_told = told.size > 0 && told.size <= capacity && told.revision == movie->revision &&
                    told.hash_count == hashes->count;
    tas_hashes before = tas_hashes_copy(hashes);
    tas_filed_states keyframes = {.memory = &timeline->memory};
    prepare(timeline, &keyframes);
    tas_status status = tas_movie_write_memory(movie, &keyframes, buffer, capacity, size);
    if (status == TAS_ERROR_LIMIT && was_told) {
        status = save_as_told(timeline, &before, &keyframes, buffer, capacity, size);
        timeline->told.size = 0;
    } else {
        timeline->told = (tas_told_size){*size, movie->revision, hashes->count};
    }
    tas_filed_states_release(&keyframes);
    tas_hashes_release(&before);
    return status;
}

tas_status tas_timeline_save(tas_timeline *timeline, void *buffer, size_t capacity, size_t *size) {
    TAS_NEED(size);
    *size = 0;
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    return tas_timeline_leave(timeline, save(timeline, buffer, capacity, size));
}

tas_status tas_timeline_autosave(tas_timeline *timeline, const char *path) {
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    timeline->unjournalled = 0;
    tas_status status = tas_journal_set_path(&timeline->journal, path);
    if (status == TAS_OK) {
        status = tas_journal_maintain(&timeline->journal);
    }
    return tas_timeline_leave(timeline, status);
}
