#include "match/event_log.h"

#include "base/error.h"

#include <string.h>

enum {
    MOST_NEWS = 1 << 20 /* bytes */
};

/* Lists of events are passed by value here: a copy is a cursor. */

static bool are_equal(const tas_event *one, const tas_event *other) {
    return one->size == other->size && memcmp(one->data, other->data, one->size) == 0;
}

/* Counts the events like `wanted` that start before the byte `end`. */
static size_t count_equal(tas_events list, size_t end, const tas_event *wanted) {
    size_t count = 0;
    for (tas_event event; list.taken < end && tas_events_take(&list, &event);) {
        count += are_equal(&event, wanted);
    }
    return count;
}

static void skip_common_start(tas_events *one, tas_events *other) {
    tas_events cursors[2] = {*one, *other};
    tas_event events[2];
    while (tas_events_take(&cursors[0], &events[0]) && tas_events_take(&cursors[1], &events[1]) &&
           are_equal(&events[0], &events[1])) {
        *one = cursors[0];
        *other = cursors[1];
    }
}

/* Tells of the events in `list` that `other` lacks. Equal ones pair off in order. */
static tas_status tell_surplus(tas_event_log *log, tas_memory *memory, tas_events list,
                               tas_events other, bool cancelled) {
    tas_event event;
    for (tas_events cursor = list; tas_events_take(&cursor, &event);) {
        size_t paired = count_equal(other, SIZE_MAX, &event);
        if (paired == 0 || count_equal(list, cursor.taken, &event) > paired) {
            event.cancelled = cancelled;
            TAS_TRY(tas_events_add(&log->news, memory, &event));
        }
    }
    return TAS_OK;
}

tas_status tas_event_log_enter(tas_event_log *log, tas_memory *memory, tas_frame frame) {
    tas_events *told = &log->told[tas_slot(frame)];
    if (told->queue.size == 0 && log->fresh.queue.size == 0) {
        return TAS_OK;
    }
    tas_events before = *told;
    tas_events after = log->fresh;
    skip_common_start(&before, &after);
    size_t queued = log->news.queue.size;
    tas_status status = tell_surplus(log, memory, before, after, true);
    if (status == TAS_OK) {
        status = tell_surplus(log, memory, after, before, false);
    }
    if (status == TAS_OK) {
        tas_events spare = *told;
        *told = log->fresh;
        log->fresh = spare;
    } else {
        log->news.queue.size = queued;
    }
    tas_events_clear(&log->fresh);
    return status;
}

void tas_event_log_confirm(tas_event_log *log, tas_frame frame) {
    tas_events_clear(&log->told[tas_slot(frame)]);
}

void tas_event_log_tidy(tas_event_log *log) {
    tas_events *news = &log->news;
    size_t waiting = news->queue.size - news->taken;
    if (waiting == 0 || waiting > MOST_NEWS) {
        tas_events_clear(news);
    } else if (news->taken > 0) {
        memmove(news->queue.bytes, news->queue.bytes + news->taken, waiting);
        news->queue.size = waiting;
        news->taken = 0;
    }
}

void tas_event_log_release(tas_event_log *log, tas_memory *memory) {
    for (size_t i = 0; i < TAS_RING; i++) {
        tas_events_release(&log->told[i], memory);
    }
    tas_events_release(&log->fresh, memory);
    tas_events_release(&log->news, memory);
}
