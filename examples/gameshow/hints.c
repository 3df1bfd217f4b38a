#include "hints.h"

static uint64_t mix(uint64_t digest, int64_t value) {
    return (digest ^ (uint64_t)value) * UINT64_C(0x100000001B3);
}

/* Of the clicks from the start of the scene to the failure on screen. */
static tas_status digest_attempt(const show_state *show, tas_timeline *timeline, uint64_t *digest) {
    tas_frame start = tas_timeline_frame(timeline) - show->clock;
    *digest = 1;
    for (int32_t clock = 0; clock < show->clock - show->phase_clock; clock++) {
        show_input input;
        tas_status status = tas_timeline_get_input(timeline, start + clock, &input);
        if (status != TAS_OK) {
            return status;
        }
        if (input.click) {
            *digest = mix(mix(mix(*digest, clock), input.x), input.y);
        }
    }
    return TAS_OK;
}

tas_status hints_note_failure(hint_notes *notes, const show_state *show, tas_timeline *timeline) {
    uint64_t attempt;
    tas_status status = digest_attempt(show, timeline, &attempt);
    for (int index = 0; index < notes->failures; index++) {
        if (notes->attempts[index] == attempt) {
            return status;
        }
    }
    if (status == TAS_OK && notes->failures < HINT_LEVELS) {
        notes->attempts[notes->failures++] = attempt;
    }
    return status;
}

void hints_note_request(hint_notes *notes) {
    notes->requests += notes->requests < HINT_LEVELS;
}

int hints_level(const hint_notes *notes, const show_state *show) {
    bool failing = show->phase == PHASE_FAILED;
    /* The failure on screen does not count, nor does the stored click that brought a hint up. */
    int level = notes->failures - (failing && notes->failures > 0) + notes->requests +
                show->hints_asked - (!failing && show->hints_asked > 0);
    return level < HINT_LEVELS ? level : HINT_LEVELS - 1;
}
