#include "runner/runner.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    REWIND_STRIDE = 16,  /* a seek back by this many frames at most looks like a held rewind */
    REFILL_STEPS = 6,    /* with each step of one; so narrow a gap needs no refilling */
    REFILL_REACH = 1024, /* frames behind the playhead */
    REFILL_LOOKS = 32
};

tas_status tas_runner_init(tas_runner *runner, const tas_runner_desc *desc) {
    tas_state *state = desc->history.state;
    TAS_TRY(tas_state_attach(state, desc->owner));
    *runner = (tas_runner){
        .desc = *desc,
        .memory = tas_memory_make(tas_state_allocator(state)),
        .spacing = tas_spacing_make(desc->seek_microseconds, desc->step_microseconds),
        .valid = true,
    };
    tas_status status = tas_greenzone_init(&runner->greenzone, &desc->history);
    if (status != TAS_OK) {
        tas_runner_release(runner);
    }
    return status;
}

void tas_runner_release(tas_runner *runner) {
    tas_events_release(&runner->events, &runner->memory);
    tas_lag_log_release(&runner->lag_log, &runner->memory);
    tas_greenzone_release(&runner->greenzone);
    tas_state_detach(runner->desc.history.state);
}

static void abandon(tas_runner *runner, tas_frame frame) {
    if (tas_greenzone_nearest(&runner->greenzone, INT64_MAX) > frame) {
        runner->desc.abandon(runner->desc.source, frame);
        tas_greenzone_drop_after(&runner->greenzone, frame);
    }
}

void tas_runner_invalidate(tas_runner *runner, tas_frame frame) {
    runner->edited = frame < runner->lag_log.reached ? frame : runner->edited;
    abandon(runner, frame);
    tas_lag_log_forget(&runner->lag_log, frame);
    if (runner->playhead > frame) {
        runner->valid = false;
    }
}

void tas_runner_restart(tas_runner *runner, tas_snapshot *origin) {
    tas_greenzone_restart(&runner->greenzone, origin);
    tas_lag_log_forget(&runner->lag_log, 0);
    tas_events_clear(&runner->events);
    runner->playhead = runner->edited = 0;
    runner->valid = true;
}

tas_status tas_runner_jump(tas_runner *runner, tas_frame frame, const tas_snapshot *snapshot,
                           uint64_t hash) {
    tas_greenzone *zone = &runner->greenzone;
    runner->valid = false;
    uint64_t restored = 0;
    TAS_TRY(tas_state_restore_snapshot(zone->desc.state, snapshot));
    TAS_TRY(tas_greenzone_hash(zone, &restored));
    if (restored != hash) {
        return TAS_ERROR(TAS_ERROR_DESYNC, "this is not the state at frame %" PRId64, frame);
    }
    TAS_TRY(tas_greenzone_keep(zone, &(tas_keeping){.frame = frame, .longest_step = 1}, NULL));
    tas_lag_log_skip_to(&runner->lag_log, frame);
    runner->playhead = frame;
    runner->valid = true;
    return TAS_OK;
}

/* Caches the live state. `hash` may be null. */
static tas_status keep(tas_runner *runner, tas_keeping keeping, tas_optional_hash *hash) {
    tas_greenzone *zone = &runner->greenzone;
    tas_frame gap = keeping.frame - tas_greenzone_nearest_lasting(zone, keeping.frame);
    uint64_t began = tas_spacing_now(&runner->spacing);
    TAS_TRY(tas_greenzone_keep(zone, &keeping, hash));
    if (keeping.was_added) {
        tas_spacing_note_store(&runner->spacing, began, &keeping, gap, zone->state_size);
        began = tas_spacing_now(&runner->spacing);
        tas_spacing_note_sealing(&runner->spacing, began, tas_history_catch_up(zone->history));
    }
    return TAS_OK;
}

static tas_status keep_playhead(tas_runner *runner, bool is_passing) {
    tas_heading here = {runner->playhead, false};
    return keep(runner, tas_spacing_keep(&runner->spacing, here.target, here, is_passing), NULL);
}

/* Caches and hashes the state that a step has just led to, as far as either is wanted. */
static tas_status observe(tas_runner *runner, const tas_step *step, tas_heading heading,
                          tas_optional_hash *hash) {
    tas_keeping keeping;
    tas_frame frame = step->frame + 1;
    if (step->ended) {
        return keep(runner, tas_spacing_keep(&runner->spacing, frame, heading, false), hash);
    }
    if (tas_spacing_choose(&runner->spacing, runner->greenzone.history, frame, heading, &keeping)) {
        return keep(runner, keeping, hash);
    }
    return hash ? tas_greenzone_try_hash(&runner->greenzone, hash) : TAS_OK;
}

/* Until finish_step(), the live state belongs to no frame. */
static tas_status begin_step(tas_runner *runner, tas_step *step) {
    if (runner->playhead == runner->edited && runner->edited > 0) {
        TAS_TRY(keep_playhead(runner, false));
    }
    runner->valid = false;
    step->frame = runner->playhead;
    step->memory = &runner->memory;
    uint64_t began = tas_spacing_now(&runner->spacing);
    TAS_TRY(tas_step_run(step, runner->desc.step, runner->desc.user));
    tas_spacing_note_step(&runner->spacing, began);
    return step->lag ? tas_lag_log_reserve(&runner->lag_log, &runner->memory, step->frame) : TAS_OK;
}

static void finish_step(tas_runner *runner, const tas_step *step) {
    runner->playhead++;
    runner->valid = true;
    tas_lag_log_note(&runner->lag_log, step->frame, step->lag, step->ended);
    if (step->ended) {
        /* Only a game that is not deterministic has been further. */
        tas_greenzone_drop_after(&runner->greenzone, runner->playhead);
    }
}

static tas_status restore(tas_runner *runner, tas_frame frame) {
    tas_frame got = 0;
    tas_status status = tas_greenzone_restore(&runner->greenzone, frame, &got);
    if (status == TAS_OK) {
        tas_lag_log_skip_to(&runner->lag_log, got);
        runner->playhead = got;
        runner->valid = true;
    } else if (status == TAS_ERROR_LOST) {
        runner->valid = false;
    }
    return status;
}

/* The latest state at or before `frame` that takes no stepping. */
static tas_frame nearest(const tas_runner *runner, tas_frame frame) {
    tas_frame cached = tas_greenzone_nearest(&runner->greenzone, frame);
    bool live_is_nearer = runner->valid && runner->playhead <= frame && runner->playhead > cached;
    return live_is_nearer ? runner->playhead : cached;
}

static tas_status start_from_nearest(tas_runner *runner, tas_frame frame) {
    if (nearest(runner, frame) < frame) {
        runner->desc.offer_jump(runner->desc.source, nearest(runner, frame), frame);
    }
    bool is_there = runner->valid && runner->playhead == nearest(runner, frame);
    return is_there ? TAS_OK : restore(runner, frame);
}

/* Steps towards the seek's target, and counts the steps off. */
static tas_status simulate(tas_runner *runner, tas_seek *seek, tas_heading heading) {
    const tas_runner_desc *desc = &runner->desc;
    while (runner->playhead < seek->target && seek->max_steps > 0 &&
           !tas_lag_log_ended(&runner->lag_log, runner->playhead)) {
        tas_frame next = runner->playhead + 1;
        tas_step step = {
            .input = desc->read_input(desc->source, runner->playhead),
            .shown = seek->shows_step && next == seek->target,
        };
        TAS_TRY(begin_step(runner, &step));
        finish_step(runner, &step);
        seek->max_steps--;
        tas_optional_hash hash = {0};
        TAS_TRY(
            observe(runner, &step, heading, desc->wants_hash(desc->source, next) ? &hash : NULL));
        if (hash.known) {
            desc->take_hash(desc->source, next, hash.value);
        }
    }
    return TAS_OK;
}

/* Simulates a few frames of the next wide gap that a held rewind will come to, soon enough to have
 * closed it by then. */
static tas_status refill(tas_runner *runner, tas_seek *seek, tas_frame speed) {
    const tas_greenzone *zone = &runner->greenzone;
    tas_frame stride = tas_spacing_near_stride(&runner->spacing);
    tas_frame narrow = stride > REFILL_STEPS ? stride : REFILL_STEPS;
    tas_frame steps = narrow > 2 * speed ? narrow : 2 * speed;
    tas_frame edge = tas_greenzone_nearest(zone, seek->target);
    edge = runner->refilled < edge ? runner->refilled : edge;
    tas_frame before = tas_greenzone_nearest(zone, edge - 1);
    for (int look = 0; look < REFILL_LOOKS && edge > 0 && edge - before <= narrow &&
                       seek->target - edge < REFILL_REACH;
         look++) {
        edge = before;
        before = tas_greenzone_nearest(zone, edge - 1);
    }
    runner->refilled = edge;
    if (edge - before <= narrow || seek->max_steps < steps + narrow ||
        (seek->target - edge) / speed > 1 + (edge - before) / steps * 3 / 2) {
        return TAS_OK;
    }
    seek->max_steps -= steps;
    TAS_TRY(start_from_nearest(runner, edge - 1));
    tas_seek share = {.target = edge - 1, .max_steps = steps};
    tas_heading heading = {seek->target, true};
    TAS_TRY(simulate(runner, &share, heading));
    TAS_TRY(
        keep(runner, tas_spacing_keep(&runner->spacing, runner->playhead, heading, true), NULL));
    if (tas_greenzone_nearest(zone, edge - 1) == before) {
        runner->refilled = 0; /* the budget has no room for it */
    }
    return TAS_OK;
}

static tas_frame clamp_to_end(const tas_runner *runner, tas_frame frame) {
    return tas_lag_log_ended(&runner->lag_log, frame) ? runner->lag_log.reached : frame;
}

/* A seek that leaves the state as it is if a step fails. */
static tas_status travel(tas_runner *runner, tas_seek seek) {
    seek.target = clamp_to_end(runner, seek.target);
    if (runner->valid && runner->playhead == seek.target) {
        return TAS_OK;
    }
    tas_frame speed = runner->playhead - seek.target;
    bool is_rewinding = speed > 0 && speed <= REWIND_STRIDE;
    if (is_rewinding) {
        TAS_TRY(refill(runner, &seek, speed));
    } else if (speed != 0) {
        runner->refilled = INT64_MAX;
    }
    /* A step that turns out to end the game was not shown, so it is taken again. */
    tas_frame aimed_at;
    do {
        aimed_at = seek.target;
        bool needs_step = seek.shows_step && seek.target > 0;
        TAS_TRY(start_from_nearest(runner, needs_step ? seek.target - 1 : seek.target));
        TAS_TRY(simulate(runner, &seek, (tas_heading){seek.target, is_rewinding}));
        seek.target = clamp_to_end(runner, seek.target);
    } while (seek.shows_step && seek.target < aimed_at);
    return TAS_OK;
}

tas_status tas_runner_settle(tas_runner *runner) {
    if (runner->valid) {
        return TAS_OK;
    }
    tas_frame playhead = runner->playhead;
    tas_status status = travel(runner, (tas_seek){.target = playhead, .max_steps = INT64_MAX});
    if (status != TAS_OK && runner->playhead != playhead) {
        runner->playhead = playhead;
        runner->valid = false;
    }
    return status;
}

/* Undoes what a failed step wrote, and returns its `failure` with its message. */
static tas_status recover(tas_runner *runner, tas_status failure, bool playhead_may_move) {
    char cause[TAS_MESSAGE_SIZE];
    (void)snprintf(cause, sizeof cause, "%s", tas_last_error());
    if (tas_runner_settle(runner) != TAS_OK && !runner->valid && playhead_may_move) {
        (void)restore(runner, runner->playhead);
    }
    return TAS_ERROR(failure, "%s", cause);
}

tas_status tas_runner_seek(tas_runner *runner, const tas_seek *seek, bool *arrived) {
    tas_status status = travel(runner, *seek);
    *arrived = status == TAS_OK && runner->playhead == clamp_to_end(runner, seek->target);
    return status == TAS_OK ? TAS_OK : recover(runner, status, true);
}

tas_status tas_runner_advance(tas_runner *runner, const tas_advance *advance) {
    tas_frame frame = runner->playhead;
    if (advance->is_new && frame < runner->lag_log.reached &&
        tas_greenzone_nearest_lasting(&runner->greenzone, frame) < frame) {
        /* It can last only as the latest frame, and it is gone after the step. */
        abandon(runner, frame);
        runner->edited = frame;
    }
    size_t queued = runner->events.queue.size;
    tas_step step = {.input = advance->input, .shown = advance->shown, .events = &runner->events};
    tas_status status = begin_step(runner, &step);
    if (status == TAS_OK && advance->is_new) {
        tas_runner_invalidate(runner, frame);
    }
    if (status == TAS_OK) {
        status = observe(runner, &step, (tas_heading){frame + 1, false}, advance->hash);
    }
    if (status != TAS_OK) {
        runner->events.queue.size = queued;
        return recover(runner, status, false);
    }
    finish_step(runner, &step);
    runner->refilled = INT64_MAX;
    return TAS_OK;
}

tas_status tas_runner_run_ahead(tas_runner *runner, uint32_t frames, tas_frame length) {
    const tas_runner_desc *desc = &runner->desc;
    TAS_TRY(tas_runner_settle(runner));
    if (frames == 0 || tas_lag_log_ended(&runner->lag_log, runner->playhead)) {
        return TAS_OK;
    }
    TAS_TRY(keep_playhead(runner, true));
    if (tas_greenzone_nearest(&runner->greenzone, runner->playhead) != runner->playhead) {
        return TAS_ERROR(TAS_ERROR_BUDGET, "there is no room for the state to come back to");
    }
    runner->valid = false;
    tas_step step = {0};
    for (tas_frame frame = runner->playhead, end = frame + frames; frame < end && !step.ended;
         frame++) {
        step = (tas_step){
            .frame = frame,
            .input =
                desc->read_input(desc->source, frame < length || length == 0 ? frame : length - 1),
            .shown = frame + 1 == end,
            .predicted = true,
        };
        tas_status status = tas_step_run(&step, desc->step, desc->user);
        if (status != TAS_OK) {
            return recover(runner, status, false);
        }
    }
    return TAS_OK;
}
