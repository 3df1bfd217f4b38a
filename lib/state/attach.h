/* What a history or a runner needs of the state that it serves. */
#ifndef TAS_STATE_ATTACH_H
#define TAS_STATE_ATTACH_H

#include "base/writer.h"
#include "shadow/shadow.h"

#include <tasline/state.h>

typedef enum tas_owner {
    TAS_OWNER_NONE,
    TAS_OWNER_HISTORY,
    TAS_OWNER_TIMELINE,
    TAS_OWNER_MATCH
} tas_owner;

/* Fixes the set of blocks; TAS_ERROR_BUSY if there is an owner already. Both calls release the
 * working set. While a state has an owner, only the owner changes the shadow's bytes. */
tas_status tas_state_attach(tas_state *state, tas_owner owner);
void tas_state_detach(tas_state *state);

const tas_allocator *tas_state_allocator(const tas_state *state);

/* As tas_snapshot_game(). */
const char *tas_state_game(const tas_state *state, uint32_t *version);

/* A digest of the blocks' names and kinds, of which have their own hash, and of the plain ones'
 * schemas and lengths. A callback block's entries can change with each frame, and are left out.
 * A snapshot has the digest of the state that it was taken from, in a file too. */
uint64_t tas_state_schema(tas_state *state);
uint64_t tas_snapshot_schema(const tas_snapshot *snapshot);

/* Meters the working set: the shadow, the callback blocks' scratch images and the leaf digests.
 * A history puts its budget on this meter, and allocates from it too. */
tas_memory *tas_state_working_memory(tas_state *state);
void tas_state_release_working_set(tas_state *state);

/* A region for each block. The pointer is stable, and the regions exist after a gather. */
tas_shadow *tas_state_shadow(tas_state *state);

/* Saves the callback blocks to their scratch images, points each region at its live bytes, and
 * makes room to compare and hash them. If the budget refuses, the meter's `wanted` is all that this
 * is known to need. The state must be usable. */
tas_status tas_state_gather(tas_state *state);

/* Frees the images that are far larger than their regions. Gather again before a comparison. */
void tas_state_trim_images(tas_state *state);

/* Zeroes ahead of time some of what tas_io_buffer() will hand out, and tells whether more is left.
 * Gather again after this too. */
bool tas_state_clear_images(tas_state *state);

/* Hashing the gathered state comes in two parts, so that all that can fail comes first. The shadow
 * is compared with the live bytes before the second, whether it accepts them or not. */
tas_status tas_state_call_own_hashes(tas_state *state);
uint64_t tas_state_hash_compared(tas_state *state);

/* Does both, and the comparison. */
tas_status tas_state_hash_gathered(tas_state *state, uint64_t *out);

/* The first refuses a call from one of the state's own callbacks; the second, also a lost state. */
tas_status tas_state_check_idle(const tas_state *state);
tas_status tas_state_check_usable(const tas_state *state);

/* Blocks count in the order of adding. The second call names the field or the entry that holds the
 * bytes of a block's region from `offset` to `last`, or gives "" if none does. */
const char *tas_state_block_name(const tas_state *state, size_t block);
void tas_state_name_range(const tas_state *state, size_t block, size_t offset, size_t last,
                          char *path, size_t path_size);

/* These make the live state equal to the shadow or to a snapshot, whoever the owner is. */
tas_status tas_state_restore_shadow(tas_state *state);
tas_status tas_state_restore_snapshot(tas_state *state, const tas_snapshot *snapshot);

/* Writes a savestate to an empty writer, which is the caller's to release whatever happens. */
tas_status tas_snapshot_write(const tas_snapshot *snapshot, tas_writer *out);

/* Fails as that would, naming the block, if the snapshot has a heap or a local block. */
tas_status tas_snapshot_check_portable(const tas_snapshot *snapshot);

/* A savestate for a peer to compare with its own, and so not compressed. A heap or a local block is
 * not refused, and only its name and digest are written: opened, it then has the snapshot's hash,
 * but not its schema. */
tas_status tas_snapshot_write_evidence(const tas_snapshot *snapshot, tas_writer *out);

/* For the determinism check, which also compares the bytes of the local blocks that have no hash.
 * The first mixes their live bytes into `hash`. The second finds the first difference that such a
 * hash covers, between two snapshots of one state, and puts it in `out`, which starts blank. */
uint64_t tas_state_mix_unhashed(const tas_state *state, uint64_t hash);
void tas_snapshot_find_fault(const tas_snapshot *before, const tas_snapshot *after,
                             tas_difference *out);

#endif
