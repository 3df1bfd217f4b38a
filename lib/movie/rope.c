#include "movie/rope.h"

#include "base/bits.h"

#include <string.h>

/* An edit copies a chunk or two, and undo keeps them; a node's overhead is a tenth of this. */
enum {
    CHUNK_BYTES = 1024
};

tas_frame tas_rope_chunk_capacity(size_t input_size) {
    return (tas_frame)tas_max(CHUNK_BYTES / input_size, 1);
}

size_t tas_rope_chunk_size(size_t input_size) {
    return (size_t)tas_rope_chunk_capacity(input_size) * input_size;
}

bool tas_is_blank(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static size_t node_size(const tas_rope_builder *builder, bool is_chunk) {
    return sizeof(tas_rope) + (is_chunk ? tas_rope_chunk_size(builder->input_size) : 0);
}

static size_t height(const tas_rope *rope) {
    return rope ? rope->height : 0;
}

tas_rope *tas_rope_retain(tas_rope *rope) {
    if (rope) {
        rope->references++;
    }
    return rope;
}

void tas_rope_release(const tas_rope_builder *builder, tas_rope *rope) {
    if (rope && --rope->references == 0) {
        tas_rope_release(builder, rope->left);
        tas_rope_release(builder, rope->right);
        tas_free(builder->memory, rope, node_size(builder, rope->is_chunk));
    }
}

tas_rope *tas_rope_find(tas_rope *rope, tas_frame frame, tas_frame *start) {
    *start = 0;
    while (rope->left) {
        if (frame - *start < rope->left->length) {
            rope = rope->left;
        } else {
            *start += rope->left->length;
            rope = rope->right;
        }
    }
    return rope;
}

static tas_rope *make_node(tas_rope_builder *builder, tas_frame length, bool is_chunk) {
    if (builder->status != TAS_OK) {
        return NULL;
    }
    tas_rope *node = tas_allocate_zeroed(builder->memory, node_size(builder, is_chunk));
    if (!node) {
        builder->status = tas_memory_failure(builder->memory);
        return NULL;
    }
    node->references = 1;
    node->length = length;
    node->height = 1;
    node->is_chunk = is_chunk;
    return node;
}

tas_rope *tas_rope_blank(tas_rope_builder *builder, tas_frame length) {
    return length > 0 ? make_node(builder, length, false) : NULL;
}

tas_rope *tas_rope_chunk(tas_rope_builder *builder, const uint8_t *inputs, tas_frame count) {
    tas_rope *chunk = make_node(builder, count, true);
    if (chunk) {
        memcpy(chunk->inputs, inputs, (size_t)count * builder->input_size);
    }
    return chunk;
}

/* Fills part of a new leaf, which is all zeros until then. */
static void copy_inputs(const tas_rope_builder *builder, tas_rope *leaf, tas_frame at,
                        const tas_rope *source) {
    size_t size = builder->input_size;
    if (leaf && source->is_chunk) {
        memcpy(leaf->inputs + (size_t)at * size, source->inputs, (size_t)source->length * size);
    }
}

static tas_rope *make_branch(tas_rope_builder *builder, tas_rope *left, tas_rope *right) {
    tas_rope *branch =
        left && right ? make_node(builder, left->length + right->length, false) : NULL;
    if (!branch) {
        tas_rope_release(builder, left);
        tas_rope_release(builder, right);
        return NULL;
    }
    branch->left = left;
    branch->right = right;
    branch->height = (uint8_t)(tas_max(left->height, right->height) + 1);
    return branch;
}

typedef struct halves {
    tas_rope *left;
    tas_rope *right;
} halves;

/* Trades a reference to a branch for references to its children. */
static halves take_apart(const tas_rope_builder *builder, tas_rope *branch) {
    halves parts = {tas_rope_retain(branch->left), tas_rope_retain(branch->right)};
    tas_rope_release(builder, branch);
    return parts;
}

static tas_rope *rotate_twice(tas_rope_builder *builder, tas_rope *left, tas_rope *middle,
                              tas_rope *right) {
    halves inner = take_apart(builder, middle);
    left = make_branch(builder, left, inner.left);
    right = make_branch(builder, inner.right, right);
    return make_branch(builder, left, right);
}

/* The heights differ by two at most. */
static tas_rope *balance(tas_rope_builder *builder, tas_rope *left, tas_rope *right) {
    if (left && height(left) > height(right) + 1) {
        halves tall = take_apart(builder, left);
        return height(tall.right) > height(tall.left)
                   ? rotate_twice(builder, tall.left, tall.right, right)
                   : make_branch(builder, tall.left, make_branch(builder, tall.right, right));
    }
    if (right && height(right) > height(left) + 1) {
        halves tall = take_apart(builder, right);
        return height(tall.left) > height(tall.right)
                   ? rotate_twice(builder, left, tall.left, tall.right)
                   : make_branch(builder, make_branch(builder, left, tall.left), tall.right);
    }
    return make_branch(builder, left, right);
}

/* Concatenates, leaving the leaves as they are. */
static tas_rope *join(tas_rope_builder *builder, tas_rope *left, tas_rope *right) {
    if (!left || !right) {
        return left ? left : right;
    }
    if (left->height > right->height + 1) {
        halves tall = take_apart(builder, left);
        return balance(builder, tall.left, join(builder, tall.right, right));
    }
    if (right->height > left->height + 1) {
        halves tall = take_apart(builder, right);
        return balance(builder, join(builder, left, tall.left), tall.right);
    }
    return make_branch(builder, left, right);
}

/* Slices, leaving the leaves at both ends however short they come out. */
static tas_rope *cut(tas_rope_builder *builder, tas_rope *rope, tas_frame from, tas_frame to) {
    from = from > 0 ? from : 0;
    to = to < rope->length ? to : rope->length;
    if (from >= to) {
        return NULL;
    }
    if (to - from == rope->length) {
        return tas_rope_retain(rope);
    }
    if (!rope->left) {
        /* Zeros become a blank, since copies of a blank merge where those of a chunk would not. */
        size_t size = builder->input_size;
        const uint8_t *inputs = rope->is_chunk ? rope->inputs + (size_t)from * size : NULL;
        return inputs && !tas_is_blank(inputs, (size_t)(to - from) * size)
                   ? tas_rope_chunk(builder, inputs, to - from)
                   : tas_rope_blank(builder, to - from);
    }
    tas_frame middle = rope->left->length;
    tas_rope *left = cut(builder, rope->left, from, to);
    return join(builder, left, cut(builder, rope->right, from - middle, to - middle));
}

tas_rope *tas_rope_concat(tas_rope_builder *builder, tas_rope *left, tas_rope *right) {
    if (!left || !right) {
        return left ? left : right;
    }
    tas_frame start;
    const tas_rope *first = tas_rope_find(right, 0, &start);
    const tas_rope *last = tas_rope_find(left, left->length - 1, &start);
    tas_frame length = last->length + first->length;
    bool is_chunk = last->is_chunk || first->is_chunk;
    if (is_chunk && length > tas_rope_chunk_capacity(builder->input_size)) {
        return join(builder, left, right);
    }
    tas_rope *seam = make_node(builder, length, is_chunk);
    copy_inputs(builder, seam, 0, last);
    copy_inputs(builder, seam, last->length, first);
    tas_rope *before = cut(builder, left, 0, start);
    tas_rope *after = cut(builder, right, first->length, right->length);
    tas_rope_release(builder, left);
    tas_rope_release(builder, right);
    return join(builder, join(builder, before, seam), after);
}

tas_rope *tas_rope_slice(tas_rope_builder *builder, tas_rope *rope, tas_frame from, tas_frame to) {
    if (from >= to) {
        return NULL;
    }
    if (to - from == rope->length) {
        return tas_rope_retain(rope);
    }
    /* The leaves at both ends are cut on their own, so that each can merge with its neighbour. */
    tas_frame head_end;
    tas_frame tail_start;
    const tas_rope *head = tas_rope_find(rope, from, &head_end);
    head_end += head->length;
    if (head_end >= to) {
        return cut(builder, rope, from, to);
    }
    tas_rope_find(rope, to - 1, &tail_start);
    tas_rope *slice = cut(builder, rope, from, head_end);
    slice = tas_rope_concat(builder, slice, cut(builder, rope, head_end, tail_start));
    return tas_rope_concat(builder, slice, cut(builder, rope, tail_start, to));
}

/* Halves the inputs, so that the tree is made in linear time. */
tas_rope *tas_rope_of(tas_rope_builder *builder, const uint8_t *inputs, tas_frame count) {
    size_t size = builder->input_size;
    tas_frame capacity = tas_rope_chunk_capacity(size);
    if (count == 0 || tas_is_blank(inputs, (size_t)count * size)) {
        return tas_rope_blank(builder, count);
    }
    if (count <= capacity) {
        return tas_rope_chunk(builder, inputs, count);
    }
    tas_frame half = (count + capacity - 1) / capacity / 2 * capacity;
    tas_rope *left = tas_rope_of(builder, inputs, half);
    return tas_rope_concat(builder, left,
                           tas_rope_of(builder, inputs + (size_t)half * size, count - half));
}
