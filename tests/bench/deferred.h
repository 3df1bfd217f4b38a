/* What a game does with the slack after a capture or a step back. */
#ifndef BENCH_DEFERRED_H
#define BENCH_DEFERRED_H

#include <tasline/timeline.h>

/* Does all the deferred work of whichever is not null. */
tas_status deferred_finish(tas_history *history, tas_timeline *timeline);

#endif
