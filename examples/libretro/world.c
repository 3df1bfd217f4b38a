#define _DEFAULT_SOURCE

#include "world.h"

#include <stdlib.h>
#include <tasline/math.h>
#include <time.h>

static struct {
    int64_t microseconds;
    tas_random random;
} world;

static void seed_random(unsigned seed) {
    tas_random_seed(&world.random, seed, 0);
}

void world_reset(void) {
    world.microseconds = INT64_C(946684800) * 1000000;
    seed_random(1);
}

void world_pass(double seconds) {
    world.microseconds += (int64_t)(seconds * 1e6);
}

tas_status world_add_block(tas_state *state) {
    return tas_state_add(state,
                         &(tas_block_desc){.name = "world", .data = &world, .size = sizeof world});
}

#ifdef __linux__

#include <sys/time.h>

static int draw_random(void) {
    return (int)(tas_random_bits(&world.random) & RAND_MAX);
}

static long draw_long_random(void) {
    return draw_random();
}

static time_t tell_time(time_t *out) {
    time_t now = (time_t)(world.microseconds / 1000000);
    if (out) {
        *out = now;
    }
    return now;
}

static int tell_time_of_day(struct timeval *out, void *zone) {
    (void)zone;
    *out = (struct timeval){tell_time(NULL), (suseconds_t)(world.microseconds % 1000000)};
    return 0;
}

static int tell_clock(clockid_t which, struct timespec *out) {
    (void)which;
    *out = (struct timespec){tell_time(NULL), (long)(world.microseconds % 1000000 * 1000)};
    return 0;
}

// clang-format off
#define IMPORT(name, function) {#name, (void (*)(void))(function)}
const tas_import world_imports[] = {
    IMPORT(rand, draw_random), IMPORT(srand, seed_random),
    IMPORT(random, draw_long_random), IMPORT(srandom, seed_random),
    IMPORT(time, tell_time), IMPORT(gettimeofday, tell_time_of_day),
    IMPORT(clock_gettime, tell_clock),
    IMPORT(localtime, gmtime), IMPORT(localtime_r, gmtime_r), IMPORT(mktime, timegm),
    {NULL, NULL},
};
// clang-format on

#else

const tas_import world_imports[] = {{NULL, NULL}};

#endif
