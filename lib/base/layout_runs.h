/* Merging a layout's members into runs. */
#ifndef TAS_BASE_LAYOUT_RUNS_H
#define TAS_BASE_LAYOUT_RUNS_H

#include "base/layout.h"

/* Fills in all that follows `member_count`, from all before it. */
tas_status tas_layout_merge_runs(tas_arena *arena, tas_layout *layout);

/* Whether one run covers the whole element, and so a whole array of them. */
static inline bool tas_runs_seamless(const tas_runs *runs) {
    return runs->count == 1 && !runs->items->child && runs->items->size == runs->stride;
}

#endif
