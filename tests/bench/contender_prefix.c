/* Each state compressed by zstd with its neighbour as the prefix. That is the next state rather
 * than the previous one, so that a step back takes one decompression, as with runs. */
#include "failure.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

typedef struct chain {
    contender base;
    workload *game;
    store packed; /* a frame's record holds the frame before */
    saved newest;
    saved reached; /* by restores */
    saved spare;
    size_t reached_frame;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} chain;

static void swap(saved *a, saved *b) {
    saved other = *a;
    *a = *b;
    *b = other;
}

static tas_status capture(contender *self, size_t frame) {
    chain *keeper = (chain *)self;
    swap(&keeper->newest, &keeper->spare);
    keeper->newest.size = keeper->game->save(keeper->game, keeper->newest.bytes);
    keeper->reached_frame = SIZE_MAX;
    if (frame == 0) {
        return TAS_OK;
    }
    ZSTD_CCtx_refPrefix(keeper->compressor, keeper->newest.bytes, keeper->newest.size);
    size_t size =
        ZSTD_compress2(keeper->compressor, store_place(&keeper->packed, frame),
                       keeper->packed.max_record, keeper->spare.bytes, keeper->spare.size);
    keeper->packed.records[frame].size = size;
    return bench_check_zstd(size);
}

static tas_status restore(contender *self, size_t frame) {
    chain *keeper = (chain *)self;
    if (keeper->reached_frame < frame || keeper->reached_frame == SIZE_MAX) {
        keeper->reached.size = keeper->newest.size;
        memcpy(keeper->reached.bytes, keeper->newest.bytes, keeper->newest.size);
        keeper->reached_frame = keeper->game->frames - 1;
    }
    for (; keeper->reached_frame > frame; keeper->reached_frame--) {
        ZSTD_DCtx_refPrefix(keeper->decompressor, keeper->reached.bytes, keeper->reached.size);
        keeper->spare.size =
            ZSTD_decompressDCtx(keeper->decompressor, keeper->spare.bytes, keeper->game->max_size,
                                store_find(&keeper->packed, keeper->reached_frame),
                                keeper->packed.records[keeper->reached_frame].size);
        BENCH_TRY(bench_check_zstd(keeper->spare.size));
        swap(&keeper->reached, &keeper->spare);
    }
    keeper->game->load(keeper->game, keeper->reached.bytes, keeper->reached.size);
    return TAS_OK;
}

/* A rewinder that drops later frames would need only two of the three states. */
static tas_status memory(contender *self, footprint *out) {
    const chain *keeper = (chain *)self;
    size_t buffers = 2 * keeper->game->max_size + ZSTD_sizeof_CCtx(keeper->compressor) +
                     ZSTD_sizeof_DCtx(keeper->decompressor);
    *out = store_footprint(&keeper->packed, buffers);
    return TAS_OK;
}

static void destroy(contender *self) {
    chain *keeper = (chain *)self;
    ZSTD_freeCCtx(keeper->compressor);
    ZSTD_freeDCtx(keeper->decompressor);
    store_release(&keeper->packed);
    free(keeper->newest.bytes);
    free(keeper->reached.bytes);
    free(keeper->spare.bytes);
    free(keeper);
}

contender *contender_prefix(const reference *truth) {
    workload *game = truth->game;
    chain *keeper = bench_allocate(1, sizeof *keeper);
    *keeper = (chain){
        .base = {capture, restore, memory, destroy, NULL},
        .game = game,
        .packed = store_make(game->frames, ZSTD_compressBound(game->max_size)),
        .newest.bytes = bench_allocate(game->max_size, 1),
        .reached.bytes = bench_allocate(game->max_size, 1),
        .spare.bytes = bench_allocate(game->max_size, 1),
        .compressor = bench_or_exit(ZSTD_createCCtx()),
        .decompressor = bench_or_exit(ZSTD_createDCtx()),
    };
    /* The window must reach across the prefix. zstd shrinks it to fit. */
    ZSTD_CCtx_setParameter(keeper->compressor, ZSTD_c_windowLog, 27);
    ZSTD_CCtx_setParameter(keeper->compressor, ZSTD_c_compressionLevel, 3);
    return &keeper->base;
}
