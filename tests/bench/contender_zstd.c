/* Every state compressed on its own by zstd at level 1: BizHawk's scheme. */
#include "failure.h"
#include "store.h"

#include <stdlib.h>
#include <zstd.h>

typedef struct packer {
    contender base;
    workload *game;
    store packed;
    uint8_t *saved; /* null for a plain block, which is packed and unpacked in place */
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} packer;

static tas_status capture(contender *self, size_t frame) {
    packer *keeper = (packer *)self;
    workload *game = keeper->game;
    const uint8_t *state = game->plain ? game->plain : keeper->saved;
    size_t size = game->plain ? game->max_size : game->save(game, keeper->saved);
    size_t result = ZSTD_compressCCtx(keeper->compressor, store_place(&keeper->packed, frame),
                                      keeper->packed.max_record, state, size, 1);
    keeper->packed.records[frame].size = result;
    return bench_check_zstd(result);
}

static tas_status restore(contender *self, size_t frame) {
    packer *keeper = (packer *)self;
    workload *game = keeper->game;
    size_t result = ZSTD_decompressDCtx(
        keeper->decompressor, game->plain ? game->plain : keeper->saved, game->max_size,
        store_find(&keeper->packed, frame), keeper->packed.records[frame].size);
    if (!game->plain && !ZSTD_isError(result)) {
        game->load(game, keeper->saved, result);
    }
    return bench_check_zstd(result);
}

static tas_status memory(contender *self, footprint *out) {
    const packer *keeper = (packer *)self;
    size_t buffers = (keeper->saved ? keeper->game->max_size : 0) +
                     ZSTD_sizeof_CCtx(keeper->compressor) + ZSTD_sizeof_DCtx(keeper->decompressor);
    *out = store_footprint(&keeper->packed, buffers);
    return TAS_OK;
}

static void destroy(contender *self) {
    packer *keeper = (packer *)self;
    ZSTD_freeCCtx(keeper->compressor);
    ZSTD_freeDCtx(keeper->decompressor);
    store_release(&keeper->packed);
    free(keeper->saved);
    free(keeper);
}

contender *contender_zstd(const reference *truth) {
    workload *game = truth->game;
    packer *keeper = bench_allocate(1, sizeof *keeper);
    keeper->base = (contender){capture, restore, memory, destroy, NULL};
    keeper->game = game;
    keeper->packed = store_make(game->frames, ZSTD_compressBound(game->max_size));
    keeper->saved = game->plain ? NULL : bench_allocate(game->max_size, 1);
    keeper->compressor = bench_or_exit(ZSTD_createCCtx());
    keeper->decompressor = bench_or_exit(ZSTD_createDCtx());
    return &keeper->base;
}
