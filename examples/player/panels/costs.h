/* The meter in detail: what each block costs the history, and where in it the changes are. */
#ifndef PANELS_COSTS_H
#define PANELS_COSTS_H

#include "widgets.h"

#include <tasline/timeline.h>

enum {
    COSTS_MOST_BLOCKS = 16,
    COSTS_MOST_LINES = COSTS_MOST_BLOCKS * (1 + TAS_COUNT(((tas_block_cost *)0)->ranges))
};

/* A block, or one of its busy ranges. */
typedef struct cost_line {
    char name[160];
    bool is_block;
    double changed; /* bytes in a frame that is captured, on average */
    size_t stored;  /* of a block */
    float share;    /* of all that changes */
} cost_line;

typedef struct cost_list {
    rect area;
    cost_line lines[COSTS_MOST_LINES]; /* for the blocks that store most */
    size_t line_count, block_count;
    double rest; /* seconds until it looks again */
    int64_t top;
    double wheel;
} cost_list;

void costs_update(cost_list *view, const tas_timeline *timeline, double seconds);
scroll_bar costs_bar(const cost_list *view);
void costs_scroll_to(cost_list *view, int64_t top);
void costs_draw(const cost_list *view, canvas *pen);

#endif
