#include "history/codec.h"

#include "base/bits.h"
#include "base/error.h"

#include <zstd.h>

enum {
    OUTPUT_SIZE = ZSTD_COMPRESSBOUND(TAS_PIECE_SIZE),
    TABLE_LOG = 13
};

static tas_status zstd_failure(size_t code) {
    return TAS_ERROR(TAS_ERROR_MEMORY, "zstd failed: %s", ZSTD_getErrorName(code));
}

/* zstd would parse a prefix that starts with its dictionary mark, so such a one starts later. */
static size_t prefix_size(const uint8_t *piece, size_t before) {
    size_t size = tas_min(before, TAS_PREFIX_SIZE);
    while (size > 0 && *(piece - size) == (ZSTD_MAGIC_DICTIONARY & 0xFF)) {
        size--;
    }
    return size;
}

tas_status tas_codec_compress(tas_codec *codec, const uint8_t *piece, size_t size, size_t before,
                              size_t *output_size) {
    size_t prefix = prefix_size(piece, before);
    size_t result = ZSTD_CCtx_refPrefix(codec->compressor, piece - prefix, prefix);
    if (!ZSTD_isError(result)) {
        result = ZSTD_compress2(codec->compressor, codec->output, OUTPUT_SIZE, piece, size);
    }
    if (ZSTD_isError(result)) {
        ZSTD_CCtx_reset(codec->compressor, ZSTD_reset_session_only);
        return zstd_failure(result);
    }
    *output_size = result;
    return TAS_OK;
}

tas_status tas_codec_decompress(tas_codec *codec, const uint8_t **packed, const uint8_t *packed_end,
                                uint8_t *piece, size_t size, size_t before) {
    size_t prefix = prefix_size(piece, before);
    size_t packed_size = ZSTD_findFrameCompressedSize(*packed, (size_t)(packed_end - *packed));
    size_t result = ZSTD_isError(packed_size)
                        ? packed_size
                        : ZSTD_decompress_usingDict(codec->decompressor, piece, size, *packed,
                                                    packed_size, piece - prefix, prefix);
    if (ZSTD_isError(result)) {
        return zstd_failure(result);
    }
    *packed += packed_size;
    return TAS_OK;
}

/* zstd's stable API tells a context's size only once it has grown. Compressing the largest piece,
 * with and without a prefix, grows it as far as it ever will. */
static tas_status count_contexts(tas_codec *codec) {
    const size_t sample_size = TAS_PREFIX_SIZE + TAS_PIECE_SIZE;
    uint8_t *sample = tas_allocate_zeroed(codec->memory, sample_size);
    if (!sample) {
        return tas_memory_failure(codec->memory);
    }
    tas_status status = TAS_OK;
    size_t largest = 0;
    for (size_t before = 0; before <= TAS_PREFIX_SIZE && status == TAS_OK;
         before += TAS_PREFIX_SIZE) {
        size_t ignored;
        status = tas_codec_compress(codec, sample + before, TAS_PIECE_SIZE, before, &ignored);
        largest = tas_max(largest, ZSTD_sizeof_CCtx(codec->compressor));
    }
    tas_free(codec->memory, sample, sample_size);
    codec->context_size = largest + ZSTD_sizeof_DCtx(codec->decompressor);
    codec->memory->used += codec->context_size;
    return status;
}

tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level) {
    *codec = (tas_codec){memory, ZSTD_createCCtx(), ZSTD_createDCtx(), 0, NULL};
    if (!codec->compressor || !codec->decompressor) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: zstd could not make a context");
    }
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_hashLog, TABLE_LOG);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_chainLog, TABLE_LOG);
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
