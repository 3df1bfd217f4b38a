#include "history/encoding/page.h"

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

/* Adds the page in its present form to the totals, or with a `sign` of -1, takes it off. */
static void count(tas_pages *pages, const tas_page *page, int sign) {
    size_t size = (size_t)sign * page->size;
    if (page->form == TAS_PAGE_BORROWED) {
        pages->borrowed_size += size;
        pages->memory.parent->reserved += size;
    }
    pages->copied_size += page->form == TAS_PAGE_COPIED ? size : 0;
    pages->stored_by_region[page->place >> 32] += (size_t)sign * page->stored_size;
}

void tas_page_release(tas_pages *pages, tas_page *page) {
    while (page && --page->references == 0) {
        tas_page *base = page->base;
        count(pages, page, -1);
        tas_free(&pages->memory, page->stored, page->stored_size);
        tas_free(&pages->memory, page, sizeof *page);
        page = base;
    }
}

static tas_status store(tas_pages *pages, tas_page *page, const uint8_t *bytes, size_t size,
                        tas_page_form form) {
    count(pages, page, -1);
    uint8_t *stored = tas_allocate(&pages->memory, size);
    if (stored) {
        memcpy(stored, bytes, size);
        tas_free(&pages->memory, page->stored, page->stored_size);
        page->stored = stored;
        page->stored_size = (uint16_t)size;
        page->form = (uint8_t)form;
    }
    count(pages, page, 1);
    return stored ? TAS_OK : tas_memory_failure(&pages->memory);
}

tas_status tas_page_borrow(tas_pages *pages, tas_page *page) {
    TAS_TRY(tas_memory_check_room(pages->memory.parent, page->size));
    page->form = TAS_PAGE_BORROWED;
    count(pages, page, 1);
    return TAS_OK;
}

tas_status tas_page_copy(tas_pages *pages, tas_page *page, const uint8_t *bytes) {
    return store(pages, page, bytes, page->size, TAS_PAGE_COPIED);
}

static void read_stored(tas_pages *pages, const tas_page *page, uint8_t *out) {
    const uint8_t *stored = page->stored;
    if (page->form == TAS_PAGE_COPIED) {
        memcpy(out, stored, page->size);
    } else {
        tas_codec_decompress(pages->codec, &stored, stored + page->stored_size, 0, out, page->size);
    }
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

void tas_page_read(tas_pages *pages, const tas_page *page, uint8_t *out) {
    read_stored(pages, page, out);
    if (page->form == TAS_PAGE_PACKED && page->base) {
        read_stored(pages, page->base, pages->scratch);
        toggle(out, pages->scratch, page->size);
    }
}

static tas_status compress(tas_pages *pages, tas_piece piece) {
    pages->output.size = 0;
    return tas_codec_compress(pages->codec, piece, &pages->output, pages->memory.parent);
}

tas_status tas_page_pack(tas_pages *pages, tas_page *page, const uint8_t *bytes, tas_level level) {
    const tas_buffer *output = &pages->output;
    if (page->base) {
        read_stored(pages, page->base, pages->scratch);
        toggle(pages->scratch, bytes, page->size);
        TAS_TRY(compress(pages, (tas_piece){pages->scratch, page->size, 0, level}));
        /* A base doubles the work of packing and of reading, so in haste it must save more. */
        if (output->size < page->base->stored_size * (level == TAS_HASTY ? 1U : 2U) / 3) {
            page->plain_streak = 0;
            return store(pages, page, output->bytes, output->size, TAS_PAGE_PACKED);
        }
    }
    TAS_TRY(compress(pages, (tas_piece){bytes, page->size, 0, level}));
    TAS_TRY(store(pages, page, output->bytes, output->size, TAS_PAGE_PACKED));
    if (page->base) {
        /* The base has drifted too far, and this page becomes the next. If the base was only one
         * version old, the page changes all over: the next few versions need not try. */
        page->plain_streak = level == TAS_HASTY || page->base->references <= 2;
        tas_page_release(pages, page->base);
        page->base = NULL;
    }
    return TAS_OK;
}
