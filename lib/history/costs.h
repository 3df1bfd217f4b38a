/* Where a state changes: exact totals for each region, and a sample of where in it. */
#ifndef TAS_HISTORY_COSTS_H
#define TAS_HISTORY_COSTS_H

#include "shadow/delta.h"

#include <tasline/history.h>

typedef struct tas_costs {
    tas_shadow *shadow;
    struct tas_region_cost *regions;
    int64_t captures;
    int64_t sampled_at;
} tas_costs;

/* The shadow has its regions. Releasing zeroed costs does nothing. */
tas_status tas_costs_init(tas_costs *costs, tas_shadow *shadow);
void tas_costs_release(tas_costs *costs);

/* Counts a capture, which the shadow has accepted. */
void tas_costs_count(tas_costs *costs, tas_delta delta);

/* Fills in all but `stored_bytes`. */
void tas_costs_report(const tas_costs *costs, const tas_state *state, size_t block,
                      tas_block_cost *out);

#endif
