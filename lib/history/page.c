#include "history/page.h"

#include "base/error.h"

#include <string.h>

enum {
    RETRY_BASE_EVERY = 8,
    VECTOR = 32 /* a fixed trip count gets these loops vectorised at -O2 */
};

tas_page *tas_page_create(tas_pages *pages, uint64_t place, size_t size, tas_page *earlier) {
    tas_page *page = tas_allocate(&pages->memory, sizeof *page);
    if (!page) {
        return NULL;
    }
    *page = (tas_page){.place = place, .references = 1, .size = (uint16_t)size};
    if (earlier && earlier->size == size) {
        page->plain_streak = earlier->plain_streak;
        if (page->plain_streak % RETRY_BASE_EVERY == 0) {
            page->base = earlier->base ? earlier->base : earlier;
            page->base->references++;
        } else {
            page->plain_streak++;
        }
    }
    return page;
}

static void free_stored(tas_pages *pages, tas_page *page) {
    pages->copied_size -= page->form == TAS_PAGE_COPIED ? page->size : 0;
    tas_free(&pages->memory, page->stored, page->stored_size);
}

void tas_page_release(tas_pages *pages, tas_page *page) {
    while (page && --page->references == 0) {
        tas_page *base = page->base;
        free_stored(pages, page);
        tas_free(&pages->memory, page, sizeof *page);
        page = base;
    }
}

static tas_status store(tas_pages *pages, tas_page *page, const uint8_t *bytes, size_t size,
                        tas_page_form form) {
    uint8_t *stored = tas_allocate(&pages->memory, size);
    if (!stored) {
        return tas_memory_failure(&pages->memory);
    }
    memcpy(stored, bytes, size);
    free_stored(pages, page);
    page->stored = stored;
    page->stored_size = (uint16_t)size;
    page->form = (uint8_t)form;
    return TAS_OK;
}

tas_status tas_page_copy(tas_pages *pages, tas_page *page, const uint8_t *bytes) {
    TAS_TRY(store(pages, page, bytes, page->size, TAS_PAGE_COPIED));
    pages->copied_size += page->size;
    return TAS_OK;
}

static tas_status read_stored(tas_pages *pages, const tas_page *page, uint8_t *out) {
    if (page->form == TAS_PAGE_COPIED) {
        memcpy(out, page->stored, page->size);
        return TAS_OK;
    }
    return tas_codec_decompress(pages->codec, page->stored, page->stored_size, out, page->size);
}

static void toggle(uint8_t *restrict bytes, const uint8_t *restrict by, size_t size) {
    size_t at = 0;
    for (; at + VECTOR <= size; at += VECTOR) {
        for (size_t lane = 0; lane < VECTOR; lane++) {
            bytes[at + lane] ^= by[at + lane];
        }
    }
    for (; at < size; at++) {
        bytes[at] ^= by[at];
    }
}

tas_status tas_page_read(tas_pages *pages, const tas_page *page, uint8_t *out) {
    TAS_TRY(read_stored(pages, page, out));
    if (page->form == TAS_PAGE_PACKED && page->base) {
        TAS_TRY(read_stored(pages, page->base, pages->scratch));
        toggle(out, pages->scratch, page->size);
    }
    return TAS_OK;
}

static tas_status compress(tas_pages *pages, const tas_page *page, const uint8_t *bytes,
                           size_t *size) {
    return tas_codec_compress(pages->codec, bytes, page->size, size);
}

tas_status tas_page_pack(tas_pages *pages, tas_page *page, const uint8_t *bytes) {
    size_t size;
    if (!page->base) {
        TAS_TRY(compress(pages, page, bytes, &size));
        return store(pages, page, pages->codec->output, size, TAS_PAGE_PACKED);
    }
    TAS_TRY(read_stored(pages, page->base, pages->scratch));
    toggle(pages->scratch, bytes, page->size);
    TAS_TRY(compress(pages, page, pages->scratch, &size));
    if (size < page->base->stored_size * 2U / 3) {
        page->plain_streak = 0;
        return store(pages, page, pages->codec->output, size, TAS_PAGE_PACKED);
    }
    /* The base has drifted too far, and this page becomes the next. If the base was only one
     * version old, the page changes all over: the next few versions need not try. */
    bool base_was_fresh = page->base->references <= 2;
    TAS_TRY(compress(pages, page, bytes, &size));
    TAS_TRY(store(pages, page, pages->codec->output, size, TAS_PAGE_PACKED));
    tas_page_release(pages, page->base);
    page->base = NULL;
    page->plain_streak = base_was_fresh;
    return TAS_OK;
}
