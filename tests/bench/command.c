/* The benchmark: the library beside baselines, in one run. See --help. */
#include "command.h"

#include "failure.h"
#include "flat.h"
#include "options.h"
#include "table.h"
#include "targets.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* With the microseconds that a step took in the program that each was recorded from. */
static const struct {
    const char *name;
    double step_cost;
} standard_traces[] = {
    {"nes-thwaite", 650}, {"nes-stb", 630},     {"gbc-geometrix", 180},
    {"lua-arena", 290},   {"box2d-hinges", 67},
};

typedef struct lineup {
    const options *chosen;
    reference *entries;
    size_t count;
} lineup;

static void enter(lineup *list, workload *game) {
    for (size_t index = 0; index < TAS_COUNT(standard_traces); index++) {
        if (strcmp(game->name, standard_traces[index].name) == 0) {
            game->step_cost = standard_traces[index].step_cost;
        }
    }
    if (list->chosen->step_cost) {
        game->step_cost = (double)list->chosen->step_cost;
    }
    if (list->chosen->in_place && !game->is_heap) {
        flat_keep_in_place(game);
    }
    list->entries = bench_resize(list->entries, (list->count + 1) * sizeof *list->entries);
    list->entries[list->count++] = reference_take(game);
}

/* A generated workload's name, or else a trace's path. */
static tas_status add_workload(lineup *list, const char *name) {
    const scenario_plan *plan = &list->chosen->plan;
    if (!scenario_wants(plan, name)) {
        return TAS_OK;
    }
    for (size_t index = 0; workload_generated_name(index); index++) {
        if (strcmp(workload_generated_name(index), name) == 0) {
            enter(list, workload_generate(index, plan->max_frames));
            return TAS_OK;
        }
    }
    workload *game = NULL;
    BENCH_TRY(workload_from_trace(name, plan->max_frames, &game));
    enter(list, game);
    return TAS_OK;
}

static tas_status add_if_present(lineup *list, const char *folder, const char *name) {
    if (!scenario_wants(&list->chosen->plan, name)) {
        return TAS_OK;
    }
    size_t size = strlen(folder) + strlen(name) + sizeof "/.trace.zst";
    char *path = bench_allocate(size, 1);
    (void)snprintf(path, size, "%s/%s.trace.zst", folder, name);
    FILE *file = fopen(path, "rb");
    bool absent = !file && errno == ENOENT;
    if (file) {
        (void)fclose(file);
    }
    if (absent) {
        printf("Absent, so left out: %s\n", path);
    }
    tas_status status = absent ? TAS_OK : add_workload(list, path);
    free(path);
    return status;
}

/* Everything is read first, so that a bad file is refused before minutes of measuring. */
static tas_status gather(lineup *list, workload_maker own) {
    const options *chosen = list->chosen;
    for (size_t index = 0; chosen->trace_folder && index < TAS_COUNT(standard_traces); index++) {
        BENCH_TRY(add_if_present(list, chosen->trace_folder, standard_traces[index].name));
    }
    for (size_t index = 0; index < chosen->workload_count; index++) {
        BENCH_TRY(add_workload(list, chosen->workloads[index]));
    }
    if (chosen->workload_count == 0 && own) {
        workload *game = NULL;
        BENCH_TRY(own(chosen->plan.max_frames, &game));
        enter(list, game);
    } else if (chosen->workload_count == 0) {
        for (size_t index = 0; workload_generated_name(index); index++) {
            BENCH_TRY(add_workload(list, workload_generated_name(index)));
        }
    }
    return TAS_OK;
}

static tas_status run_scenario(const scenario *what, const lineup *list) {
    const scenario_plan *plan = &list->chosen->plan;
    if (what->on_its_own) {
        return what->on_its_own(plan);
    }
    for (size_t index = 0; index < list->count; index++) {
        const reference *truth = &list->entries[index];
        if (what->on_workload(plan, truth) != TAS_OK) {
            return bench_fail("%s, %s: %s", what->name, truth->game->name, tas_last_error());
        }
    }
    return TAS_OK;
}

static tas_status run(lineup *list, workload_maker own) {
    const options *chosen = list->chosen;
    bool needs_workloads = false;
    for (size_t index = 0; index < SCENARIO_COUNT; index++) {
        needs_workloads |= chosen->scenarios[index] && scenarios[index].on_workload;
    }
    BENCH_TRY(needs_workloads ? gather(list, own) : TAS_OK);
    unsigned xxhash = XXH_versionNumber();
    printf("Vector path: %s. zstd %s, xxHash %u.%u.%u. Timed passes: %zu.\n", tas_vector_path(),
           ZSTD_versionString(), xxhash / 10000, xxhash / 100 % 100, xxhash % 100,
           chosen->plan.passes);
    size_t rows = 0;
    for (size_t index = 0; index < SCENARIO_COUNT; index++) {
        tas_status status =
            chosen->scenarios[index] ? run_scenario(&scenarios[index], list) : TAS_OK;
        rows += table_flush();
        BENCH_TRY(status);
    }
    targets_report();
    return rows ? TAS_OK : bench_fail("these options leave nothing to measure; see --help");
}

int bench_main(int argc, char **argv, workload_maker own) {
    options chosen;
    tas_status status = bench_parse_options(argv + 1, (size_t)argc - 1, &chosen);
    if (status == TAS_OK && chosen.help) {
        bench_print_help();
        return EXIT_SUCCESS;
    }
    lineup list = {.chosen = &chosen};
    status = status == TAS_OK ? run(&list, own) : status;
    for (size_t index = 0; index < list.count; index++) {
        list.entries[index].game->destroy(list.entries[index].game);
        reference_release(&list.entries[index]);
    }
    free(list.entries);
    if (status != TAS_OK) {
        (void)fprintf(stderr, "bench: %s\n", tas_last_error());
    }
    return status == TAS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
