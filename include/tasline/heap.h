/** @file
 *  An allocator whose memory rewinds, for code that calls malloc and keeps pointers.
 *
 *  A heap lies in a range of addresses that never moves, with all its bookkeeping inside. Give it
 *  to tas_state_add(), and every allocation, and every pointer between them, rewinds within the
 *  process. Equal calls give equal offsets and equal bytes. Each call takes constant time, besides
 *  that of clearing the bytes by which the heap grows and copying those that move. */
#ifndef TASLINE_HEAP_H
#define TASLINE_HEAP_H

#include <tasline/base.h>

TAS_BEGIN_DECLS

/** A reserved range of addresses, and the allocations in it. */
typedef struct tas_heap tas_heap;

/** Options of tas_heap_create(). */
typedef struct tas_heap_desc {
    /** The most that tas_heap_size() may reach, from 4 KiB to 64 GiB. It costs addresses, not
     *  memory. Zero means 256 MiB. */
    size_t capacity;
    void *reserved[8]; /**< Must be null. */
} tas_heap_desc;

/** Makes an empty heap, straight from the system's pages. `desc` may be null. */
TAS_API tas_status tas_heap_create(const tas_heap_desc *desc, tas_heap **out);

/** Frees the heap and all that is in it. Destroy its state first. Null is ignored. */
TAS_API void tas_heap_destroy(tas_heap *heap);

/** As malloc, aligned to 16 bytes. If the heap is full it returns null and sets the message. */
TAS_API void *tas_heap_malloc(tas_heap *heap, size_t size);

/** tas_heap_malloc() at a multiple of `alignment`, which must be a power of two. */
TAS_API void *tas_heap_aligned_alloc(tas_heap *heap, size_t alignment, size_t size);

/** As realloc: on failure it returns null and leaves `memory` as it was. Shrinking never fails.
 *  A `size` of zero frees, and returns null. What moves is aligned to 16 bytes. */
TAS_API void *tas_heap_realloc(tas_heap *heap, void *memory, size_t size);

/** As free: `memory` is null, or a live allocation of this heap. */
TAS_API void tas_heap_free(tas_heap *heap, void *memory);

/** Whether `memory` lies in the heap's range of addresses, allocated or not. A replacement for free
 *  asks this, to tell the heap's memory from another allocator's. */
TAS_API bool tas_heap_owns(const tas_heap *heap, const void *memory);

/** The bytes up to the end of the last allocation: what a capture looks at and a snapshot holds. */
TAS_API size_t tas_heap_size(const tas_heap *heap);

TAS_END_DECLS

#endif
