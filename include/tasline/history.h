/** @file
 *  States by frame, compressed, inside a byte budget: all that rewind needs.
 *
 *  The history is a cache. When the budget is full it forgets frames, those far from the latest
 *  capture or restore first, so a restore may land earlier than asked. */
#ifndef TASLINE_HISTORY_H
#define TASLINE_HISTORY_H

#include <tasline/state.h>

TAS_BEGIN_DECLS

/** The captured frames of one state. */
typedef struct tas_history tas_history;

/** Options of tas_history_create(). */
typedef struct tas_history_desc {
    tas_state *state; /**< Must outlive the history, and serve no other. */
    /** A hard limit on tas_history_memory(). Zero means 64 MiB plus four times the state. */
    size_t budget;
    /** For rollback: keep this many frames behind the latest, forget older ones soon, and
     *  compress nothing. Zero keeps all that fit. */
    uint32_t window;
    /** The zstd level for older frames, up to 19. Zero means a quick one in a capture, and a
     *  thorough one in tas_history_tidy(). */
    int32_t level;
    void *reserved[8]; /**< Must be null. */
} tas_history_desc;

/** What a history holds. The four byte counts add up to tas_history_memory(). */
typedef struct tas_history_stats {
    int64_t frames;        /**< How many frames can be restored. */
    int64_t sealed_frames; /**< How many of them `sealed_bytes` holds. */
    int64_t keyframes;     /**< How many of them stand alone. */
    size_t budget;         /**< The limit in force. */
    size_t sealed_bytes;   /**< Compressed frames, with every keyframe and the index. */
    size_t recent_bytes;   /**< Frames near the playhead, not compressed. */
    size_t working_bytes;  /**< The shadow copy and scratch buffers. */
    size_t zstd_bytes;     /**< zstd's contexts, which do not come from the allocator. */
    void *reserved[11];    /**< Set to null. */
} tas_history_stats;

/** A stretch of a block that changes much. It is found by sampling some of the captures. */
typedef struct tas_busy_range {
    size_t offset;          /**< Where it starts in the block. */
    size_t size;            /**< Its length in bytes. */
    uint64_t changed_bytes; /**< About how many of the block's `changed_bytes` lay in it. */
    /** The field or the entry that holds it, or those at its ends ("a to b"); "" if unknown. */
    char path[256];
} tas_busy_range;

/** What one block costs a history. */
typedef struct tas_block_cost {
    const char *block;      /**< Its name, which lives as long as the state. */
    size_t size;            /**< Its size in the latest frame that was captured or restored. */
    int64_t captures;       /**< How many captures have been compared with an earlier frame. */
    uint64_t changed_bytes; /**< How many of its bytes those found changed, in all. */
    /** Its part of the frames that are held now, compressed or not. The index is in no block's
     *  part, nor are the keyframes of blocks under 2 KiB. */
    size_t stored_bytes;
    size_t range_count;       /**< How many of `ranges` are filled in. */
    tas_busy_range ranges[4]; /**< Where it changes most, busiest first. */
    void *reserved[8];        /**< Set to null. */
} tas_block_cost;

/** Attaches an empty history to a state, which fixes the state's set of blocks. Fails with
 *  #TAS_ERROR_BUDGET if the budget is below the working set plus one keyframe. */
TAS_API tas_status tas_history_create(const tas_history_desc *desc, tas_history **out);

/** Detaches and frees the history. Null is ignored. */
TAS_API void tas_history_destroy(tas_history *history);

/** Stores the live state as `frame` (0 or more), replacing that frame and dropping later ones.
 *  Frames need not be consecutive. It costs one comparison with the shadow copy, plus work in
 *  proportion to what changed. */
TAS_API tas_status tas_history_capture(tas_history *history, tas_frame frame);

/** tas_history_capture() and tas_state_hash() for the price of one comparison. */
TAS_API tas_status tas_history_capture_hashed(tas_history *history, tas_frame frame,
                                              uint64_t *hash);

/** Restores the nearest held frame at or before `frame`, and tells which in `got` (may be null).
 *  Later frames stay, unless the budget has had no room for a keyframe among them. Fails with
 * #TAS_ERROR_MISSING if there is none. */
TAS_API tas_status tas_history_restore(tas_history *history, tas_frame frame, tas_frame *got);

/** The nearest held frame at or before `frame`, or #TAS_NO_FRAME: where a restore would land. */
TAS_API tas_frame tas_history_nearest(const tas_history *history, tas_frame frame);

/** Does a short piece of the work that can wait: compressing older frames, or during a rewind,
 *  decompressing the next. Call it in a frame's slack, again while there is time and `*more` (may
 *  be null). Captures and restores then leave that work alone, unless it falls behind.
 *
 *  It reads no block and runs no block's callback, so a worker thread may call it while the game
 *  uses its state. No other call on the history or its state may run meanwhile. */
TAS_API tas_status tas_history_tidy(tas_history *history, bool *more);

/** Compresses now what would be compressed over the coming frames: for a pause or a menu. */
TAS_API tas_status tas_history_compact(tas_history *history);

/** All the bytes that the history holds, buffers and the state's shadow copy included. */
TAS_API size_t tas_history_memory(const tas_history *history);

/** Breaks tas_history_memory() down. */
TAS_API void tas_history_get_stats(const tas_history *history, tas_history_stats *out);

/** Tells where the bytes go. Blocks count from 0, in the order of adding; past the last, it returns
 *  false. */
TAS_API bool tas_history_get_cost(const tas_history *history, size_t block, tas_block_cost *out);

TAS_END_DECLS

#endif
