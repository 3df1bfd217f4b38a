/* Series in doubles, from the four operations that IEEE 754 defines to the bit. Their own error is
 * far below that of the final rounding to a float. */
#include <tasline/math.h>

static const double pi = 3.14159265358979323846;

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* The sine of an angle in turns. */
static float sine_of_turns(double turns) {
    if (!(magnitude(turns) < 0x1p52)) {
        return (float)(turns * 0); /* a whole number of turns, or not a number */
    }
    turns -= (double)(int64_t)(turns + (turns < 0 ? -0.5 : 0.5));
    if (magnitude(turns) > 0.25) {
        turns = (turns < 0 ? -0.5 : 0.5) - turns;
    }
    double x = turns * 2 * pi;
    double square = x * x;
    double series = -1.0 / 1307674368000;
    series = series * square + 1.0 / 6227020800;
    series = series * square - 1.0 / 39916800;
    series = series * square + 1.0 / 362880;
    series = series * square - 1.0 / 5040;
    series = series * square + 1.0 / 120;
    series = series * square - 1.0 / 6;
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
    bool steep = slope > 0.4142;
    double x = steep ? (slope - 1) / (slope + 1) : slope;
    double series = 0;
    for (int power = 21; power > 0; power -= 2) {
        series = 1.0 / power - series * x * x;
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
