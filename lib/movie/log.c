#include "movie/log.h"

#include "base/error.h"
#include "movie/rope.h"

#include <inttypes.h>
#include <string.h>

enum {
    SKIP_EFFORT = 256,      /* of passing a node unread */
    LEAST_EFFORT = 1 << 16, /* passes what two logs share, and reads where they part */
    FREE_BYTES = 4 << 20
};

static tas_rope_builder builder_for(const tas_log *log) {
    return (tas_rope_builder){.memory = log->memory, .input_size = log->input_size};
}

tas_log tas_log_make(tas_memory *memory, size_t input_size) {
    return (tas_log){.memory = memory, .input_size = input_size};
}

tas_log tas_log_copy(const tas_log *log) {
    tas_rope_retain(log->root);
    return *log;
}

void tas_log_release(tas_log *log) {
    tas_rope_builder builder = builder_for(log);
    tas_rope_release(&builder, log->root);
    log->root = NULL;
}

tas_frame tas_log_length(const tas_log *log) {
    return log->root ? log->root->length : 0;
}

tas_log_span tas_log_span_at(const tas_log *log, tas_frame frame) {
    tas_log_span span = {.start = tas_log_length(log), .end = INT64_MAX};
    if (frame < span.start) {
        const tas_rope *leaf = tas_rope_find(log->root, frame, &span.start);
        span.end = span.start + leaf->length;
        span.inputs = leaf->is_chunk ? leaf->inputs : NULL;
    }
    return span;
}

/* How many bytes at the start are equal. Null stands for zeros. */
static size_t common_prefix(const uint8_t *one, const uint8_t *other, size_t size) {
    const uint8_t *held = one ? one : other;
    if (!held || (one && other ? memcmp(one, other, size) == 0 : tas_is_blank(held, size))) {
        return size;
    }
    size_t same = 0;
    while (same < size && (one ? one[same] : 0) == (other ? other[same] : 0)) {
        same++;
    }
    return same;
}

bool tas_log_holds(const tas_log *log, tas_frame frame, const uint8_t *input) {
    if (frame >= tas_log_length(log)) {
        return false;
    }
    size_t size = log->input_size;
    tas_log_span span = tas_log_span_at(log, frame);
    const uint8_t *held = span.inputs ? span.inputs + (size_t)(frame - span.start) * size : NULL;
    return common_prefix(held, input, size) == size;
}

/* Where the input at `frame` may be written, if no other log would see it. */
static uint8_t *unshared_slot(const tas_log *log, tas_frame frame) {
    if (frame > tas_log_length(log) || frame >= TAS_LOG_MAX_FRAMES) {
        return NULL;
    }
    tas_rope *node = log->root;
    while (node && node->references == 1 && node->left) {
        if (frame < node->left->length) {
            node = node->left;
        } else {
            frame -= node->left->length;
            node = node->right;
        }
    }
    if (!node || node->references > 1 || !node->is_chunk ||
        frame >= tas_rope_chunk_capacity(log->input_size)) {
        return NULL;
    }
    return node->inputs + (size_t)frame * log->input_size;
}

bool tas_log_can_set_in_place(const tas_log *log, tas_frame frame) {
    return unshared_slot(log, frame) != NULL;
}

static tas_status too_long(void) {
    return TAS_ERROR(TAS_ERROR_LIMIT, "a movie holds at most %d frames", TAS_LOG_MAX_FRAMES);
}

tas_status tas_log_check_range(tas_frame first, tas_frame count) {
    if (first < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "frame %" PRId64 " is negative", first);
    }
    if (count < 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "the count of frames, %" PRId64 ", is negative",
                         count);
    }
    return count > TAS_LOG_MAX_FRAMES - first ? too_long() : TAS_OK;
}

/* Puts `middle` in place of the inputs from `from` up to `to`. */
static tas_status replace(tas_log *log, tas_rope_builder *builder, tas_frame from, tas_frame to,
                          tas_rope *middle) {
    tas_rope *before = tas_rope_slice(builder, log->root, 0, from);
    tas_rope *after = tas_rope_slice(builder, log->root, to, tas_log_length(log));
    tas_rope *root = tas_rope_concat(builder, tas_rope_concat(builder, before, middle), after);
    if (builder->status != TAS_OK) {
        tas_rope_release(builder, root);
        return builder->status;
    }
    tas_rope_release(builder, log->root);
    log->root = root;
    return TAS_OK;
}

tas_status tas_log_set(tas_log *log, tas_frame frame, const uint8_t *input) {
    tas_frame length = tas_log_length(log);
    uint8_t *slot = unshared_slot(log, frame);
    if (slot) {
        memcpy(slot, input, log->input_size);
        if (frame == length) {
            for (tas_rope *node = log->root; node; node = node->right) {
                node->length++;
            }
        }
        return TAS_OK;
    }
    if (frame >= TAS_LOG_MAX_FRAMES) {
        return too_long();
    }
    tas_rope_builder builder = builder_for(log);
    tas_rope *padding = tas_rope_blank(&builder, frame - length);
    tas_rope *middle = tas_rope_concat(&builder, padding, tas_rope_chunk(&builder, input, 1));
    return replace(log, &builder, frame < length ? frame : length, frame + 1, middle);
}

tas_status tas_log_append(tas_log *log, const uint8_t *inputs, tas_frame count) {
    tas_frame length = tas_log_length(log);
    TAS_TRY(tas_log_check_range(length, count));
    tas_rope_builder builder = builder_for(log);
    return replace(log, &builder, length, length, tas_rope_of(&builder, inputs, count));
}

tas_status tas_log_splice(tas_log *log, tas_frame frame, tas_frame removed, const tas_log *source,
                          tas_frame from, tas_frame count) {
    if (count > TAS_LOG_MAX_FRAMES - (tas_log_length(log) - removed)) {
        return too_long();
    }
    tas_rope_builder builder = builder_for(log);
    tas_rope *middle = source ? tas_rope_slice(&builder, source->root, from, from + count)
                              : tas_rope_blank(&builder, count);
    return replace(log, &builder, frame, frame + removed, middle);
}

tas_frame tas_log_find_input(const tas_log *log, tas_frame frame, tas_frame step) {
    size_t size = log->input_size;
    while (frame >= 0 && frame < tas_log_length(log)) {
        tas_log_span span = tas_log_span_at(log, frame);
        tas_frame beyond = step > 0 ? span.end : span.start - 1;
        if (span.inputs && !tas_is_blank(span.inputs, (size_t)(span.end - span.start) * size)) {
            for (; frame != beyond; frame += step) {
                if (!tas_is_blank(span.inputs + (size_t)(frame - span.start) * size, size)) {
                    return frame;
                }
            }
        }
        frame = beyond;
    }
    return TAS_NO_FRAME;
}

/* The nodes that are still to be compared, the next one on top. */
typedef struct walk {
    const tas_rope *nodes[TAS_ROPE_MAX_HEIGHT];
    size_t count;
    tas_frame offset; /* into the top node; above zero only in a leaf */
} walk;

static const tas_rope *top(const walk *side) {
    return side->nodes[side->count - 1];
}

static void descend(walk *side) {
    const tas_rope *branch = top(side);
    side->nodes[side->count - 1] = branch->right;
    side->nodes[side->count++] = branch->left;
}

static void advance(walk *side, tas_frame count) {
    side->offset += count;
    if (side->offset == top(side)->length) {
        side->offset = 0;
        side->count--;
    }
}

static const uint8_t *next_inputs(const walk *side, size_t input_size) {
    return top(side)->is_chunk ? top(side)->inputs + (size_t)side->offset * input_size : NULL;
}

/* Descends until both sides are at the same place in one node, or both at leaves. */
static bool meet(walk *one, walk *other) {
    while (top(one) != top(other) || one->offset != other->offset) {
        if (top(one)->height == 1 && top(other)->height == 1) {
            return false;
        }
        descend(top(one)->height > top(other)->height ? one : other);
    }
    return true;
}

tas_frame tas_log_compare(const tas_log *one, const tas_log *other, uint64_t effort) {
    size_t size = one->input_size;
    uint64_t spent = 0;
    walk first = {.nodes = {one->root}, .count = one->root ? 1 : 0};
    walk second = {.nodes = {other->root}, .count = other->root ? 1 : 0};
    tas_frame frame = 0;
    while (first.count > 0 && second.count > 0) {
        if (spent > effort) {
            return frame;
        }
        bool shared = meet(&first, &second);
        spent += shared ? SKIP_EFFORT : tas_rope_chunk_size(size);
        tas_frame count = top(&first)->length - first.offset;
        tas_frame other_count = top(&second)->length - second.offset;
        count = count < other_count ? count : other_count;
        if (!shared && (top(&first)->is_chunk || top(&second)->is_chunk)) {
            size_t bytes = (size_t)count * size;
            size_t same =
                common_prefix(next_inputs(&first, size), next_inputs(&second, size), bytes);
            if (same < bytes) {
                return frame + (tas_frame)(same / size);
            }
        }
        advance(&first, count);
        advance(&second, count);
        frame += count;
    }
    return first.count == second.count ? TAS_NO_FRAME : frame;
}

/* Each step ends a leaf on one side, and there is at most one blank to a chunk. */
uint64_t tas_log_effort_for(uint64_t bytes) {
    return LEAST_EFFORT + 4 * bytes;
}

tas_frame tas_log_first_difference(const tas_log *one, const tas_log *other) {
    return tas_log_compare(one, other,
                           tas_log_effort_for((uint64_t)one->memory->used + FREE_BYTES));
}
