/* Loading a movie into a timeline. All that can fail is done to a movie of its own, on a detour. */
#include "timeline/internal.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct load {
    tas_timeline *timeline;
    tas_movie_reading reading;
    tas_filed_states keyframes;
    tas_movie *movie;
    tas_snapshot *origin;
    tas_caveats caveats;
} load;

/* Takes the present message as the reason, unless there is one already. */
static void add_caveat(load *self, uint32_t flags) {
    if (self->caveats.flags == 0) {
        (void)snprintf(self->caveats.why, sizeof self->caveats.why, "%s", tas_last_error());
    }
    self->caveats.flags |= flags;
}

static tas_status restore_savestate(tas_timeline *timeline, const tas_origin *filed) {
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_open(filed->bytes, filed->size, &timeline->memory.allocator, &snapshot));
    tas_status status = tas_state_restore_snapshot(timeline->runner.greenzone.desc.state, snapshot);
    tas_snapshot_destroy(snapshot);
    return status;
}

static tas_status take_origin(load *self) {
    tas_greenzone *zone = &self->timeline->runner.greenzone;
    const tas_origin *filed = &self->movie->contents.origin;
    /* Bytes that no file holds must not depend on what was played before. */
    TAS_TRY(tas_state_restore_snapshot(zone->desc.state, zone->first_origin));
    tas_status status = filed->bytes ? restore_savestate(self->timeline, filed) : TAS_OK;
    if (status == TAS_ERROR_MEMORY) {
        return status;
    }
    if (status != TAS_OK) {
        tas_message_prefix("the movie starts where this game does, as its own origin was refused");
        add_caveat(self, TAS_CAVEAT_OTHER_ORIGIN | TAS_CAVEAT_UNVERIFIED);
        TAS_TRY(tas_state_restore_snapshot(zone->desc.state, zone->first_origin));
    }
    return tas_snapshot_take(zone->desc.state, &self->origin);
}

/* Whether the movie's hashes say anything about this game. If not, the message tells why. */
static bool hashes_apply(const load *self) {
    const tas_contents *filed = &self->movie->contents;
    uint32_t version = self->timeline->movie->contents.version;
    if (!filed->origin.has_hash) {
        tas_message_set("the movie has no hashes");
    } else if (filed->version != version) {
        tas_message_set("the movie is from version %" PRIu32 " of the game, and this is %" PRIu32,
                        filed->version, version);
    } else if (filed->origin.schema != tas_snapshot_schema(self->origin)) {
        tas_message_set("the game's state had other blocks or fields when the movie was made");
    } else if (self->reading.migrated) {
        tas_message_set("the game's input had other fields when the movie was made");
    } else {
        return true;
    }
    return false;
}

static tas_status judge_hashes(load *self) {
    const tas_origin *filed = &self->movie->contents.origin;
    if (!hashes_apply(self)) {
        add_caveat(self, TAS_CAVEAT_UNVERIFIED);
    } else if (filed->hash != tas_snapshot_hash(self->origin)) {
        if (!filed->bytes) {
            return TAS_ERROR(TAS_ERROR_MISMATCH,
                             "the movie starts from another state than this game does, and holds "
                             "only its hash; if the game has changed, raise its version");
        }
        /* The schema leaves out the entries of callback blocks. */
        tas_message_set("the movie's origin has changed in being loaded by this game");
        add_caveat(self, TAS_CAVEAT_UNVERIFIED);
    }
    return TAS_OK;
}

/* Lost inputs come before any other reason. */
static void tell_dropped_controls(load *self) {
    if (*self->reading.dropped) {
        tas_message_set("dropped the inputs of %s, which this game lacks; %s",
                        self->reading.dropped, self->caveats.why);
        (void)snprintf(self->caveats.why, sizeof self->caveats.why, "%s", tas_last_error());
    }
}

/* From here on it is a movie of this game, as it now is. */
static tas_status adopt(load *self) {
    TAS_TRY(tas_movie_take_game(self->movie, self->timeline->movie));
    if (self->caveats.flags == 0) {
        return TAS_OK;
    }
    tas_movie_drop_hashes(self->movie);
    tas_filed_states_release(&self->keyframes);
    return tas_origin_file(self->movie, self->origin);
}

static tas_status prepare(load *self) {
    TAS_TRY(take_origin(self));
    TAS_TRY(judge_hashes(self));
    tell_dropped_controls(self);
    return adopt(self);
}

static void commit(load *self) {
    tas_timeline *timeline = self->timeline;
    tas_journal_restart(&timeline->journal);
    tas_keyframes_replace(timeline, NULL);
    tas_movie_replace(timeline->movie, self->movie);
    tas_runner_restart(&timeline->runner, self->origin);
    tas_keyframes_replace(timeline, &self->keyframes);
    timeline->caveats = self->caveats;
    timeline->compares = self->caveats.flags == 0;
    timeline->must_report = false;
}

static tas_status try_to_commit(load *self) {
    tas_runner *runner = &self->timeline->runner;
    tas_snapshot *live = NULL;
    TAS_TRY(tas_runner_begin_detour(runner, &live));
    tas_status status = prepare(self);
    if (status != TAS_OK) {
        return tas_runner_end_detour(runner, live, status);
    }
    tas_snapshot_destroy(live);
    commit(self);
    return TAS_OK;
}

/* Reads from `path`, or if that is null, from `bytes`. */
static tas_status load_movie(tas_timeline *timeline, const char *path, const void *bytes,
                             size_t size) {
    load self = {
        .timeline = timeline,
        .reading.allocator = &timeline->memory.allocator,
        .reading.like = timeline->movie,
        .reading.keyframes = &self.keyframes,
        .keyframes.memory = &timeline->memory,
    };
    tas_status status = path ? tas_movie_decode_file(path, &self.reading, &self.movie)
                             : tas_movie_decode(bytes, size, &self.reading, &self.movie);
    if (status == TAS_OK) {
        status = try_to_commit(&self);
    }
    if (status != TAS_OK) {
        tas_snapshot_destroy(self.origin);
        tas_movie_destroy(self.movie);
        tas_filed_states_release(&self.keyframes);
    }
    return status;
}

tas_status tas_timeline_load_file(tas_timeline *timeline, const char *path) {
    TAS_NEED(timeline);
    TAS_NEED(path);
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    return tas_timeline_leave(timeline, load_movie(timeline, path, NULL, 0));
}

tas_status tas_timeline_load(tas_timeline *timeline, const void *bytes, size_t size) {
    TAS_NEED(timeline);
    if (size > 0) {
        TAS_NEED(bytes);
    }
    TAS_TRY(tas_timeline_enter(timeline, __func__));
    return tas_timeline_leave(timeline, load_movie(timeline, NULL, bytes, size));
}

uint32_t tas_timeline_caveats(const tas_timeline *timeline, const char **why) {
    if (why) {
        *why = timeline ? timeline->caveats.why : "";
    }
    return timeline ? timeline->caveats.flags : 0;
}
