/* Which frames a runner caches. It can simulate any frame again, so it weighs a capture against a
 * step: it keeps every frame while that is cheap, and otherwise as few as meet the seek time. Near
 * the playhead, passing frames fill the gaps. Times are in nanoseconds. */
#ifndef TAS_RUNNER_SPACING_H
#define TAS_RUNNER_SPACING_H

#include "history/cache.h"

typedef struct tas_spacing {
    double seek_time;
    double step_time;
    bool is_measured; /* the game has not stated the time of its step */

    bool is_spaced;
    double debt;       /* what caching has cost beyond its allowance */
    double allowance;  /* for each frame */
    double store_time; /* as measured, which includes the blocks' callbacks */
    double slowness;   /* the measured time of sealing, over its effort */
    double taking;     /* as in tas_effort */
    double keeping;
    double every_frame; /* both, for a frame that follows a lasting one */
} tas_spacing;

/* Zero means the default, and to measure. */
tas_spacing tas_spacing_make(size_t seek_microseconds, size_t step_microseconds);

/* Reads the clock, if it measures. The next three take what this gave before the work began. */
uint64_t tas_spacing_now(const tas_spacing *spacing);
void tas_spacing_note_step(tas_spacing *spacing, uint64_t began);

/* `gap` is how far the frame lay from the lasting one before it. */
void tas_spacing_note_store(tas_spacing *spacing, uint64_t began, const tas_keeping *kept,
                            tas_frame gap, size_t state_size);

void tas_spacing_note_sealing(tas_spacing *spacing, uint64_t began, uint64_t effort);

/* How far apart frames are near the playhead. */
tas_frame tas_spacing_near_stride(const tas_spacing *spacing);

/* Where the playhead is going. */
typedef struct tas_heading {
    tas_frame target;
    bool is_rewinding;
} tas_heading;

/* How to keep a frame that has just been simulated. The first call is for one that must be kept;
 * the second returns false if this one is not worth it. */
tas_keeping tas_spacing_keep(const tas_spacing *spacing, tas_frame frame, tas_heading heading,
                             bool is_passing);
bool tas_spacing_choose(const tas_spacing *spacing, const tas_history *history, tas_frame frame,
                        tas_heading heading, tas_keeping *out);

#endif
