#include "scenario.h"

#include "failure.h"
#include "timing.h"

#include <stdlib.h>

const scenario scenarios[SCENARIO_COUNT] = {
    {"timeline", scenario_timeline}, {"match", scenario_match}, {"replay", scenario_seek},
    {"tracking", scenario_tracking}, {"scale", scenario_scale},
};

tas_status scenario_compare(side *sides, size_t side_count, size_t count, size_t passes) {
    double *samples = bench_allocate(side_count * passes * count, sizeof *samples);
    tas_status status = TAS_OK;
    for (size_t turn = 0; status == TAS_OK && turn < passes * side_count; turn++) {
        size_t who = turn % side_count;
        double *row = samples + (who * passes + turn / side_count) * count;
        status = sides[who].pass(sides[who].user, row, count);
    }
    for (size_t who = 0; status == TAS_OK && who < side_count; who++) {
        sides[who].mean = timing_summarize(samples + who * passes * count, passes, count).mean;
    }
    free(samples);
    return status;
}
