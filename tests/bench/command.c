/* The benchmark: libtasline's history beside three baselines, in one run. See --help. */
#include "command.h"

#include "failure.h"
#include "flat.h"
#include "options.h"
#include "report.h"
#include "targets.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const standard_traces[] = {"nes-thwaite", "nes-stb", "gbc-geometrix",
                                              "lua-arena", "box2d-hinges"};

typedef struct lineup {
    workload **games;
    size_t count;
} lineup;

static tas_status add_workload(lineup *list, const char *name, size_t max_frames) {
    size_t index = 0;
    while (workload_generated_name(index) && strcmp(workload_generated_name(index), name) != 0) {
        index++;
    }
    workload *game = NULL;
    tas_status status = TAS_OK;
    if (workload_generated_name(index)) {
        status = workload_generate(index, max_frames, &game);
    } else {
        status = workload_from_trace(name, max_frames, &game);
    }
    if (status == TAS_OK) {
        list->games =
            (workload **)bench_resize((void *)list->games, (list->count + 1) * sizeof(workload *));
        list->games[list->count++] = game;
    }
    return status;
}

static tas_status add_if_present(lineup *list, const options *chosen, const char *name) {
    size_t size = strlen(chosen->trace_folder) + strlen(name) + sizeof "/.trace.zst";
    char *path = bench_allocate(size, 1);
    (void)snprintf(path, size, "%s/%s.trace.zst", chosen->trace_folder, name);
    FILE *file = fopen(path, "rb");
    bool absent = !file && errno == ENOENT;
    if (file) {
        (void)fclose(file);
    }
    if (absent) {
        printf("Absent, so left out: %s\n", path);
    }
    tas_status status = absent ? TAS_OK : add_workload(list, path, chosen->max_frames);
    free(path);
    return status;
}

/* Everything is read first, so that a bad file is refused before minutes of measuring. */
static tas_status gather(lineup *list, const options *chosen) {
    tas_status status = TAS_OK;
    for (size_t index = 0; status == TAS_OK && index < chosen->workload_count; index++) {
        status = add_workload(list, chosen->workloads[index], chosen->max_frames);
    }
    if (chosen->workload_count == 0) {
        for (size_t index = 0; status == TAS_OK && workload_generated_name(index); index++) {
            status = add_workload(list, workload_generated_name(index), chosen->max_frames);
        }
    }
    if (chosen->trace_folder) {
        for (size_t index = 0; status == TAS_OK && index < TAS_COUNT(standard_traces); index++) {
            status = add_if_present(list, chosen, standard_traces[index]);
        }
    }
    return status;
}

static tas_status run_all(const lineup *list, const contest_plan *plan) {
    contest_result *results = bench_allocate(list->count, sizeof *results);
    tas_status status = TAS_OK;
    report_method(plan);
    for (size_t index = 0; status == TAS_OK && index < list->count; index++) {
        status = contest_run(list->games[index], plan, &results[index]);
        if (status == TAS_OK) {
            report_result(plan, &results[index]);
        }
    }
    if (status == TAS_OK) {
        targets_report(results, list->count);
        printf("\nEvery frame of every contender restored exactly.\n");
    }
    free(results);
    return status;
}

static bool wants_scenarios(const options *chosen) {
    return memchr(chosen->scenarios, true, sizeof chosen->scenarios) != NULL;
}

static tas_status run_scenarios(const lineup *list, const options *chosen) {
    scenario_plan plan = {list->games, list->count, chosen->plan.passes, chosen->max_frames};
    tas_status status = TAS_OK;
    for (size_t index = 0; status == TAS_OK && index < SCENARIO_COUNT; index++) {
        status = chosen->scenarios[index] ? scenarios[index].run(&plan) : TAS_OK;
        (void)fflush(stdout);
    }
    return status;
}

int bench_main(int argc, char **argv) {
    options chosen;
    tas_status status = bench_parse_options(argv + 1, (size_t)argc - 1, &chosen);
    if (status == TAS_OK && chosen.help) {
        bench_print_help();
        return EXIT_SUCCESS;
    }
    lineup list = {0};
    if (status == TAS_OK) {
        status = gather(&list, &chosen);
    }
    for (size_t index = 0; chosen.in_place && index < list.count; index++) {
        flat_keep_in_place(list.games[index]);
    }
    if (status == TAS_OK) {
        status =
            wants_scenarios(&chosen) ? run_scenarios(&list, &chosen) : run_all(&list, &chosen.plan);
    }
    for (size_t index = 0; index < list.count; index++) {
        list.games[index]->destroy(list.games[index]);
    }
    free((void *)list.games);
    if (status != TAS_OK) {
        (void)fprintf(stderr, "bench: %s\n", tas_last_error());
    }
    return status == TAS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
