/* Walks both sets in order. Between the runs that they have in common lie the patches. */
#include "movie/file/marker_patches.h"

#include "base/error.h"
#include "movie/log.h"
#include "movie/pointer_map.h"

enum {
    SHORTEST_RUN = 32 /* keeping one takes another chunk, which weighs as much as so many markers */
};

enum {
    OLD,
    NOW
};

/* An index in each of the two sets. */
typedef struct position {
    size_t at[2];
} position;

typedef struct finder {
    tas_markers sets[2];
    position end;
    position kept; /* the end of the latest run that no patch covers */
    tas_marker_patches *patches;
} finder;

static tas_frame frame_at(const finder *self, int side, size_t index) {
    return tas_markers_at(self->sets[side], index).frame;
}

/* How far the marker at this position has moved. */
static tas_frame shift_at(const finder *self, position place) {
    return frame_at(self, NOW, place.at[NOW]) - frame_at(self, OLD, place.at[OLD]);
}

static bool is_inside(const finder *self, position place) {
    return place.at[OLD] < self->end.at[OLD] && place.at[NOW] < self->end.at[NOW];
}

/* Covers all from the latest kept run up to `next`, where another starts or the sets end. */
static tas_status add_patch(finder *self, position next) {
    position kept = self->kept;
    tas_marker_patch patch = {.first = kept.at[NOW], .end = next.at[NOW]};
    tas_frame shift = 0; /* that earlier patches have given the old markers */
    if (kept.at[NOW] > 0) {
        patch.frame = frame_at(self, NOW, kept.at[NOW] - 1) + 1;
        shift = shift_at(self, (position){{kept.at[OLD] - 1, kept.at[NOW] - 1}});
    }
    if (is_inside(self, next)) {
        patch.removed = frame_at(self, OLD, next.at[OLD]) + shift - patch.frame;
        patch.inserted = frame_at(self, NOW, next.at[NOW]) - patch.frame;
    } else if (next.at[OLD] > kept.at[OLD]) {
        patch.removed = frame_at(self, OLD, next.at[OLD] - 1) + 1 + shift - patch.frame;
    }
    tas_marker_patches *patches = self->patches;
    TAS_TRY(TAS_GROW(patches->memory, patches->items, patches->capacity, patches->count + 1));
    patches->items[patches->count++] = patch;
    return TAS_OK;
}

/* Looks ahead in both sets alike, until it meets a note for the second time. A note's address is
 * its marker's for life, so that is where the sets meet again. */
static tas_status look_ahead(const finder *self, tas_pointer_map *seen, position *place) {
    position next = *place;
    for (int side = OLD; next.at[OLD] < self->end.at[OLD] || next.at[NOW] < self->end.at[NOW];
         side = !side) {
        const tas_text *note = tas_markers_at(self->sets[side], next.at[side]).note;
        const tas_mapping *met = note ? tas_pointer_map_find(seen, note) : NULL;
        if (met) {
            next.at[!side] = met->index;
            break;
        }
        if (note) {
            TAS_TRY(
                tas_pointer_map_add(seen, (tas_mapping){.key = note, .index = next.at[side]++}));
        }
    }
    *place = next;
    return TAS_OK;
}

static tas_status find_next_run(const finder *self, position *place) {
    tas_pointer_map seen = {.memory = self->patches->memory};
    tas_status status = look_ahead(self, &seen, place);
    tas_pointer_map_release(&seen);
    return status;
}

static position after_run(const finder *self, position start) {
    size_t count =
        tas_markers_in_common(self->sets[OLD], start.at[OLD], self->sets[NOW], start.at[NOW]);
    return (position){{start.at[OLD] + count, start.at[NOW] + count}};
}

static bool is_end(const finder *self, position place) {
    return place.at[OLD] == self->end.at[OLD] && place.at[NOW] == self->end.at[NOW];
}

static bool is_worth_keeping(const finder *self, position start, position end) {
    /* The patch before it moves all later markers too, and none may leave the movie's range. */
    tas_frame last = frame_at(self, OLD, self->end.at[OLD] - 1) + shift_at(self, start);
    return is_end(self, end) ||
           (end.at[NOW] - start.at[NOW] >= SHORTEST_RUN && last < TAS_LOG_MAX_FRAMES);
}

tas_status tas_marker_patches_find(tas_marker_patches *patches, tas_markers old, tas_markers now) {
    finder self = {
        .sets = {old, now},
        .end = {{tas_markers_count(old), tas_markers_count(now)}},
        .patches = patches,
    };
    if (shift_at(&self, self.kept) == 0) {
        self.kept = after_run(&self, self.kept);
    }
    for (position place = self.kept; is_inside(&self, place);) {
        TAS_TRY(find_next_run(&self, &place));
        position end = after_run(&self, place);
        if (is_inside(&self, place) && is_worth_keeping(&self, place, end)) {
            TAS_TRY(add_patch(&self, place));
            self.kept = end;
        }
        place = end;
    }
    return patches->count > 0 && is_end(&self, self.kept) ? TAS_OK : add_patch(&self, self.end);
}

void tas_marker_patches_release(tas_marker_patches *patches) {
    tas_free(patches->memory, patches->items, patches->capacity * sizeof *patches->items);
    *patches = (tas_marker_patches){.memory = patches->memory};
}
