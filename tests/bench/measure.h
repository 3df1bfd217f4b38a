/* What is asked of a contender, one pass at a time. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "contender.h"

enum {
    ROLLBACK_FRAMES = 8
};

typedef struct pass {
    const reference *truth;
    contender *keeper;
    bool verify;     /* checks every restore, which disturbs the caches: not for timed passes */
    double *samples; /* room for one a frame */
    size_t count;
} pass;

typedef struct measure {
    const char *name;
    const char *meaning;
    tas_status (*run)(pass *run);
} measure;

enum {
    MEASURE_CAPTURE,
    MEASURE_SEEK,
    MEASURE_REWIND,
    MEASURE_ROLLBACK,
    MEASURE_WINDOW,
    MEASURE_COUNT
};

extern const measure measures[MEASURE_COUNT];

/* Captures every frame, asks what that takes, then checks that every frame restores exactly. */
tas_status measure_footprint(const reference *truth, contender *keeper, footprint *out);

#endif
