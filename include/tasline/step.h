/** @file
 *  The game's step function, and what it can ask and tell while it runs. */
#ifndef TASLINE_STEP_H
#define TASLINE_STEP_H

#include <tasline/base.h>

TAS_BEGIN_DECLS

/** One run of the step function. Valid only during that call. */
typedef struct tas_step tas_step;

/** Advances the game by one frame. The new state must follow from the old state and `input` alone.
 *  A step that fails is neither recorded nor cached. */
typedef tas_status (*tas_step_fn)(void *user, const void *input, tas_step *step);

/** Something that a step emitted: a sound, a rumble. */
typedef struct tas_event {
    tas_frame frame;   /**< The frame whose step emitted it. */
    const void *data;  /**< Its bytes, aligned as by malloc; valid until the game next steps. */
    size_t size;       /**< How many. */
    uint32_t age;      /**< In a match: how many frames late it comes. 0 if on time. */
    bool cancelled;    /**< In a match: it came before, and a rollback has removed it. */
    void *reserved[4]; /**< Set to null. */
} tas_event;

/** N, where this step turns state N into state N + 1. */
TAS_API tas_frame tas_step_frame(const tas_step *step);

/** Whether the result will be shown. If not, the game may skip drawing and mixing. */
TAS_API bool tas_step_shown(const tas_step *step);

/** Whether this step's input and all earlier ones are final, so that no rollback can undo it. A
 * step on a prediction that proves right is not taken again, so some frames are never seen
 * confirmed. The answer differs between peers, and must not affect the state. */
TAS_API bool tas_step_confirmed(const tas_step *step);

/** Queues a copy of `size` bytes as an event, unless the step is part of a seek or a check. If
 *  that fails, so does the step. */
TAS_API tas_status tas_step_emit(tas_step *step, const void *event, size_t size);

/** Marks this as a lag frame: the game did not read its input. */
TAS_API void tas_step_lag(tas_step *step);

/** Says that the game ends with this step. A timeline goes no further until an input changes. A
 *  match waits there, and ends once the step is confirmed. */
TAS_API void tas_step_end(tas_step *step);

TAS_END_DECLS

#endif
