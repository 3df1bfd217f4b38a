#include "match/shape.h"

#include "base/bits.h"
#include "base/error.h"
#include "match/cells.h"

#include <xxhash.h>

static tas_status find_member(const tas_controls *controls, const char *option, const char *name,
                              const tas_member **out) {
    bool has_table = controls->layout->kind == TAS_STRUCT;
    *out = has_table ? tas_layout_find(controls->layout, name) : NULL;
    if (!*out || ((*out)->flags & TAS_KEPT)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s: the input has no field \"%s\"", option, name);
    }
    return TAS_OK;
}

static tas_status divide(const tas_match_desc *desc, const tas_member *players, tas_shape *shape) {
    bool is_opaque = players->kind == TAS_BYTES;
    size_t count = desc->player_count > 0 || is_opaque ? desc->player_count : players->count;
    if (count < 1 || count > TAS_MATCH_MAX_PLAYERS) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "player_count is %zu; a match has 1 to %d players",
                         count, TAS_MATCH_MAX_PLAYERS);
    }
    if (is_opaque ? players->count % count != 0 : players->count < count) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "the %zu %s of \"%s\" do not serve %zu players",
                         players->count, is_opaque ? "bytes" : "elements", players->name, count);
    }
    size_t element_count = is_opaque ? players->count / count : 1;
    *shape = (tas_shape){
        .player_count = (uint32_t)count,
        .layout = players->child,
        .element_count = element_count,
        .offset = players->offset,
        .size = element_count * players->child->size,
        .packed_offset = players->packed_offset,
        .cell_size = element_count * players->child->packed_size,
    };
    if (shape->cell_size < 1 || shape->cell_size > TAS_MATCH_MAX_INPUT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a player's input has %zu bytes; it may have 1 to %d",
                         shape->cell_size, TAS_MATCH_MAX_INPUT);
    }
    return TAS_OK;
}

static tas_status find_connected(const tas_match_desc *desc, const tas_controls *controls,
                                 const tas_member *players, tas_shape *shape) {
    TAS_TRY(find_member(controls, "connected_field", desc->connected_field, &shape->connected));
    const tas_member *found = shape->connected;
    if (found == players || found->kind != TAS_BOOL || found->count < shape->player_count) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "connected_field: \"%s\" must be an array of its own, with a TAS_BOOL for "
                         "each player",
                         found->name);
    }
    return TAS_OK;
}

static uint64_t digest(const tas_controls *controls, const tas_shape *shape) {
    uint8_t bytes[12];
    tas_store_little(bytes, 4, controls->packed_size);
    tas_store_little(bytes + 4, 4, shape->packed_offset);
    tas_store_little(bytes + 8, 4, shape->connected ? shape->connected->packed_offset + 1 : 0);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, controls->layout->schema);
}

tas_status tas_shape_make(const tas_match_desc *desc, const tas_controls *controls,
                          tas_shape *out) {
    const tas_member whole = {
        .name = "the input",
        .kind = TAS_BYTES,
        .count = controls->input_size,
        .child = controls->layout,
    };
    const tas_member *players = &whole;
    if (desc->players_field) {
        TAS_TRY(find_member(controls, "players_field", desc->players_field, &players));
    } else if (controls->layout->kind == TAS_STRUCT) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "players_field is null; name the input's array of players");
    }
    TAS_TRY(divide(desc, players, out));
    if (desc->connected_field) {
        TAS_TRY(find_connected(desc, controls, players, out));
    }
    if (desc->local_players > tas_shape_everyone(out)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "local_players is 0x%X, but there are %u players",
                         (unsigned)desc->local_players, (unsigned)out->player_count);
    }
    out->schema = digest(controls, out);
    return TAS_OK;
}
