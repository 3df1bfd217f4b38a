/* Floats give the bits that movies depend on. */
#include "check.h"

static void the_math_layer_gives_its_pinned_digest(void) {
    tas_random random;
    tas_random_seed(&random, 2026, 7);
    uint64_t digest = 0;
    for (int i = 0; i < 10000; i++) {
        float reach = (float)tas_random_range(&random, -500, 500);
        float angle = reach * tas_random_float(&random);
        float results[] = {tas_sin(angle), tas_cos(angle), tas_atan2(angle, 3)};
        for (size_t j = 0; j < TAS_COUNT(results); j++) {
            uint32_t bits;
            memcpy(&bits, &results[j], sizeof bits);
            digest = fold(digest, bits);
        }
    }
    REQUIRE_HASH(digest, 0x99AB987B2B3AC2D2U);
}

/* The product is 1 - 2^-26, which a float rounds to 1. Fused or widened, it keeps its last term. */
static void the_compiler_neither_fuses_nor_widens(void) {
    volatile float above = 1 + 0x1p-13F;
    volatile float below = 1 - 0x1p-13F;
    REQUIRE(above * below - 1 == 0);
}

int main(void) {
    RUN(the_math_layer_gives_its_pinned_digest);
    RUN(the_compiler_neither_fuses_nor_widens);
    return 0;
}
