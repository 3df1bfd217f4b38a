/* The keyframes of a movie's file. One counts only if it gives the hash that the movie has for its
 * frame, so whatever is wrong with it costs time alone. */
#include "timeline/internal.h"

enum {
    MOST_BYTES = 1 << 30 /* in one file, so that they never keep a movie from being saved */
};

/* Finds out which of the states that were put aside follow from the present inputs. */
static void revive(tas_timeline *timeline) {
    const tas_log *inputs = tas_movie_log(timeline->movie);
    if (timeline->must_revive && timeline->keyframes.count > 0) {
        tas_frame changed = tas_log_first_difference(&timeline->loaded_inputs, inputs);
        timeline->keyframes_end = changed == TAS_NO_FRAME ? tas_log_length(inputs) : changed;
    }
    if (timeline->must_revive) {
        tas_futures_revive(&timeline->futures, &timeline->runner, inputs);
    }
    timeline->must_revive = false;
}

/* How many of the file's keyframes hold for the present inputs, up to `frame`. */
static size_t count_through(const tas_timeline *timeline, tas_frame frame) {
    tas_frame end = timeline->keyframes_end;
    return tas_filed_states_up_to(&timeline->keyframes, frame < end ? frame : end);
}

static tas_status jump_to(tas_timeline *timeline, const tas_filed_state *keyframe) {
    uint64_t hash;
    if (!tas_movie_find_hash(timeline->movie, keyframe->frame, &hash)) {
        return TAS_ERROR_MISSING;
    }
    tas_snapshot *snapshot = NULL;
    TAS_TRY(
        tas_snapshot_open(keyframe->bytes, keyframe->size, &timeline->memory.allocator, &snapshot));
    tas_status status = tas_snapshot_hash(snapshot) == hash
                            ? tas_runner_jump(&timeline->runner, keyframe->frame, snapshot, hash)
                            : TAS_ERROR_DESYNC;
    tas_snapshot_destroy(snapshot);
    return status;
}

void tas_keyframes_jump(void *user, tas_frame nearest, tas_frame target) {
    tas_timeline *timeline = user;
    tas_filed_states *keyframes = &timeline->keyframes;
    revive(timeline);
    tas_frame cached = tas_greenzone_nearest(&timeline->runner.greenzone, target);
    nearest = cached > nearest ? cached : nearest;
    size_t end = count_through(timeline, target);
    size_t sound = end;
    while (sound > 0 && keyframes->items[sound - 1].frame > nearest) {
        tas_status status = jump_to(timeline, &keyframes->items[sound - 1]);
        if (status == TAS_OK || status == TAS_ERROR_MEMORY) {
            break;
        }
        sound--;
    }
    tas_filed_states_remove(keyframes, sound, end);
}

void tas_keyframes_replace(tas_timeline *timeline, const tas_filed_states *keyframes) {
    tas_futures_release(&timeline->futures, &timeline->runner);
    tas_filed_states_release(&timeline->keyframes);
    tas_log_release(&timeline->loaded_inputs);
    timeline->keyframes = keyframes ? *keyframes : timeline->keyframes;
    if (timeline->keyframes.count > 0) {
        timeline->loaded_inputs = tas_log_copy(tas_movie_log(timeline->movie));
    }
    timeline->must_revive = true;
}

static tas_status add_snapshot(tas_timeline *timeline, tas_frame frame,
                               const tas_snapshot *snapshot, tas_filed_states *out) {
    uint64_t hash;
    if (!tas_movie_find_hash(timeline->movie, frame, &hash)) {
        TAS_TRY(tas_movie_note_hash(timeline->movie, frame, tas_snapshot_hash(snapshot)));
    } else if (hash != tas_snapshot_hash(snapshot)) {
        return TAS_OK;
    }
    tas_writer savestate = {.memory = &timeline->memory};
    tas_status status = tas_snapshot_write(snapshot, &savestate);
    if (status == TAS_OK) {
        status = tas_filed_states_add(out, frame, savestate.buffer.bytes, savestate.buffer.size);
    }
    tas_writer_release(&savestate);
    return status;
}

/* Adds the latest state that is at hand after `after`, up to `limit`. */
static tas_status add_latest(tas_timeline *timeline, tas_frame after, tas_frame limit,
                             tas_filed_states *out) {
    tas_greenzone *zone = &timeline->runner.greenzone;
    tas_frame frame = tas_greenzone_nearest(zone, limit);
    size_t count = count_through(timeline, limit);
    const tas_filed_state *loaded = count > 0 ? &timeline->keyframes.items[count - 1] : NULL;
    if (loaded && loaded->frame > after && loaded->frame >= frame) {
        return tas_filed_states_add(out, loaded->frame, loaded->bytes, loaded->size);
    }
    if (frame > after) {
        TAS_TRY(tas_greenzone_restore(zone, frame, &frame));
    }
    if (frame <= after) {
        return TAS_OK;
    }
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_take(zone->desc.state, &snapshot));
    tas_status status = add_snapshot(timeline, frame, snapshot, out);
    tas_snapshot_destroy(snapshot);
    return status;
}

static tas_status add_spaced(tas_timeline *timeline, tas_filed_states *out) {
    /* A seek learns that the game has ended only by taking its last step. */
    tas_frame end = tas_lag_log_end(&timeline->runner.lag_log);
    tas_frame last = end != TAS_NO_FRAME ? end - 1 : tas_movie_length(timeline->movie);
    tas_frame interval = timeline->keyframe_interval;
    const tas_filed_states *loaded = &timeline->keyframes;
    tas_frame at_hand = tas_greenzone_nearest(&timeline->runner.greenzone, last);
    if (loaded->count > 0 && loaded->items[loaded->count - 1].frame > at_hand) {
        at_hand = loaded->items[loaded->count - 1].frame;
    }
    size_t bytes = 0;
    for (tas_frame frame = interval; frame <= last && frame - interval < at_hand;
         frame += interval) {
        size_t count = out->count;
        TAS_TRY(add_latest(timeline, frame - interval, frame, out));
        bytes += out->count > count ? out->items[count].size : 0;
        if (bytes > MOST_BYTES) {
            tas_filed_states_remove(out, count, out->count);
            break;
        }
    }
    return TAS_OK;
}

tas_status tas_keyframes_collect(tas_timeline *timeline, tas_filed_states *out) {
    /* A state that cannot be filed as the origin cannot be as a keyframe either. */
    if (timeline->keyframe_interval == 0 || !timeline->movie->contents.origin.bytes) {
        return TAS_OK;
    }
    revive(timeline);
    tas_snapshot *live = NULL;
    TAS_TRY(tas_runner_begin_detour(&timeline->runner, &live));
    return tas_runner_end_detour(&timeline->runner, live, add_spaced(timeline, out));
}
