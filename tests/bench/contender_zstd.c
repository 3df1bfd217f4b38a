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

static tas_status check(size_t result) {
    return ZSTD_isError(result) ? bench_fail("%s", ZSTD_getErrorName(result)) : TAS_OK;
}

static tas_status start(contender *self, size_t window) {
    packer *keeper = (packer *)self;
    store_start(&keeper->packed, window);
    return keeper->compressor && keeper->decompressor ? TAS_OK : bench_fail("out of memory");
}

static tas_status capture(contender *self, size_t frame, uint64_t *hash) {
    packer *keeper = (packer *)self;
    workload *game = keeper->game;
    const uint8_t *state = game->plain ? game->plain : keeper->saved;
    size_t size = game->plain ? game->max_size : game->save(game, keeper->saved);
    if (hash) {
        *hash = XXH3_64bits(state, size);
    }
    size_t result = ZSTD_compressCCtx(keeper->compressor, store_place(&keeper->packed, frame),
                                      keeper->packed.max_record, state, size, 1);
    keeper->packed.records[frame].size = result;
    return check(result);
}

static tas_status restore(contender *self, size_t frame, bool keep_later) {
    (void)keep_later;
    packer *keeper = (packer *)self;
    workload *game = keeper->game;
    size_t result = ZSTD_decompressDCtx(
        keeper->decompressor, game->plain ? game->plain : keeper->saved, game->max_size,
        store_find(&keeper->packed, frame), keeper->packed.records[frame].size);
    if (!game->plain && !ZSTD_isError(result)) {
        game->load(game, keeper->saved, result);
    }
    return check(result);
}

static tas_status memory(contender *self, footprint *out) {
    const packer *keeper = (packer *)self;
    out->sealed_per_frame = store_bytes_per_frame(&keeper->packed);
    out->working_bytes = (keeper->saved ? keeper->game->max_size : 0) +
                         ZSTD_sizeof_CCtx(keeper->compressor) +
                         ZSTD_sizeof_DCtx(keeper->decompressor);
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
    keeper->base = (contender){start, capture, restore, memory, destroy};
    keeper->game = game;
    keeper->packed = store_make(game->frames, ZSTD_compressBound(game->max_size), 1);
    keeper->saved = game->plain ? NULL : bench_allocate(game->max_size, 1);
    keeper->compressor = ZSTD_createCCtx();
    keeper->decompressor = ZSTD_createDCtx();
    return &keeper->base;
}
