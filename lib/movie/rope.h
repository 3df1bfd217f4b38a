/* The tree under an input log: an AVL tree of chunks, whose nodes are shared and counted.
 *
 * No two neighbouring leaves would fit in one, so chunks are on average more than half full. A
 * node may occur in it many times, so a walk over all leaves can take far longer than its memory
 * suggests. */
#ifndef TAS_MOVIE_ROPE_H
#define TAS_MOVIE_ROPE_H

#include "base/memory.h"

enum {
    TAS_ROPE_MAX_HEIGHT = 64
};

/* A branch, a chunk of inputs, or a blank: a leaf of any length that stands for zeros. Null is the
 * empty rope. A node may change only while it and all above it have one reference. */
typedef struct tas_rope {
    struct tas_rope *left; /* both null in a leaf */
    struct tas_rope *right;
    size_t references;
    tas_frame length;
    uint8_t height; /* 1 for a leaf */
    bool is_chunk;
    uint8_t inputs[];
} tas_rope;

/* The first failure sticks: later calls still release what they are given, and the last result is
 * only fit to be released. An edit can so be one expression, checked once. */
typedef struct tas_rope_builder {
    tas_memory *memory;
    size_t input_size;
    tas_status status;
} tas_rope_builder;

/* How many inputs a chunk has room for, and how many bytes those take. */
tas_frame tas_rope_chunk_capacity(size_t input_size);
size_t tas_rope_chunk_size(size_t input_size);

tas_rope *tas_rope_retain(tas_rope *rope);
void tas_rope_release(const tas_rope_builder *builder, tas_rope *rope);

/* The leaf that holds `frame`, and the frame at which it starts. */
tas_rope *tas_rope_find(tas_rope *rope, tas_frame frame, tas_frame *start);

/* Whether all of the bytes, of which there is at least one, are zero. */
bool tas_is_blank(const uint8_t *bytes, size_t size);

/* Each of these returns a new reference. Only the last consumes its arguments. A chunk is of one
 * input or more; tas_rope_of() takes any number, and makes blanks of long stretches of zeros. */
tas_rope *tas_rope_blank(tas_rope_builder *builder, tas_frame length);
tas_rope *tas_rope_chunk(tas_rope_builder *builder, const uint8_t *inputs, tas_frame count);
tas_rope *tas_rope_of(tas_rope_builder *builder, const uint8_t *inputs, tas_frame count);
tas_rope *tas_rope_slice(tas_rope_builder *builder, tas_rope *rope, tas_frame from, tas_frame to);
tas_rope *tas_rope_concat(tas_rope_builder *builder, tas_rope *left, tas_rope *right);

#endif
