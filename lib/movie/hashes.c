#include "movie/hashes.h"

#include "base/error.h"

#include <string.h>

tas_hashes tas_hashes_make(tas_memory *memory) {
    return (tas_hashes){.entries = tas_log_make(memory, sizeof(tas_frame_hash))};
}

tas_hashes tas_hashes_copy(const tas_hashes *hashes) {
    return (tas_hashes){tas_log_copy(&hashes->entries), hashes->count};
}

void tas_hashes_release(tas_hashes *hashes) {
    tas_log_release(&hashes->entries);
    hashes->count = 0;
}

tas_frame_hash tas_hashes_at(const tas_hashes *hashes, int64_t index) {
    tas_frame_hash entry = {0};
    tas_log_span span = tas_log_span_at(&hashes->entries, index);
    if (span.inputs) {
        memcpy(&entry, span.inputs + (size_t)(index - span.start) * sizeof entry, sizeof entry);
    }
    return entry;
}

int64_t tas_hashes_before(const tas_hashes *hashes, tas_frame frame) {
    /* Frames are distinct and not negative, so at most `frame` come before it. Trying that bound
     * first settles both a list with no gaps and a frame after the last. */
    int64_t low = 0;
    int64_t high = hashes->count < frame ? hashes->count : frame;
    int64_t probe = high - 1;
    while (low < high) {
        if (tas_hashes_at(hashes, probe).frame < frame) {
            low = probe + 1;
        } else {
            high = probe;
        }
        probe = low + (high - low) / 2;
    }
    return low;
}

bool tas_hashes_find(const tas_hashes *hashes, tas_frame frame, uint64_t *hash) {
    int64_t index = tas_hashes_before(hashes, frame);
    if (index == hashes->count) {
        return false;
    }
    tas_frame_hash entry = tas_hashes_at(hashes, index);
    if (entry.frame == frame) {
        *hash = entry.hash;
    }
    return entry.frame == frame;
}

static tas_status insert(tas_hashes *hashes, int64_t index, const uint8_t *entry) {
    tas_log single = tas_log_make(hashes->entries.memory, hashes->entries.input_size);
    TAS_TRY(tas_log_set(&single, 0, entry));
    tas_status status = tas_log_splice(&hashes->entries, index, 0, &single, 0, 1);
    tas_log_release(&single);
    return status;
}

tas_status tas_hashes_note(tas_hashes *hashes, tas_frame frame, uint64_t hash) {
    TAS_TRY(tas_log_check_range(frame, 0));
    tas_log *entries = &hashes->entries;
    tas_frame dropped = tas_log_length(entries) - hashes->count;
    if (dropped > 0) {
        TAS_TRY(tas_log_splice(entries, hashes->count, dropped, NULL, 0, 0));
    }
    const uint8_t *entry = (const uint8_t *)&(tas_frame_hash){frame, hash};
    int64_t index = tas_hashes_before(hashes, frame);
    if (index < hashes->count && tas_hashes_at(hashes, index).frame != frame) {
        TAS_TRY(insert(hashes, index, entry));
    } else if (!tas_log_holds(entries, index, entry)) {
        TAS_TRY(tas_log_set(entries, index, entry));
    }
    hashes->count = tas_log_length(entries);
    return TAS_OK;
}

void tas_hashes_drop_after(tas_hashes *hashes, tas_frame frame) {
    if (frame < INT64_MAX) {
        hashes->count = tas_hashes_before(hashes, frame + 1);
    }
}

int64_t tas_hashes_in_common(const tas_hashes *one, const tas_hashes *other, uint64_t effort) {
    int64_t count = one->count < other->count ? one->count : other->count;
    tas_frame difference = tas_log_compare(&one->entries, &other->entries, effort);
    return difference != TAS_NO_FRAME && difference < count ? difference : count;
}
