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

static const tas_hashes *hashes_of(const tas_timeline *timeline) {
    return &timeline->movie->contents.document.branch.hashes;
}

/* The frame of the last of the first `count` hashes. Before them all comes the origin's. */
static tas_frame last_frame(const tas_hashes *hashes, int64_t count) {
    return count > 0 ? tas_hashes_at(hashes, count - 1).frame : 0;
}

bool tas_hashing_wants(void *user, tas_frame frame) {
    const tas_timeline *timeline = user;
    const tas_hashes *hashes = hashes_of(timeline);
    if (frame > last_frame(hashes, hashes->count)) {
        return tas_hashing_is_due(timeline, frame);
    }
    uint64_t hash;
    return timeline->compares && tas_hashes_find(hashes, frame, &hash);
}

static tas_status disagreement(tas_frame agreed, tas_frame frame) {
    if (agreed + 1 < frame) {
        return TAS_ERROR(TAS_ERROR_DESYNC,
                         "the game first disagrees with the movie in frames %" PRId64
                         " to %" PRId64,
                         agreed + 1, frame);
    }
    return TAS_ERROR(TAS_ERROR_DESYNC, "the game first disagrees with the movie at frame %" PRId64,
                     frame);
}

/* Takes the present message as the reason. */
static void note_desync(tas_timeline *timeline) {
    timeline->compares = false;
    timeline->caveats.flags |= TAS_CAVEAT_DESYNCED;
    (void)snprintf(timeline->caveats.why, sizeof timeline->caveats.why, "%s", tas_last_error());
    /* They are of a run that this game does not repeat. */
    tas_filed_states_release(&timeline->keyframes);
}

void tas_hashing_take(void *user, tas_frame frame, uint64_t hash) {
    tas_timeline *timeline = user;
    const tas_hashes *hashes = hashes_of(timeline);
    uint64_t expected;
    if (!tas_hashes_find(hashes, frame, &expected)) {
        (void)tas_movie_note_hash(timeline->movie, frame, hash);
    } else if (timeline->compares && hash != expected) {
        (void)disagreement(last_frame(hashes, tas_hashes_before(hashes, frame)), frame);
        note_desync(timeline);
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

typedef struct verdict {
    tas_frame agreed;
    tas_frame disagreed;
} verdict;

static tas_status replay_and_compare(tas_timeline *timeline, verdict *found) {
    tas_greenzone *zone = &timeline->runner.greenzone;
    const tas_hashes *hashes = hashes_of(timeline);
    TAS_TRY(tas_greenzone_restore_snapshot(zone, zone->origin));
    found->agreed = 0;
    for (int64_t i = 0; i < hashes->count; i++) {
        tas_frame_hash expected = tas_hashes_at(hashes, i);
        uint64_t hash = 0;
        TAS_TRY(tas_runner_replay(&timeline->runner, found->agreed, expected.frame));
        TAS_TRY(tas_greenzone_hash(zone, &hash));
        if (hash != expected.hash) {
            found->disagreed = expected.frame;
            return disagreement(found->agreed, expected.frame);
        }
        found->agreed = expected.frame;
    }
    return TAS_OK;
}

static tas_status verify(tas_timeline *timeline, verdict *found) {
    if (hashes_of(timeline)->count == 0) {
        return TAS_ERROR(TAS_ERROR_MISSING, "the movie has no hashes to compare with");
    }
    tas_snapshot *live = NULL;
    TAS_TRY(tas_runner_begin_detour(&timeline->runner, &live));
    tas_status status = replay_and_compare(timeline, found);
    if (found->disagreed != TAS_NO_FRAME) {
        note_desync(timeline);
        timeline->must_report = false;
    }
    return tas_runner_end_detour(&timeline->runner, live, status);
}

tas_status tas_timeline_verify(tas_timeline *timeline, tas_frame *agreed, tas_frame *disagreed) {
    TAS_NEED(timeline);
    verdict found = {TAS_NO_FRAME, TAS_NO_FRAME};
    tas_status status = tas_timeline_enter(timeline, __func__);
    if (status == TAS_OK) {
        status = tas_timeline_leave(timeline, verify(timeline, &found));
    }
    if (agreed) {
        *agreed = found.agreed;
    }
    if (disagreed) {
        *disagreed = found.disagreed;
    }
    return status;
}
