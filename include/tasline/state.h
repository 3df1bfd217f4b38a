/** @file
 *  What the game's state is: its blocks, their hash, and snapshots to inspect and compare. */
#ifndef TASLINE_STATE_H
#define TASLINE_STATE_H

#include <tasline/heap.h>

TAS_BEGIN_DECLS

/** The set of blocks that make up a game's state. */
typedef struct tas_state tas_state;

/** What a callback block saves to and loads from. Valid only during the callback. */
typedef struct tas_io tas_io;

/** A copy of a state at one moment. It describes itself, and may outlive its state. */
typedef struct tas_snapshot tas_snapshot;

/** Options of tas_state_create(). */
typedef struct tas_state_desc {
    const char *game;               /**< Names the game in files and handshakes. */
    uint32_t version;               /**< Raise it when the rules or the blocks change. */
    const tas_allocator *allocator; /**< Also serves whatever is attached. Null for malloc. */
    void *reserved[8];              /**< Must be null. */
} tas_state_desc;

/** Saves or loads a callback block, by making the same `tas_io_` calls either way. */
typedef tas_status (*tas_io_fn)(void *user, tas_io *io);

/** How the changes in a plain block or a heap are found. */
typedef uint32_t tas_tracking;

/** The values of #tas_tracking. They differ in cost, not in results. */
enum {
    TAS_TRACK_SCAN = 0,  /**< All of it is compared with the shadow copy. */
    TAS_TRACK_HINTS = 1, /**< Only what tas_state_hint() was told of. Not for heaps. */
    /** Hints, and a scan as well: a capture, hash or rewind that would have missed a write fails
     *  with #TAS_ERROR_ARGUMENT, naming the block, the offset and the field. It fails once. */
    TAS_TRACK_CHECKED_HINTS = 2,
    /** Only the pages that the kernel saw written, on Linux 6.7 and later; elsewhere, and where the
     *  kernel refuses, the scan. It misses writes by a device or through a second mapping. */
    TAS_TRACK_PAGES = 3
};

/** Options of tas_state_add(). Set `data` and `size` for a plain block, `io` for a callback block,
 *  or `heap`. On a restore, callback blocks load first, and the others are written after them. */
typedef struct tas_block_desc {
    const char *name; /**< Unique in the state. Files match blocks by it. */

    void *data;  /**< A plain block's memory, which must not move. All its bytes rewind. */
    size_t size; /**< Its size. */
    /** Describes a plain block: only these fields are hashed and filed, which makes it portable
     *  and lets it migrate. Null for opaque bytes. */
    const tas_field *fields;
    size_t field_count; /**< The table's length. */
    /** For a plain block that is an array of structs: the size of the one that `fields` describes.
     *  Zero means `size`. */
    size_t struct_size;

    tas_io_fn io; /**< A callback block's function. It is first called, to save, on adding. */

    /** A heap block's heap, which must outlive the state. A heap is always `local`. */
    tas_heap *heap;

    tas_tracking tracking; /**< For a large plain block or heap: how to skip the scan. */

    /** Judges a plain block that came from a file or a peer, before anything is overwritten.
     *  `data` is laid out as the block is. Refuse it with tas_fail(). */
    tas_status (*check)(void *user, const void *data, size_t size);
    /** The same for a callback block: reads what it wants to judge into variables of its own. */
    tas_io_fn check_io;
    /** Runs once all blocks are restored, or a failed restore is undone, to rebuild what is derived
     *  from them. */
    void (*restored)(void *user);
    /** Hashes the live block in place of its bytes, where those differ between equal runs. */
    tas_status (*hash)(void *user, uint64_t *out);
    void *user; /**< Passed to each of the callbacks. */

    /** Set it for a plain block that holds addresses, so that its bytes never enter a file or a
     *  packet. A state that has a local block neither saves nor loads savestates, and restores
     *  only its own snapshots; the others fail with #TAS_ERROR_MISMATCH. Its movies hold inputs
     *  and hashes.
     *
     *  A local block is hashed by `hash`, or else by the hashed ones of its `fields`. With neither
     *  it is left out of hashes, so no movie or match sees it desync, and the determinism check
     *  compares its bytes instead. */
    size_t local;

    void *reserved[11]; /**< Must be null. */
} tas_block_desc;

/** Makes a state with no blocks. `desc` may be null. */
TAS_API tas_status tas_state_create(const tas_state_desc *desc, tas_state **out);

/** Frees the state, but not the game's blocks. Destroy what is attached first. Null is ignored. */
TAS_API void tas_state_destroy(tas_state *state);

/** Registers a block, and remembers its present contents as its defaults. A wrong field table is
 *  refused by name. Fails with #TAS_ERROR_BUSY once a history, timeline or match is attached. */
TAS_API tas_status tas_state_add(tas_state *state, const tas_block_desc *desc);

/** Hashes the live state; for described blocks, equally on every platform. It costs a comparison
 *  with the shadow copy, and hashes only what changed. Hashes compare only under equal schemas. */
TAS_API tas_status tas_state_hash(tas_state *state, uint64_t *out);

/** Tells that these bytes are written, at any time between the same two captures, hashes or
 *  restores as the write. It takes a few nanoseconds. Bytes outside hinted blocks are ignored. */
TAS_API void tas_state_hint(tas_state *state, const void *data, size_t size);

/** Tells which tracking the block of this name has now: #TAS_TRACK_SCAN, if it has fallen back. */
TAS_API tas_status tas_state_tracking(const tas_state *state, const char *block, tas_tracking *out);

/** Receives a range of the game's memory. */
typedef void (*tas_range_fn)(void *user, const void *data, size_t size);

/** Lists the memory that the state rewinds now, for tools that look for what it misses: each plain
 *  block, all of each heap's range, and what each callback block, which is called to save, passes
 *  to tas_io_values() and tas_io_structs(). */
TAS_API tas_status tas_state_visit_memory(tas_state *state, tas_range_fn visit, void *user);

/** The vector code that looks for changes on this machine: "avx2", "sse2", "neon" or "plain". */
TAS_API const char *tas_vector_path(void);

/** @name Callback blocks
 *  The first failure sticks: later calls do nothing and the save or load fails, so a callback may
 *  ignore these statuses. Entries are matched by name, and those of one name in order. One
 *  that the saved data lacks loads as it was on registration, or else as zero.
 *  @{ */

/** Whether the callback is loading rather than saving. */
TAS_API bool tas_io_loading(const tas_io *io);

/** The game version that the data was saved by. */
TAS_API uint32_t tas_io_version(const tas_io *io);

/** How many elements the next entry called `name` has: `count` itself when saving, the saved
 *  number when loading. Resize to it, then transfer the entry, even if it is empty. */
TAS_API size_t tas_io_count(tas_io *io, const char *name, size_t count);

/** Transfers `count` values of `kind`: 1 for a variable, more for an array or for #TAS_BYTES. */
TAS_API tas_status tas_io_values(tas_io *io, const char *name, tas_kind kind, void *values,
                                 size_t count);

/** Transfers the described fields of `count` structs. Their other bytes are left alone. */
TAS_API tas_status tas_io_structs(tas_io *io, const char *name, void *structs, size_t count,
                                  size_t struct_size, const tas_field *fields, size_t field_count);

/** Transfers raw bytes without a copy, for an engine with its own serializer. Saving, it hands out
 *  `*size` zeroed bytes to fill. Loading, it sets `*size` and hands out the saved bytes, to read
 *  only. They are aligned as by malloc, and valid until the next call on `io`. On
 *  failure `*bytes` is null, so this status must be checked. */
TAS_API tas_status tas_io_buffer(tas_io *io, const char *name, void **bytes, size_t *size);

/** @} */

/** @name Snapshots
 *  @{ */

/** One value in a snapshot. It and its strings are valid during the callback. */
typedef struct tas_value {
    const char *block; /**< The block's name. */
    const char *path;  /**< Such as `enemies[3].position.x`; empty for a whole block. */
    const char *text;  /**< The value, printable. Different values print differently. */
    tas_kind kind;     /**< Opaque bytes come as #TAS_BYTES: in rows, or if local, as one value. */
    uint32_t flags;    /**< #TAS_UNHASHED or 0. */
} tas_value;

/** One place where two states differ. Long strings are cut short. */
typedef struct tas_difference {
    char block[128];   /**< The block's name. */
    char path[256];    /**< As in #tas_value. */
    char before[128];  /**< The value in the first state, printable. */
    char after[128];   /**< The value in the second. */
    tas_frame frame;   /**< The states' frame, or #TAS_NO_FRAME where none is known. */
    bool hashed;       /**< Whether the hash covers this difference. */
    void *reserved[7]; /**< Set to null. */
} tas_difference;

/** Receives a value; returns whether to go on. */
typedef bool (*tas_value_fn)(void *user, const tas_value *value);

/** Receives a difference; returns whether to go on. */
typedef bool (*tas_difference_fn)(void *user, const tas_difference *difference);

/** Copies the live state. The copy belongs to the caller and counts against no budget. */
TAS_API tas_status tas_snapshot_take(tas_state *state, tas_snapshot **out);

/** Frees the snapshot. Null is ignored. */
TAS_API void tas_snapshot_destroy(tas_snapshot *snapshot);

/** What tas_state_hash() gave when the snapshot was taken. */
TAS_API uint64_t tas_snapshot_hash(const tas_snapshot *snapshot);

/** Lists every value, blocks in name order and fields in table order. */
TAS_API void tas_snapshot_visit(const tas_snapshot *snapshot, tas_value_fn visit, void *user);

/** Lists the differences in the same order, matching blocks and fields by name. */
TAS_API tas_status tas_snapshot_diff(const tas_snapshot *before, const tas_snapshot *after,
                                     tas_difference_fn report, void *user);

/** Makes the live state equal to the snapshot. Blocks that it lacks take their defaults, and
 *  unknown ones are skipped. One from another state passes the blocks' checks first, and sets only
 *  the described fields of described blocks. Refused under a timeline or a match. */
TAS_API tas_status tas_state_restore(tas_state *state, const tas_snapshot *snapshot);

/** @} */

/** @name Savestates
 *  A savestate (.tass) is a snapshot as a file: portable, compressed and checksummed. Loading one
 *  migrates it by name, and changes nothing unless all of it is sound.
 *  @{ */

/** Replaces the file atomically and durably. On failure the old file stays, unless only the
 *  folder's flush failed: then #TAS_ERROR_IO says that the new one is in place. */
TAS_API tas_status tas_state_save_file(tas_state *state, const char *path);

/** Loads a savestate into the live state. Refused under a timeline or a match. */
TAS_API tas_status tas_state_load_file(tas_state *state, const char *path);

/** Saves to memory, and sets `*size` to the savestate's size. With a null `buffer` it only tells
 *  the size. If `capacity` is less, it tells the size and fails with #TAS_ERROR_LIMIT. */
TAS_API tas_status tas_state_save(tas_state *state, void *buffer, size_t capacity, size_t *size);

/** tas_state_load_file() from memory. */
TAS_API tas_status tas_state_load(tas_state *state, const void *bytes, size_t size);

/** Opens a savestate with no game attached. `allocator` may be null. */
TAS_API tas_status tas_snapshot_open_file(const char *path, const tas_allocator *allocator,
                                          tas_snapshot **out);

/** tas_snapshot_open_file() from memory. */
TAS_API tas_status tas_snapshot_open(const void *bytes, size_t size, const tas_allocator *allocator,
                                     tas_snapshot **out);

/** tas_state_save_file() of a snapshot. */
TAS_API tas_status tas_snapshot_save_file(const tas_snapshot *snapshot, const char *path);

/** tas_state_save() of a snapshot. */
TAS_API tas_status tas_snapshot_save(const tas_snapshot *snapshot, void *buffer, size_t capacity,
                                     size_t *size);

/** The game that the snapshot is of, and in `version` (may be null) that game's version. */
TAS_API const char *tas_snapshot_game(const tas_snapshot *snapshot, uint32_t *version);

/** @} */

TAS_END_DECLS

#endif
