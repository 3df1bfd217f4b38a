/* The history as a runner uses it: a cache of frames that it can simulate again. */
#ifndef TAS_HISTORY_CACHE_H
#define TAS_HISTORY_CACHE_H

#include <tasline/history.h>

/* As tas_history_create(), for a state that the caller has attached and will detach. Where frames
 * change nearly everywhere, such a history seals keyframes only. tas_history_destroy() frees it. */
tas_status tas_history_create_cache(const tas_history_desc *desc, tas_history **out);

/* Caches the live state as `frame`, keeping later frames; if that frame is held, it only moves the
 * playhead there. `hash` may be null. */
tas_status tas_history_store(tas_history *history, tas_frame frame, uint64_t *hash);

/* Whether a frame that is played in passing is worth storing. Where frames change nearly
 * everywhere, most are not: a delta then costs more than a copy, and saves only a step or two. */
bool tas_history_wants(const tas_history *history, tas_frame frame);

/* Forgets the frames after `frame`. It cannot fail, and costs nothing if there are none. */
void tas_history_drop_after(tas_history *history, tas_frame frame);

#endif
