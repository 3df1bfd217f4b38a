/* The inside of a timeline, for this layer alone. */
#ifndef TAS_TIMELINE_INTERNAL_H
#define TAS_TIMELINE_INTERNAL_H

#include "base/error.h"
#include "movie/file/journal.h"
#include "runner/origin.h"
#include "runner/runner.h"
#include "timeline/futures.h"

#include <tasline/timeline.h>

/* What is known of the movie that was last loaded. */
typedef struct tas_caveats {
    uint32_t flags;
    char why[TAS_MESSAGE_SIZE];
} tas_caveats;

/* The size that the latest save to memory gave, and what the movie was like then. */
typedef struct tas_told_size {
    size_t size; /* 0 for none */
    uint64_t revision;
    int64_t hash_count;
} tas_told_size;

struct tas_timeline {
    tas_memory memory;
    tas_movie *movie; /* locked while the game's callbacks may be on the stack */
    tas_runner runner;
    bool seek_shows_step;
    uint32_t hash_interval;
    uint32_t keyframe_interval;

    tas_caveats caveats;
    bool compares;              /* hashes came from a file, and none has disagreed yet */
    bool must_report;           /* one has, and no call has said so */
    tas_filed_states keyframes; /* from the file */
    tas_log loaded_inputs;      /* which those follow from; held only while there are any */
    tas_frame keyframes_end;    /* the last frame up to which the present inputs agree */

    tas_futures futures;
    const tas_log *leaving; /* during a change of the inputs, what they were */
    bool must_revive;       /* the inputs have changed since the futures were looked at */

    tas_told_size told;
    tas_journal journal;
    unsigned unjournalled; /* frames recorded since its last flush */
};

static inline const tas_hashes *tas_timeline_hashes(const tas_timeline *timeline) {
    return &timeline->movie->contents.document.branch.hashes;
}

/* These go around each call that may run the game's callbacks. */
tas_status tas_timeline_enter(tas_timeline *timeline, const char *function);
tas_status tas_timeline_leave(tas_timeline *timeline, tas_status status);

/* Whether the movie should keep the hash of this frame. */
bool tas_hashing_is_due(const tas_timeline *timeline, tas_frame frame);

/* For the states that the movie's inputs lead to; `user` is the timeline. The second notes a hash,
 * or compares it with the movie's. */
bool tas_hashing_wants(void *user, tas_frame frame);
void tas_hashing_take(void *user, tas_frame frame, uint64_t hash);

/* The first sets the message for a disagreement. The second takes the message as a caveat. */
tas_status tas_hashing_disagreement(tas_frame agreed, tas_frame frame);
void tas_hashing_note_desync(tas_timeline *timeline);

/* Fails with TAS_ERROR_DESYNC if a disagreement has yet to be reported. */
tas_status tas_hashing_report(tas_timeline *timeline);

/* The runner's `offer_jump`; `user` is the timeline. */
void tas_keyframes_jump(void *user, tas_frame nearest, tas_frame target);

/* Takes over those of a movie that has just been loaded. With null, it only forgets the old ones,
 * and the abandoned futures. */
void tas_keyframes_replace(tas_timeline *timeline, const tas_filed_states *keyframes);

/* Adds the keyframes to save to an empty list, and notes their hashes. It never runs the game. */
tas_status tas_keyframes_collect(tas_timeline *timeline, tas_filed_states *out);

#endif
