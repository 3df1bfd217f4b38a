#include "base/memory.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_SIZE = 1024,
    LARGE_SIZE = 16 << 10
};

static void *resize_with_malloc(void *user, void *memory, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, new_size);
}

tas_status tas_check_allocator(const tas_allocator *allocator) {
    if (!allocator) {
        return TAS_OK;
    }
    return tas_check_reserved("tas_allocator", allocator->reserved, TAS_COUNT(allocator->reserved));
}

tas_memory tas_memory_make(const tas_allocator *allocator) {
    tas_memory memory = {.allocator.resize = resize_with_malloc, .limit = SIZE_MAX};
    if (allocator && allocator->resize) {
        memory.allocator = *allocator;
    }
    return memory;
}

static bool fits(const tas_memory *memory, size_t size) {
    size_t taken = memory->used + memory->reserved;
    return taken <= memory->limit && size <= memory->limit - taken;
}

static tas_status out_of_memory(tas_memory *memory, size_t size) {
    memory->failure = TAS_ERROR_MEMORY;
    return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: could not allocate %zu bytes", size);
}

tas_status tas_memory_check_room(tas_memory *memory, size_t size) {
    if (size > SIZE_MAX / 2) {
        return out_of_memory(memory, size);
    }
    if (fits(memory, size)) {
        return TAS_OK;
    }
    memory->failure = TAS_ERROR_BUDGET;
    memory->wanted = size;
    return TAS_ERROR(TAS_ERROR_BUDGET, "the budget is %zu bytes, and this state needs at least %zu",
                     memory->limit, memory->used + memory->reserved + size);
}

static void *resize_within_limit(tas_memory *memory, void *old, size_t old_size, size_t new_size) {
    if (new_size > old_size && tas_memory_check_room(memory, new_size - old_size) != TAS_OK) {
        return NULL;
    }
    void *resized = memory->allocator.resize(memory->allocator.user, old, old_size, new_size);
    if (!resized) {
        out_of_memory(memory, new_size);
        return NULL;
    }
    memory->used += new_size - old_size;
    return resized;
}

void *tas_resize(tas_memory *memory, void *old, size_t old_size, size_t new_size) {
    if (!memory->parent) {
        return resize_within_limit(memory, old, old_size, new_size);
    }
    void *resized = resize_within_limit(memory->parent, old, old_size, new_size);
    if (resized) {
        memory->used += new_size - old_size;
    } else {
        memory->failure = memory->parent->failure;
    }
    return resized;
}

void *tas_allocate(tas_memory *memory, size_t size) {
    return tas_resize(memory, NULL, 0, size);
}

void *tas_allocate_zeroed(tas_memory *memory, size_t size) {
    void *allocated = tas_allocate(memory, size);
    return allocated ? memset(allocated, 0, size) : NULL;
}

void tas_free(tas_memory *memory, void *old, size_t size) {
    if (old) {
        if (memory->parent) {
            memory->used -= size;
            memory = memory->parent;
        }
        memory->used -= size; /* first, since the meter may live in `old` */
        memory->allocator.resize(memory->allocator.user, old, size, 0);
    }
}

tas_status tas_grow_array(tas_memory *memory, void *array, size_t *capacity, size_t count,
                          size_t item_size) {
    if (count <= *capacity) {
        return TAS_OK;
    }
    if (count > SIZE_MAX / 2 / item_size) {
        return out_of_memory(memory, SIZE_MAX);
    }
    /* Slack counts against a budget, so a large array gets less of it there. */
    bool is_frugal = memory->limit != SIZE_MAX && *capacity * item_size >= LARGE_SIZE;
    size_t roomy = *capacity + *capacity / (is_frugal ? 8 : 2) + 4;
    size_t grown = count > roomy ? count : roomy;
    if (memory->limit != SIZE_MAX && grown * item_size < SMALL_SIZE) {
        /* An allocator keeps small blocks of every size that is freed, outside any budget. */
        grown = (size_t)2 << tas_highest_bit((grown - 1) | 1);
    }
    void *items;
    memcpy(&items, array, sizeof items);
    items = tas_resize(memory, items, *capacity * item_size, grown * item_size);
    if (!items) {
        return tas_memory_failure(memory);
    }
    memcpy(array, &items, sizeof items);
    *capacity = grown;
    return TAS_OK;
}
