/* Keyframes: whole states, in pages.
 *
 * The shadow's TAS_STALE_KEYFRAME marks tell how it differs from one keyframe, the basis: the one
 * last taken or loaded. Taking or loading another handles only the pages that differ from that.
 * Taking copies nothing at first. The basis borrows its pages from the shadow until they are
 * packed, or the shadow is about to change them. */
#ifndef TAS_HISTORY_KEYFRAME_H
#define TAS_HISTORY_KEYFRAME_H

#include "base/buffer.h"
#include "history/encoding/page.h"
#include "shadow/delta.h"

typedef struct tas_keyframe {
    uint32_t references;
    uint32_t page_count;
    uint32_t packed_count; /* the pages before this one are packed */
    tas_page *pages[];
} tas_keyframe;

typedef struct tas_keyframes {
    tas_pages pages;
    tas_shadow *shadow;
    tas_keyframe *basis;
    tas_buffer table; /* every region's size, and the bytes of the small ones */
} tas_keyframes;

/* `stored_by_region` has a count for the table, and then one for each region. */
tas_status tas_keyframes_init(tas_keyframes *keyframes, tas_shadow *shadow, tas_codec *codec,
                              size_t *stored_by_region);
void tas_keyframes_release(tas_keyframes *keyframes);
void tas_keyframe_release(tas_keyframes *keyframes, tas_keyframe *keyframe);

/* Forgets the basis, if no one else holds it. Tells whether it did. */
bool tas_keyframes_drop_unused_basis(tas_keyframes *keyframes);

/* Takes a keyframe of the shadow. Past `allowance` bytes of pages that wait to be packed, it packs
 * them at once. If the budget refuses, the meter's `wanted` is a guess at all that it needs. */
tas_status tas_keyframe_take(tas_keyframes *keyframes, size_t allowance, tas_keyframe **out);

/* About how many bytes a keyframe taken now could not share. */
size_t tas_keyframes_stale_size(const tas_keyframes *keyframes);

/* Call one of these before changing the shadow. The budget never refuses them. */
tas_status tas_keyframes_protect(tas_keyframes *keyframes, tas_delta delta);
tas_status tas_keyframes_protect_all(tas_keyframes *keyframes);

/* Makes the shadow equal to the keyframe. Protect all of the shadow first. */
void tas_keyframe_load(tas_keyframes *keyframes, tas_keyframe *keyframe);

/* Whether the region is large enough there to have pages of its own. If so, the second call reads
 * one of a packed keyframe, with zeros past the region's end. */
bool tas_keyframe_has_pages(const tas_keyframe *keyframe, size_t region);
void tas_keyframe_read_page(tas_keyframes *keyframes, const tas_keyframe *keyframe, size_t region,
                            size_t index, uint8_t *out);

/* Packs the next page that needs it, if any. */
tas_status tas_keyframe_pack_page(tas_keyframes *keyframes, tas_keyframe *keyframe,
                                  tas_level level);

static inline bool tas_keyframe_is_packed(const tas_keyframe *keyframe) {
    return !keyframe || keyframe->packed_count == keyframe->page_count;
}

#endif
