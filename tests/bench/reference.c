#include "reference.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

static size_t count_changes(const uint8_t *before, const uint8_t *after, size_t size) {
    enum {
        STRIDE = 128
    };
    size_t count = 0;
    for (size_t start = 0; start < size; start += STRIDE) {
        size_t end = start + STRIDE < size ? start + STRIDE : size;
        if (memcmp(before + start, after + start, end - start) == 0) {
            continue;
        }
        for (size_t at = start; at < end; at++) {
            count += before[at] != after[at];
        }
    }
    return count;
}

reference reference_take(workload *game) {
    reference truth = {
        .game = game,
        .digests = bench_allocate(game->frames, sizeof(XXH128_hash_t)),
        .scratch = bench_allocate(game->max_size, 1),
    };
    uint8_t *before = bench_allocate(game->max_size, 1);
    size_t size_before = 0;
    for (size_t frame = 0; frame < game->frames; frame++) {
        uint8_t *after = truth.scratch;
        game->advance(game, frame);
        size_t size = game->save(game, after);
        truth.digests[frame] = XXH3_128bits(after, size);
        truth.total_bytes += size;
        if (frame > 0) {
            size_t shared = size < size_before ? size : size_before;
            truth.changed_bytes += count_changes(before, after, shared) + (size - shared);
        }
        truth.scratch = before;
        before = after;
        size_before = size;
    }
    free(before);
    return truth;
}

void reference_release(reference *truth) {
    free(truth->digests);
    free(truth->scratch);
}

tas_status reference_check(const reference *truth, size_t frame) {
    size_t size = truth->game->save(truth->game, truth->scratch);
    if (!XXH128_isEqual(XXH3_128bits(truth->scratch, size), truth->digests[frame])) {
        return bench_fail("frame %zu was not restored exactly", frame);
    }
    return TAS_OK;
}
