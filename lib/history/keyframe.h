/* Keyframes: whole states, in pages.
 *
 * The shadow's TAS_STALE_KEYFRAME marks tell how it differs from one keyframe, the basis: the one
 * last taken or loaded. Taking or loading another handles only the pages that differ from that.
 * Taking copies nothing at first. The basis borrows its pages from the shadow until they are
 * packed, or the shadow is about to change them. */
#ifndef TAS_HISTORY_KEYFRAME_H
#define TAS_HISTORY_KEYFRAME_H

#include "base/buffer.h"
#include "history/page.h"
#include "shadow/shadow.h"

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
    size_t borrowed_count;
    size_t copy_allowance; /* past this many bytes of copied pages, they are packed at once */
    tas_buffer table;      /* every region's size, and the bytes of the small ones */
    bool in_use;           /* the basis must stay */
} tas_keyframes;

tas_status tas_keyframes_init(tas_keyframes *keyframes, tas_shadow *shadow, tas_codec *codec);
void tas_keyframes_release(tas_keyframes *keyframes);
void tas_keyframe_release(tas_keyframes *keyframes, tas_keyframe *keyframe);

/* Forgets the basis. If it has borrowed pages, no one else may hold it. */
void tas_keyframes_drop_basis(tas_keyframes *keyframes);

/* Takes a keyframe of the shadow. */
tas_status tas_keyframe_take(tas_keyframes *keyframes, tas_keyframe **out);

/* Takes a keyframe of what the shadow last looked at, and accepts that. */
tas_status tas_keyframe_take_live(tas_keyframes *keyframes, tas_keyframe **out);

/* How many bytes a keyframe taken now could not share. */
size_t tas_keyframes_stale_size(const tas_keyframes *keyframes);

/* Call before changing the shadow: in the given lines, or anywhere if `changes` is null. */
tas_status tas_keyframes_protect(tas_keyframes *keyframes, const tas_changes *changes);

/* Makes the shadow equal to the keyframe. Protect all of the shadow first. */
tas_status tas_keyframe_load(tas_keyframes *keyframes, tas_keyframe *keyframe);

/* Packs the next page that needs it, if any. */
tas_status tas_keyframe_pack_page(tas_keyframes *keyframes, tas_keyframe *keyframe);

static inline bool tas_keyframe_is_packed(const tas_keyframe *keyframe) {
    return !keyframe || keyframe->packed_count == keyframe->page_count;
}

#endif
