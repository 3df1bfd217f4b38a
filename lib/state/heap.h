/* A heap as the state sees it: tas_heap_size() bytes at a fixed address, which hold their own size.
 * Writing back what they once were restores the heap. The bytes past them mean nothing, since they
 * are cleared as the heap grows over them. */
#ifndef TAS_STATE_HEAP_H
#define TAS_STATE_HEAP_H

#include <tasline/heap.h>

/* This much does not rewind. */
struct tas_heap {
    uint8_t *bytes;
    size_t capacity;
    size_t committed; /* it never falls, so returning to an earlier state cannot fail */
};

#endif
