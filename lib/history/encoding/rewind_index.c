#include "history/encoding/rewind_index.h"

#include "base/bits.h"
#include "history/encoding/varint.h"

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

struct tas_rewind_index {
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

static size_t index_size(const tas_sealed *sealed) {
    return sizeof(tas_rewind_index) + sealed->group_count * sizeof(group);
}

tas_rewind_index *tas_rewind_index_create(tas_memory *memory, const tas_sealed *sealed,
                                          const uint8_t *stream, size_t position) {
    tas_rewind_index *made = tas_allocate(memory, index_size(sealed));
    if (made) {
        memset(made, 0, offsetof(tas_rewind_index, first_on));
        memset(made->first_on, 0xFF, sizeof made->first_on);
        made->memory = memory;
        made->sealed = sealed;
        made->stream = stream;
        made->position = position;
        made->unread = tas_columns_move_sizes(stream, NULL, 0, 0);
    }
    return made;
}

void tas_rewind_index_destroy(tas_rewind_index *index) {
    if (index) {
        tas_free(index->memory, index, index_size(index->sealed));
    }
}

size_t tas_rewind_index_position(const tas_rewind_index *index) {
    return index->position;
}

/* The last set bit before `step`, of which there must be one. */
static uint16_t bit_before(const uint8_t *bitmap, size_t step) {
    do {
        step--;
    } while (!(bitmap[step / 8] >> step % 8 & 1));
    return (uint16_t)step;
}

/* Reads a list of steps, and finds the last one before `position`. */
static date read_date(tas_rewind_index *index, uint8_t form) {
    size_t steps = index->sealed->steps;
    size_t position = index->position;
    if (form == TAS_STEPS_ALL) {
        return (date){NULL, (uint16_t)(position - 1), (uint16_t)position, (uint16_t)steps, form};
    }
    date found = {.count = (uint16_t)tas_varint_take(&index->unread), .form = form};
    if (form == TAS_STEPS_AS_BITMAP) {
        found.list = index->unread;
        found.left = (uint16_t)tas_columns_rank(found.list, position);
        found.step = found.left ? bit_before(found.list, position) : 0;
        index->unread += tas_divide_up(steps, 8);
        return found;
    }
    for (size_t i = 0, step = 0; i < found.count; i++) {
        step += (size_t)tas_varint_take(&index->unread);
        if (step < position) {
            found.list = index->unread;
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

static void schedule(tas_rewind_index *index, size_t number) {
    group *waiting = &index->groups[number];
    waiting->next = index->first_on[waiting->next_change.step];
    index->first_on[waiting->next_change.step] = (uint32_t)number;
}

static void enter_group(tas_rewind_index *index) {
    tas_column_place *place = &index->place;
    if (!place->mask) {
        tas_columns_take_line(&index->unread, place);
    }
    uint8_t head = *index->unread++;
    if ((head & 3) != TAS_STEPS_AS_BEFORE) {
        index->previous = read_date(index, head & 3);
    }
    uint64_t columns = place->mask;
    for (unsigned left = (head >> 2U) + 1U; left > 0; left--) {
        place->mask &= place->mask - 1;
    }
    index->groups[index->entered] = (group){
        .mask = columns ^ place->mask,
        .differences = index->unread,
        .next_change = index->previous,
        .region = place->region,
        .line = place->line,
    };
    index->unread += ((size_t)(head >> 2) + 1) * index->previous.count;
    if (index->previous.left > 0) {
        schedule(index, index->entered);
    }
    index->entered++;
}

size_t tas_rewind_index_fill(tas_rewind_index *index, size_t count) {
    for (; count > 0 && index->entered < index->sealed->group_count; count--) {
        enter_group(index);
    }
    return index->sealed->group_count - index->entered;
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

void tas_rewind_index_go_back(tas_rewind_index *index, tas_shadow *shadow, size_t position) {
    tas_columns_move_sizes(index->stream, shadow, index->position, position);
    while (index->position > position) {
        uint32_t next;
        for (uint32_t number = index->first_on[--index->position]; number != NO_GROUP;
             number = next) {
            group *due = &index->groups[number];
            next = due->next;
            undo_change(due, shadow);
            if (due->next_change.left > 0) {
                turn_back(&due->next_change);
                schedule(index, number);
            }
        }
    }
}
