#include "support/support.h"

#include <math.h>
#include <tasline/math.h>

static float random_between(uint64_t *seed, double reach) {
    return (float)(((double)(random_bits(seed) >> 11) * 0x1p-52 - 1) * reach);
}

Test(math, trigonometry_is_within_its_stated_error) {
    static const double reaches[] = {1e-3, 1, 7, 1e3, 1e6};
    uint64_t seed = 1;
    for (size_t i = 0; i < 500000; i++) {
        float a = random_between(&seed, reaches[i % 5]);
        float b = random_between(&seed, reaches[i / 5 % 5]);
        REQUIRE(fabs(tas_sin(a) - sin((double)a)) < 1e-7, "the sine of %.9g", a);
        REQUIRE(fabs(tas_cos(a) - cos((double)a)) < 1e-7, "the cosine of %.9g", a);
        REQUIRE(fabs(tas_atan2(a, b) - atan2((double)a, (double)b)) < 2e-7, "%.9g, %.9g", a, b);
    }
}

Test(math, odd_angles_give_what_the_header_says) {
    cr_assert(tas_sin(0) == 0 && tas_cos(0) == 1 && tas_atan2(0, 0) == 0);
    cr_assert(isnan(tas_sin(INFINITY)) && isnan(tas_cos(NAN)));
    cr_assert(isnan(tas_atan2(NAN, 1)) && isnan(tas_atan2(1, NAN)));
    cr_assert(fabsf(tas_sin(3e38F)) <= 1 && fabsf(tas_cos(-1e17F)) <= 1);
    cr_assert_float_eq(tas_atan2(INFINITY, -INFINITY), 2.3561945F, 1e-6);
    cr_assert_float_eq(tas_atan2(0, -1), 3.1415927F, 1e-6);
}

/* Movies depend on these bits. */
Test(math, results_are_pinned) {
    tas_random random;
    tas_random_seed(&random, 2026, 7);
    uint64_t digest = 0;
    for (int i = 0; i < 10000; i++) {
        float angle = (float)tas_random_range(&random, -500, 500) * tas_random_float(&random);
        float results[] = {tas_sin(angle), tas_cos(angle), tas_atan2(angle, 3)};
        for (size_t j = 0; j < TAS_COUNT(results); j++) {
            uint32_t bits;
            memcpy(&bits, &results[j], sizeof bits);
            digest = (digest ^ bits) * 0x100000001B3U;
        }
    }
    cr_assert_eq(digest, 0x99AB987B2B3AC2D2U, "0x%llX", (unsigned long long)digest);
}

/* Taking a remainder would make the lowest third of this range twice as likely as each other, and
 * scaling alone would do that to every third number. */
Test(math, a_range_has_no_bias) {
    const int32_t high = (1 << 30) - 1;
    tas_random random;
    tas_random_seed(&random, 1, 0);
    int lowest_third = 0;
    int every_third = 0;
    for (int i = 0; i < 90000; i++) {
        int64_t drawn = (int64_t)tas_random_range(&random, INT32_MIN, high) - INT32_MIN;
        lowest_third += drawn < 1 << 30;
        every_third += drawn % 3 == 0;
    }
    cr_assert(abs(lowest_third - 30000) < 600 && abs(every_third - 30000) < 600);
}

Test(math, a_range_includes_both_ends_and_nothing_else) {
    tas_random random;
    tas_random_seed(&random, 2, 0);
    int counts[5] = {0};
    for (int i = 0; i < 5000; i++) {
        int32_t drawn = tas_random_range(&random, -2, 2);
        float share = tas_random_float(&random);
        REQUIRE(drawn >= -2 && drawn <= 2 && share >= 0 && share < 1, "%d, %f", drawn, share);
        counts[drawn + 2]++;
    }
    cr_assert(counts[0] > 900 && counts[4] > 900);
    cr_assert_eq(tas_random_range(&random, 5, 4), 5);
    cr_assert_neq(tas_random_range(&random, INT32_MIN, INT32_MAX),
                  tas_random_range(&random, INT32_MIN, INT32_MAX));
}

Test(math, neighbouring_streams_agree_on_half_their_bits) {
    tas_random first;
    tas_random second;
    tas_random_seed(&first, 0, 0);
    tas_random_seed(&second, 0, 1);
    int unequal = 0;
    for (int i = 0; i < 10000; i++) {
        for (uint32_t bits = tas_random_bits(&first) ^ tas_random_bits(&second); bits; bits >>= 1) {
            unequal += (int)(bits & 1);
        }
    }
    cr_assert(abs(unequal - 160000) < 1500);
}
