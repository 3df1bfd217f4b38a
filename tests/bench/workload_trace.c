/* A recorded game. It is kept as a patch for each frame: that fits in memory, and playing it
 * touches only what the game changed, which leaves the caches as the game would. */
#include "failure.h"
#include "flat.h"
#include "trace_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Changes closer than this are written as one. */
enum {
    MIN_GAP = 8
};

/* Followed by `size` bytes. An empty one ends a frame's patch, and its offset is the state's size.
 */
typedef struct change {
    uint32_t offset;
    uint32_t size;
} change;

typedef struct trace {
    flat_workload flat;
    uint8_t *patches;
    size_t used;
    size_t capacity;
    size_t *starts; /* of each frame's patch */
    size_t max_size;
    bool resizes;
} trace;

static void advance(workload *self, size_t frame) {
    trace *recording = (trace *)self;
    const uint8_t *patch = recording->patches + recording->starts[frame];
    for (;;) {
        change next;
        memcpy(&next, patch, sizeof next);
        if (next.size == 0) {
            if (frame == 0) {
                memset(recording->flat.live + next.offset, 0, self->max_size - next.offset);
            }
            recording->flat.size = self->plain ? self->max_size : next.offset;
            return;
        }
        memcpy(recording->flat.live + next.offset, patch + sizeof next, next.size);
        patch += sizeof next + next.size;
    }
}

static void destroy(workload *self) {
    trace *recording = (trace *)self;
    flat_release(&recording->flat);
    free(recording->patches);
    free(recording->starts);
    free(recording);
}

static void add_change(trace *recording, const trace_state *state, size_t offset, size_t size) {
    change next = {(uint32_t)offset, (uint32_t)size};
    size_t used = recording->used + sizeof next + size;
    if (used > recording->capacity) {
        recording->capacity = used + used / 2;
        recording->patches = bench_resize(recording->patches, recording->capacity);
    }
    memcpy(recording->patches + recording->used, &next, sizeof next);
    memcpy(recording->patches + recording->used + sizeof next, state->bytes + offset, size);
    recording->used = used;
}

static size_t skip_equal(const uint8_t *a, const uint8_t *b, size_t at, size_t end) {
    while (at + 32 <= end && memcmp(a + at, b + at, 32) == 0) {
        at += 32;
    }
    while (at < end && a[at] == b[at]) {
        at++;
    }
    return at;
}

static size_t skip_changed(const uint8_t *a, const uint8_t *b, size_t at, size_t end) {
    size_t last = at;
    for (; at < end && at <= last + MIN_GAP; at++) {
        last = a[at] != b[at] ? at : last;
    }
    return last + 1;
}

static void add_frame(trace *recording, const trace_state *before, const trace_state *after) {
    size_t frame = recording->flat.base.frames++;
    if ((frame & (frame - 1)) == 0) {
        recording->starts = bench_resize(recording->starts, (2 * frame + 1) * sizeof(size_t));
    }
    recording->starts[frame] = recording->used;
    recording->resizes |= frame > 0 && after->size != before->size;
    if (after->size > recording->max_size) {
        recording->max_size = after->size;
    }

    size_t shared = before->size < after->size ? before->size : after->size;
    size_t at = skip_equal(before->bytes, after->bytes, 0, shared);
    while (at < shared) {
        size_t end = skip_changed(before->bytes, after->bytes, at, shared);
        add_change(recording, after, at, end - at);
        at = skip_equal(before->bytes, after->bytes, end, shared);
    }
    if (after->size > shared) {
        add_change(recording, after, shared, after->size - shared);
    }
    add_change(recording, after, after->size, 0);
}

static tas_status read_frames(trace *recording, frame_source next, void *user, size_t max_frames) {
    tas_status status = TAS_OK;
    trace_state states[2] = {{0}, {0}};
    for (size_t frame = 0; frame < max_frames; frame++) {
        trace_state *state = &states[frame % 2];
        status = next(user, state);
        if (status != TAS_OK || state->size == 0) {
            break;
        }
        add_frame(recording, &states[(frame + 1) % 2], state);
    }
    free(states[0].bytes);
    free(states[1].bytes);
    if (status == TAS_OK && recording->flat.base.frames < WORKLOAD_MIN_FRAMES) {
        return bench_fail("it has %zu frames, and a trace needs %d", recording->flat.base.frames,
                          WORKLOAD_MIN_FRAMES);
    }
    return status;
}

tas_status workload_record(frame_source next, void *user, size_t max_frames, workload **out) {
    trace *recording = bench_allocate(1, sizeof *recording);
    workload *self = &recording->flat.base;
    tas_status status = read_frames(recording, next, user, max_frames);
    if (status != TAS_OK) {
        destroy(self);
        return status;
    }
    flat_init(&recording->flat, sizeof *recording, recording->max_size, recording->resizes);
    self->advance = advance;
    self->destroy = destroy;
    *out = self;
    return TAS_OK;
}

static void drop_suffix(char *name, const char *suffix) {
    char *dot = strrchr(name, '.');
    if (dot && dot != name && strcmp(dot, suffix) == 0) {
        *dot = '\0';
    }
}

static void name_after_file(workload *self, const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    (void)snprintf(self->name, sizeof self->name, "%s", name);
    drop_suffix(self->name, ".zst");
    drop_suffix(self->name, ".trace");
}

static tas_status next_in_file(void *file, trace_state *state) {
    return trace_file_next(file, state);
}

tas_status workload_from_trace(const char *path, size_t max_frames, workload **out) {
    trace_file *file = NULL;
    tas_status status = trace_file_open(path, &file);
    if (status == TAS_OK) {
        status = workload_record(next_in_file, file, max_frames, out);
        trace_file_close(file);
    }
    if (status != TAS_OK) {
        return bench_fail("%s: %s", path, tas_last_error());
    }
    name_after_file(*out, path);
    (*out)->is_trace = true;
    return TAS_OK;
}
