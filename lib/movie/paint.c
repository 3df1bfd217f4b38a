/* Sets one control in all of a log, node by node. */
#include "movie/log.h"
#include "movie/pointer_map.h"
#include "movie/rope.h"

#include <string.h>

typedef struct painter {
    tas_rope_builder builder;
    tas_brush brush;
    uint8_t *scratch;        /* room for a chunk's inputs */
    tas_pointer_map painted; /* what each shared node has become, with a reference to that */
} painter;

/* The copies share their memory, so that a button held for hours costs next to none. */
static tas_rope *repeat(tas_rope_builder *builder, const uint8_t *input, tas_frame count) {
    tas_rope *run = tas_rope_chunk(builder, input, 1);
    while (builder->status == TAS_OK && run->length < count) {
        tas_frame missing = count - run->length;
        tas_frame more = missing < run->length ? missing : run->length;
        run = tas_rope_concat(builder, run, tas_rope_slice(builder, run, 0, more));
    }
    return run;
}

static tas_rope *paint_leaf(painter *self, tas_rope *leaf) {
    size_t size = self->builder.input_size;
    size_t count = leaf->is_chunk ? (size_t)leaf->length : 1;
    if (leaf->is_chunk) {
        memcpy(self->scratch, leaf->inputs, count * size);
    } else {
        memset(self->scratch, 0, size);
    }
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        uint8_t *value = self->scratch + i * size + self->brush.offset;
        changed = changed || memcmp(value, self->brush.bytes, self->brush.size) != 0;
        memcpy(value, self->brush.bytes, self->brush.size);
    }
    if (!changed) {
        return tas_rope_retain(leaf);
    }
    return leaf->is_chunk ? tas_rope_of(&self->builder, self->scratch, leaf->length)
                          : repeat(&self->builder, self->scratch, leaf->length);
}

static tas_rope *paint(painter *self, tas_rope *node);

static tas_rope *paint_branch(painter *self, tas_rope *branch) {
    tas_rope *left = paint(self, branch->left);
    tas_rope *right = paint(self, branch->right);
    if (left != branch->left || right != branch->right) {
        return tas_rope_concat(&self->builder, left, right);
    }
    tas_rope_release(&self->builder, left);
    tas_rope_release(&self->builder, right);
    return tas_rope_retain(branch);
}

static tas_rope *paint(painter *self, tas_rope *node) {
    if (!node || self->builder.status != TAS_OK) {
        return NULL;
    }
    const tas_mapping *known = tas_pointer_map_find(&self->painted, node);
    if (known) {
        return tas_rope_retain(known->pointer);
    }
    bool is_shared = node->references > 1;
    tas_rope *result = node->left ? paint_branch(self, node) : paint_leaf(self, node);
    if (is_shared && self->builder.status == TAS_OK) {
        self->builder.status =
            tas_pointer_map_add(&self->painted, (tas_mapping){.key = node, .pointer = result});
        if (self->builder.status == TAS_OK) {
            tas_rope_retain(result);
        }
    }
    return result;
}

tas_status tas_log_paint(tas_log *log, tas_brush brush) {
    size_t scratch_size = tas_rope_chunk_size(log->input_size);
    painter self = {
        .builder = {.memory = log->memory, .input_size = log->input_size},
        .brush = brush,
        .scratch = tas_allocate(log->memory, scratch_size),
        .painted.memory = log->memory,
    };
    if (!self.scratch) {
        return tas_memory_failure(log->memory);
    }
    tas_rope *root = paint(&self, log->root);
    for (size_t i = 0; i < self.painted.capacity; i++) {
        tas_rope_release(&self.builder, self.painted.slots[i].pointer);
    }
    tas_pointer_map_release(&self.painted);
    tas_free(log->memory, self.scratch, scratch_size);
    if (self.builder.status != TAS_OK) {
        tas_rope_release(&self.builder, root);
        return self.builder.status;
    }
    tas_log_release(log);
    log->root = root;
    return TAS_OK;
}
