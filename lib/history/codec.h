/* zstd in small pieces, so that the work spreads over frames and the contexts stay small. */
#ifndef TAS_HISTORY_CODEC_H
#define TAS_HISTORY_CODEC_H

#include "base/memory.h"

enum {
    TAS_PIECE_SIZE = 16 * 1024, /* the most that one call takes */
    TAS_PREFIX_SIZE = 8 * 1024  /* how far before a piece its matches may reach */
};

typedef struct tas_codec {
    tas_memory *memory;
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
    size_t context_size; /* counted on `memory`, though zstd allocates it */
    uint8_t *output;
} tas_codec;

tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level);
void tas_codec_release(tas_codec *codec);

/* Compresses a piece into `output`. The `before` bytes ahead of it help, and must be there again
 * when it is decompressed. */
tas_status tas_codec_compress(tas_codec *codec, const uint8_t *piece, size_t size, size_t before,
                              size_t *output_size);

/* Decompresses the first piece of `packed`, and moves `packed` past it. */
tas_status tas_codec_decompress(tas_codec *codec, const uint8_t **packed, const uint8_t *packed_end,
                                uint8_t *piece, size_t size, size_t before);

#endif
