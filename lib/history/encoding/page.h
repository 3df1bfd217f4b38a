/* A page is a piece of a keyframe. Keyframes share the pages that did not change between them, and
 * a changed one is stored as its difference from a base page, which is renewed when that grows. */
#ifndef TAS_HISTORY_PAGE_H
#define TAS_HISTORY_PAGE_H

#include "history/encoding/codec.h"

enum {
    TAS_PAGE_SIZE = 8 * 1024
};

typedef enum tas_page_form {
    TAS_PAGE_NEW,
    TAS_PAGE_BORROWED, /* its bytes are still only in the shadow; room for a copy is reserved */
    TAS_PAGE_COPIED,
    TAS_PAGE_PACKED
} tas_page_form;

typedef struct tas_page {
    uint64_t place; /* which page of the state it is; keyframes list theirs in this order */
    struct tas_page *base;
    uint8_t *stored;
    uint32_t references;
    uint16_t size;
    uint16_t stored_size;
    uint8_t form;
    uint8_t plain_streak; /* for how many versions in a row a base has not paid */
} tas_page;

typedef struct tas_pages {
    tas_memory memory;
    tas_codec *codec;
    size_t *stored_by_region; /* indexed by the top half of a place */
    uint8_t *scratch;         /* one page */
    tas_buffer output;
    size_t borrowed_size;
    size_t copied_size;
} tas_pages;

/* `earlier` is an older version of it, or null. Borrow, copy or pack it next. */
tas_page *tas_page_create(tas_pages *pages, uint64_t place, size_t size, tas_page *earlier);
void tas_page_release(tas_pages *pages, tas_page *page);

/* `bytes` is the page's content. For a copied page it is `stored`. The budget never refuses to copy
 * a borrowed page. */
tas_status tas_page_borrow(tas_pages *pages, tas_page *page);
tas_status tas_page_copy(tas_pages *pages, tas_page *page, const uint8_t *bytes);
tas_status tas_page_pack(tas_pages *pages, tas_page *page, const uint8_t *bytes, tas_level level);

/* Reads a page that is not borrowed. */
void tas_page_read(tas_pages *pages, const tas_page *page, uint8_t *out);

#endif
