#include "history/keyframe.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/varint.h"

#include <string.h>

enum {
    SMALL_REGION = 2048, /* smaller regions go in the table, to share pages */
    LINES_PER_PAGE = TAS_PAGE_SIZE / TAS_LINE_SIZE
};

typedef struct content {
    const uint8_t *bytes;
    size_t size;
} content;

/* A page's place is its region and its index there. The table's pages come before region 0's. */
static uint64_t region_place(size_t region, size_t index) {
    return (uint64_t)(region + 1) << 32 | index;
}

static bool is_table_page(const tas_page *page) {
    return page->place >> 32 == 0;
}

static tas_region *page_region(const tas_keyframes *keyframes, uint64_t place) {
    return &keyframes->shadow->regions[(place >> 32) - 1];
}

static size_t page_offset(uint64_t place) {
    return (size_t)(uint32_t)place * TAS_PAGE_SIZE;
}

static size_t page_count(size_t region_size) {
    return region_size < SMALL_REGION ? 0 : tas_divide_up(region_size, TAS_PAGE_SIZE);
}

static content region_content(const tas_region *region, bool live) {
    return live ? (content){region->live, region->live_size}
                : (content){region->bytes, region->size};
}

static bool is_stale(const tas_region *region, size_t offset, size_t size) {
    const uint8_t *marks = region->marks + offset / TAS_LEAF_SIZE;
    uint8_t any = 0;
    for (size_t leaf = 0; leaf < tas_divide_up(size, TAS_LEAF_SIZE); leaf++) {
        any |= marks[leaf];
    }
    return any & TAS_STALE_KEYFRAME;
}

static tas_page *basis_page(const tas_keyframes *keyframes, uint64_t place) {
    const tas_keyframe *basis = keyframes->basis;
    size_t low = 0;
    for (size_t high = basis ? basis->page_count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        if (basis->pages[middle]->place == place) {
            return basis->pages[middle];
        }
        if (basis->pages[middle]->place < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

/* basis_page() for places in rising order. */
static tas_page *next_basis_page(const tas_keyframes *keyframes, size_t *cursor, uint64_t place) {
    const tas_keyframe *basis = keyframes->basis;
    while (basis && *cursor < basis->page_count && basis->pages[*cursor]->place <= place) {
        tas_page *page = basis->pages[(*cursor)++];
        if (page->place == place) {
            return page;
        }
    }
    return NULL;
}

static size_t keyframe_size(size_t pages) {
    return sizeof(tas_keyframe) + pages * sizeof(tas_page *);
}

void tas_keyframe_release(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    if (keyframe && --keyframe->references == 0) {
        for (size_t i = 0; i < keyframe->page_count; i++) {
            tas_page_release(&keyframes->pages, keyframe->pages[i]);
        }
        tas_free(&keyframes->pages.memory, keyframe, keyframe_size(keyframe->page_count));
    }
}

void tas_keyframes_drop_basis(tas_keyframes *keyframes) {
    tas_keyframe_release(keyframes, keyframes->basis);
    keyframes->basis = NULL;
    keyframes->borrowed_count = 0;
}

static void set_basis(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    keyframe->references++;
    tas_keyframe_release(keyframes, keyframes->basis);
    keyframes->basis = keyframe;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        tas_region_clear_marks(&keyframes->shadow->regions[i], TAS_STALE_KEYFRAME);
    }
}

tas_status tas_keyframes_init(tas_keyframes *keyframes, tas_shadow *shadow, tas_codec *codec) {
    *keyframes = (tas_keyframes){
        .pages = {.memory = {.parent = codec->memory}, .codec = codec},
        .shadow = shadow,
    };
    keyframes->pages.scratch = tas_allocate(codec->memory, TAS_PAGE_SIZE);
    return keyframes->pages.scratch ? TAS_OK : tas_memory_failure(codec->memory);
}

void tas_keyframes_release(tas_keyframes *keyframes) {
    tas_memory *working = keyframes->pages.memory.parent;
    tas_keyframes_drop_basis(keyframes);
    tas_buffer_release(&keyframes->table, working);
    tas_free(working, keyframes->pages.scratch, TAS_PAGE_SIZE);
}

/* Gives a borrowed page bytes of its own. */
static tas_status settle(tas_keyframes *keyframes, tas_page *page, const uint8_t *bytes) {
    return keyframes->pages.copied_size + page->size <= keyframes->copy_allowance
               ? tas_page_copy(&keyframes->pages, page, bytes)
               : tas_page_pack(&keyframes->pages, page, bytes);
}

static const uint8_t *borrowed_bytes(const tas_keyframes *keyframes, const tas_page *page) {
    return page_region(keyframes, page->place)->bytes + page_offset(page->place);
}

static tas_status protect_page(tas_keyframes *keyframes, tas_page *page) {
    if (page && page->form == TAS_PAGE_BORROWED) {
        TAS_TRY(settle(keyframes, page, borrowed_bytes(keyframes, page)));
        keyframes->borrowed_count--;
    }
    return TAS_OK;
}

static tas_status protect_all(tas_keyframes *keyframes) {
    for (size_t i = 0; keyframes->borrowed_count > 0; i++) {
        TAS_TRY(protect_page(keyframes, keyframes->basis->pages[i]));
    }
    return TAS_OK;
}

static tas_status protect_lines(tas_keyframes *keyframes, const tas_changes *changes) {
    uint64_t previous = 0;
    size_t line = 0;
    for (size_t i = 0; i < changes->region_count; i++) {
        for (size_t end = line + changes->regions[i].line_count; line < end; line++) {
            uint64_t place = region_place(changes->regions[i].region,
                                          changes->lines.indices[line] / LINES_PER_PAGE);
            if (place != previous) {
                TAS_TRY(protect_page(keyframes, basis_page(keyframes, place)));
                previous = place;
            }
        }
    }
    return TAS_OK;
}

tas_status tas_keyframes_protect(tas_keyframes *keyframes, const tas_changes *changes) {
    if (keyframes->borrowed_count == 0) {
        return TAS_OK;
    }
    keyframes->in_use = true;
    tas_status status = changes ? protect_lines(keyframes, changes) : protect_all(keyframes);
    keyframes->in_use = false;
    return status;
}

/* Also counts the keyframe's pages. The table's buffer never shrinks, so a load finds room in it.
 */
static tas_status write_table(tas_keyframes *keyframes, bool live, size_t *pages) {
    tas_memory *working = keyframes->pages.memory.parent;
    keyframes->table.size = 0;
    *pages = 0;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        content region = region_content(&keyframes->shadow->regions[i], live);
        uint8_t size[TAS_VARINT_MAX];
        size_t length = (size_t)(tas_varint_put(size, region.size) - size);
        TAS_TRY(tas_buffer_append(&keyframes->table, working, size, length));
        if (region.size < SMALL_REGION) {
            TAS_TRY(tas_buffer_append(&keyframes->table, working, region.bytes, region.size));
        }
        *pages += page_count(region.size);
    }
    *pages += tas_divide_up(keyframes->table.size, TAS_PAGE_SIZE);
    return TAS_OK;
}

typedef struct builder {
    tas_keyframes *keyframes;
    tas_keyframe *keyframe;
    size_t page_count;
    size_t basis_cursor;
    size_t borrowed_count;
} builder;

/* `region` is null for the table, whose pages are always new. */
static tas_status add_pages(builder *build, const tas_region *region, uint64_t place, content from,
                            bool borrow) {
    tas_keyframes *keyframes = build->keyframes;
    for (size_t offset = 0; offset < from.size; offset += TAS_PAGE_SIZE, place++) {
        size_t size = tas_min(from.size - offset, TAS_PAGE_SIZE);
        tas_page *page = next_basis_page(keyframes, &build->basis_cursor, place);
        if (region && page && page->size == size && !is_stale(region, offset, size)) {
            page->references++;
            build->keyframe->pages[build->page_count++] = page;
            continue;
        }
        page = tas_page_create(&keyframes->pages, place, size, page);
        if (!page) {
            return tas_memory_failure(&keyframes->pages.memory);
        }
        build->keyframe->pages[build->page_count++] = page;
        if (borrow) {
            build->borrowed_count++;
        } else {
            TAS_TRY(settle(keyframes, page, from.bytes + offset));
        }
    }
    return TAS_OK;
}

static tas_status build_keyframe(builder *build, bool live) {
    tas_keyframes *keyframes = build->keyframes;
    size_t pages;
    TAS_TRY(protect_all(keyframes));
    TAS_TRY(write_table(keyframes, live, &pages));
    build->keyframe = tas_allocate_zeroed(&keyframes->pages.memory, keyframe_size(pages));
    if (!build->keyframe) {
        return tas_memory_failure(&keyframes->pages.memory);
    }
    build->keyframe->references = 1;
    build->keyframe->page_count = (uint32_t)pages;
    content table = {keyframes->table.bytes, keyframes->table.size};
    TAS_TRY(add_pages(build, NULL, 0, table, false));
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        const tas_region *region = &keyframes->shadow->regions[i];
        content from = region_content(region, live);
        if (from.size >= SMALL_REGION) {
            TAS_TRY(add_pages(build, region, region_place(i, 0), from, !live));
        }
    }
    return TAS_OK;
}

static tas_status take(tas_keyframes *keyframes, bool live, tas_keyframe **out) {
    builder build = {.keyframes = keyframes};
    keyframes->in_use = true;
    tas_status status = build_keyframe(&build, live);
    keyframes->in_use = false;
    if (status != TAS_OK) {
        tas_keyframe_release(keyframes, build.keyframe);
        return status;
    }
    if (live) {
        tas_shadow_accept(keyframes->shadow);
    }
    set_basis(keyframes, build.keyframe);
    keyframes->borrowed_count = build.borrowed_count;
    *out = build.keyframe;
    return TAS_OK;
}

tas_status tas_keyframe_take(tas_keyframes *keyframes, tas_keyframe **out) {
    return take(keyframes, false, out);
}

tas_status tas_keyframe_take_live(tas_keyframes *keyframes, tas_keyframe **out) {
    tas_shadow_mark_changes(keyframes->shadow, TAS_STALE_KEYFRAME);
    return take(keyframes, true, out);
}

size_t tas_keyframes_stale_size(const tas_keyframes *keyframes) {
    size_t stale = 0;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        const tas_region *region = &keyframes->shadow->regions[i];
        for (size_t offset = 0; offset < region->size; offset += TAS_PAGE_SIZE) {
            size_t size = tas_min(region->size - offset, TAS_PAGE_SIZE);
            stale += is_stale(region, offset, size) ? size : 0;
        }
    }
    return stale;
}

static void apply_table(tas_keyframes *keyframes) {
    const uint8_t *table = keyframes->table.bytes;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        tas_region *region = &keyframes->shadow->regions[i];
        size_t size = (size_t)tas_varint_take(&table);
        if (size < region->size) {
            memset(region->bytes + size, 0, region->size - size);
        }
        tas_region_set_size(region, size);
        if (size > 0 && size < SMALL_REGION) {
            memcpy(region->bytes, table, size);
            tas_region_mark(region, 0, size, TAS_STALE_ALL);
            table += size;
        }
    }
}

tas_status tas_keyframe_load(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    size_t i = 0;
    for (; i < keyframe->page_count && is_table_page(keyframe->pages[i]); i++) {
        TAS_TRY(tas_page_read(&keyframes->pages, keyframe->pages[i],
                              keyframes->table.bytes + i * TAS_PAGE_SIZE));
    }
    apply_table(keyframes);
    for (size_t cursor = 0; i < keyframe->page_count; i++) {
        const tas_page *page = keyframe->pages[i];
        tas_region *region = page_region(keyframes, page->place);
        size_t offset = page_offset(page->place);
        if (page != next_basis_page(keyframes, &cursor, page->place) ||
            is_stale(region, offset, page->size)) {
            tas_region_mark(region, offset, offset + page->size, TAS_STALE_ALL);
            TAS_TRY(tas_page_read(&keyframes->pages, page, region->bytes + offset));
        }
    }
    set_basis(keyframes, keyframe);
    return TAS_OK;
}

tas_status tas_keyframe_pack_page(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    while (!tas_keyframe_is_packed(keyframe)) {
        tas_page *page = keyframe->pages[keyframe->packed_count];
        if (page->form == TAS_PAGE_PACKED) {
            keyframe->packed_count++;
            continue;
        }
        bool borrowed = page->form == TAS_PAGE_BORROWED;
        keyframes->in_use = true;
        tas_status status = tas_page_pack(
            &keyframes->pages, page, borrowed ? borrowed_bytes(keyframes, page) : page->stored);
        keyframes->in_use = false;
        keyframes->borrowed_count -= borrowed && status == TAS_OK;
        return status;
    }
    return TAS_OK;
}
