#include "history/codec.h"

#include "base/error.h"

#include <zstd.h>

enum {
    OUTPUT_SIZE = ZSTD_COMPRESSBOUND(TAS_PIECE_SIZE) + 256, /* and a stream's framing */
    SMALLEST_WINDOW_LOG = 12,
    LARGEST_WINDOW_LOG = 18, /* reaches from a console's sprite table to its copy in RAM */
    BUDGET_PER_WINDOW = 128,
    SHORTEST_MATCH = 5
};

static tas_status check(size_t result) {
    return ZSTD_isError(result)
               ? TAS_ERROR(TAS_ERROR_MEMORY, "zstd failed: %s", ZSTD_getErrorName(result))
               : TAS_OK;
}

tas_status tas_codec_compress(tas_codec *codec, const uint8_t *piece, size_t size,
                              size_t *output_size) {
    codec->writer = NULL;
    *output_size = ZSTD_compress2(codec->compressor, codec->output, OUTPUT_SIZE, piece, size);
    return check(*output_size);
}

tas_status tas_codec_write(tas_codec *codec, const void *writer, const uint8_t *piece, size_t size,
                           bool last, size_t *output_size) {
    if (codec->writer != writer) {
        ZSTD_CCtx_reset(codec->compressor, ZSTD_reset_session_only);
    }
    codec->writer = NULL;
    ZSTD_inBuffer in = {piece, size, 0};
    ZSTD_outBuffer out = {codec->output, OUTPUT_SIZE, 0};
    TAS_TRY(check(
        ZSTD_compressStream2(codec->compressor, &out, &in, last ? ZSTD_e_end : ZSTD_e_flush)));
    codec->writer = last ? NULL : writer;
    *output_size = out.pos;
    return TAS_OK;
}

tas_status tas_codec_decompress(tas_codec *codec, const uint8_t *packed, size_t packed_size,
                                uint8_t *out, size_t size) {
    codec->reader = NULL;
    return check(ZSTD_decompressDCtx(codec->decompressor, out, size, packed, packed_size));
}

tas_status tas_codec_read(tas_codec *codec, const void *reader, const uint8_t *packed,
                          size_t packed_size, size_t *position, uint8_t *out, size_t size) {
    if (*position == 0) {
        ZSTD_DCtx_reset(codec->decompressor, ZSTD_reset_session_only);
    }
    codec->reader = NULL;
    ZSTD_inBuffer from = {packed, packed_size, *position};
    ZSTD_outBuffer to = {.size = size};
    to.dst = out;
    while (to.pos < size) {
        TAS_TRY(check(ZSTD_decompressStream(codec->decompressor, &to, &from)));
    }
    codec->reader = reader;
    *position = from.pos;
    return TAS_OK;
}

/* zstd's stable API tells a context's size only once it has grown. A stream of unknown length
 * grows both as far as their window allows. */
static tas_status count_contexts(tas_codec *codec) {
    uint8_t sample = 0;
    size_t size;
    size_t position = 0;
    TAS_TRY(tas_codec_write(codec, codec, &sample, 1, false, &size));
    TAS_TRY(tas_codec_read(codec, codec, codec->output, size, &position, &sample, 1));
    codec->context_size =
        ZSTD_sizeof_CCtx(codec->compressor) + ZSTD_sizeof_DCtx(codec->decompressor);
    codec->memory->used += codec->context_size;
    return TAS_OK;
}

tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level, size_t budget) {
    *codec = (tas_codec){
        .memory = memory,
        .compressor = ZSTD_createCCtx(),
        .decompressor = ZSTD_createDCtx(),
    };
    if (!codec->compressor || !codec->decompressor) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: zstd could not make a context");
    }
    int window_log = LARGEST_WINDOW_LOG;
    while (window_log > SMALLEST_WINDOW_LOG && budget >> window_log < BUDGET_PER_WINDOW) {
        window_log--;
    }
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_windowLog, window_log);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_hashLog, window_log / 2 + 5);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_chainLog, window_log / 2 + 4);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_minMatch, SHORTEST_MATCH);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_contentSizeFlag, 0);
    codec->output = tas_allocate(memory, OUTPUT_SIZE);
    return codec->output ? count_contexts(codec) : tas_memory_failure(memory);
}

void tas_codec_release(tas_codec *codec) {
    if (codec->memory) {
        ZSTD_freeCCtx(codec->compressor);
        ZSTD_freeDCtx(codec->decompressor);
        codec->memory->used -= codec->context_size;
        tas_free(codec->memory, codec->output, OUTPUT_SIZE);
    }
    *codec = (tas_codec){0};
}
