#include "scenario.h"

#include "failure.h"

#include <stdlib.h>

tas_status scenario_compare(side *sides, size_t side_count, size_t passes) {
    double *results = bench_allocate(side_count * SIDE_FIGURES * passes, sizeof *results);
    tas_status status = TAS_OK;
    for (size_t turn = 0; status == TAS_OK && turn < passes * side_count; turn++) {
        size_t who = turn % side_count;
        double figures[SIDE_FIGURES] = {0};
        status = sides[who].pass(sides[who].user, figures);
        for (size_t i = 0; i < SIDE_FIGURES; i++) {
            results[(who * SIDE_FIGURES + i) * passes + turn / side_count] = figures[i];
        }
    }
    for (size_t i = 0; i < side_count * SIDE_FIGURES; i++) {
        sides[i / SIDE_FIGURES].figures[i % SIDE_FIGURES] =
            timing_median(results + i * passes, passes);
    }
    free(results);
    return status;
}
