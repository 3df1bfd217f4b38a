#include "history/encoding/keyframe.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/encoding/varint.h"

#include <string.h>

enum {
    SMALL_REGION = 2048, /* smaller regions go in the table, to share pages */
    PAGE_LINES = TAS_PAGE_SIZE / TAS_LINE_SIZE,
    PAGE_LEAVES = TAS_PAGE_SIZE / TAS_LEAF_SIZE
};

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

static bool is_stale(const tas_region *region, size_t offset, size_t size) {
    const uint8_t *marks = region->marks + offset / TAS_LEAF_SIZE;
    uint8_t any = 0;
    for (size_t leaf = 0; leaf < tas_divide_up(size, TAS_LEAF_SIZE); leaf++) {
        any |= marks[leaf];
    }
    return any & TAS_STALE_KEYFRAME;
}

static tas_page *find_page(const tas_keyframe *keyframe, uint64_t place) {
    size_t low = 0;
    for (size_t high = keyframe->page_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (keyframe->pages[middle]->place == place) {
            return keyframe->pages[middle];
        }
        if (keyframe->pages[middle]->place < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

/* find_page() in the basis, for places in rising order. */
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

bool tas_keyframes_drop_unused_basis(tas_keyframes *keyframes) {
    if (!keyframes->basis || keyframes->basis->references > 1) {
        return false;
    }
    tas_keyframe_release(keyframes, keyframes->basis);
    keyframes->basis = NULL;
    return true;
}

static void set_basis(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    keyframe->references++;
    tas_keyframe_release(keyframes, keyframes->basis);
    keyframes->basis = keyframe;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        tas_region_clear_marks(&keyframes->shadow->regions[i], TAS_STALE_KEYFRAME);
    }
}

tas_status tas_keyframes_init(tas_keyframes *keyframes, tas_shadow *shadow, tas_codec *codec,
                              size_t *stored_by_region) {
    *keyframes = (tas_keyframes){
        .pages = {.memory = {.parent = codec->memory}, .codec = codec},
        .shadow = shadow,
    };
    keyframes->pages.stored_by_region = stored_by_region;
    keyframes->pages.scratch = tas_allocate(codec->memory, TAS_PAGE_SIZE);
    return keyframes->pages.scratch ? TAS_OK : tas_memory_failure(codec->memory);
}

void tas_keyframes_release(tas_keyframes *keyframes) {
    tas_memory *working = keyframes->pages.memory.parent;
    tas_keyframes_drop_unused_basis(keyframes);
    tas_buffer_release(&keyframes->table, working);
    tas_buffer_release(&keyframes->pages.output, working);
    tas_free(working, keyframes->pages.scratch, TAS_PAGE_SIZE);
}

static const uint8_t *borrowed_bytes(const tas_keyframes *keyframes, const tas_page *page) {
    return page_region(keyframes, page->place)->bytes + page_offset(page->place);
}

static tas_status protect_page(tas_keyframes *keyframes, tas_page *page) {
    return page && page->form == TAS_PAGE_BORROWED
               ? tas_page_copy(&keyframes->pages, page, borrowed_bytes(keyframes, page))
               : TAS_OK;
}

tas_status tas_keyframes_protect_all(tas_keyframes *keyframes) {
    for (size_t i = 0; keyframes->pages.borrowed_size > 0; i++) {
        TAS_TRY(protect_page(keyframes, keyframes->basis->pages[i]));
    }
    return TAS_OK;
}

tas_status tas_keyframes_protect(tas_keyframes *keyframes, tas_delta delta) {
    for (tas_delta_part part;
         keyframes->pages.borrowed_size > 0 && tas_delta_next_part(&delta, &part);) {
        size_t previous = SIZE_MAX;
        for (const uint8_t *in = part.records; in < part.records + part.head.records_size;) {
            tas_record record;
            in = tas_record_get(in, &record);
            in += tas_count_bits(record.mask);
            if (record.line / PAGE_LINES != previous) {
                previous = record.line / PAGE_LINES;
                uint64_t place = region_place(part.head.region, previous);
                TAS_TRY(protect_page(keyframes, find_page(keyframes->basis, place)));
            }
        }
    }
    return TAS_OK;
}

/* Also counts the keyframe's pages. The buffer never shrinks, so a load finds room in it. */
static tas_status write_table(tas_keyframes *keyframes, size_t *pages) {
    tas_memory *working = keyframes->pages.memory.parent;
    keyframes->table.size = 0;
    *pages = 0;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        const tas_region *region = &keyframes->shadow->regions[i];
        uint8_t size[TAS_VARINT_MAX];
        size_t length = (size_t)(tas_varint_put(size, region->size) - size);
        TAS_TRY(tas_buffer_append(&keyframes->table, working, size, length));
        if (region->size < SMALL_REGION) {
            TAS_TRY(tas_buffer_append(&keyframes->table, working, region->bytes, region->size));
        }
        *pages += page_count(region->size);
    }
    *pages += tas_divide_up(keyframes->table.size, TAS_PAGE_SIZE);
    return TAS_OK;
}

typedef struct builder {
    tas_keyframes *keyframes;
    tas_keyframe *keyframe;
    size_t allowance;
    size_t page_count;
    size_t basis_cursor;
    size_t taken_size; /* of the new pages */
} builder;

static tas_status fill_page(builder *build, tas_page *page, const uint8_t *bytes) {
    tas_pages *pages = &build->keyframes->pages;
    build->taken_size += page->size;
    if (pages->borrowed_size + pages->copied_size + page->size > build->allowance) {
        return tas_page_pack(pages, page, bytes, TAS_QUICK);
    }
    return is_table_page(page) ? tas_page_copy(pages, page, bytes) : tas_page_borrow(pages, page);
}

/* `region` is null for the table, whose pages are always new. */
static tas_status add_pages(builder *build, const tas_region *region, uint64_t place) {
    tas_keyframes *keyframes = build->keyframes;
    const uint8_t *bytes = region ? region->bytes : keyframes->table.bytes;
    size_t whole = region ? region->size : keyframes->table.size;
    for (size_t offset = 0; offset < whole; offset += TAS_PAGE_SIZE, place++) {
        size_t size = tas_min(whole - offset, TAS_PAGE_SIZE);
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
        TAS_TRY(fill_page(build, page, bytes + offset));
    }
    return TAS_OK;
}

static tas_status build_keyframe(builder *build) {
    tas_keyframes *keyframes = build->keyframes;
    size_t pages;
    TAS_TRY(write_table(keyframes, &pages));
    build->keyframe = tas_allocate_zeroed(&keyframes->pages.memory, keyframe_size(pages));
    if (!build->keyframe) {
        return tas_memory_failure(&keyframes->pages.memory);
    }
    build->keyframe->references = 1;
    build->keyframe->page_count = (uint32_t)pages;
    TAS_TRY(add_pages(build, NULL, 0));
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        const tas_region *region = &keyframes->shadow->regions[i];
        TAS_TRY(page_count(region->size) ? add_pages(build, region, region_place(i, 0)) : TAS_OK);
    }
    return TAS_OK;
}

tas_status tas_keyframe_take(tas_keyframes *keyframes, size_t allowance, tas_keyframe **out) {
    tas_pages *pages = &keyframes->pages;
    TAS_TRY(tas_keyframes_protect_all(keyframes));
    size_t before = pages->memory.used;
    builder build = {.keyframes = keyframes, .allowance = allowance};
    tas_status status = build_keyframe(&build);
    if (status == TAS_OK) {
        set_basis(keyframes, build.keyframe);
        *out = build.keyframe;
        return TAS_OK;
    }
    size_t spent = pages->memory.used - before + pages->borrowed_size;
    size_t stale = tas_keyframes_stale_size(keyframes);
    size_t left = stale - tas_min(build.taken_size, stale);
    double rate = (double)spent / (double)(build.taken_size + 1);
    pages->memory.parent->wanted += spent + (size_t)((double)left * (rate < 1 ? rate : 1));
    tas_keyframe_release(keyframes, build.keyframe);
    return status;
}

size_t tas_keyframes_stale_size(const tas_keyframes *keyframes) {
    size_t stale = 0;
    for (size_t i = 0; i < keyframes->shadow->region_count; i++) {
        const tas_region *region = &keyframes->shadow->regions[i];
        size_t end = tas_divide_up(region->size, TAS_LEAF_SIZE);
        for (size_t leaf = 0; leaf < end; leaf = (leaf / PAGE_LEAVES + 1) * PAGE_LEAVES) {
            leaf = tas_region_next_marked(region, TAS_STALE_KEYFRAME, leaf, end);
            stale += leaf < end ? tas_min(region->size, TAS_PAGE_SIZE) : 0;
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

void tas_keyframe_load(tas_keyframes *keyframes, tas_keyframe *keyframe) {
    size_t i = 0;
    for (; i < keyframe->page_count && is_table_page(keyframe->pages[i]); i++) {
        tas_page_read(&keyframes->pages, keyframe->pages[i],
                      keyframes->table.bytes + i * TAS_PAGE_SIZE);
    }
    apply_table(keyframes);
    for (size_t cursor = 0; i < keyframe->page_count; i++) {
        const tas_page *page = keyframe->pages[i];
        tas_region *region = page_region(keyframes, page->place);
        size_t offset = page_offset(page->place);
        if (page != next_basis_page(keyframes, &cursor, page->place) ||
            is_stale(region, offset, page->size)) {
            tas_region_mark(region, offset, offset + page->size, TAS_STALE_ALL);
            tas_page_read(&keyframes->pages, page, region->bytes + offset);
        }
    }
    set_basis(keyframes, keyframe);
}

bool tas_keyframe_has_pages(const tas_keyframe *keyframe, size_t region) {
    return find_page(keyframe, region_place(region, 0)) != NULL;
}

void tas_keyframe_read_page(tas_keyframes *keyframes, const tas_keyframe *keyframe, size_t region,
                            size_t index, uint8_t *out) {
    const tas_page *page = find_page(keyframe, region_place(region, index));
    size_t size = page ? page->size : 0;
    memset(out + size, 0, TAS_PAGE_SIZE - size);
    if (page) {
        tas_page_read(&keyframes->pages, page, out);
    }
}

tas_status tas_keyframe_pack_page(tas_keyframes *keyframes, tas_keyframe *keyframe,
                                  tas_level level) {
    for (; !tas_keyframe_is_packed(keyframe); keyframe->packed_count++) {
        tas_page *page = keyframe->pages[keyframe->packed_count];
        if (page->form != TAS_PAGE_PACKED) {
            bool borrowed = page->form == TAS_PAGE_BORROWED;
            return tas_page_pack(&keyframes->pages, page,
                                 borrowed ? borrowed_bytes(keyframes, page) : page->stored, level);
        }
    }
    return TAS_OK;
}
