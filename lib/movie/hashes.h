/* The hashes of some of a branch's states, by frame. Copies share what they have in common. */
#ifndef TAS_MOVIE_HASHES_H
#define TAS_MOVIE_HASHES_H

#include "movie/log.h"

typedef struct tas_frame_hash {
    tas_frame frame;
    uint64_t hash;
} tas_frame_hash;

typedef struct tas_hashes {
    tas_log entries; /* of tas_frame_hash, in order of frame */
    int64_t count;   /* later entries are dropped ones, so that dropping cannot fail */
} tas_hashes;

tas_hashes tas_hashes_make(tas_memory *memory);
tas_hashes tas_hashes_copy(const tas_hashes *hashes);

/* Leaves the list empty. */
void tas_hashes_release(tas_hashes *hashes);

/* `index` is below the count. */
tas_frame_hash tas_hashes_at(const tas_hashes *hashes, int64_t index);

/* How many hashes are for frames before `frame`. */
int64_t tas_hashes_before(const tas_hashes *hashes, tas_frame frame);

bool tas_hashes_find(const tas_hashes *hashes, tas_frame frame, uint64_t *hash);

/* Adds or replaces a frame's hash. Adding after the last is cheapest. */
tas_status tas_hashes_note(tas_hashes *hashes, tas_frame frame, uint64_t hash);

void tas_hashes_drop_after(tas_hashes *hashes, tas_frame frame);

/* How many hashes at the start are equal in both. `effort` is as for tas_log_compare(). */
int64_t tas_hashes_in_common(const tas_hashes *one, const tas_hashes *other, uint64_t effort);

#endif
