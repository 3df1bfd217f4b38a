/* Sealing segments and packing keyframes, a share with each capture. */
#include "history/internal.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    /* Sealing waits until the playhead is this far away, since a rollback may come back. */
    SEALING_DISTANCE = 32,
    UNSEALED_DISTANCE = 2 * TAS_SEGMENT_STEPS,
    /* Sealing a delta is up to twice its size in work, and must keep up with the capturing. */
    SHARE_IN_DELTAS = 2,
    RETRY_ORDER_EVERY = 32, /* segments */
    SMALLEST_SHARE = 1024,
    PAGE_WORK = 2 * TAS_PAGE_SIZE,
    DENSE_BYTES = 8192 /* below this many changed bytes a frame, sealing is cheap anyway */
};

void tas_upkeep_add(tas_history *history, tas_segment *segment) {
    if (!segment->pending && history->window == 0) {
        tas_segment **link = &history->pending;
        while (*link) {
            link = &(*link)->next_pending;
        }
        *link = segment;
        segment->next_pending = NULL;
        segment->pending = true;
    }
}

void tas_upkeep_remove(tas_history *history, tas_segment *segment) {
    if (segment->pending) {
        tas_segment **link = &history->pending;
        while (*link != segment) {
            link = &(*link)->next_pending;
        }
        *link = segment->next_pending;
        segment->pending = false;
    }
}

static void stop_sealing(tas_history *history) {
    tas_sealer_release(&history->sealer);
    history->sealing = NULL;
}

void tas_upkeep_interrupt(tas_history *history, const tas_segment *segment) {
    if (history->sealing == segment) {
        stop_sealing(history);
    }
    for (size_t slot = 0; slot < TAS_UNSEALERS; slot++) {
        if (history->unsealers[slot].sealed == &segment->sealed) {
            tas_unsealer_release(&history->unsealers[slot], &history->recent_memory);
        }
    }
}

bool tas_upkeep_changes_are_dense(const tas_history *history, const tas_changes *changes) {
    return history->is_cache && changes->byte_count > DENSE_BYTES &&
           changes->lines.count * TAS_LINE_SIZE > tas_history_state_size(history) / 3;
}

/* The usual frame decides, so that one level load does not. */
bool tas_upkeep_is_dense(const tas_history *history, const tas_segment *segment) {
    size_t dense_count = 0;
    for (size_t i = 0; segment->deltas.byte_count > DENSE_BYTES * segment->deltas.count &&
                       i < segment->deltas.count;
         i++) {
        dense_count += tas_upkeep_changes_are_dense(history, &segment->deltas.items[i]->changes);
    }
    return dense_count > segment->deltas.count / 2;
}

/* Columns nearly always win. Where lines change in bulk and columns pack them poorly, the other
 * order is tried too, and the better one is kept to, with a new trial now and then. */
static tas_order choose_order(tas_history *history, const tas_deltas *deltas) {
    const double *ratios = history->packing_ratios;
    if (deltas->byte_count < deltas->size / 3 || ratios[TAS_BY_COLUMN] < 1.0 / 16) {
        return TAS_BY_COLUMN;
    }
    bool trial = ++history->seal_count % RETRY_ORDER_EVERY == 0;
    return (ratios[TAS_BY_FRAME] < ratios[TAS_BY_COLUMN]) != trial ? TAS_BY_FRAME : TAS_BY_COLUMN;
}

/* The first eighth of a trial by frame warms zstd up, and the second tells how it will end. */
static bool trial_is_lost(tas_history *history) {
    const tas_sealer *sealer = &history->sealer;
    const tas_deltas *deltas = sealer->deltas;
    size_t eighths = 8 * sealer->result.stream_size / deltas->size;
    if (sealer->result.order != TAS_BY_FRAME || history->trial_eighths >= 2 ||
        eighths == history->trial_eighths) {
        return false;
    }
    history->trial_eighths = eighths;
    if (eighths == 1) {
        history->trial_warm_up = sealer->packed.size;
        return false;
    }
    double *ratios = history->packing_ratios;
    ratios[TAS_BY_FRAME] =
        8 * (double)(sealer->packed.size - history->trial_warm_up) / (double)deltas->byte_count;
    return ratios[TAS_BY_FRAME] > ratios[TAS_BY_COLUMN];
}

static tas_status seal_some(tas_history *history, tas_segment *segment, size_t *work) {
    if (!history->sealing) {
        tas_sealer_start(&history->sealer, &history->recent_memory, &history->codec,
                         &segment->deltas, choose_order(history, &segment->deltas));
        history->sealing = segment;
        history->trial_eighths = 0;
        history->trial_warm_up = 0;
    } else if (trial_is_lost(history)) {
        tas_sealer_restart(&history->sealer, TAS_BY_COLUMN);
    }
    tas_status status = tas_sealer_work(&history->sealer, work, &segment->sealed);
    if (tas_segment_is_sealed(segment)) {
        history->packing_ratios[segment->sealed.order] =
            (double)segment->sealed.packed_size / (double)(segment->deltas.byte_count + 1);
        history->recent_memory.used -= segment->sealed.packed_size;
        history->sealed_memory.used += segment->sealed.packed_size;
        tas_deltas_release(&segment->deltas, &history->recent_memory);
    }
    if (status != TAS_OK || tas_segment_is_sealed(segment)) {
        stop_sealing(history);
    }
    return status;
}

static bool is_ripe(const tas_history *history, const tas_segment *segment) {
    tas_frame wait = segment->steps < SEALING_DISTANCE ? segment->steps : SEALING_DISTANCE;
    return tas_segment_distance(segment, history->playhead) > wait &&
           tas_segment_distance(segment, history->shadow_frame) > 0;
}

/* The oldest segment with something to do now. It drops the finished ones from the list. */
static tas_segment *next_job(tas_history *history, bool all) {
    if (history->sealing) {
        return history->sealing; /* packing a page would cut its stream off */
    }
    tas_segment *next;
    for (tas_segment *segment = history->pending; segment; segment = next) {
        next = segment->next_pending;
        if (!tas_keyframe_is_packed(segment->keyframe)) {
            return segment;
        }
        if (segment->deltas.count == 0) {
            tas_upkeep_remove(history, segment);
        } else if (all || is_ripe(history, segment)) {
            return segment;
        }
    }
    return NULL;
}

static tas_status do_job(tas_history *history, tas_segment *segment, size_t *work) {
    tas_status status = TAS_OK;
    bool packing = !tas_keyframe_is_packed(segment->keyframe);
    bool dense = !packing && !history->sealing && tas_upkeep_is_dense(history, segment);
    *work = 0;
    segment->pinned = true;
    if (packing) {
        *work = PAGE_WORK;
        status = tas_keyframe_pack_page(&history->keyframes, segment->keyframe);
    } else if (!dense) {
        status = seal_some(history, segment, work);
    }
    segment->pinned = false;

    size_t index = tas_index_count_through(history, segment->first) - 1;
    if (dense) {
        tas_budget_strip(history, index);
    } else {
        tas_index_prune(history, index);
    }
    return status;
}

static void release_far_unsealers(tas_history *history, tas_frame distance) {
    for (size_t slot = 0; slot < TAS_UNSEALERS; slot++) {
        tas_unsealer *unsealer = &history->unsealers[slot];
        const uint8_t *sealed = (const uint8_t *)unsealer->sealed;
        if (sealed) {
            const void *segment = sealed - offsetof(tas_segment, sealed);
            if (tas_segment_distance(segment, history->playhead) >= distance) {
                tas_unsealer_release(unsealer, &history->recent_memory);
            }
        }
    }
}

void tas_upkeep_do_share(tas_history *history) {
    tas_segment *segment = next_job(history, false);
    if (!segment) {
        return;
    }
    size_t backlog = 0;
    for (const tas_segment *each = history->pending; each; each = each->next_pending) {
        backlog += is_ripe(history, each);
    }
    size_t share = tas_max(history->usual_delta_size * SHARE_IN_DELTAS, SMALLEST_SHARE);
    share += share * (tas_max(backlog, 2) - 2) / 4;
    /* A failure costs no frame, so it is not the capture's: the next one tries again. */
    for (size_t work; segment && do_job(history, segment, &work) == TAS_OK && work < share;
         segment = next_job(history, false)) {
        share -= work;
    }
    release_far_unsealers(history, UNSEALED_DISTANCE);
}

tas_status tas_upkeep_do_all(tas_history *history) {
    release_far_unsealers(history, 0);
    for (tas_segment *segment; (segment = next_job(history, true));) {
        size_t work;
        TAS_TRY(do_job(history, segment, &work));
    }
    return TAS_OK;
}
