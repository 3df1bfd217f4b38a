#include "report.h"

#include <stdio.h>
#include <zstd.h>

typedef enum statistic {
    MEAN,
    MEDIAN,
    TAIL
} statistic;

typedef struct column {
    size_t measure;
    statistic shown;
} column;

static const char *const statistic_names[] = {"mean", "median", "p99.9"};

static const column columns[] = {
    {MEASURE_CAPTURE, MEAN},  {MEASURE_CAPTURE, MEDIAN}, {MEASURE_CAPTURE, TAIL},
    {MEASURE_SEEK, MEAN},     {MEASURE_REWIND, MEAN},    {MEASURE_REWIND, TAIL},
    {MEASURE_ROLLBACK, MEAN}, {MEASURE_WINDOW, MEAN},
};

void report_method(const contest_plan *plan) {
    unsigned xxhash = XXH_versionNumber();
    printf("Vector path: %s. zstd %s, xxHash %u.%u.%u.\n\nContenders\n", tas_vector_path(),
           ZSTD_versionString(), xxhash / 10000, xxhash / 100 % 100, xxhash % 100);
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        if (plan->contenders[who]) {
            printf("  %-9s %s\n", entrants[who].name, entrants[who].meaning);
        }
    }
    printf("\nMeasures (times in microseconds)\n"
           "  sealed    bytes a frame with every frame kept, keyframes and index included\n"
           "  working   all other memory, once the last frame is captured\n");
    for (size_t what = 0; what < MEASURE_COUNT; what++) {
        if (plan->measures[what]) {
            printf("  %-9s %s\n", measures[what].name, measures[what].meaning);
        }
    }
    printf("\nMethod\n"
           "  Timed passes: %zu, contenders interleaved. Each operation counts as its median over\n"
           "  the passes; means and percentiles are of those medians, so preemption drops out and\n"
           "  real spikes stay. The game advances untimed, writing only what changes. Baselines\n"
           "  reuse their memory from pass to pass; the library starts afresh. Untimed passes\n"
           "  check every frame of every contender against a 128-bit digest of the original.\n"
           "  Keep a core free: an operation that is preempted in most passes reads too long.\n",
           plan->passes);
}

static void print_heading(const contest_plan *plan) {
    printf("  %-8s %11s %9s", "", "sealed", "working");
    for (size_t index = 0; index < TAS_COUNT(columns); index++) {
        if (plan->measures[columns[index].measure]) {
            printf(" %9s", measures[columns[index].measure].name);
        }
    }
    printf("\n  %-8s %11s %9s", "", "B/frame", "KiB");
    for (size_t index = 0; index < TAS_COUNT(columns); index++) {
        if (plan->measures[columns[index].measure]) {
            printf(" %9s", statistic_names[columns[index].shown]);
        }
    }
    printf("\n");
}

static void print_row(const contest_plan *plan, const contest_result *result, size_t who) {
    const footprint *memory = &result->footprints[who];
    printf("  %-8s %11.1f %9.0f", entrants[who].name, memory->sealed_per_frame,
           (double)memory->working_bytes / 1024);
    for (size_t index = 0; index < TAS_COUNT(columns); index++) {
        if (plan->measures[columns[index].measure]) {
            const timing *time = &result->timings[who][columns[index].measure];
            const double values[] = {time->mean, time->median, time->tail};
            double value = values[columns[index].shown];
            printf(" %9.*f", value < 100 ? 2 : 0, value);
        }
    }
    printf("\n");
}

void report_result(const contest_plan *plan, const contest_result *result) {
    printf("\n%s: %zu %s frames, %s %zu bytes, %.2f%% changing a frame\n", result->name,
           result->frames, result->generated ? "generated" : "recorded",
           result->plain ? "a plain block of" : "a callback block of up to", result->max_size,
           100 * result->changed_share);
    print_heading(plan);
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        if (plan->contenders[who]) {
            print_row(plan, result, who);
        }
    }
    (void)fflush(stdout);
}
