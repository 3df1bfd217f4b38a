#include "history/seal.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/effort.h"

enum {
    ROLLBACK_DISTANCE = 32,
    SEGMENTS_PER_TRIAL = 16,
    FEW_PAGES = 8,
    FEWEST_VERSIONS = 4,
    EFFORT_PER_BYTE = 3,
    SMALLEST_PIECE = 2 << 10,
    LARGEST_PIECE = 32 << 10,
    BUDGET_PER_PIECE = 64,
    /* From this budget up there is room for a long reach, and for versions. */
    ROOMY_BUDGET = 4 << 20,
    LONG_REACH = 224 << 10, /* from a console's sprite table to its copy in RAM */
    LIGHT_DELTA_SIZE = 1024
};

static bool is_ripe(const tas_segment *segment, tas_frame playhead) {
    tas_frame wait = segment->steps < ROLLBACK_DISTANCE ? segment->steps : ROLLBACK_DISTANCE;
    return !tas_keyframe_is_packed(segment->keyframe) ||
           (segment->deltas.count > 0 &&
            (playhead == TAS_NO_FRAME || tas_segment_distance(segment, playhead) > wait));
}

tas_segment *tas_seal_next(tas_store *store, tas_frame playhead) {
    tas_segment *next;
    for (tas_segment *segment = store->pending; segment; segment = next) {
        next = segment->next_pending;
        if (segment->sealer || is_ripe(segment, playhead)) {
            return segment;
        }
        tas_segment_set_pending(store, segment, segment->deltas.count > 0);
    }
    return NULL;
}

size_t tas_seal_backlog(const tas_store *store, tas_frame playhead) {
    size_t count = 0;
    for (const tas_segment *segment = store->pending; segment; segment = segment->next_pending) {
        count += is_ripe(segment, playhead);
    }
    return count;
}

/* So little changes that time hardly matters, and the memory that sealing keeps would. */
static bool is_light(const tas_deltas *deltas) {
    return deltas->bytes.size <= deltas->count * LIGHT_DELTA_SIZE;
}

static tas_status create_sealer(tas_store *store, tas_segment *segment, bool by_column) {
    const tas_deltas *deltas = &segment->deltas;
    size_t spendable = tas_store_spendable(store);
    bool is_roomy = spendable >= ROOMY_BUDGET;
    tas_sealer_desc desc = {
        .memory = &store->recent_memory,
        .keyframes = &store->keyframes,
        .deltas = deltas,
        .start =
            is_roomy && !by_column && deltas->count >= FEWEST_VERSIONS ? segment->keyframe : NULL,
        .piece_size = tas_min(tas_max(spendable / BUDGET_PER_PIECE, SMALLEST_PIECE), LARGEST_PIECE),
        .reach = is_roomy && is_light(deltas) ? LONG_REACH : 0,
    };
    return tas_sealer_create(&desc, &segment->sealer);
}

/* Only trying tells which way suits dense regions. The other one is tried now and then, and given
 * up as soon as it has done worse, so a trial costs time but never bytes. */
static tas_status start_sealing(tas_sealing *sealing, tas_store *store, tas_segment *segment) {
    sealing->is_trial = false;
    TAS_TRY(create_sealer(store, segment, false));
    if (!tas_sealer_has_dense_regions(segment->sealer)) {
        return TAS_OK;
    }
    sealing->is_trial = sealing->ratio > 0 && sealing->until_trial == 0;
    sealing->until_trial -= sealing->until_trial > 0;
    if (sealing->by_column == sealing->is_trial) {
        return TAS_OK;
    }
    tas_segment_stop_sealing(segment);
    return create_sealer(store, segment, true);
}

static tas_status seal_some(tas_sealing *sealing, tas_store *store, tas_segment *segment,
                            bool thorough, size_t *work) {
    TAS_TRY(segment->sealer ? TAS_OK : start_sealing(sealing, store, segment));
    TAS_TRY(tas_sealer_work(segment->sealer, thorough, work));
    const tas_sealed *result = tas_sealer_result(segment->sealer);
    double ratio = (double)result->packed_size / (double)(segment->deltas.changed_bytes + 1);
    /* Columns are slower to seek through, so they must do clearly better. */
    bool is_lost = sealing->is_trial && ratio > sealing->ratio * (sealing->by_column ? 1.25 : 0.8);
    if (sealing->is_trial && (is_lost || result->packed)) {
        sealing->is_trial = false;
        sealing->until_trial = SEGMENTS_PER_TRIAL;
        sealing->by_column ^= !is_lost;
    }
    /* The first has nothing to be held against, so it is itself the subject of the first trial. */
    bool is_first =
        result->packed && sealing->ratio == 0 && tas_sealer_has_dense_regions(segment->sealer);
    sealing->ratio = is_first ? ratio : sealing->ratio;
    if (is_lost || is_first) {
        tas_segment_stop_sealing(segment);
    } else if (result->packed) {
        bool was_light = is_light(&segment->deltas);
        if (sealing->by_column || tas_sealer_has_dense_regions(segment->sealer)) {
            sealing->ratio = ratio;
        }
        TAS_TRY(tas_segment_finish_sealing(store, segment));
        if (was_light) {
            tas_store_rest(store);
        }
    }
    return TAS_OK;
}

tas_status tas_seal_work(tas_sealing *sealing, tas_store *store, tas_segment *segment,
                         bool thorough, uint64_t *effort) {
    if (!tas_keyframe_is_packed(segment->keyframe)) {
        *effort = tas_effort_of_packing(TAS_PAGE_SIZE);
        /* The time that a large lone keyframe takes decides how near the next may be. */
        bool is_hasty = !segment->joined && segment->keyframe->page_count > FEW_PAGES;
        return tas_keyframe_pack_page(&store->keyframes, segment->keyframe,
                                      is_hasty   ? TAS_HASTY
                                      : thorough ? TAS_THOROUGH
                                                 : TAS_QUICK);
    }
    size_t work = 0;
    tas_status status = seal_some(sealing, store, segment, thorough, &work);
    *effort = (uint64_t)(work + 1) * EFFORT_PER_BYTE;
    return status;
}
