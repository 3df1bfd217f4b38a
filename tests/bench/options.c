#include "options.h"

#include "failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PASSES = 3,
    MAX_PASSES = 10000,
    MAX_STEP = 1000000,
    MAX_FRAMES = 1000000000
};

const scenario scenarios[SCENARIO_COUNT] = {
    {"history", scenario_history, NULL},   {"timeline", scenario_timeline, NULL},
    {"hashing", scenario_hashing, NULL},   {"match", scenario_match, NULL},
    {"cliff", NULL, scenario_cliff},       {"budget", NULL, scenario_budget},
    {"tracking", NULL, scenario_tracking},
};

typedef const char *(*name_fn)(size_t index); /* null past the last */

static const char *contender_name(size_t index) {
    return index < CONTENDER_COUNT ? entrants[index].name : NULL;
}

static const char *scenario_name(size_t index) {
    return index < SCENARIO_COUNT ? scenarios[index].name : NULL;
}

static void print_names(const char *before, name_fn name, const char *after) {
    for (size_t index = 0; name(index); index++) {
        printf("%s%s", index == 0 ? before : ",", name(index));
    }
    printf("%s", after);
}

void bench_print_help(void) {
    printf("Usage: bench [OPTION]... [WORKLOAD]...\n"
           "Measures libtasline beside baselines, and prints Markdown tables.\n\n"
           "A workload is a trace file, raw or zstd, that holds for each frame a little-endian\n"
           "32-bit size and that many bytes; or the name of a generated one. With none given,\n");
    print_names("all the generated ones run: ", workload_generated_name, ".\n\n");
    printf("  --traces FOLDER    also run the standard traces, if FOLDER has them\n");
    print_names("  --scenarios LIST   some of ", scenario_name, "\n");
    printf("  --only TEXT        only the workloads or rows whose name contains TEXT\n");
    print_names("  --contenders LIST  in the history scenario, some of\n                     ",
                contender_name, "\n");
    printf("  --passes N         timed passes (default %d)\n"
           "  --frames N         only the first N frames of each workload\n"
           "  --step N           under a timeline, a workload's step takes N microseconds\n"
           "  --in-place         a state that resizes is scanned where it lies, as a heap is\n\n"
           "To profile: bench --scenarios history --contenders tasline --passes 50 town\n",
           DEFAULT_PASSES);
}

static tas_status parse_number(const char *option, const char *text, long low, long high,
                               size_t *out) {
    char *end = NULL;
    long number = strtol(text, &end, 10);
    if (*end != '\0' || number < low || number > high) {
        return bench_fail("%s takes a number from %ld to %ld, not \"%s\"", option, low, high, text);
    }
    *out = (size_t)number;
    return TAS_OK;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

static tas_status parse_list(const char *option, const char *text, name_fn name, bool *chosen) {
    for (size_t index = 0; name(index); index++) {
        chosen[index] = false;
    }
    do {
        size_t length = strcspn(text, ",");
        size_t index = 0;
        while (name(index) && !is_word(text, length, name(index))) {
            index++;
        }
        if (!name(index)) {
            return bench_fail("%s has no \"%.*s\"; see --help", option, (int)length, text);
        }
        chosen[index] = true;
        text += length;
    } while (*text++ == ',');
    return TAS_OK;
}

static tas_status parse_option(const char *option, const char *value, options *out) {
    if (strcmp(option, "--traces") == 0) {
        out->trace_folder = value;
        return *value ? TAS_OK : bench_fail("--traces takes a folder");
    }
    if (strcmp(option, "--contenders") == 0) {
        return parse_list(option, value, contender_name, out->plan.contenders);
    }
    if (strcmp(option, "--only") == 0) {
        out->plan.only = value;
        return *value ? TAS_OK : bench_fail("--only takes a part of a name");
    }
    if (strcmp(option, "--step") == 0) {
        return parse_number(option, value, 1, MAX_STEP, &out->step_cost);
    }
    if (strcmp(option, "--scenarios") == 0) {
        return parse_list(option, value, scenario_name, out->scenarios);
    }
    if (strcmp(option, "--passes") == 0) {
        return parse_number(option, value, 1, MAX_PASSES, &out->plan.passes);
    }
    if (strcmp(option, "--frames") == 0) {
        return parse_number(option, value, WORKLOAD_MIN_FRAMES, MAX_FRAMES, &out->plan.max_frames);
    }
    return bench_fail("there is no option %s; see --help", option);
}

tas_status bench_parse_options(char **arguments, size_t count, options *out) {
    *out = (options){
        .plan = {.passes = DEFAULT_PASSES, .max_frames = SIZE_MAX, .only = ""},
        .workloads = arguments,
    };
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        out->plan.contenders[who] = true;
    }
    for (size_t what = 0; what < SCENARIO_COUNT; what++) {
        out->scenarios[what] = true;
    }
    tas_status status = TAS_OK;
    for (size_t index = 0; status == TAS_OK && index < count; index++) {
        char *argument = arguments[index];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            out->help = true;
        } else if (strcmp(argument, "--in-place") == 0) {
            out->in_place = true;
        } else if (argument[0] == '-') {
            index++;
            status = parse_option(argument, index < count ? arguments[index] : "", out);
        } else {
            out->workloads[out->workload_count++] = argument;
        }
    }
    return status;
}
