#include "history/encoding/codec.h"

#include "base/bits.h"
#include "base/error.h"

#include <zstd.h>

enum {
    OPTIMAL_LEVEL = 16,
    OPTIMAL_TABLE_LOG = 12,
    SHORTEST_MATCH = 4,
    HASTY_MATCH = 6,
    SMALLEST_TABLE_LOG = 10,
    LARGEST_TABLE_LOG = 16,
    BUDGET_PER_TABLE_ENTRY = 512,
    FIXED_CONTEXT_SIZE = 28 << 10,
    OPTIMAL_PARSER_SIZE = 160 << 10
};

/* zstd picks a level's strategy by the input's size too, and its memory would follow. */
static ZSTD_strategy strategy_of(int level) {
    return level < 3               ? ZSTD_fast
           : level < 5             ? ZSTD_dfast
           : level < 8             ? ZSTD_lazy
           : level < 13            ? ZSTD_lazy2
           : level < OPTIMAL_LEVEL ? ZSTD_btlazy2
                                   : ZSTD_btopt;
}

/* zstd's stable API tells a context's size only once it has grown, which is too late for a hard
 * budget. This is the most that its tables and a block's sequences take. */
static size_t context_bound(ZSTD_strategy strategy, unsigned table_log, size_t piece_size) {
    return FIXED_CONTEXT_SIZE + ((size_t)8 << table_log) + 4 * piece_size +
           (strategy == ZSTD_btopt ? OPTIMAL_PARSER_SIZE : 0);
}

static void count_compressor(tas_codec *codec, size_t size) {
    codec->memory->used += size - codec->compressor_size;
    codec->compressor_size = size;
}

static tas_status out_of_memory(void) {
    return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: zstd could not make a context");
}

static tas_status prepare(tas_codec *codec, tas_piece piece) {
    int level = codec->level ? codec->level : (int)piece.level;
    if (level >= OPTIMAL_LEVEL && codec->table_log < OPTIMAL_TABLE_LOG) {
        level = OPTIMAL_LEVEL - 1; /* the budget has no room for its parser */
    }
    size_t searched = piece.size + (level > TAS_QUICK ? piece.reach : 0);
    unsigned table_log = tas_highest_bit(searched | 1U << (SMALLEST_TABLE_LOG + 1)) - 1;
    table_log = table_log < codec->table_log ? table_log : codec->table_log;
    size_t size = context_bound(strategy_of(level), table_log, piece.size);
    if (size > codec->compressor_size) {
        TAS_TRY(tas_memory_check_room(codec->memory, size - codec->compressor_size));
        count_compressor(codec, size);
    }
    codec->compressor = codec->compressor ? codec->compressor : ZSTD_createCCtx();
    ZSTD_CCtx *context = codec->compressor;
    if (!context) {
        return out_of_memory();
    }
    ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_strategy, (int)strategy_of(level));
    ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, (int)table_log);
    ZSTD_CCtx_setParameter(context, ZSTD_c_chainLog, (int)table_log);
    ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, level < 0 ? HASTY_MATCH : SHORTEST_MATCH);
    return TAS_OK;
}

/* Decompressing takes the bytes within reach as a dictionary, which must not look like one of
 * zstd's own. */
static size_t safe_reach(const uint8_t *piece, size_t reach) {
    return reach - (reach >= 4 && tas_load_little(piece - reach, 4) == ZSTD_MAGIC_DICTIONARY);
}

tas_status tas_codec_compress(tas_codec *codec, tas_piece piece, tas_buffer *out,
                              tas_memory *memory) {
    TAS_TRY(tas_buffer_reserve(out, memory, ZSTD_compressBound(piece.size)));
    TAS_TRY(prepare(codec, piece));
    size_t reach = safe_reach(piece.bytes, piece.reach);
    ZSTD_CCtx_refPrefix(codec->compressor, piece.bytes - reach, reach);
    size_t size = ZSTD_compress2(codec->compressor, out->bytes + out->size,
                                 out->capacity - out->size, piece.bytes, piece.size);
    if (ZSTD_isError(size)) {
        return out_of_memory();
    }
    count_compressor(codec, tas_max(codec->compressor_size, ZSTD_sizeof_CCtx(codec->compressor)));
    out->size += size;
    return TAS_OK;
}

size_t tas_codec_decompress(tas_codec *codec, const uint8_t **packed, const uint8_t *packed_end,
                            size_t reach, uint8_t *out, size_t capacity) {
    const uint8_t *piece = *packed;
    size_t size = ZSTD_findFrameCompressedSize(piece, (size_t)(packed_end - piece));
    *packed += size;
    reach = safe_reach(out, reach);
    return ZSTD_decompress_usingDict(codec->decompressor, out, capacity, piece, size, out - reach,
                                     reach);
}

void tas_codec_rest(tas_codec *codec, size_t budget) {
    ZSTD_freeCCtx(codec->compressor);
    codec->compressor = NULL;
    count_compressor(codec, 0);
    codec->table_log = LARGEST_TABLE_LOG;
    while (codec->table_log > SMALLEST_TABLE_LOG &&
           budget >> codec->table_log < BUDGET_PER_TABLE_ENTRY) {
        codec->table_log--;
    }
}

tas_status tas_codec_init(tas_codec *codec, tas_memory *memory, int level, size_t budget) {
    *codec = (tas_codec){.memory = memory, .level = level, .decompressor = ZSTD_createDCtx()};
    if (!codec->decompressor) {
        return out_of_memory();
    }
    codec->decompressor_size = ZSTD_sizeof_DCtx(codec->decompressor);
    memory->used += codec->decompressor_size;
    tas_codec_rest(codec, budget);
    return TAS_OK;
}

void tas_codec_release(tas_codec *codec) {
    if (codec->memory) {
        tas_codec_rest(codec, 0);
        ZSTD_freeDCtx(codec->decompressor);
        codec->memory->used -= codec->decompressor_size;
    }
    *codec = (tas_codec){0};
}
