#include "flat.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

static size_t save(workload *self, uint8_t *bytes) {
    const flat_workload *flat = (flat_workload *)self;
    memcpy(bytes, flat->live, flat->size);
    return flat->size;
}

static void load(workload *self, const uint8_t *bytes, size_t size) {
    flat_workload *flat = (flat_workload *)self;
    memcpy(flat->live, bytes, size);
    flat->size = size;
}

static tas_status transfer(void *user, tas_io *io) {
    flat_workload *flat = user;
    void *bytes = NULL;
    size_t size = flat->size;
    tas_status status = tas_io_buffer(io, "bytes", &bytes, &size);
    if (status != TAS_OK) {
        return status;
    }
    if (size > flat->base.max_size) {
        return bench_fail("asked to load %zu bytes, more than were ever saved", size);
    }
    if (tas_io_loading(io)) {
        load(&flat->base, bytes, size);
    } else {
        save(&flat->base, bytes);
    }
    return TAS_OK;
}

static tas_status add_blocks(workload *self, tas_state *state) {
    tas_block_desc plain = {.name = "state", .data = self->plain, .size = self->max_size};
    tas_block_desc callback = {.name = "state", .io = transfer, .user = self};
    return tas_state_add(state, self->plain ? &plain : &callback);
}

void flat_init(flat_workload *flat, size_t struct_size, size_t max_size, bool resizes) {
    uint8_t *allocation = bench_allocate(max_size + CACHE_LINE, 1);
    flat->allocation = allocation;
    flat->struct_size = struct_size;
    flat->live = allocation + (CACHE_LINE - (uintptr_t)allocation % CACHE_LINE);
    flat->size = max_size;
    flat->base.max_size = max_size;
    flat->base.plain = resizes ? NULL : flat->live;
    flat->base.add_blocks = add_blocks;
    flat->base.save = save;
    flat->base.load = load;
}

void flat_release(flat_workload *flat) {
    free(flat->allocation);
}

void flat_keep_in_place(workload *self) {
    self->plain = ((flat_workload *)self)->live;
}

void flat_destroy(workload *self) {
    flat_release((flat_workload *)self);
    free(self);
}

workload *flat_clone(const workload *original) {
    size_t struct_size = ((const flat_workload *)original)->struct_size;
    flat_workload *clone = memcpy(bench_allocate(1, struct_size), original, struct_size);
    flat_init(clone, struct_size, original->max_size, !original->plain);
    clone->base.destroy = flat_destroy;
    return &clone->base;
}
