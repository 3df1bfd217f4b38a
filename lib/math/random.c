#include <tasline/math.h>

/* SplitMix64's finaliser. PCG's streams resemble each other when their seeds do. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

void tas_random_seed(tas_random *random, uint64_t seed, uint64_t stream) {
    if (!random) {
        return;
    }
    random->stream = scramble(stream + 0x9E3779B97F4A7C15U);
    random->state = scramble(seed ^ scramble(random->stream));
}

uint32_t tas_random_bits(tas_random *random) {
    if (!random) {
        return 0;
    }
    uint64_t state = random->state;
    random->state = state * 6364136223846793005U + (random->stream | 1);
    uint32_t folded = (uint32_t)((state ^ state >> 18) >> 27);
    unsigned turn = (unsigned)(state >> 59);
    return folded >> turn | folded << ((32 - turn) & 31);
}

int32_t tas_random_range(tas_random *random, int32_t low, int32_t high) {
    if (!random || high <= low) {
        return low;
    }
    /* The product's top half is the result. Redrawing the few products whose bottom half is below
     * 2^32 mod span leaves every result as many ways to come up. */
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    uint64_t product = tas_random_bits(random) * span;
    while ((uint32_t)product < span && (uint32_t)product < ((uint64_t)1 << 32) % span) {
        product = tas_random_bits(random) * span;
    }
    return (int32_t)(low + (int64_t)(product >> 32));
}

float tas_random_float(tas_random *random) {
    return (float)(tas_random_bits(random) >> 8) * 0x1p-24F;
}
