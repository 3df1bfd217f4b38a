/* Replaying a movie against its hashes. */
#include "timeline/internal.h"

typedef struct verdict {
    tas_frame agreed;
    tas_frame disagreed;
} verdict;

static tas_status replay_and_compare(tas_timeline *timeline, verdict *found) {
    tas_greenzone *zone = &timeline->runner.greenzone;
    const tas_hashes *hashes = tas_timeline_hashes(timeline);
    TAS_TRY(tas_state_restore_snapshot(zone->desc.state, zone->origin));
    found->agreed = 0;
    for (int64_t i = 0; i < hashes->count; i++) {
        tas_frame_hash expected = tas_hashes_at(hashes, i);
        uint64_t hash = 0;
        TAS_TRY(tas_runner_replay(&timeline->runner, found->agreed, expected.frame));
        TAS_TRY(tas_greenzone_hash(zone, &hash));
        if (hash != expected.hash) {
            found->disagreed = expected.frame;
            return tas_hashing_disagreement(found->agreed, expected.frame);
        }
        found->agreed = expected.frame;
    }
    return TAS_OK;
}

static tas_status verify(tas_timeline *timeline, verdict *found) {
    if (tas_timeline_hashes(timeline)->count == 0) {
        return TAS_ERROR(TAS_ERROR_MISSING, "the movie has no hashes to compare with");
    }
    tas_snapshot *live = NULL;
    TAS_TRY(tas_runner_begin_detour(&timeline->runner, &live));
    tas_status status = replay_and_compare(timeline, found);
    if (found->disagreed != TAS_NO_FRAME) {
        tas_hashing_note_desync(timeline);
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
