#include "art.h"

#include <math.h>

float progress(float value, float from, float to) {
    return fminf(fmaxf((value - from) / (to - from), 0), 1);
}

float ease_in_out(float share) {
    return share * share * (3 - 2 * share);
}

float ease_pop(float share) {
    float left = share - 1;
    return 1 + left * left * (2.7F * left + 1.7F);
}

float scatter(int index, int salt) {
    tas_random random;
    tas_random_seed(&random, (uint64_t)index * 7919U, (uint64_t)salt);
    return tas_random_float(&random);
}
