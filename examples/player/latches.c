#include "latches.h"

#include <stdlib.h>
#include <string.h>

tas_status pattern_read(press_pattern *out, const char *text) {
    press_pattern read = {{0}};
    size_t length = 0;
    for (; *text; text++) {
        if (!strchr("01 ", *text)) {
            return tas_fail(
                "A pattern has a 1 for a pressed frame and a 0 for a free one, as in 100");
        }
        if (*text != ' ') {
            if (length == PATTERN_MOST_FRAMES) {
                return tas_fail("A pattern has at most 120 frames");
            }
            read.frames[length++] = *text;
        }
    }
    if (!strchr(read.frames, '1')) {
        return tas_fail("A pattern needs at least one 1");
    }
    *out = read;
    return TAS_OK;
}

bool pattern_at(const press_pattern *repeated, tas_frame frame) {
    tas_frame length = (tas_frame)strlen(repeated->frames);
    return repeated->frames[(frame % length + length) % length] == '1';
}

tas_status latches_open(latches *all, const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    *all =
        (latches){movie, calloc(info.control_count + 1, sizeof(latch)), info.control_count, {"10"}};
    return all->items ? TAS_OK : tas_fail("out of memory");
}

void latches_close(latches *all) {
    free(all->items);
    all->items = NULL;
}

void latches_release(latches *all) {
    memset(all->items, 0, all->count * sizeof *all->items);
}

void latches_apply(const latches *all, tas_frame frame, void *input) {
    for (size_t i = 0; i < all->count; i++) {
        const latch *each = &all->items[i];
        if (each->kind == LATCH_HOLD ||
            (each->kind == LATCH_AUTOFIRE && pattern_at(&all->pattern, frame - each->since))) {
            ((uint8_t *)input)[tas_movie_control(all->movie, i)->offset] ^= 1;
        }
    }
}
