/** @file
 *  Random numbers and trigonometry that give the same bits on every platform and in every release.
 *
 *  The C library's `rand`, `sin` and `atan2` differ between platforms; its `sqrt`, `floor`, `fabs`
 *  and `fmod` do not. */
#ifndef TASLINE_MATH_H
#define TASLINE_MATH_H

#include <tasline/base.h>

TAS_BEGIN_DECLS

/** A random generator (PCG32). It is plain state: keep it in a block, and describe it as
 *  `TAS_FIELD(type, member, TAS_U64)`. Not for secrets. */
typedef struct tas_random {
    uint64_t state;  /**< Where it is in its sequence. */
    uint64_t stream; /**< Which sequence. */
} tas_random;

/** Starts a sequence. Generators with one seed and different streams are unrelated, so that
 *  drawing for one purpose does not disturb another. */
TAS_API void tas_random_seed(tas_random *random, uint64_t seed, uint64_t stream);

/** 32 random bits. */
TAS_API uint32_t tas_random_bits(tas_random *random);

/** A number from `low` to `high`, both included, with no bias. `low` if `high` is below it. */
TAS_API int32_t tas_random_range(tas_random *random, int32_t low, int32_t high);

/** A multiple of 2^-24, from 0 up to but not including 1. */
TAS_API float tas_random_float(tas_random *random);

/** The sine of `radians`, within 1e-7 of the truth for angles up to 1e6. Larger ones lose
 *  precision, but stay between -1 and 1. NaN for infinities and NaN. */
TAS_API float tas_sin(float radians);

/** The cosine, as tas_sin(). */
TAS_API float tas_cos(float radians);

/** The angle of the point (`x`, `y`), from -pi to pi, within 2e-7 of the truth. It is 0 at the
 *  origin, and NaN if either is. */
TAS_API float tas_atan2(float y, float x);

TAS_END_DECLS

#endif
