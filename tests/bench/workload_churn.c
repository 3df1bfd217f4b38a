/* Floats that follow the logistic map, whose changes do not compress: physics at its worst. */
#include "failure.h"
#include "flat.h"
#include "random.h"

typedef struct churn {
    flat_workload flat;
    size_t moving;
} churn;

static void advance(workload *self, size_t frame) {
    const churn *game = (churn *)self;
    float *values = (void *)game->flat.live;
    if (frame == 0) {
        uint64_t seed = 1;
        for (size_t i = 0; i < game->moving; i++) {
            values[i] = (float)(bench_random(&seed, 9000) + 500) / 1e4F;
        }
        return;
    }
    for (size_t i = 0; i < game->moving; i++) {
        values[i] = 3.9F * values[i] * (1 - values[i]);
    }
}

workload *workload_churn(size_t size, size_t percent, size_t frames) {
    churn *game = bench_allocate(1, sizeof *game);
    flat_init(&game->flat, sizeof *game, size, false);
    game->moving = size / sizeof(float) * percent / 100;
    workload *self = &game->flat.base;
    self->frames = frames;
    self->advance = advance;
    self->destroy = flat_destroy;
    return self;
}
