/* zstd, a piece at a time. Each piece is a frame of its own, so that no work is ever cut off and
 * the contexts stay small; a piece may still match the bytes just before it. */
#ifndef TAS_HISTORY_CODEC_H
#define TAS_HISTORY_CODEC_H

#include "base/buffer.h"

typedef struct tas_codec {
    tas_memory *memory;
    int level;          /* zero leaves it to each piece */
    unsigned table_log; /* of the largest match tables that the budget allows */
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
    /* Counted on `memory`, though zstd allocates them. */
    size_t compressor_size;
    size_t decompressor_size;
} tas_codec;

/* How hard to look for matches, as a zstd level. */
typedef enum tas_level {
    TAS_HASTY = -4,
    TAS_QUICK = 3,
    TAS_THOROUGH = 9
} tas_level;

typedef struct tas_piece {
    const uint8_t *bytes;
    size_t size;
    size_t reach; /* how many of the bytes before it may be matched */
    tas_level level;
} tas_piece;

tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level, size_t budget);
void tas_codec_release(tas_codec *codec);

/* Frees the compressor, which is made again at the size that the next piece needs. */
void tas_codec_rest(tas_codec *codec, size_t budget);

/* Appends to `out`, which grows from `memory`. */
tas_status tas_codec_compress(tas_codec *codec, tas_piece piece, tas_buffer *out,
                              tas_memory *memory);

/* Decompresses the piece at `*packed`, with the reach that it was given, and moves past it. Returns
 * its size. It allocates nothing, and cannot fail on what this process compressed. */
size_t tas_codec_decompress(tas_codec *codec, const uint8_t **packed, const uint8_t *packed_end,
                            size_t reach, uint8_t *out, size_t capacity);

#endif
