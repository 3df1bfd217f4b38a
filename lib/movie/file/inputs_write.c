/* Writes input logs so that what they share in memory is written once. */
#include "base/bits.h"
#include "movie/file/changes.h"
#include "movie/rope.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64,
    NOT_WORTH_A_SEARCH = 4096 /* bytes of inputs */
};

typedef struct tas_node_place {
    const tas_rope *node;
    size_t source;
    tas_frame frame;
} place;

/* The node's slot, or the empty one that it would take. */
static place *slot_for(place *places, size_t capacity, const tas_rope *node) {
    size_t index = (size_t)(((uint64_t)(uintptr_t)node * 0x9E3779B97F4A7C15U) >> 32);
    while (places[index % capacity].node && places[index % capacity].node != node) {
        index++;
    }
    return &places[index % capacity];
}

/* A node with one reference is met again only within a shared one, which is met first. */
static const place *find(const tas_change_writer *writer, const tas_rope *node) {
    if (node->references == 1 || writer->place_count == 0) {
        return NULL;
    }
    const place *slot = slot_for(writer->places, writer->place_capacity, node);
    return slot->node ? slot : NULL;
}

void tas_inputs_forget_places(tas_change_writer *writer) {
    tas_free(writer->out->memory, writer->places, writer->place_capacity * sizeof(place));
    writer->places = NULL;
    writer->place_capacity = 0;
}

static bool grow_places(tas_change_writer *writer) {
    size_t capacity = tas_max(writer->place_capacity * 2, FIRST_CAPACITY);
    place *places = tas_allocate_zeroed(writer->out->memory, capacity * sizeof *places);
    if (!places) {
        writer->out->status = tas_memory_failure(writer->out->memory);
        return false;
    }
    for (size_t i = 0; i < writer->place_capacity; i++) {
        if (writer->places[i].node) {
            *slot_for(places, capacity, writer->places[i].node) = writer->places[i];
        }
    }
    tas_inputs_forget_places(writer);
    writer->places = places;
    writer->place_capacity = capacity;
    return true;
}

static void remember(tas_change_writer *writer, place found) {
    if (found.node->references > 1 && writer->out->status == TAS_OK &&
        (writer->place_count < writer->place_capacity / 2 || grow_places(writer))) {
        *slot_for(writer->places, writer->place_capacity, found.node) = found;
        writer->place_count++;
    }
}

static void remember_all(tas_change_writer *writer, place at) {
    if (!at.node || writer->out->status != TAS_OK || find(writer, at.node)) {
        return;
    }
    if (at.node->left) {
        remember_all(writer, (place){at.node->left, at.source, at.frame});
        remember_all(writer, (place){at.node->right, at.source, at.frame + at.node->left->length});
    }
    remember(writer, at);
}

static void learn_baseline(tas_change_writer *writer) {
    for (size_t i = 0; i < writer->baseline->branch_count && !writer->knows_baseline; i++) {
        const tas_branch *branch = tas_document_branch(&writer->baseline->document, i);
        remember_all(writer, (place){branch->log.root, i, 0});
    }
    writer->knows_baseline = true;
}

typedef struct stretch {
    tas_stretch_kind kind;
    tas_frame count;
    size_t source; /* these two are a copy's */
    tas_frame from;
} stretch;

typedef struct log_writer {
    tas_change_writer *shared;
    const tas_log *log;
    size_t number;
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
    writer->shared->weight += TAS_PART_WEIGHT;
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

/* Adds those frames of the node at `start` that are not yet covered. */
static void add_node(log_writer *writer, const tas_rope *node, tas_frame start) {
    tas_frame covered = writer->written + writer->pending.count - start;
    tas_frame count = node->length - covered;
    if (count <= 0 || writer->shared->out->status != TAS_OK) {
        return;
    }
    if (!node->left && !node->is_chunk) {
        add(writer, (stretch){.kind = TAS_STRETCH_BLANK, .count = count});
        return;
    }
    const place *known = find(writer->shared, node);
    if (known) {
        add(writer, (stretch){TAS_STRETCH_COPY, count, known->source, known->frame + covered});
        return;
    }
    if (node->left) {
        add_node(writer, node->left, start);
        add_node(writer, node->right, start + node->left->length);
    } else {
        add(writer, (stretch){.kind = TAS_STRETCH_LITERAL, .count = count});
    }
    remember(writer->shared, (place){node, writer->number, start});
}

void tas_inputs_write(tas_change_writer *writer, const tas_log *log, size_t number, size_t base,
                      tas_frame common) {
    /* A journal that follows a recording never has to look through the rest of the movie. */
    if (tas_log_length(log) - common > (tas_frame)(NOT_WORTH_A_SEARCH / log->input_size)) {
        learn_baseline(writer);
    }
    log_writer own = {
        .shared = writer,
        .log = log,
        .number = number,
        .pending = {.kind = TAS_STRETCH_COPY, .count = common, .source = base},
    };
    if (log->root) {
        add_node(&own, log->root, 0);
    }
    flush(&own);
    tas_write_varint(writer->out, TAS_STRETCH_END);
}
