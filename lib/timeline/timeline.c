#include "base/error.h"
#include "timeline/internal.h"

#include <inttypes.h>

enum {
    JOURNAL_INTERVAL = 30 /* recorded frames: half a second, at the usual rate */
};

static tas_step_input read_input(void *user, tas_frame frame) {
    const tas_timeline *timeline = user;
    return (tas_step_input){.bytes = tas_movie_read(timeline->movie, frame)};
}

static void abandon(void *user, tas_frame frame) {
    tas_timeline *timeline = user;
    if (timeline->leaving) {
        tas_futures_abandon(&timeline->futures, &timeline->runner, frame, timeline->leaving);
        timeline->must_revive = true;
    }
}

/* Every edit of the movie ends up here, whoever made it. */
static void inputs_changed(void *user, tas_frame first_changed, const tas_log *before) {
    tas_timeline *timeline = user;
    timeline->leaving = before;
    tas_runner_invalidate(&timeline->runner, first_changed);
    timeline->leaving = NULL;
    timeline->must_revive = true;
    tas_frame length = tas_movie_length(timeline->movie);
    if (timeline->runner.playhead > length) {
        timeline->runner.playhead = length;
    }
}

static tas_status assemble(tas_timeline *timeline, const tas_timeline_desc *desc) {
    tas_movie_desc movie = {
        .input_size = desc->input_size,
        .input_fields = desc->input_fields,
        .input_field_count = desc->input_field_count,
        .allocator = tas_state_allocator(desc->state),
    };
    movie.game = tas_state_game(desc->state, &movie.version);
    TAS_TRY(tas_movie_create(&movie, &timeline->movie));
    timeline->journal.movie = timeline->movie;
    tas_movie_observe(timeline->movie, inputs_changed, timeline);
    tas_runner_desc runner = {
        .history = {.state = desc->state, .budget = desc->budget, .level = desc->level},
        .owner = TAS_OWNER_TIMELINE,
        .seek_microseconds = desc->seek_microseconds,
        .step_microseconds = desc->step_microseconds,
        .step = desc->step,
        .user = desc->user,
        .read_input = read_input,
        .wants_hash = tas_hashing_wants,
        .take_hash = tas_hashing_take,
        .offer_jump = tas_keyframes_jump,
        .abandon = abandon,
        .source = timeline,
    };
    TAS_TRY(tas_runner_init(&timeline->runner, &runner));
    tas_status status = tas_origin_file(timeline->movie, timeline->runner.greenzone.origin);
    if (status != TAS_OK) {
        tas_runner_release(&timeline->runner);
        return status;
    }
    tas_movie_own(timeline->movie, false);
    tas_movie_mark_saved(timeline->movie);
    return TAS_OK;
}

tas_status tas_timeline_create(const tas_timeline_desc *desc, tas_timeline **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(desc);
    TAS_NEED(desc->state);
    TAS_NEED(desc->step);
    TAS_TRY(tas_check_reserved("tas_timeline_desc", desc->reserved, TAS_COUNT(desc->reserved)));

    tas_memory memory = tas_memory_make(tas_state_allocator(desc->state));
    tas_timeline *timeline = tas_allocate(&memory, sizeof *timeline);
    if (!timeline) {
        return tas_memory_failure(&memory);
    }
    *timeline = (tas_timeline){
        .memory = memory,
        .seek_shows_step = desc->seek_shows_step,
        .hash_interval = desc->hash_interval,
        .keyframe_interval = desc->keyframe_interval,
        .keyframes.memory = &timeline->memory,
    };
    tas_status status = assemble(timeline, desc);
    if (status != TAS_OK) {
        tas_movie_destroy(timeline->movie);
        tas_free(&memory, timeline, sizeof *timeline);
        return status;
    }
    *out = timeline;
    return TAS_OK;
}

void tas_timeline_destroy(tas_timeline *timeline) {
    if (timeline) {
        (void)tas_journal_set_path(&timeline->journal, NULL);
        tas_keyframes_replace(timeline, NULL);
        tas_runner_release(&timeline->runner);
        tas_movie_destroy_owned(timeline->movie);
        tas_free(&timeline->memory, timeline, sizeof *timeline);
    }
}

static tas_status check_idle(const tas_timeline *timeline, const char *function) {
    if (timeline->movie->locked) {
        return TAS_ERROR(TAS_ERROR_BUSY, "%s: called from the step function or a block's callback",
                         function);
    }
    return TAS_OK;
}

tas_status tas_timeline_enter(tas_timeline *timeline, const char *function) {
    TAS_TRY(check_idle(timeline, function));
    tas_movie_lock(timeline->movie, true);
    return TAS_OK;
}

tas_status tas_timeline_leave(tas_timeline *timeline, tas_status status) {
    tas_movie_lock(timeline->movie, false);
    tas_movie_note_played(timeline->movie, timeline->runner.lag_log.reached);
    return status;
}

static tas_status prepare_to_step(tas_runner *runner) {
    TAS_TRY(tas_runner_settle(runner));
    if (tas_lag_log_ended(&runner->lag_log, runner->playhead)) {
        return TAS_ERROR(TAS_ERROR_END, "the game ends at frame %" PRId64, runner->playhead);
    }
    tas_events_clear(&runner->events);
    return TAS_OK;
}

/* The frame is recorded whatever becomes of this. The game's own next call tries again, and reports
 * a failure that lasts. */
static void keep_journal(tas_timeline *timeline) {
    if (timeline->journal.path && ++timeline->unjournalled >= JOURNAL_INTERVAL) {
        timeline->unjournalled = 0;
        (void)tas_journal_flush(&timeline->journal);
    }
}

static tas_status record(tas_timeline *timeline, const void *input) {
    tas_frame next = timeline->runner.playhead + 1;
    tas_optional_hash hash = {0};
    /* The input is copied first: it may lie in the state, which re-simulation rewrites. */
    TAS_TRY(tas_movie_begin_record(timeline->movie, timeline->runner.playhead, input));
    tas_status status = prepare_to_step(&timeline->runner);
    if (status == TAS_OK) {
        tas_advance advance = {
            .input.bytes = tas_movie_read_recorded(timeline->movie),
            .shown = true,
            .is_new = true,
            .hash = tas_hashing_is_due(timeline, next) ? &hash : NULL,
        };
        status = tas_runner_advance(&timeline->runner, &advance);
    }
    tas_movie_end_record(timeline->movie, status == TAS_OK);
    TAS_TRY(status);
    timeline->must_revive = true;
    if (hash.known) {
        tas_hashing_take(timeline, next, hash.value);
    }
    keep_journal(timeline);
    return TAS_OK;
}

tas_status tas_timeline_record(tas_timeline *timeline, const void *input) {
    TAS_NEED(timeline);
    TAS_NEED(input);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    /* A copy makes the next change to the inputs slower, so only a rerecord takes one. */
    bool replaces = timeline->runner.playhead < tas_movie_length(timeline->movie);
    tas_log before = replaces ? tas_log_copy(tas_movie_log(timeline->movie)) : (tas_log){0};
    timeline->leaving = replaces ? &before : NULL;
    tas_status status = record(timeline, input);
    timeline->leaving = NULL;
    tas_log_release(&before);
    return tas_timeline_leave(timeline, status);
}

static tas_status play(tas_timeline *timeline) {
    tas_frame frame = timeline->runner.playhead;
    if (frame >= tas_movie_length(timeline->movie)) {
        return TAS_ERROR(TAS_ERROR_END, "the movie ends at frame %" PRId64, frame);
    }
    TAS_TRY(prepare_to_step(&timeline->runner));
    tas_optional_hash hash = {0};
    tas_advance advance = {
        .input = read_input(timeline, frame),
        .shown = true,
        .hash = tas_hashing_wants(timeline, frame + 1) ? &hash : NULL,
    };
    TAS_TRY(tas_runner_advance(&timeline->runner, &advance));
    if (hash.known) {
        tas_hashing_take(timeline, frame + 1, hash.value);
    }
    return tas_hashing_report(timeline);
}

tas_status tas_timeline_play(tas_timeline *timeline) {
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    return tas_timeline_leave(timeline, play(timeline));
}

tas_status tas_timeline_run_ahead(tas_timeline *timeline, uint32_t frames) {
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    tas_frame length = tas_movie_length(timeline->movie);
    return tas_timeline_leave(timeline, tas_runner_run_ahead(&timeline->runner, frames, length));
}

tas_status tas_timeline_set_input(tas_timeline *timeline, tas_frame frame, const void *input) {
    TAS_NEED(timeline);
    TAS_NEED(input);
    TAS_TRY(check_idle(timeline, __func__));
    return tas_movie_set_input(timeline->movie, frame, input);
}

tas_status tas_timeline_get_input(const tas_timeline *timeline, tas_frame frame, void *out) {
    TAS_NEED(timeline);
    TAS_NEED(out);
    return tas_movie_get_input(timeline->movie, frame, out);
}

static tas_status seek(tas_timeline *timeline, tas_frame frame, int64_t max_steps, bool *arrived) {
    tas_runner *runner = &timeline->runner;
    tas_frame length = tas_movie_length(timeline->movie);
    frame = frame < length ? frame : length;
    tas_seek request = {
        .target = frame > 0 ? frame : 0,
        .max_steps = max_steps,
        .shows_step = timeline->seek_shows_step,
    };
    tas_frame before = runner->playhead;
    bool was_valid = runner->valid;
    tas_status status = tas_runner_seek(runner, &request, arrived);
    if (!was_valid || runner->playhead != before) {
        tas_events_clear(&runner->events);
    }
    TAS_TRY(status);
    return tas_hashing_report(timeline);
}

tas_status tas_timeline_seek(tas_timeline *timeline, tas_frame frame) {
    TAS_NEED(timeline);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    bool arrived = false;
    return tas_timeline_leave(timeline, seek(timeline, frame, INT64_MAX, &arrived));
}

tas_status tas_timeline_seek_slice(tas_timeline *timeline, tas_frame frame, int64_t max_steps,
                                   bool *arrived) {
    TAS_NEED(arrived);
    *arrived = false;
    TAS_NEED(timeline);
    if (max_steps < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s: max_steps is negative", __func__);
    }
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    return tas_timeline_leave(timeline, seek(timeline, frame, max_steps, arrived));
}

tas_status tas_timeline_check(tas_timeline *timeline, tas_frame distance, tas_difference *out) {
    TAS_NEED(timeline);
    if (distance < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s: distance is negative", __func__);
    }
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    tas_status status = tas_runner_settle(&timeline->runner);
    if (status == TAS_OK) {
        status = tas_runner_check(&timeline->runner, distance, out);
    }
    return tas_timeline_leave(timeline, status);
}

bool tas_timeline_poll(tas_timeline *timeline, tas_event *out) {
    return timeline && out && !timeline->movie->locked &&
           tas_events_take(&timeline->runner.events, out);
}

tas_movie *tas_timeline_movie(tas_timeline *timeline) {
    return timeline ? timeline->movie : NULL;
}

tas_frame tas_timeline_frame(const tas_timeline *timeline) {
    return timeline ? timeline->runner.playhead : 0;
}

tas_frame tas_timeline_length(const tas_timeline *timeline) {
    return timeline ? tas_movie_length(timeline->movie) : 0;
}

uint32_t tas_timeline_marks(const tas_timeline *timeline, tas_frame frame) {
    if (!timeline || frame < 0) {
        return 0;
    }
    const tas_runner *runner = &timeline->runner;
    bool is_stale = frame > runner->lag_log.reached;
    bool is_cached = !is_stale && tas_greenzone_cached(&runner->greenzone, frame);
    return (is_cached ? (uint32_t)TAS_MARK_CACHED : 0U) |
           (is_stale ? (uint32_t)TAS_MARK_STALE : 0U) |
           (tas_lag_log_lagged(&runner->lag_log, frame) ? (uint32_t)TAS_MARK_LAG : 0U) |
           (tas_lag_log_ended(&runner->lag_log, frame) ? (uint32_t)TAS_MARK_ENDED : 0U) |
           (tas_movie_marker(timeline->movie, frame) ? (uint32_t)TAS_MARK_MARKER : 0U) |
           (frame >= tas_movie_length(timeline->movie) ? (uint32_t)TAS_MARK_PAST_END : 0U);
}

void tas_timeline_get_stats(const tas_timeline *timeline, tas_history_stats *out) {
    if (timeline && out) {
        tas_greenzone_get_stats(&timeline->runner.greenzone, out);
    } else {
        tas_history_get_stats(NULL, out);
    }
}

bool tas_timeline_get_cost(const tas_timeline *timeline, size_t block, tas_block_cost *out) {
    return timeline && tas_history_get_cost(timeline->runner.greenzone.history, block, out);
}

tas_status tas_timeline_set_budget(tas_timeline *timeline, size_t budget) {
    TAS_NEED(timeline);
    TAS_TRY(check_idle(timeline, __func__));
    tas_greenzone_set_budget(&timeline->runner.greenzone, budget);
    return TAS_OK;
}

tas_status tas_timeline_tidy(tas_timeline *timeline, bool *more) {
    if (more) {
        *more = false;
    }
    TAS_NEED(timeline);
    TAS_TRY(check_idle(timeline, __func__));
    tas_history *history = timeline->runner.greenzone.history;
    return history ? tas_history_tidy(history, more) : TAS_OK;
}
