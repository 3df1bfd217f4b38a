#include "movie/file/inputs_write.h"

#include "movie/rope.h"

/* A search of the baseline is worth it for inputs of this many bytes, plus this share of the
 * movie's memory: it then takes about as long as writing them would. */
enum {
    SEARCH_BYTES = 4096,
    SEARCH_SHARE = 1024,
    NODE_BYTES = 4 /* about what a stretch takes besides its inputs */
};

tas_inputs_writer tas_inputs_writer_make(tas_writer *out, const tas_baseline *baseline) {
    return (tas_inputs_writer){
        .out = out,
        .baseline = baseline,
        .places.memory = out->memory,
        .knows_baseline = baseline->branch_count == 0,
    };
}

void tas_inputs_writer_release(tas_inputs_writer *writer) {
    tas_pointer_map_release(&writer->places);
}

/* A node with one reference is met again only within a shared one, which is met first. */
static const tas_mapping *find(const tas_inputs_writer *writer, const tas_rope *node) {
    return node->references > 1 ? tas_pointer_map_find(&writer->places, node) : NULL;
}

static void remember(tas_inputs_writer *writer, const tas_rope *node, size_t source,
                     tas_frame frame) {
    if (node->references > 1 && writer->out->status == TAS_OK) {
        writer->out->status = tas_pointer_map_add(
            &writer->places, (tas_mapping){.key = node, .index = source, .frame = frame});
    }
}

static void remember_all(tas_inputs_writer *writer, const tas_rope *node, size_t source,
                         tas_frame frame) {
    if (!node || writer->out->status != TAS_OK || find(writer, node)) {
        return;
    }
    remember(writer, node, source, frame);
    if (node->left) {
        remember_all(writer, node->left, source, frame);
        remember_all(writer, node->right, source, frame + node->left->length);
    }
}

typedef struct stretch {
    tas_stretch_kind kind;
    tas_frame count;
    size_t source; /* these two are a copy's */
    tas_frame from;
} stretch;

typedef struct log_writer {
    tas_inputs_writer *shared;
    const tas_log *log;
    size_t number;
    tas_inputs_base base;
    uint64_t weight;
    tas_frame written;
    stretch pending; /* it follows those frames, and may yet grow */
} log_writer;

static void write_literal(tas_writer *out, const tas_log *log, tas_frame frame, tas_frame end) {
    while (frame < end) {
        tas_log_span span = tas_log_span_at(log, frame);
        tas_frame stop = span.end < end ? span.end : end;
        tas_write_bytes(out, span.inputs + (size_t)(frame - span.start) * log->input_size,
                        (size_t)(stop - frame) * log->input_size);
        frame = stop;
    }
}

static void flush(log_writer *writer) {
    tas_writer *out = writer->shared->out;
    stretch done = writer->pending;
    if (done.count == 0) {
        return;
    }
    tas_write_varint(out, (uint64_t)done.count * TAS_STRETCH_KINDS + (uint64_t)done.kind);
    if (done.kind == TAS_STRETCH_COPY) {
        tas_write_varint(out, done.source);
        tas_write_varint(out, (uint64_t)done.from);
    } else if (done.kind == TAS_STRETCH_LITERAL) {
        write_literal(out, writer->log, writer->written, writer->written + done.count);
    }
    writer->weight += TAS_PART_WEIGHT;
    writer->written += done.count;
    writer->pending.count = 0;
}

static bool continues(const log_writer *writer, stretch next) {
    const stretch *pending = &writer->pending;
    if (pending->count == 0 || pending->kind != next.kind) {
        return false;
    }
    /* A copy from the log itself cannot reach into its own frames. */
    return next.kind != TAS_STRETCH_COPY ||
           (next.source == pending->source && next.from == pending->from + pending->count &&
            (next.source != writer->number || next.from + next.count <= writer->written));
}

static void add(log_writer *writer, stretch next) {
    if (continues(writer, next)) {
        writer->pending.count += next.count;
    } else {
        flush(writer);
        writer->pending = next;
    }
}

static bool lies_at(const tas_rope *rope, tas_frame frame, const tas_rope *node) {
    while (rope && rope->height > node->height) {
        bool is_left = frame < rope->left->length;
        frame -= is_left ? 0 : rope->left->length;
        rope = is_left ? rope->left : rope->right;
    }
    return rope == node && frame == 0;
}

/* A copy of the whole node at `start`, or an empty stretch if the reader is not known to have it.
 * An edit leaves each node as far from the start as it was, or else from the end. */
static stretch find_copy(const log_writer *writer, const tas_rope *node, tas_frame start) {
    const tas_log *base = writer->base.log;
    if (base && node->references > 1) {
        const tas_frame frames[] = {start,
                                    start + tas_log_length(base) - tas_log_length(writer->log)};
        for (size_t i = 0; i < TAS_COUNT(frames); i++) {
            if (lies_at(base->root, frames[i], node)) {
                return (stretch){TAS_STRETCH_COPY, node->length, writer->base.number, frames[i]};
            }
        }
    }
    const tas_mapping *place = find(writer->shared, node);
    return place ? (stretch){TAS_STRETCH_COPY, node->length, place->index, place->frame}
                 : (stretch){0};
}

/* Whether the node, as far as it is known to be shared, takes less than `*left` bytes to write. */
static bool is_short(const log_writer *writer, const tas_rope *node, tas_frame start,
                     int64_t *left) {
    *left -= NODE_BYTES;
    if (start + node->length <= writer->base.common || find_copy(writer, node, start).count > 0) {
        return *left > 0;
    }
    if (node->left) {
        return is_short(writer, node->left, start, left) &&
               is_short(writer, node->right, start + node->left->length, left);
    }
    *left -= node->is_chunk ? node->length * (int64_t)writer->log->input_size : 0;
    return *left > 0;
}

static bool is_worth_a_search(const log_writer *writer) {
    int64_t few = SEARCH_BYTES + (int64_t)(writer->log->memory->used / SEARCH_SHARE);
    return !writer->shared->knows_baseline && !is_short(writer, writer->log->root, 0, &few);
}

/* For what several edits have moved, or an undo has brought back. */
static void search_baseline(const log_writer *writer) {
    tas_inputs_writer *shared = writer->shared;
    if (writer->base.log && is_worth_a_search(writer)) {
        remember_all(shared, writer->base.log->root, writer->base.number, 0);
    }
    if (is_worth_a_search(writer)) {
        for (size_t i = 0; i < shared->baseline->branch_count; i++) {
            const tas_branch *branch = tas_document_branch(&shared->baseline->document, i);
            remember_all(shared, branch->log.root, i, 0);
        }
        shared->knows_baseline = true;
    }
}

/* Adds those frames of the node at `start` that are not yet covered. */
static void add_node(log_writer *writer, const tas_rope *node, tas_frame start) {
    tas_inputs_writer *shared = writer->shared;
    tas_frame covered = writer->written + writer->pending.count - start;
    tas_frame count = node->length - covered;
    if (count <= 0 || shared->out->status != TAS_OK) {
        return;
    }
    if (!node->left && !node->is_chunk) {
        add(writer, (stretch){.kind = TAS_STRETCH_BLANK, .count = count});
        return;
    }
    stretch copy = find_copy(writer, node, start);
    if (copy.count > 0) {
        add(writer, (stretch){TAS_STRETCH_COPY, count, copy.source, copy.from + covered});
        return;
    }
    if (node->left) {
        add_node(writer, node->left, start);
        add_node(writer, node->right, start + node->left->length);
    } else {
        add(writer, (stretch){.kind = TAS_STRETCH_LITERAL, .count = count});
    }
    remember(shared, node, writer->number, start);
}

uint64_t tas_inputs_write(tas_inputs_writer *writer, const tas_log *log, size_t number,
                          tas_inputs_base base) {
    log_writer own = {
        .shared = writer,
        .log = log,
        .number = number,
        .base = base,
        .pending = {.kind = TAS_STRETCH_COPY, .count = base.common, .source = base.number},
    };
    if (log->root) {
        search_baseline(&own);
        add_node(&own, log->root, 0);
    }
    flush(&own);
    tas_write_varint(writer->out, TAS_STRETCH_END);
    return own.weight;
}

uint64_t tas_inputs_write_same(tas_writer *out, const tas_log *log, size_t source) {
    tas_inputs_writer writer = {.out = out, .knows_baseline = true};
    return tas_inputs_write(&writer, log, SIZE_MAX,
                            (tas_inputs_base){log, source, tas_log_length(log)});
}
