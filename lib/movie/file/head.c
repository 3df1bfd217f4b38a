/* Makes the empty movie that a HEAD chunk describes, and decides how its inputs will fit. */
#include "base/error.h"
#include "base/schema.h"
#include "movie/file/changes_read.h"

#include <string.h>

static tas_status read_input_layout(tas_reader *in, tas_arena *arena, const tas_layout **layout,
                                    size_t *size) {
    TAS_TRY(tas_schema_read(in, arena, layout));
    size_t count = tas_read_count(in, "bytes in an input", TAS_MOVIE_MAX_INPUT_SIZE, 0);
    TAS_TRY(tas_reader_finish(in));
    bool is_struct = (*layout)->kind == TAS_STRUCT && count == 1;
    if (!is_struct && (*layout)->kind != TAS_BYTES) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "an input is neither one struct nor bytes");
    }
    *size = (*layout)->packed_size * count;
    if (*size == 0) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "an input has no bytes");
    }
    if (*size > TAS_MOVIE_MAX_INPUT_SIZE) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "an input has %zu bytes, and may have at most %d", *size,
                         TAS_MOVIE_MAX_INPUT_SIZE);
    }
    return TAS_OK;
}

static tas_status plan_conversion(tas_change_reader *reader, tas_arena *arena,
                                  const tas_layout *filed, const tas_controls *wanted,
                                  bool converted) {
    if (filed->kind != TAS_STRUCT || wanted->layout->kind != TAS_STRUCT) {
        if (reader->filed_size != wanted->input_size) {
            return TAS_ERROR(TAS_ERROR_MISMATCH,
                             "its inputs have %zu bytes and this game's have %zu, and opaque "
                             "inputs cannot be matched by name",
                             reader->filed_size, wanted->input_size);
        }
        reader->filed_native = true;
        return TAS_OK;
    }
    return tas_conversion_plan(arena, filed, wanted, converted, &reader->conversion);
}

static tas_status fit_to_game(tas_change_reader *reader, tas_arena *arena, const char *game,
                              const tas_layout *filed, tas_movie_reading *reading) {
    const tas_controls *wanted = &reading->like->controls;
    const char *own = reading->like->contents.game->bytes;
    if (*game && strcmp(game, own) != 0) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "this is a movie of the game \"%s\", not \"%s\"", game,
                         own);
    }
    reading->migrated =
        filed->schema != wanted->layout->schema || reader->filed_size != wanted->packed_size;
    return reading->migrated ? plan_conversion(reader, arena, filed, wanted, !*game) : TAS_OK;
}

tas_status tas_head_read(tas_change_reader *reader, tas_reader *in, tas_arena *arena,
                         tas_movie_reading *reading) {
    tas_movie_desc desc = {.allocator = reading->allocator};
    desc.game = tas_read_string(in, "the game's name", TAS_NAME_LIMIT);
    desc.version = tas_read_u32(in);
    bool has_hash = tas_read_u8(in) != 0;
    uint64_t hash = tas_read_u64(in);
    uint64_t schema = tas_read_u64(in);
    TAS_TRY(in->status);
    const tas_layout *layout = NULL;
    TAS_TRY(read_input_layout(in, arena, &layout, &reader->filed_size));
    desc.input_size = reader->filed_size;
    if (reading->like) {
        TAS_TRY(fit_to_game(reader, arena, desc.game, layout, reading));
        layout = reading->like->controls.layout;
        desc.input_size = reading->like->controls.input_size;
    }
    TAS_TRY(tas_movie_create_with(&desc, layout, &reader->movie));
    if (has_hash) {
        tas_movie_set_origin_hash(reader->movie, hash, schema);
    }
    return TAS_OK;
}
