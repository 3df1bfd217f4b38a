/* Series in doubles, from the four operations that IEEE 754 defines to the bit. Their own error is
 * far below that of the final rounding to a float. */
#include <tasline/math.h>

/* A fused multiply-add rounds once where these series round twice, so no build's flags may allow
 * one. Under -ffp-contract=fast, clang fuses whatever cannot trap, in spite of FP_CONTRACT; it
 * takes the pragmas against that on x86. */
#if defined(__clang__) && (defined(__x86_64__) || defined(__i386__))
#pragma float_control(precise, on, push)
#pragma clang fp contract(off) exceptions(maytrap)
#elif defined(__clang__)
#pragma clang fp contract(off)
#elif defined(_MSC_VER)
#pragma float_control(precise, on, push)
#pragma fp_contract(off)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#else
#pragma STDC FP_CONTRACT OFF
#endif

static const double pi = 3.14159265358979323846;

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* The sine of an angle in turns. */
static float sine_of_turns(double turns) {
    static const double terms[] = {
        -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
        -1.0 / 5040,          1.0 / 120,        -1.0 / 6};
    if (!(magnitude(turns) < 0x1p52)) {
        return (float)(turns * 0); /* a whole number of turns, or not a number */
    }
    turns -= (double)(int64_t)(turns + (turns < 0 ? -0.5 : 0.5));
    if (magnitude(turns) > 0.25) {
        turns = (turns < 0 ? -0.5 : 0.5) - turns;
    }
    double x = turns * 2 * pi;
    double square = x * x;
    double series = terms[0];
    for (size_t i = 1; i < TAS_COUNT(terms); i++) {
        series = series * square + terms[i];
    }
    return (float)(x + x * square * series);
}

float tas_sin(float radians) {
    return sine_of_turns(radians / (2 * pi));
}

float tas_cos(float radians) {
    return sine_of_turns(0.25 - magnitude(radians / (2 * pi)));
}

/* For slopes from 0 to 1. Turning the steeper ones back by an eighth keeps the series short. */
static double arctangent(double slope) {
    static const double terms[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                   1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    bool steep = slope > 0.4142;
    double x = steep ? (slope - 1) / (slope + 1) : slope;
    double series = 0;
    for (size_t i = 0; i < TAS_COUNT(terms); i++) {
        series = terms[i] - series * x * x;
    }
    return (steep ? pi / 4 : 0) + x * series;
}

float tas_atan2(float y, float x) {
    double across = magnitude(x);
    double up = magnitude(y);
    double angle;
    if (up == across) {
        angle = up == 0 ? 0 : pi / 4;
    } else {
        angle = up < across ? arctangent(up / across) : pi / 2 - arctangent(across / up);
    }
    angle = x < 0 ? pi - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

/* In the amalgamation, other files follow. */
#if defined(__clang__) ? defined(__x86_64__) || defined(__i386__) : defined(_MSC_VER)
#pragma float_control(pop)
#elif defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#endif
