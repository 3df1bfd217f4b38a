#include "timeline/futures.h"

#include "base/error.h"

enum {
    MOST_FUTURES = 128,
    FEWEST_FRAMES = 32 /* fewer are quick to simulate again */
};

typedef struct tas_future {
    tas_log inputs;
    tas_lag_log lag_log;
    tas_frame frames; /* zero if there is none */
    uint64_t number;
} future;

static void forget(future *gone, tas_runner *runner) {
    if (gone->frames > 0) {
        tas_log_release(&gone->inputs);
    }
    tas_lag_log_release(&gone->lag_log, &runner->memory);
    *gone = (future){0};
}

/* A long future outlasts many short ones, but not for ever. */
static double worth(const tas_futures *futures, const tas_history *history, size_t shelf) {
    const future *each = &futures->items[shelf];
    return tas_history_shelf_is_empty(history, shelf)
               ? 0
               : (double)each->frames / (double)(futures->abandoned - each->number + 1);
}

/* Gives the count if there is no memory for a first one. */
static size_t choose_shelf(tas_futures *futures, tas_runner *runner) {
    const tas_history *history = runner->greenzone.history;
    size_t least = 0;
    for (size_t i = 1; i < futures->count; i++) {
        least = worth(futures, history, i) < worth(futures, history, least) ? i : least;
    }
    size_t count = futures->count;
    if (count < MOST_FUTURES && (count == 0 || worth(futures, history, least) > 0) &&
        TAS_GROW(&runner->memory, futures->items, futures->count, count + 1) == TAS_OK) {
        memset(futures->items + count, 0, (futures->count - count) * sizeof(future));
        return count;
    }
    return least;
}

void tas_futures_abandon(tas_futures *futures, tas_runner *runner, tas_frame frame,
                         const tas_log *inputs) {
    tas_frame frames = tas_greenzone_nearest_lasting(&runner->greenzone, INT64_MAX) - frame;
    size_t shelf = frames >= FEWEST_FRAMES ? choose_shelf(futures, runner) : futures->count;
    tas_lag_log lag_log = {0};
    if (shelf == futures->count ||
        tas_lag_log_recall(&lag_log, &runner->memory, &runner->lag_log, INT64_MAX) != TAS_OK) {
        return;
    }
    forget(&futures->items[shelf], runner);
    futures->items[shelf] = (future){tas_log_copy(inputs), lag_log, frames, ++futures->abandoned};
    tas_history_shelve_after(runner->greenzone.history, frame, shelf);
}

void tas_futures_revive(tas_futures *futures, tas_runner *runner, const tas_log *inputs) {
    tas_history *history = runner->greenzone.history;
    for (size_t shelf = 0; history && shelf < futures->count; shelf++) {
        future *each = &futures->items[shelf];
        if (!tas_history_shelf_is_empty(history, shelf)) {
            tas_frame last = tas_log_first_difference(&each->inputs, inputs);
            last = last == TAS_NO_FRAME ? tas_log_length(inputs) : last;
            if (tas_lag_log_recall(&runner->lag_log, &runner->memory, &each->lag_log, last) ==
                TAS_OK) {
                tas_history_unshelve(history, shelf, last);
            }
        }
        if (tas_history_shelf_is_empty(history, shelf)) {
            forget(each, runner);
        }
    }
}

void tas_futures_release(tas_futures *futures, tas_runner *runner) {
    tas_history *history = runner->greenzone.history;
    for (size_t shelf = 0; shelf < futures->count; shelf++) {
        forget(&futures->items[shelf], runner);
        if (history && !tas_history_shelf_is_empty(history, shelf)) {
            tas_history_shelve_after(history, INT64_MAX - 1, shelf); /* with nothing */
        }
    }
    tas_free(&runner->memory, futures->items, futures->count * sizeof(future));
    *futures = (tas_futures){0};
}
