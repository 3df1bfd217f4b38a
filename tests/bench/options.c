#include "options.h"

#include "failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PASSES = 5,
    MAX_PASSES = 10000,
    MAX_FRAMES = 1000000000
};

typedef const char *(*name_fn)(size_t index); /* null past the last */

static const char *contender_name(size_t index) {
    return index < CONTENDER_COUNT ? entrants[index].name : NULL;
}

static const char *measure_name(size_t index) {
    return index < MEASURE_COUNT ? measures[index].name : NULL;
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
           "Measures libtasline's history beside three baselines.\n\n"
           "A workload is a trace file, raw or zstd, that holds for each frame a little-endian\n"
           "32-bit size and that many bytes; or the name of a generated one. With none given,\n");
    print_names("all the generated ones run: ", workload_generated_name, ".\n\n");
    printf("  --traces FOLDER    also run the standard traces, if FOLDER has them\n");
    print_names("  --contenders LIST  some of ", contender_name, "\n");
    print_names("  --measures LIST    some of ", measure_name, ";\n");
    printf("                     or memory, to time nothing\n");
    print_names("  --scenarios LIST   instead of that table, some of ", scenario_name, "\n");
    printf("  --passes N         timed passes of each measure (default %d)\n"
           "  --in-place         a state that resizes is scanned where it lies, as a heap is\n"
           "  --frames N         only the first N frames of each workload\n\n"
           "To profile one figure: bench --contenders tasline --measures seek --passes 50 town\n",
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
    return word && strlen(word) == length && memcmp(text, word, length) == 0;
}

/* `implied` is a name that is accepted and chooses nothing, or null. */
static tas_status parse_list(const char *option, const char *text, name_fn name,
                             const char *implied, bool *chosen) {
    for (size_t index = 0; name(index); index++) {
        chosen[index] = false;
    }
    do {
        size_t length = strcspn(text, ",");
        size_t index = 0;
        while (name(index) && !is_word(text, length, name(index))) {
            index++;
        }
        if (name(index)) {
            chosen[index] = true;
        } else if (!is_word(text, length, implied)) {
            return bench_fail("%s has no \"%.*s\"; see --help", option, (int)length, text);
        }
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
        return parse_list(option, value, contender_name, NULL, out->plan.contenders);
    }
    if (strcmp(option, "--measures") == 0) {
        return parse_list(option, value, measure_name, "memory", out->plan.measures);
    }
    if (strcmp(option, "--scenarios") == 0) {
        return parse_list(option, value, scenario_name, NULL, out->scenarios);
    }
    if (strcmp(option, "--passes") == 0) {
        return parse_number(option, value, 1, MAX_PASSES, &out->plan.passes);
    }
    if (strcmp(option, "--frames") == 0) {
        return parse_number(option, value, WORKLOAD_MIN_FRAMES, MAX_FRAMES, &out->max_frames);
    }
    return bench_fail("there is no option %s; see --help", option);
}

tas_status bench_parse_options(char **arguments, size_t count, options *out) {
    *out = (options){.plan.passes = DEFAULT_PASSES, .max_frames = SIZE_MAX, .workloads = arguments};
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        out->plan.contenders[who] = true;
    }
    for (size_t what = 0; what < MEASURE_COUNT; what++) {
        out->plan.measures[what] = true;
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
