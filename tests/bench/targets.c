#include "targets.h"

#include "table.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef enum bound {
    AT_LEAST,
    AT_MOST
} bound;

/* A limit of zero is none. */
typedef struct target {
    const char *name;
    bound kind;
    double mean_limit; /* on the geometric mean */
    double each_limit;
} target;

/* Release 1.0.0's worst seek, in decompressions of one whole state. The aim is half of it. */
#define FIRST_SEEK_LUA 9.0
#define FIRST_SEEK_BOX2D 53.0

static const target targets[TARGET_COUNT] = {
    [TARGET_BYTES] = {"Bytes a frame, sparse traces: runs / tasline", AT_LEAST, 9, 0},
    [TARGET_BYTES_DEFERRED] = {"Bytes a frame, sparse traces: runs / deferred", AT_LEAST, 11, 0},
    [TARGET_BYTES_BOX2D] = {"Bytes a frame, box2d-hinges", AT_MOST, 0, 15000},
    [TARGET_MEMORY] = {"Memory after a minute: history / runs", AT_MOST, 0, 1},
    [TARGET_MEMORY_TIMELINE] = {"Memory after a minute: timeline / runs", AT_MOST, 0, 1},
    [TARGET_CAPTURE_DEFERRED] = {"Capture, all traces: runs / deferred", AT_LEAST, 2, 1.2},
    [TARGET_CAPTURE] = {"Capture, large sparse traces: runs / tasline", AT_LEAST, 1, 0},
    [TARGET_CAPTURE_ALL_WORK] = {"Capture, large sparse traces: runs / all work", AT_LEAST, 1, 0},
    [TARGET_STEP_BACK] = {"Step back, large sparse traces: runs / deferred", AT_LEAST, 0, 1},
    [TARGET_SEEK_LUA] = {"Worst seek, lua-arena / zstd's mean", AT_MOST, 0, FIRST_SEEK_LUA / 2},
    [TARGET_SEEK_BOX2D] = {"Worst seek, box2d-hinges / zstd's mean", AT_MOST, 0,
                           FIRST_SEEK_BOX2D / 2},
    [TARGET_SPIKE] = {"p99.9 capture or step back / max(10 median captures, 100 us)", AT_MOST, 0,
                      1},
    [TARGET_PHYSICS_RECORD] = {"Physics in a heap: recording / a step", AT_MOST, 0, 0.5},
    [TARGET_PHYSICS_REWIND] = {"Physics in a heap: worst step back / a step", AT_MOST, 0, 20},
    [TARGET_WINDOW] = {"Capture + hash, large sparse traces: copies / a window", AT_LEAST, 1.5, 0},
    [TARGET_CLIFF] = {"Recording, any share / max(2 copies, half a step)", AT_MOST, 0, 1},
    [TARGET_MATCH_SPARSE] = {"Every frame saved, large sparse traces: match / copies", AT_MOST, 0,
                             1},
    [TARGET_MATCH_DENSE] = {"Every frame saved, dense traces: match / copies", AT_MOST, 0, 1.5},
    [TARGET_FULL_BUDGET] = {"A frame in a long session: last tenth / second", AT_MOST, 0, 2},
    [TARGET_TRACKING] = {"Tracking 64 MiB: a copy / capture + hash", AT_LEAST, 0, 30},
    [TARGET_TRACKING_SCALE] = {"Tracking: capture of 320 MiB / 32 MiB", AT_MOST, 0, 3},
};

typedef struct tally {
    size_t count;
    double log_sum;
    double worst;
    char list[1024];
} tally;

static tally tallies[TARGET_COUNT];

static bool meets(const target *aim, double figure, double limit) {
    return limit == 0 || (aim->kind == AT_LEAST ? figure >= limit : figure <= limit);
}

void targets_note(target_id id, const char *name, double figure) {
    tally *noted = &tallies[id];
    if (isnan(figure)) {
        return;
    }
    if (noted->count++ == 0 || !meets(&targets[id], figure, noted->worst)) {
        noted->worst = figure;
    }
    noted->log_sum += log(figure);
    char text[FIGURE_SIZE];
    size_t used = strlen(noted->list);
    (void)snprintf(noted->list + used, sizeof noted->list - used, "%s%s %s", used ? "; " : "", name,
                   table_format(figure, text));
}

static void print_figure(const target *aim, const char *label, double figure, double limit) {
    char text[FIGURE_SIZE];
    if (limit > 0) {
        printf("%s %s (%s %g) ", label, table_format(figure, text),
               aim->kind == AT_LEAST ? ">=" : "<=", limit);
    }
}

void targets_report(void) {
    bool is_first = true;
    for (size_t id = 0; id < TARGET_COUNT; id++) {
        const target *aim = &targets[id];
        const tally *noted = &tallies[id];
        if (noted->count == 0) {
            continue;
        }
        if (is_first) {
            printf("\nTargets:\n\n| target | verdict | result (aim) | each |\n|---|---|---|---|\n");
            is_first = false;
        }
        double mean = exp(noted->log_sum / (double)noted->count);
        bool met = meets(aim, mean, aim->mean_limit) && meets(aim, noted->worst, aim->each_limit);
        printf("| %-60s | %-6s | ", aim->name, met ? "met" : "MISSED");
        print_figure(aim, "mean", mean, aim->mean_limit);
        print_figure(aim, "worst", noted->worst, aim->each_limit);
        printf("| %s |\n", noted->list);
    }
}
