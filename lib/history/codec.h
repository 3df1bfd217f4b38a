/* zstd, for pages in one piece and for segments as streams. Its contexts never grow. */
#ifndef TAS_HISTORY_CODEC_H
#define TAS_HISTORY_CODEC_H

#include "base/buffer.h"

enum {
    TAS_PIECE_SIZE = 8 * 1024 /* the most that one call compresses */
};

typedef struct tas_codec {
    tas_memory *memory;
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
    size_t context_size; /* counted on `memory`, though zstd allocates it */
    uint8_t *output;

    /* Whose stream each context is in the middle of. Any other use cuts that stream off. */
    const void *writer;
    const void *reader;
} tas_codec;

/* The smaller the budget, the smaller the contexts, and the less far back their matches reach. */
tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level, size_t budget);
void tas_codec_release(tas_codec *codec);

/* These two compress into `output`. A stream starts afresh unless `writer` is in the middle. */
tas_status tas_codec_compress(tas_codec *codec, const uint8_t *piece, size_t size,
                              size_t *output_size);
tas_status tas_codec_write(tas_codec *codec, const void *writer, const uint8_t *piece, size_t size,
                           bool last, size_t *output_size);

tas_status tas_codec_decompress(tas_codec *codec, const uint8_t *packed, size_t packed_size,
                                uint8_t *out, size_t size);
/* Decompresses the next `size` bytes, and moves `*position` along the packed ones. A position of
 * zero starts afresh. */
tas_status tas_codec_read(tas_codec *codec, const void *reader, const uint8_t *packed,
                          size_t packed_size, size_t *position, uint8_t *out, size_t size);

#endif
