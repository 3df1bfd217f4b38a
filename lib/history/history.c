/* The entry points. An allocation that the budget refuses only fails, and tells its need; these
 * evict, and try again. */
#include "base/bits.h"
#include "base/error.h"
#include "history/cache.h"
#include "history/capture.h"
#include "history/evict.h"
#include "history/route.h"
#include "history/seal.h"
#include "state/attach.h"

enum {
    HIGHEST_LEVEL = 19,
    FIRST_FRAME_ROOM = 4096,
    ROOM_FOR_CHANGES = 8192,
    MOST_ROOM_FOR_CHANGES = 1 << 20,
    TIDYING_PATIENCE = 64,  /* calls after which a game no longer counts as one that tidies */
    TOLERATED_BACKLOG = 2,  /* segments */
    SMALLEST_SHARE = 2000,  /* of sealing, in the unit of tas_effort */
    CAPTURES_TO_PACK = 256, /* most of a keyframe */
    TIDYING_SHARE = 100000,
    UNSEALING_SHARE = 64 << 10,
    UNSEALED_DISTANCE = 2 * TAS_SEGMENT_STEPS,
    CAPTURES_PER_TRIM = 1024
};

struct tas_history {
    tas_state *state;
    tas_memory *memory;
    bool is_cache;
    bool budget_follows_state;
    tas_holdings held;
    tas_costs costs;
    tas_sealing sealing;

    tas_frame playhead;
    tas_frame rewind_speed; /* zero unless the latest call was a short step back */
    unsigned patience;      /* while there is any, the work that can wait is left to tidying */
    uint64_t usual_effort;  /* of sealing one capture */
    int64_t owed;           /* sealing that the captures are behind with */
    unsigned until_trim;
};

/* Whether a call that gave `status` is worth repeating, now that room has been made for it. Work
 * that the frames can do without gets no more than half of the budget. */
static bool made_room(tas_history *history, tas_status status) {
    size_t wanted = history->memory->wanted;
    return status == TAS_ERROR_BUDGET && wanted <= tas_store_spendable(&history->held.store) / 2 &&
           tas_evict(&history->held, history->playhead, wanted, false);
}

static bool made_room_at_any_cost(tas_history *history, tas_status status) {
    size_t wanted = history->memory->wanted;
    return status == TAS_ERROR_BUDGET && wanted <= tas_store_spendable(&history->held.store) &&
           tas_evict(&history->held, history->playhead, wanted, true);
}

/* Gives back what a large frame left behind. */
static void trim(tas_history *history) {
    tas_state_trim_images(history->state);
    tas_evict_slack(&history->held);
    history->until_trim = CAPTURES_PER_TRIM;
}

static size_t default_budget(const tas_shadow *shadow) {
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        size += tas_max(shadow->regions[i].size, shadow->regions[i].live_size);
    }
    return TAS_LEAST_DEFAULT_BUDGET + 4 * tas_min(size, SIZE_MAX / 8);
}

static tas_status refuse(size_t budget, size_t need) {
    return TAS_ERROR(TAS_ERROR_BUDGET, "the budget is %zu bytes, and this state needs at least %zu",
                     budget, need);
}

/* Makes all that is held fit the budget, with room for a frame. If the working set alone does not,
 * it fails and forgets nothing. */
static tas_status fit(tas_history *history) {
    tas_memory *memory = history->memory;
    size_t working = memory->used - tas_store_evictable(&history->held.store);
    if (working + FIRST_FRAME_ROOM > memory->limit) {
        return refuse(memory->limit, working + FIRST_FRAME_ROOM);
    }
    if (memory->used + memory->reserved > memory->limit) {
        tas_evict(&history->held, history->playhead, 0, true);
    }
    return TAS_OK;
}

static tas_status gather_within_budget(tas_history *history) {
    tas_status status = tas_state_gather(history->state);
    if (status == TAS_ERROR_BUDGET) {
        trim(history);
        do {
            status = tas_state_gather(history->state);
            history->memory->wanted += FIRST_FRAME_ROOM;
        } while (made_room_at_any_cost(history, status));
    }
    return status;
}

/* The default budget grows with the state, so it never refuses the working set. */
static tas_status gather_and_raise_budget(tas_history *history) {
    tas_memory *memory = history->memory;
    size_t limit = memory->limit;
    size_t used = memory->used;
    memory->limit = SIZE_MAX - 1; /* no limit at all would make buffers roomier */
    tas_status status = tas_state_gather(history->state);
    memory->limit = limit;
    if (memory->used != used) {
        size_t working = memory->used - tas_store_evictable(&history->held.store);
        memory->limit = tas_max(tas_max(limit, default_budget(history->held.store.shadow)),
                                working + TAS_LEAST_DEFAULT_BUDGET / 2);
        (void)fit(history);
    }
    return status;
}

static tas_status gather(tas_history *history) {
    TAS_TRY(tas_state_check_usable(history->state));
    if (history->until_trim-- == 0) {
        trim(history);
    }
    tas_status status = history->budget_follows_state ? gather_and_raise_budget(history)
                                                      : gather_within_budget(history);
    status = status == TAS_OK ? fit(history) : status;
    if (status == TAS_ERROR_BUDGET) {
        trim(history);
    }
    return status;
}

/* Builds the working set, and a packed keyframe for the first capture to share its pages with. */
static tas_status warm_up(tas_history *history, const tas_history_desc *desc) {
    tas_store *store = &history->held.store;
    tas_shadow *shadow = tas_state_shadow(history->state);
    TAS_TRY(tas_state_check_usable(history->state));
    TAS_TRY(tas_state_gather(history->state));
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_shadow_compare(shadow, i, true);
    }
    TAS_TRY(tas_costs_init(&history->costs, shadow));
    TAS_TRY(tas_store_init(store, shadow, desc->window, desc->level,
                           desc->budget ? desc->budget : SIZE_MAX));
    if (desc->window == 0) {
        tas_keyframe *keyframe;
        TAS_TRY(tas_keyframe_take(&store->keyframes, 0, &keyframe));
        tas_keyframe_release(&store->keyframes, keyframe);
    }
    size_t need = history->memory->used + ROOM_FOR_CHANGES +
                  tas_min(tas_shadow_size(shadow) / 4, MOST_ROOM_FOR_CHANGES);
    if (desc->budget > 0 && desc->budget < need) {
        return refuse(desc->budget, need);
    }
    history->budget_follows_state = desc->budget == 0;
    history->memory->limit = desc->budget ? desc->budget : tas_max(need, default_budget(shadow));
    return TAS_OK;
}

static void release(tas_history *history) {
    tas_state *state = history->state;
    tas_memory *memory = history->memory;
    tas_holdings_release(&history->held);
    tas_costs_release(&history->costs);
    memory->limit = SIZE_MAX;
    tas_free(memory, history, sizeof *history);
    tas_state_release_working_set(state);
}

static tas_status create(const tas_history_desc *desc, bool is_cache, tas_history **out) {
    tas_memory *memory = tas_state_working_memory(desc->state);
    tas_history *history = tas_allocate(memory, sizeof *history);
    if (!history) {
        return tas_memory_failure(memory);
    }
    *history = (tas_history){.state = desc->state, .memory = memory, .is_cache = is_cache};
    history->held.segments = tas_segments_make(&history->held.store);
    tas_status status = warm_up(history, desc);
    if (status != TAS_OK) {
        release(history);
        return status;
    }
    *out = history;
    return TAS_OK;
}

static tas_status check_desc(const tas_history_desc *desc) {
    if (desc->level > HIGHEST_LEVEL) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "zstd level %d is above the highest, %d",
                         (int)desc->level, HIGHEST_LEVEL);
    }
    return tas_check_reserved("tas_history_desc", desc->reserved, TAS_COUNT(desc->reserved));
}

tas_status tas_history_create(const tas_history_desc *desc, tas_history **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(desc);
    TAS_NEED(desc->state);
    TAS_TRY(check_desc(desc));
    TAS_TRY(tas_state_attach(desc->state, TAS_OWNER_HISTORY));
    tas_status status = create(desc, false, out);
    if (status != TAS_OK) {
        tas_state_detach(desc->state);
    }
    return status;
}

tas_status tas_history_create_cache(const tas_history_desc *desc, tas_history **out) {
    *out = NULL;
    TAS_TRY(check_desc(desc));
    return create(desc, true, out);
}

void tas_history_destroy(tas_history *history) {
    if (history) {
        tas_state *attached = history->is_cache ? NULL : history->state;
        release(history);
        if (attached) {
            tas_state_detach(attached);
        }
    }
}

tas_status tas_history_set_budget(tas_history *history, size_t budget) {
    history->budget_follows_state = budget == 0;
    history->memory->limit = budget ? budget : default_budget(history->held.store.shadow);
    tas_store_rest(&history->held.store);
    trim(history);
    return fit(history);
}

/* Seals and packs for about `effort`, or until nothing is ripe. It leaves what is still owed. */
static tas_status seal(tas_history *history, tas_frame playhead, bool thorough, int64_t *effort) {
    tas_store *store = &history->held.store;
    for (tas_segment *segment; *effort > 0 && (segment = tas_seal_next(store, playhead));) {
        uint64_t done = 0;
        tas_status status = tas_seal_work(&history->sealing, store, segment, thorough, &done);
        *effort -= (int64_t)done;
        TAS_TRY(made_room(history, status) ? TAS_OK : status);
    }
    return TAS_OK;
}

static void close_far_segments(tas_history *history, tas_frame distance) {
    tas_store *store = &history->held.store;
    for (size_t slot = 0; slot < TAS_UNSEALERS; slot++) {
        tas_segment *segment = store->unsealed[slot];
        if (segment && tas_segment_distance(segment, history->playhead) >= distance) {
            tas_segment_close(store, segment);
        }
    }
}

/* Sealing must keep up with capturing, so a capture does twice what it brings. */
uint64_t tas_history_catch_up(tas_history *history) {
    history->patience -= history->patience > 0;
    close_far_segments(history, UNSEALED_DISTANCE);
    size_t backlog = tas_seal_backlog(&history->held.store, history->playhead);
    if (backlog <= (history->patience > 0 ? TOLERATED_BACKLOG : 0)) {
        return 0;
    }
    const tas_pages *pages = &history->held.store.keyframes.pages;
    uint64_t packing = tas_effort_of_packing(pages->borrowed_size + pages->copied_size);
    uint64_t share = 2 * history->usual_effort + packing / CAPTURES_TO_PACK + SMALLEST_SHARE;
    int64_t owed = history->owed += (int64_t)(share + share * (backlog - 1) / 4);
    /* A failure costs no frame, so it is not the capture's: a later one tries again. */
    (void)seal(history, history->playhead, false, &history->owed);
    uint64_t done = (uint64_t)(owed - history->owed);
    history->owed = history->owed < 0 ? history->owed : 0;
    return done;
}

static void finish_capture(tas_history *history, bool forces_keyframe) {
    while (made_room(history, tas_capture_finish(&history->held.segments, forces_keyframe))) {
    }
}

static tas_status add_lasting(tas_history *history, tas_keeping *keeping, bool keeps_later) {
    tas_segments *list = &history->held.segments;
    tas_capture capture = {keeping->frame, keeps_later, keeping->longest_step > 1, &history->costs,
                           .effort = {0}};
    tas_frame longest = keeping->longest_step ? keeping->longest_step : (tas_frame)UINT32_MAX;
    tas_status status;
    do {
        tas_frame previous = tas_segments_nearest(list, capture.frame - 1);
        bool is_near = previous != TAS_NO_FRAME && capture.frame - previous <= longest;
        status = is_near ? tas_capture_step(list, previous, &capture) : TAS_ERROR_LIMIT;
    } while (made_room(history, status));
    if (status == TAS_ERROR_LIMIT || status == TAS_ERROR_BUDGET) {
        do {
            status = tas_capture_alone(list, &capture);
        } while (made_room_at_any_cost(history, status));
    }
    keeping->effort = capture.effort;
    return status;
}

static tas_status add_passing(tas_history *history, tas_keeping *keeping) {
    tas_holdings *held = &history->held;
    if (keeping->keep_to > 0) {
        tas_spurs_keep(&held->spurs, &held->segments, keeping->keep_from, keeping->keep_to);
    }
    tas_status status;
    do {
        tas_frame base = tas_segments_nearest(&held->segments, keeping->frame);
        status = base == TAS_NO_FRAME ? TAS_ERROR_LIMIT : tas_route_go(&held->segments, base);
        if (status == TAS_OK) {
            status = tas_spurs_add(&held->spurs, &held->segments, keeping->frame, &keeping->effort);
        }
    } while (made_room(history, status));
    return status == TAS_ERROR_LIMIT ? TAS_ERROR_BUDGET : status;
}

/* All that the game can refuse comes before any frame changes. */
static tas_status add_frame(tas_history *history, tas_keeping *keeping, bool keeps_later,
                            uint64_t *hash) {
    tas_holdings *held = &history->held;
    TAS_TRY(gather(history));
    TAS_TRY(hash ? tas_state_call_own_hashes(history->state) : TAS_OK);
    history->playhead = keeping->frame;
    history->rewind_speed = 0;
    tas_status status = keeping->is_passing ? add_passing(history, keeping)
                                            : add_lasting(history, keeping, keeps_later);
    keeping->was_added = status == TAS_OK;
    if (status == TAS_OK && hash) {
        *hash = tas_state_hash_compared(history->state);
    }
    if (status == TAS_OK && !keeping->is_passing) {
        finish_capture(history, false);
    }
    if (status == TAS_OK && held->store.window > 0) {
        tas_segments_drop_before(&held->segments, keeping->frame - held->store.window);
    }
    uint64_t brought = keeping->is_passing ? 0 : keeping->effort.keeping;
    history->usual_effort = history->usual_effort - history->usual_effort / 8 + brought / 8;
    tas_holdings_check_spurs(held);
    return status;
}

static tas_status capture(tas_history *history, tas_frame frame, uint64_t *hash) {
    if (frame < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "frame %lld is negative", (long long)frame);
    }
    TAS_TRY(add_frame(history, &(tas_keeping){.frame = frame}, false, hash));
    tas_history_catch_up(history);
    return TAS_OK;
}

tas_status tas_history_capture(tas_history *history, tas_frame frame) {
    TAS_NEED(history);
    return capture(history, frame, NULL);
}

tas_status tas_history_capture_hashed(tas_history *history, tas_frame frame, uint64_t *hash) {
    TAS_NEED(history);
    TAS_NEED(hash);
    return capture(history, frame, hash);
}

tas_status tas_history_hash(tas_history *history, uint64_t *hash) {
    tas_status status = gather(history);
    if (status == TAS_ERROR_BUDGET) {
        return tas_state_hash(history->state, hash);
    }
    return status == TAS_OK ? tas_state_hash_gathered(history->state, hash) : status;
}

tas_status tas_history_store(tas_history *history, tas_keeping *keeping, uint64_t *hash) {
    const tas_segments *list = &history->held.segments;
    tas_frame frame = keeping->frame;
    bool keeps_later = history->held.store.window == 0;
    const tas_segment *before = tas_segments_find(list, frame);
    keeping->is_passing |= keeps_later && before && tas_segment_last(before) > frame;
    tas_frame held = keeping->is_passing ? tas_history_nearest(history, frame)
                                         : tas_segments_nearest(list, frame);
    if (held != frame) {
        return add_frame(history, keeping, keeps_later, hash);
    }
    history->playhead = frame;
    return hash ? tas_history_hash(history, hash) : TAS_OK;
}

tas_frame tas_history_nearest_lasting(const tas_history *history, tas_frame frame) {
    return tas_segments_nearest(&history->held.segments, frame);
}

tas_frame tas_history_nearest(const tas_history *history, tas_frame frame) {
    return history ? tas_holdings_nearest(&history->held, frame) : TAS_NO_FRAME;
}

tas_status tas_history_restore(tas_history *history, tas_frame frame, tas_frame *got) {
    TAS_NEED(history);
    TAS_TRY(tas_state_check_idle(history->state));
    tas_holdings *held = &history->held;
    tas_frame nearest = tas_history_nearest(history, frame);
    if (nearest == TAS_NO_FRAME) {
        return TAS_ERROR(TAS_ERROR_MISSING, "the history holds no frame at or before %lld",
                         (long long)frame);
    }
    TAS_TRY(tas_holdings_restore(held, history->state, nearest));
    tas_frame distance = history->playhead - nearest;
    history->rewind_speed = distance > 0 && distance <= TAS_REWIND_STRIDE ? distance : 0;
    history->playhead = nearest;
    history->patience -= history->patience > 0;
    if (history->rewind_speed > 0 && history->patience == 0) {
        tas_route_look_behind(&held->segments, 0);
    }
    if (got) {
        *got = nearest;
    }
    return TAS_OK;
}

/* The shadow may be all that anchors the frames that stay, and a restore is about to follow. */
static void retreat(tas_history *history, tas_frame frame) {
    tas_segments *list = &history->held.segments;
    tas_frame nearest = tas_segments_nearest(list, frame);
    if (nearest != TAS_NO_FRAME && list->shadow_frame > frame) {
        (void)tas_route_go(list, nearest);
    }
}

void tas_history_drop_after(tas_history *history, tas_frame frame) {
    retreat(history, frame);
    tas_segments_drop_after(&history->held.segments, frame);
    tas_spurs_keep(&history->held.spurs, &history->held.segments, 0, frame);
}

/* What lies after `frame` can be reached without what lies before only from a keyframe. */
static void anchor_future(tas_history *history, tas_frame frame) {
    tas_segments *list = &history->held.segments;
    for (size_t i = tas_segments_through(list, frame); i < list->count; i++) {
        if (list->items[i]->keyframe) {
            return;
        }
    }
    tas_frame last = tas_segments_nearest(list, INT64_MAX);
    if (last > frame && tas_route_go(list, last) == TAS_OK) {
        finish_capture(history, true);
    }
}

void tas_history_shelve_after(tas_history *history, tas_frame frame, size_t shelf) {
    tas_holdings *held = &history->held;
    while (made_room(history, tas_holdings_make_shelves(held, shelf + 1))) {
    }
    if (shelf < held->shelf_count) {
        tas_segments_release(&held->shelves[shelf]);
        anchor_future(history, frame);
        retreat(history, frame);
        if (held->segments.shadow_frame > frame) {
            tas_segments_set_shadow(&held->segments, TAS_NO_FRAME);
        }
        while (made_room(history, tas_segments_move(&held->segments, &held->shelves[shelf],
                                                    frame + 1, INT64_MAX))) {
        }
    }
    tas_history_drop_after(history, frame);
}

void tas_history_unshelve(tas_history *history, size_t shelf, tas_frame last) {
    tas_holdings *held = &history->held;
    while (made_room(history, tas_segments_move(&held->shelves[shelf], &held->segments, 0, last))) {
    }
}

bool tas_history_shelf_is_empty(const tas_history *history, size_t shelf) {
    return shelf >= history->held.shelf_count || history->held.shelves[shelf].count == 0;
}

/* A budget with no room to seal in leaves the frames as they are. */
static tas_status unless_budget(tas_status status) {
    return status == TAS_ERROR_BUDGET ? TAS_OK : status;
}

/* Does a piece of what the next step back will need. Returns false if there was none. */
static bool prepare_step_back(tas_history *history) {
    tas_segments *list = &history->held.segments;
    if (history->rewind_speed == 0 || list->shadow_frame == TAS_NO_FRAME) {
        return false;
    }
    if (tas_route_look_behind(list, UNSEALING_SHARE)) {
        return true;
    }
    tas_frame next = history->playhead - history->rewind_speed;
    const tas_segment *here = tas_segments_find(list, list->shadow_frame);
    bool is_in_run = next >= 0 && (here->joined || next >= here->first);
    return list->shadow_frame == history->playhead && is_in_run &&
           tas_segments_nearest(list, next) == next && tas_route_go(list, next) == TAS_OK;
}

tas_status tas_history_tidy(tas_history *history, bool *more) {
    bool is_left = false;
    more = more ? more : &is_left;
    *more = false;
    TAS_NEED(history);
    TAS_TRY(tas_state_check_idle(history->state));
    history->patience = TIDYING_PATIENCE;
    int64_t effort = prepare_step_back(history) ? 0 : TIDYING_SHARE;
    tas_status status = seal(history, history->playhead, true, &effort);
    *more = status == TAS_OK && (effort <= 0 || tas_state_clear_images(history->state));
    tas_segment *open = tas_segments_find(&history->held.segments, history->playhead);
    if (open && tas_segment_last(open) == history->playhead && !*more) {
        tas_segment_expect_step(&history->held.store, open);
    }
    tas_holdings_check_spurs(&history->held);
    return unless_budget(status);
}

tas_status tas_history_compact(tas_history *history) {
    TAS_NEED(history);
    TAS_TRY(tas_state_check_idle(history->state));
    close_far_segments(history, 0);
    int64_t effort = INT64_MAX;
    tas_status status = seal(history, TAS_NO_FRAME, history->patience > 0, &effort);
    tas_store_rest(&history->held.store);
    trim(history);
    return unless_budget(status);
}

size_t tas_history_memory(const tas_history *history) {
    return history ? history->memory->used : 0;
}

void tas_history_get_stats(const tas_history *history, tas_history_stats *out) {
    if (out) {
        *out = history ? tas_holdings_stats(&history->held) : (tas_history_stats){0};
    }
}

bool tas_history_get_cost(const tas_history *history, size_t block, tas_block_cost *out) {
    if (!history || !out || block >= history->held.store.shadow->region_count) {
        return false;
    }
    tas_costs_report(&history->costs, history->state, block, out);
    out->stored_bytes = history->held.store.stored_by_region[1 + block];
    return true;
}

const char *tas_history_find_fault(const tas_history *history) {
    return tas_holdings_find_fault(&history->held);
}
