/* Which states the movie keeps a hash of, and what follows when one disagrees. */
#include "timeline/internal.h"

#include <inttypes.h>
#include <stdio.h>

/* A hash costs time by the state's size, and nine bytes of file. Each tier's frames are among those
 * of the tiers before it. */
static const struct {
    size_t state_size;
    tas_frame frames;
    tas_frame interval;
} tiers[] = {
    {16 << 10, 1 << 15, 1},
    {1 << 20, 1 << 20, 16},
    {SIZE_MAX, INT64_MAX, 256},
};

bool tas_hashing_is_due(const tas_timeline *timeline, tas_frame frame) {
    if (timeline->hash_interval > 0) {
        return frame % timeline->hash_interval == 0;
    }
    size_t tier = 0;
    while (timeline->runner.greenzone.state_size > tiers[tier].state_size ||
           frame > tiers[tier].frames) {
        tier++;
    }
    return frame % tiers[tier].interval == 0;
}

/* The frame of the last of the first `count` hashes. Before them all comes the origin's. */
static tas_frame last_frame(const tas_hashes *hashes, int64_t count) {
    return count > 0 ? tas_hashes_at(hashes, count - 1).frame : 0;
}

bool tas_hashing_wants(void *user, tas_frame frame) {
    const tas_timeline *timeline = user;
    const tas_hashes *hashes = tas_timeline_hashes(timeline);
    if (frame > last_frame(hashes, hashes->count)) {
        return tas_hashing_is_due(timeline, frame);
    }
    uint64_t hash;
    return timeline->compares && tas_hashes_find(hashes, frame, &hash);
}

tas_status tas_hashing_disagreement(tas_frame agreed, tas_frame frame) {
    if (agreed + 1 < frame) {
        return TAS_ERROR(TAS_ERROR_DESYNC,
                         "the game first disagrees with the movie in frames %" PRId64
                         " to %" PRId64,
                         agreed + 1, frame);
    }
    return TAS_ERROR(TAS_ERROR_DESYNC, "the game first disagrees with the movie at frame %" PRId64,
                     frame);
}

void tas_hashing_note_desync(tas_timeline *timeline) {
    timeline->compares = false;
    timeline->caveats.flags |= TAS_CAVEAT_DESYNCED;
    (void)snprintf(timeline->caveats.why, sizeof timeline->caveats.why, "%s", tas_last_error());
    /* They are of a run that this game does not repeat. */
    tas_keyframes_replace(timeline, NULL);
}

void tas_hashing_take(void *user, tas_frame frame, uint64_t hash) {
    tas_timeline *timeline = user;
    const tas_hashes *hashes = tas_timeline_hashes(timeline);
    uint64_t expected;
    if (!tas_hashes_find(hashes, frame, &expected)) {
        (void)tas_movie_note_hash(timeline->movie, frame, hash);
    } else if (timeline->compares && hash != expected) {
        (void)tas_hashing_disagreement(last_frame(hashes, tas_hashes_before(hashes, frame)), frame);
        tas_hashing_note_desync(timeline);
        timeline->must_report = true;
        tas_greenzone_drop_after(&timeline->runner.greenzone, frame); /* keyframes may lie there */
    }
}

tas_status tas_hashing_report(tas_timeline *timeline) {
    if (!timeline->must_report) {
        return TAS_OK;
    }
    timeline->must_report = false;
    return TAS_ERROR(TAS_ERROR_DESYNC, "%s", timeline->caveats.why);
}
