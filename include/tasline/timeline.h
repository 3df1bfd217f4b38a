/** @file
 *  One person and a movie: record, play, seek, edit, save and load.
 *
 *  State N is the state before input N is applied. After any mix of edits, seeks and evictions it
 *  equals a fresh replay from the origin. Edits never run the game: after one behind the playhead,
 *  the next seek, play or record re-simulates first. Only the step function may change the state;
 *  other writes are lost on re-simulation.
 *
 *  A movie holds up to 100 million frames, of up to 65,536 bytes each. From inside the step
 *  function or a block's callback, calls that would change the timeline fail with #TAS_ERROR_BUSY.
 */
#ifndef TASLINE_TIMELINE_H
#define TASLINE_TIMELINE_H

#include <tasline/history.h>
#include <tasline/movie.h>
#include <tasline/step.h>

TAS_BEGIN_DECLS

/** A game, its inputs, a playhead and a history. */
typedef struct tas_timeline tas_timeline;

/** Options of tas_timeline_create(). */
typedef struct tas_timeline_desc {
    tas_state *state;              /**< Must outlive the timeline, and serve no other. */
    tas_step_fn step;              /**< The game. */
    void *user;                    /**< Passed to `step`. */
    size_t input_size;             /**< The bytes of one frame's input; at least 1. */
    const tas_field *input_fields; /**< Describes the input; other bytes reach `step` as zero. */
    size_t input_field_count;      /**< The table's length. */
    /** As in #tas_history_desc. Where it is too small, the timeline plays on uncached. */
    size_t budget;
    int32_t level; /**< As in #tas_history_desc. */
    /** End each seek with one shown step, for engines that draw only while stepping. */
    bool seek_shows_step;
    /** The movie keeps the hash of every so many states. Zero chooses by the state's size and the
     *  frame: every state while that is cheap, and sparser after. */
    uint32_t hash_interval;
    /** Saving adds a cached state about every so many frames, so that the movie seeks as soon as it
     *  is loaded. Zero saves none. */
    uint32_t keyframe_interval;
    /** Where caching every frame would slow the game, frames are cached far enough apart for a seek
     *  to take about this long. Zero means 4,000. */
    size_t seek_microseconds;
    /** What a step takes. Zero has it measured; with a figure, the same calls always cache the same
     *  frames, as a test may want. */
    size_t step_microseconds;
    void *reserved[10]; /**< Must be null. */
} tas_timeline_desc;

/** What tas_timeline_marks() tells of a frame. */
enum {
    TAS_MARK_CACHED = 1, /**< Its state is in the history. */
    TAS_MARK_STALE = 2,  /**< The game has not got here since the inputs before it last changed. */
    TAS_MARK_LAG = 4,    /**< Its step called tas_step_lag(). */
    TAS_MARK_ENDED = 8,  /**< An earlier step called tas_step_end(). */
    TAS_MARK_PAST_END = 16, /**< The movie has no input for it. */
    TAS_MARK_MARKER = 32    /**< It has a marker. */
};

/** What tas_timeline_caveats() tells of the movie that was last loaded. */
enum {
    /** It has no hashes that apply: it is converted, or from another version or schema. */
    TAS_CAVEAT_UNVERIFIED = 1,
    /** Its origin was refused, so it starts where the timeline first did. */
    TAS_CAVEAT_OTHER_ORIGIN = 2,
    /** A state has since disagreed with one of its hashes. */
    TAS_CAVEAT_DESYNCED = 4
};

/** Makes a timeline whose origin, frame 0, is the live state. */
TAS_API tas_status tas_timeline_create(const tas_timeline_desc *desc, tas_timeline **out);

/** Detaches and frees the timeline, which must not be running a callback. Null is ignored. */
TAS_API void tas_timeline_destroy(tas_timeline *timeline);

/** Stores `input` at the playhead, drops later inputs, and steps once. Fails with #TAS_ERROR_END
 *  where the game has ended. If the step fails, the inputs stay and the state is put back. */
TAS_API tas_status tas_timeline_record(tas_timeline *timeline, const void *input);

/** Steps once on the stored input. Fails with #TAS_ERROR_END at the movie's or the game's end. */
TAS_API tas_status tas_timeline_play(tas_timeline *timeline);

/** Hides input lag. After a record or a play, it steps `frames` further, on the movie's inputs and
 *  then on its last one held, and leaves the live state there for the game to draw. The last step
 *  is shown. The playhead, the events and the movie stay as they are, and the next call that runs
 *  the game goes back first; to go back at once, call this with 0. It fails with #TAS_ERROR_BUDGET
 *  where the timeline plays uncached. */
TAS_API tas_status tas_timeline_run_ahead(tas_timeline *timeline, uint32_t frames);

/** Changes one input and keeps later ones. It invalidates the states after `frame`, unless the
 *  input was there already. Writing past the end pads with zero inputs. */
TAS_API tas_status tas_timeline_set_input(tas_timeline *timeline, tas_frame frame,
                                          const void *input);

/** Copies out one input; zeros past the end. */
TAS_API tas_status tas_timeline_get_input(const tas_timeline *timeline, tas_frame frame, void *out);

/** Moves the playhead, clamped to the movie and to the game's end: restores the nearest cached
 *  state and re-simulates the rest. It delivers no events, and drops those not yet polled.
 *  A short seek back may also simulate a few earlier frames, so that a held rewind never stalls.
 *  Seeking to where the game already is does nothing. If it fails, it stops at a valid frame. */
TAS_API tas_status tas_timeline_seek(tas_timeline *timeline, tas_frame frame);

/** Seeks for at most `max_steps` steps, so that a window stays alive. Call it again until
 *  `*arrived`; to cancel, stop calling. The playhead is at a valid frame after each slice. With no
 *  steps, it only goes as near as the cached states allow. */
TAS_API tas_status tas_timeline_seek_slice(tas_timeline *timeline, tas_frame frame,
                                           int64_t max_steps, bool *arrived);

/** Checks determinism: goes back `distance` frames, re-simulates to the playhead and compares with
 *  what was played. On a difference it fails with #TAS_ERROR_DESYNC, and names the first frame,
 *  block and field in the message and in `out` (may be null). The playhead, the state and the
 *  pending events stay as they are. Only cached frames and the playhead can be compared, and it
 *  starts from a cached frame or the origin, so with few cached it goes back further. */
TAS_API tas_status tas_timeline_check(tas_timeline *timeline, tas_frame distance,
                                      tas_difference *out);

/** Takes the next event of the latest record or play. Returns false when there are no more. */
TAS_API bool tas_timeline_poll(tas_timeline *timeline, tas_event *out);

/** The playhead. */
TAS_API tas_frame tas_timeline_frame(const tas_timeline *timeline);

/** How many inputs the movie has. */
TAS_API tas_frame tas_timeline_length(const tas_timeline *timeline);

/** The `TAS_MARK_` flags of a frame, for a piano roll. */
TAS_API uint32_t tas_timeline_marks(const tas_timeline *timeline, tas_frame frame);

/** The sizes of the timeline's history. While it plays uncached, all but the budget are zero. */
TAS_API void tas_timeline_get_stats(const tas_timeline *timeline, tas_history_stats *out);

/** As tas_history_get_cost(). While the timeline plays uncached, it returns false. */
TAS_API bool tas_timeline_get_cost(const tas_timeline *timeline, size_t block, tas_block_cost *out);

/** Changes the budget, and forgets states until they fit. The movie and the playhead stay. */
TAS_API tas_status tas_timeline_set_budget(tas_timeline *timeline, size_t budget);

/** As tas_history_tidy(). It never runs the game. From a worker, no call on the timeline, its movie
 *  or its state may run meanwhile. */
TAS_API tas_status tas_timeline_tidy(tas_timeline *timeline, bool *more);

/** The timeline's movie, to edit. It is the same object until the timeline is destroyed, which
 *  frees it. An edit that ends the movie before the playhead moves the playhead there. */
TAS_API tas_movie *tas_timeline_movie(tas_timeline *timeline);

/** @name Files
 *  A movie (.tasl) carries its origin and hashes of its states. The first play or seek that finds
 *  a state to disagree with a loaded movie's hash does all its work, and then returns
 *  #TAS_ERROR_DESYNC, naming the frame. That happens once a load: later calls carry on.
 *  @{ */

/** Replaces the file atomically and durably. On failure the old file stays, unless only the
 *  folder's flush failed: then #TAS_ERROR_IO says that the new one is in place. */
TAS_API tas_status tas_timeline_save_file(tas_timeline *timeline, const char *path);

/** Replaces the movie, empties the undo history, and puts the playhead at 0, on the movie's origin.
 *  Inputs and the origin migrate by name; afterwards, ask tas_timeline_caveats(). It fails with
 *  #TAS_ERROR_MISMATCH for a movie of another game, one whose inputs do not fit, and one of this
 *  version whose origin is only a hash that the timeline's first state does not have. */
TAS_API tas_status tas_timeline_load_file(tas_timeline *timeline, const char *path);

/** Saves to memory, as tas_state_save() does. The size that it tells is enough for the next save,
 *  unless the movie is edited or gains hashes in between. */
TAS_API tas_status tas_timeline_save(tas_timeline *timeline, void *buffer, size_t capacity,
                                     size_t *size);

/** tas_timeline_load_file() from memory. */
TAS_API tas_status tas_timeline_load(tas_timeline *timeline, const void *bytes, size_t size);

/** The `TAS_CAVEAT_` flags of the movie that was last loaded. If `why` is not null, it is set to a
 *  sentence for the user, or to "" if there are none; it is valid until the timeline changes. */
TAS_API uint32_t tas_timeline_caveats(const tas_timeline *timeline, const char **why);

/** Replays the current branch from the origin, and compares each state that has a hash. It fails
 *  with #TAS_ERROR_DESYNC at the first that disagrees, and with #TAS_ERROR_MISSING if none has one.
 *  It sets `agreed` to the last frame that agreed and `disagreed` to the first that did not, or to
 *  #TAS_NO_FRAME; either may be null. The playhead, the state and the events stay as they are. */
TAS_API tas_status tas_timeline_verify(tas_timeline *timeline, tas_frame *agreed,
                                       tas_frame *disagreed);

/** Brings a journal up to date: a movie file that loads even if the process is killed while it is
 *  written. Call it about twice a second. The first call for a path replaces that file; later ones
 *  append what changed, and cost next to nothing if nothing did. From then on, recording also
 *  appends every 30 frames. A failed write is reported by this call and repaired by the next.
 *  The movie stays `unsaved`. A null path ends the journal, and leaves its file. */
TAS_API tas_status tas_timeline_autosave(tas_timeline *timeline, const char *path);

/** @} */

TAS_END_DECLS

#endif
