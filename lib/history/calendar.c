#include "history/calendar.h"

#include "base/bits.h"
#include "history/varint.h"

#include <string.h>

#define NO_GROUP UINT32_MAX

/* Where a group is in its list of steps. */
typedef struct date {
    const uint8_t *list; /* the bitmap, or the end of the gap that led to `step` */
    uint16_t step;
    uint16_t left; /* differences still to undo; the last of them is at `step` */
    uint16_t count;
    uint8_t form;
} date;

typedef struct group {
    uint64_t mask;
    const uint8_t *differences;
    date next_change;
    uint32_t region;
    uint32_t line;
    uint32_t next; /* on the same date */
} group;

struct tas_calendar {
    tas_memory *memory;
    const tas_sealed *sealed;
    const uint8_t *stream;
    size_t position;

    const uint8_t *unread;
    tas_column_place place; /* its mask has the columns not yet entered */
    date previous;
    size_t entered;

    uint32_t first_on[TAS_SEGMENT_STEPS];
    group groups[];
};

size_t tas_calendar_size(const tas_sealed *sealed) {
    return sizeof(tas_calendar) + sealed->group_count * sizeof(group);
}

tas_calendar *tas_calendar_create(tas_memory *memory, const tas_sealed *sealed,
                                  const uint8_t *stream, size_t position) {
    tas_calendar *made = tas_allocate(memory, tas_calendar_size(sealed));
    if (made) {
        memset(made, 0, offsetof(tas_calendar, first_on));
        memset(made->first_on, 0xFF, sizeof made->first_on);
        made->memory = memory;
        made->sealed = sealed;
        made->stream = stream;
        made->position = position;
        made->unread = tas_columns_move_sizes(stream, NULL, 0, 0);
    }
    return made;
}

void tas_calendar_destroy(tas_calendar *calendar) {
    if (calendar) {
        tas_free(calendar->memory, calendar, tas_calendar_size(calendar->sealed));
    }
}

size_t tas_calendar_position(const tas_calendar *calendar) {
    return calendar->position;
}

/* The last set bit before `step`, of which there must be one. */
static uint16_t bit_before(const uint8_t *bitmap, size_t step) {
    do {
        step--;
    } while (!(bitmap[step / 8] >> step % 8 & 1));
    return (uint16_t)step;
}

/* Reads a list of steps, and finds the last one before `position`. */
static date read_date(tas_calendar *calendar, uint8_t form) {
    size_t steps = calendar->sealed->steps;
    size_t position = calendar->position;
    if (form == TAS_STEPS_ALL) {
        return (date){NULL, (uint16_t)(position - 1), (uint16_t)position, (uint16_t)steps, form};
    }
    date found = {.count = (uint16_t)tas_varint_take(&calendar->unread), .form = form};
    if (form == TAS_STEPS_AS_BITMAP) {
        found.list = calendar->unread;
        found.left = (uint16_t)tas_columns_rank(found.list, position);
        found.step = found.left ? bit_before(found.list, position) : 0;
        calendar->unread += tas_divide_up(steps, 8);
        return found;
    }
    for (size_t i = 0, step = 0; i < found.count; i++) {
        step += (size_t)tas_varint_take(&calendar->unread);
        if (step < position) {
            found.list = calendar->unread;
            found.step = (uint16_t)step;
            found.left++;
        }
    }
    return found;
}

static void turn_back(date *when) {
    if (when->form == TAS_STEPS_ALL) {
        when->step--;
    } else if (when->form == TAS_STEPS_AS_BITMAP) {
        when->step = bit_before(when->list, when->step);
    } else {
        /* A gap takes two bytes at most, and the byte before it ends another varint. */
        const uint8_t *gap = when->list -= when->list[-2] & 0x80 ? 2 : 1;
        when->step = (uint16_t)(when->step - tas_varint_take(&gap));
    }
}

static void schedule(tas_calendar *calendar, size_t index) {
    group *waiting = &calendar->groups[index];
    waiting->next = calendar->first_on[waiting->next_change.step];
    calendar->first_on[waiting->next_change.step] = (uint32_t)index;
}

static void enter_group(tas_calendar *calendar) {
    tas_column_place *place = &calendar->place;
    if (!place->mask) {
        tas_columns_take_line(&calendar->unread, place);
    }
    uint8_t head = *calendar->unread++;
    if ((head & 3) != TAS_STEPS_AS_BEFORE) {
        calendar->previous = read_date(calendar, head & 3);
    }
    uint64_t columns = place->mask;
    for (unsigned left = (head >> 2U) + 1U; left > 0; left--) {
        place->mask &= place->mask - 1;
    }
    calendar->groups[calendar->entered] = (group){
        .mask = columns ^ place->mask,
        .differences = calendar->unread,
        .next_change = calendar->previous,
        .region = place->region,
        .line = place->line,
    };
    calendar->unread += ((size_t)(head >> 2) + 1) * calendar->previous.count;
    if (calendar->previous.left > 0) {
        schedule(calendar, calendar->entered);
    }
    calendar->entered++;
}

size_t tas_calendar_fill(tas_calendar *calendar, size_t count) {
    for (; count > 0 && calendar->entered < calendar->sealed->group_count; count--) {
        enter_group(calendar);
    }
    return calendar->sealed->group_count - calendar->entered;
}

static void undo_change(group *due, tas_shadow *shadow) {
    tas_region *region = &shadow->regions[due->region];
    uint8_t *line = tas_region_write_line(region, due->line);
    size_t at = --due->next_change.left;
    for (uint64_t mask = due->mask; mask; mask &= mask - 1, at += due->next_change.count) {
        uint8_t *byte = line + tas_lowest_bit(mask);
        *byte = (uint8_t)(*byte - due->differences[at]);
    }
}

void tas_calendar_go_back(tas_calendar *calendar, tas_shadow *shadow, size_t position) {
    tas_columns_move_sizes(calendar->stream, shadow, calendar->position, position);
    while (calendar->position > position) {
        uint32_t next;
        for (uint32_t index = calendar->first_on[--calendar->position]; index != NO_GROUP;
             index = next) {
            group *due = &calendar->groups[index];
            next = due->next;
            undo_change(due, shadow);
            if (due->next_change.left > 0) {
                turn_back(&due->next_change);
                schedule(calendar, index);
            }
        }
    }
}
