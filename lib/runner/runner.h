/* Runs a game on inputs that come from elsewhere, and keeps its state true to them. */
#ifndef TAS_RUNNER_RUNNER_H
#define TAS_RUNNER_RUNNER_H

#include "runner/greenzone.h"
#include "runner/lag_log.h"
#include "runner/spacing.h"
#include "runner/step.h"
#include "state/attach.h"

typedef struct tas_runner_desc {
    tas_history_desc history; /* names the state */
    tas_owner owner;
    size_t seek_microseconds;
    size_t step_microseconds;
    tas_step_fn step;
    void *user;
    /* Gives the input of any frame that the runner is sent over, valid until its next call. */
    tas_step_input (*read_input)(void *source, tas_frame frame);
    /* Of each state that a seek simulates, the first says whether the second is to be told its
     * hash. */
    bool (*wants_hash)(void *source, tas_frame frame);
    void (*take_hash)(void *source, tas_frame frame, uint64_t hash);
    /* A seek to `target` is about to simulate from `nearest`: if the source has states between
     * them, it may put them in the history, or call tas_runner_jump(). */
    void (*offer_jump)(void *source, tas_frame nearest, tas_frame target);
    /* The states after `frame` are about to be forgotten, unless the source shelves them. */
    void (*abandon)(void *source, tas_frame frame);
    void *source;
} tas_runner_desc;

typedef struct tas_runner {
    tas_runner_desc desc;
    tas_memory memory;
    tas_greenzone greenzone;
    tas_spacing spacing;
    tas_lag_log lag_log;
    tas_events events; /* of the steps of tas_runner_advance(), until the owner clears them */
    tas_frame playhead;
    bool valid;       /* the live state is the playhead's; if not, it is re-simulated before use */
    tas_frame edited; /* its state is kept, since it will be tried again */
    tas_frame refilled; /* during a rewind, no wide gap lies between this and the playhead */
} tas_runner;

/* Attaches to the state, which becomes the origin. A runner must not move. */
tas_status tas_runner_init(tas_runner *runner, const tas_runner_desc *desc);
void tas_runner_release(tas_runner *runner);

/* The inputs have changed from `frame` on: forgets all that followed from them. */
void tas_runner_invalidate(tas_runner *runner, tas_frame frame);

/* Starts over at frame 0 from `origin`, which is of the live state, and which it takes over. */
void tas_runner_restart(tas_runner *runner, tas_snapshot *origin);

/* Takes a snapshot from elsewhere as the state at `frame`, if restoring it gives `hash`. If not,
 * it fails, the playhead stays, and the live state may no longer be valid. */
tas_status tas_runner_jump(tas_runner *runner, tas_frame frame, const tas_snapshot *snapshot,
                           uint64_t hash);

typedef struct tas_advance {
    tas_step_input input;
    bool shown;
    bool is_new; /* the source does not have this input yet, so what lay ahead no longer holds */
    tas_optional_hash *hash; /* gets that of the new state, unless it is null */
} tas_advance;

/* Steps once from a valid playhead, collecting events. If it fails, the playhead and the events
 * stay, and the state is put back. */
tas_status tas_runner_advance(tas_runner *runner, const tas_advance *advance);

typedef struct tas_seek {
    tas_frame target; /* the source has every input before it */
    int64_t max_steps;
    bool shows_step; /* arrive by a shown step */
} tas_seek;

/* Moves towards the target, or the game's end if that comes first. If it fails, it stops at a
 * valid frame, unless none can be restored. */
tas_status tas_runner_seek(tas_runner *runner, const tas_seek *seek, bool *arrived);

/* Makes the live state valid at the playhead, or at the game's end if that now comes first. If it
 * fails, the playhead stays. */
tas_status tas_runner_settle(tas_runner *runner);

/* Steps on from the playhead, which stays, and leaves the live state there. The source's inputs end
 * at `length`, and the last one is held after that. */
tas_status tas_runner_run_ahead(tas_runner *runner, uint32_t frames, tas_frame length);

/* A detour borrows the live state, and leaves the playhead, the lag log and the events alone. The
 * first call sets the state aside. The second puts it back and frees the copy; it returns
 * `outcome` with its message, unless that is TAS_OK and it fails itself. */
tas_status tas_runner_begin_detour(tas_runner *runner, tas_snapshot **live);
tas_status tas_runner_end_detour(tas_runner *runner, tas_snapshot *live, tas_status outcome);

/* On a detour, steps from one frame to another, or to the game's end, and caches nothing. */
tas_status tas_runner_replay(tas_runner *runner, tas_frame from, tas_frame to);

/* As tas_timeline_check(), from a valid playhead. */
tas_status tas_runner_check(tas_runner *runner, tas_frame distance, tas_difference *out);

#endif
