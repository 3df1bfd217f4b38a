#include "trace_file.h"

#include "failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum {
    MAX_STATE_MIB = 256
};

struct trace_file {
    FILE *stream;
    ZSTD_DCtx *zstd; /* null for a raw trace */
    bool inside_zstd_frame;
    size_t frame;
    ZSTD_inBuffer input;
    uint8_t buffer[1 << 16];
};

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static tas_status refill(trace_file *file) {
    if (file->input.pos < file->input.size || feof(file->stream)) {
        return TAS_OK;
    }
    size_t size = fread(file->buffer, 1, sizeof file->buffer, file->stream);
    file->input = (ZSTD_inBuffer){file->buffer, size, 0};
    return ferror(file->stream) ? bench_fail("cannot read it: %s", strerror(errno)) : TAS_OK;
}

static void copy_some(ZSTD_inBuffer *input, ZSTD_outBuffer *output) {
    size_t size = input->size - input->pos;
    size_t room = output->size - output->pos;
    size = size < room ? size : room;
    memcpy((uint8_t *)output->dst + output->pos, (const uint8_t *)input->src + input->pos, size);
    input->pos += size;
    output->pos += size;
}

static tas_status unpack_some(trace_file *file, ZSTD_outBuffer *output) {
    if (file->input.pos == file->input.size && !file->inside_zstd_frame) {
        return TAS_OK;
    }
    size_t result = ZSTD_decompressStream(file->zstd, output, &file->input);
    if (ZSTD_isError(result)) {
        return bench_fail("damaged near frame %zu: zstd says \"%s\"", file->frame,
                          ZSTD_getErrorName(result));
    }
    file->inside_zstd_frame = result != 0;
    return TAS_OK;
}

/* Fills `output`, unless the file ends first. */
static tas_status fill(trace_file *file, ZSTD_outBuffer *output) {
    while (output->pos < output->size) {
        size_t before = output->pos;
        tas_status status = refill(file);
        bool drained = file->input.pos == file->input.size;
        if (status == TAS_OK && file->zstd) {
            status = unpack_some(file, output);
        } else {
            copy_some(&file->input, output);
        }
        if (status != TAS_OK || (drained && output->pos == before)) {
            return status;
        }
    }
    return TAS_OK;
}

/* Neither magic number is a state size that is allowed, so no raw trace is mistaken for zstd. */
static tas_status detect_zstd(trace_file *file) {
    uint32_t magic = file->input.size >= 4 ? little_endian(file->buffer) : 0;
    if (magic != ZSTD_MAGICNUMBER &&
        (magic & ZSTD_MAGIC_SKIPPABLE_MASK) != ZSTD_MAGIC_SKIPPABLE_START) {
        return TAS_OK;
    }
    file->zstd = ZSTD_createDCtx();
    if (!file->zstd) {
        return bench_fail("out of memory");
    }
    int longest_window = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    ZSTD_DCtx_setParameter(file->zstd, ZSTD_d_windowLogMax, longest_window);
    return TAS_OK;
}

tas_status trace_file_open(const char *path, trace_file **out) {
    trace_file *file = bench_allocate(1, sizeof *file);
    file->stream = fopen(path, "rb");
    tas_status status =
        file->stream ? refill(file) : bench_fail("cannot open it: %s", strerror(errno));
    if (status == TAS_OK) {
        status = detect_zstd(file);
    }
    if (status != TAS_OK) {
        trace_file_close(file);
        file = NULL;
    }
    *out = file;
    return status;
}

void trace_file_close(trace_file *file) {
    if (file->stream) {
        (void)fclose(file->stream);
    }
    ZSTD_freeDCtx(file->zstd);
    free(file);
}

static tas_status read_state(trace_file *file, trace_state *state, size_t size) {
    if (size == 0 || size > (size_t)MAX_STATE_MIB << 20) {
        return bench_fail("not a trace: frame %zu claims %zu bytes, and a state has from 1 byte to "
                          "%d MiB",
                          file->frame, size, MAX_STATE_MIB);
    }
    if (size > state->capacity) {
        state->bytes = bench_resize(state->bytes, size);
        state->capacity = size;
    }
    ZSTD_outBuffer body = {state->bytes, size, 0};
    tas_status status = fill(file, &body);
    if (status == TAS_OK && body.pos < size) {
        return bench_fail("cut short, or not a trace: frame %zu has %zu of its %zu bytes",
                          file->frame, body.pos, size);
    }
    state->size = size;
    file->frame++;
    return status;
}

tas_status trace_file_next(trace_file *file, trace_state *state) {
    uint8_t size[4] = {0};
    ZSTD_outBuffer header = {size, sizeof size, 0};
    state->size = 0;
    tas_status status = fill(file, &header);
    if (status != TAS_OK || (header.pos == 0 && !file->inside_zstd_frame)) {
        return status;
    }
    if (header.pos < sizeof size) {
        return bench_fail("cut short after %zu frames", file->frame);
    }
    return read_state(file, state, little_endian(size));
}

void trace_state_append(trace_state *state, const void *bytes, size_t size) {
    if (size > state->capacity - state->size) {
        state->capacity = 2 * (state->size + size);
        state->bytes = bench_resize(state->bytes, state->capacity);
    }
    if (size > 0) {
        memcpy(state->bytes + state->size, bytes, size);
        state->size += size;
    }
}
