#include "targets.h"

#include "ratio.h"

#include <math.h>
#include <stdio.h>

typedef enum scope {
    ALL,
    SPARSE,
    LARGE_SPARSE
} scope;

static const char *const scope_names[] = {"all", "sparse", "large sparse"};

/* A limit of zero is none. */
typedef struct target {
    const char *name;
    double (*ratio)(const contest_result *result); /* zero if it was not measured */
    scope over;
    bound kind;
    double mean_limit;
    double each_limit;
} target;

static double divide(double a, double b) {
    return b > 0 ? a / b : 0;
}

static double mean_time(const contest_result *result, size_t who, size_t what) {
    return result->timings[who][what].mean;
}

static double speedup(const contest_result *result, size_t baseline, size_t what) {
    return divide(mean_time(result, baseline, what), mean_time(result, CONTENDER_TASLINE, what));
}

static double sealed_gain(const contest_result *result) {
    return divide(result->footprints[CONTENDER_RUNS].sealed_per_frame,
                  result->footprints[CONTENDER_TASLINE].sealed_per_frame);
}

static double capture_gain(const contest_result *result) {
    return speedup(result, CONTENDER_RUNS, MEASURE_CAPTURE);
}

static double window_gain(const contest_result *result) {
    return speedup(result, CONTENDER_COPIES, MEASURE_WINDOW);
}

static double spike(const contest_result *result, size_t what) {
    const timing *timings = result->timings[CONTENDER_TASLINE];
    double usual = timings[MEASURE_CAPTURE].median;
    return usual > 0 ? timings[what].tail / fmax(10 * usual, 100) : 0;
}

static double capture_spike(const contest_result *result) {
    return spike(result, MEASURE_CAPTURE);
}

static double rewind_spike(const contest_result *result) {
    return spike(result, MEASURE_REWIND);
}

static const target targets[] = {
    {"sealed bytes: runs / tasline", sealed_gain, SPARSE, AT_LEAST, 9, 0},
    {"mean capture: runs / tasline", capture_gain, LARGE_SPARSE, AT_LEAST, 1, 0.6},
    {"window: copies / tasline", window_gain, LARGE_SPARSE, AT_LEAST, 1.5, 0},
    {"p99.9 capture / the greater of 10 median captures and 100 us", capture_spike, ALL, AT_MOST, 0,
     1},
    {"p99.9 rewind / the greater of 10 median captures and 100 us", rewind_spike, ALL, AT_MOST, 0,
     1},
};

static bool is_in(scope over, const contest_result *result) {
    bool sparse = 100 * result->changed_share < SPARSE_PERCENT;
    bool large = result->max_size >= LARGE_SIZE;
    const bool within[] = {true, sparse, sparse && large};
    return within[over];
}

static void report_target(const target *aim, const contest_result *results, size_t count,
                          bool generated) {
    double log_sum = 0;
    size_t taken = 0;
    for (const contest_result *result = results; result < results + count; result++) {
        double ratio = aim->ratio(result);
        if (result->generated != generated || !is_in(aim->over, result) || ratio <= 0) {
            continue;
        }
        if (taken++ == 0) {
            printf("  %s, %s: %s\n", generated ? "generated" : "recorded", scope_names[aim->over],
                   aim->name);
        }
        print_ratio(result->name, ratio, aim->kind, aim->each_limit);
        log_sum += log(ratio);
    }
    if (taken > 0 && aim->mean_limit > 0) {
        print_ratio("geometric mean", exp(log_sum / (double)taken), aim->kind, aim->mean_limit);
    }
}

void targets_report(const contest_result *results, size_t count) {
    printf("\nSummary, on the %s path. Sparse: under %d%% changes a frame. Large: %d KB or more.\n",
           tas_vector_path(), SPARSE_PERCENT, LARGE_SIZE / 1000);
    for (size_t index = 0; index < TAS_COUNT(targets); index++) {
        report_target(&targets[index], results, count, true);
    }
    for (size_t index = 0; index < TAS_COUNT(targets); index++) {
        report_target(&targets[index], results, count, false);
    }
}
