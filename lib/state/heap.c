/* A two-level segregated fit allocator (TLSF: Masmano, Ripoll, Crespo and Real, 2004).
 *
 * The bytes are an index of free lists, and then chunks, each named by its offset. A chunk starts
 * with a word that holds its size and flags. A free one also holds its list's links, and ends with
 * its size, by which the next chunk finds it. No two free chunks touch, and the last chunk is never
 * free: the heap shrinks instead. */
#include "state/heap.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/pages.h"

#include <string.h>

#define LARGEST_CAPACITY ((uint64_t)64 << 30)

enum {
    SMALLEST_CAPACITY = 4096,
    DEFAULT_CAPACITY = 256 << 20,
    WORD = 8,
    GRAIN = 16,
    SMALLEST_CHUNK = 4 * WORD,
    NEXT_LINK = WORD,
    PREVIOUS_LINK = 2 * WORD,
    COLUMN_BITS = 4,
    COLUMNS = 1 << COLUMN_BITS, /* the lists that share one power of two */
    ROWS = 30
};

enum {
    FREE = 1,
    AFTER_FREE = 2
};

typedef struct heap_index {
    uint64_t size;
    uint64_t rows;          /* a bit for each row that has a free chunk */
    uint16_t columns[ROWS]; /* and for each of its lists that has */
    uint64_t lists[ROWS * COLUMNS];
} heap_index;

enum {
    FIRST_CHUNK = (sizeof(heap_index) + GRAIN - 1) / GRAIN * GRAIN + WORD
};

static heap_index *index_of(const tas_heap *heap) {
    return (heap_index *)(void *)heap->bytes;
}

static size_t load(const tas_heap *heap, size_t offset) {
    uint64_t word;
    memcpy(&word, heap->bytes + offset, sizeof word);
    return (size_t)word;
}

static void store(tas_heap *heap, size_t offset, uint64_t word) {
    memcpy(heap->bytes + offset, &word, sizeof word);
}

static size_t size_of(const tas_heap *heap, size_t chunk) {
    return load(heap, chunk) & ~(size_t)(GRAIN - 1);
}

/* Makes it a chunk in use. */
static void set_size(tas_heap *heap, size_t chunk, size_t size) {
    store(heap, chunk, size | (load(heap, chunk) & AFTER_FREE));
}

static size_t list_of(size_t size) {
    size_t grains = size / GRAIN;
    size_t shift = tas_highest_bit(grains | COLUMNS) - COLUMN_BITS;
    return shift * COLUMNS + (grains >> shift);
}

static void enlist(tas_heap *heap, size_t chunk, size_t size) {
    heap_index *index = index_of(heap);
    size_t list = list_of(size);
    size_t next = (size_t)index->lists[list];
    store(heap, chunk, size | FREE);
    store(heap, chunk + NEXT_LINK, next);
    store(heap, chunk + PREVIOUS_LINK, 0);
    store(heap, chunk + size - WORD, size);
    store(heap, chunk + size, load(heap, chunk + size) | AFTER_FREE);
    if (next) {
        store(heap, next + PREVIOUS_LINK, chunk);
    }
    index->lists[list] = chunk;
    index->columns[list / COLUMNS] |= (uint16_t)(1U << list % COLUMNS);
    index->rows |= (uint64_t)1 << list / COLUMNS;
}

/* Puts a free chunk in use, and gives its size. */
static size_t claim(tas_heap *heap, size_t chunk) {
    heap_index *index = index_of(heap);
    size_t size = size_of(heap, chunk);
    size_t list = list_of(size);
    size_t next = load(heap, chunk + NEXT_LINK);
    size_t previous = load(heap, chunk + PREVIOUS_LINK);
    if (next) {
        store(heap, next + PREVIOUS_LINK, previous);
    }
    if (previous) {
        store(heap, previous + NEXT_LINK, next);
    } else {
        index->lists[list] = next;
    }
    if (!previous && !next) {
        index->columns[list / COLUMNS] &= (uint16_t) ~(1U << list % COLUMNS);
        index->rows &= ~((uint64_t)(index->columns[list / COLUMNS] == 0) << list / COLUMNS);
    }
    store(heap, chunk, size);
    store(heap, chunk + size, load(heap, chunk + size) & ~(size_t)AFTER_FREE);
    return size;
}

/* A free chunk of at least `size`, or 0. Of its own list, which has smaller ones too, only the
 * first is tried. */
static size_t find_free(const tas_heap *heap, size_t size) {
    const heap_index *index = index_of(heap);
    size_t list = list_of(size);
    size_t first = (size_t)index->lists[list];
    if (first && size_of(heap, first) >= size) {
        return first;
    }
    size_t row = list / COLUMNS;
    uint64_t columns = index->columns[row] & (~(uint64_t)1 << list % COLUMNS);
    if (!columns) {
        uint64_t rows = index->rows & (~(uint64_t)1 << row);
        if (!rows) {
            return 0;
        }
        row = tas_lowest_bit(rows);
        columns = index->columns[row];
    }
    return (size_t)index->lists[row * COLUMNS + tas_lowest_bit(columns)];
}

static void release(tas_heap *heap, size_t chunk) {
    size_t end = chunk + size_of(heap, chunk);
    if (load(heap, chunk) & AFTER_FREE) {
        chunk -= load(heap, chunk - WORD);
        claim(heap, chunk);
    }
    if (end == tas_heap_size(heap)) {
        index_of(heap)->size = chunk;
        return;
    }
    if (load(heap, end) & FREE) {
        end += claim(heap, end);
    }
    enlist(heap, chunk, end - chunk);
}

/* Cuts a chunk in use in two, and gives the second. */
static size_t split(tas_heap *heap, size_t chunk, size_t size) {
    store(heap, chunk + size, size_of(heap, chunk) - size);
    set_size(heap, chunk, size);
    return chunk + size;
}

static void trim(tas_heap *heap, size_t chunk, size_t size) {
    if (size_of(heap, chunk) - size >= SMALLEST_CHUNK) {
        release(heap, split(heap, chunk, size));
    }
}

static bool extend(tas_heap *heap, size_t extra) {
    size_t size = tas_heap_size(heap);
    if (extra > heap->capacity - size) {
        return false;
    }
    if (size + extra > heap->committed) {
        size_t committed = tas_round_up(size + extra, TAS_PAGES_STEP);
        if (!tas_pages_commit(heap->bytes + heap->committed, committed - heap->committed)) {
            return false;
        }
        heap->committed = committed;
    }
    memset(heap->bytes + size, 0, extra); /* they may be left from a future that was rewound */
    index_of(heap)->size = size + extra;
    return true;
}

/* A chunk in use of at least `size`, or 0. */
static size_t take(tas_heap *heap, size_t size) {
    size_t chunk = find_free(heap, size);
    if (chunk) {
        claim(heap, chunk);
        return chunk;
    }
    chunk = tas_heap_size(heap);
    if (!extend(heap, size)) {
        return 0;
    }
    store(heap, chunk, size);
    return chunk;
}

static bool grow_in_place(tas_heap *heap, size_t chunk, size_t size) {
    size_t had = size_of(heap, chunk);
    size_t end = chunk + had;
    if (end == tas_heap_size(heap)) {
        if (!extend(heap, size - had)) {
            return false;
        }
        set_size(heap, chunk, size);
        return true;
    }
    if (!(load(heap, end) & FREE) || had + size_of(heap, end) < size) {
        return false;
    }
    set_size(heap, chunk, had + claim(heap, end));
    return true;
}

static size_t chunk_size_for(size_t size) {
    return tas_max(tas_round_up(size + WORD, GRAIN), SMALLEST_CHUNK);
}

static size_t chunk_at(const tas_heap *heap, const void *memory) {
    return (size_t)((const uint8_t *)memory - heap->bytes) - WORD;
}

static void *refuse(const tas_heap *heap, size_t size) {
    tas_message_set("the heap has no room for %zu bytes; it has reached %zu of its %zu", size,
                    tas_heap_size(heap), heap->capacity);
    return NULL;
}

void *tas_heap_aligned_alloc(tas_heap *heap, size_t alignment, size_t size) {
    if (!heap) {
        tas_message_set("the heap is null");
        return NULL;
    }
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        tas_message_set("an alignment of %zu is no power of two", alignment);
        return NULL;
    }
    if (size > heap->capacity || alignment > heap->capacity - size + GRAIN) {
        return refuse(heap, size);
    }
    size_t needed = chunk_size_for(size);
    size_t chunk = take(heap, alignment > GRAIN ? needed + alignment + SMALLEST_CHUNK : needed);
    if (!chunk) {
        return refuse(heap, size);
    }
    size_t excess = (size_t)((uintptr_t)(heap->bytes + chunk + WORD) & (alignment - 1));
    if (excess > 0) {
        size_t gap = alignment - excess;
        size_t aligned = split(heap, chunk, gap < SMALLEST_CHUNK ? gap + alignment : gap);
        release(heap, chunk);
        chunk = aligned;
    }
    trim(heap, chunk, needed);
    return heap->bytes + chunk + WORD;
}

void *tas_heap_malloc(tas_heap *heap, size_t size) {
    return tas_heap_aligned_alloc(heap, GRAIN, size);
}

void tas_heap_free(tas_heap *heap, void *memory) {
    if (heap && memory) {
        release(heap, chunk_at(heap, memory));
    }
}

void *tas_heap_realloc(tas_heap *heap, void *memory, size_t size) {
    if (size == 0) {
        tas_heap_free(heap, memory);
        return NULL;
    }
    if (!heap || !memory) {
        return tas_heap_malloc(heap, size);
    }
    if (size > heap->capacity) {
        return refuse(heap, size);
    }
    size_t chunk = chunk_at(heap, memory);
    size_t needed = chunk_size_for(size);
    if (needed <= size_of(heap, chunk) || grow_in_place(heap, chunk, needed)) {
        trim(heap, chunk, needed);
        return memory;
    }
    void *moved = tas_heap_malloc(heap, size);
    if (moved) {
        memcpy(moved, memory, size_of(heap, chunk) - WORD);
        release(heap, chunk);
    }
    return moved;
}

bool tas_heap_owns(const tas_heap *heap, const void *memory) {
    return heap && (uintptr_t)memory - (uintptr_t)heap->bytes < heap->capacity;
}

size_t tas_heap_size(const tas_heap *heap) {
    return heap ? (size_t)index_of(heap)->size : 0;
}

/* The handle has a step of pages to itself, before the bytes. */
static size_t reserved_size(size_t capacity) {
    return TAS_PAGES_STEP + tas_round_up(capacity, TAS_PAGES_STEP);
}

tas_status tas_heap_create(const tas_heap_desc *desc, tas_heap **out) {
    static const tas_heap_desc defaults = {0};
    TAS_NEED(out);
    *out = NULL;
    desc = desc ? desc : &defaults;
    TAS_TRY(tas_check_reserved("tas_heap_desc", desc->reserved, TAS_COUNT(desc->reserved)));
    size_t capacity = desc->capacity ? desc->capacity : DEFAULT_CAPACITY;
    uint64_t largest = SIZE_MAX / 2 < LARGEST_CAPACITY ? SIZE_MAX / 2 : LARGEST_CAPACITY;
    if (capacity < SMALLEST_CAPACITY || capacity > largest) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a heap's capacity is from %d to %zu bytes, not %zu",
                         SMALLEST_CAPACITY, (size_t)largest, capacity);
    }
    tas_heap *heap = tas_pages_reserve(reserved_size(capacity));
    if (!heap || !tas_pages_commit(heap, reserved_size(FIRST_CHUNK))) {
        if (heap) {
            tas_pages_release(heap, reserved_size(capacity));
        }
        return TAS_ERROR(TAS_ERROR_MEMORY, "the system refused a heap of %zu bytes", capacity);
    }
    *heap = (tas_heap){(uint8_t *)heap + TAS_PAGES_STEP, capacity, TAS_PAGES_STEP};
    index_of(heap)->size = FIRST_CHUNK;
    *out = heap;
    return TAS_OK;
}

void tas_heap_destroy(tas_heap *heap) {
    if (heap) {
        tas_pages_release(heap, reserved_size(heap->capacity));
    }
}
