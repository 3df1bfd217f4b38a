#include "match/player_layout.h"

#include "base/bits.h"
#include "base/error.h"
#include "match/wire/input_runs.h"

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

static tas_status divide(const tas_match_desc *desc, const tas_member *array,
                         tas_player_layout *players) {
    bool is_opaque = array->kind == TAS_BYTES;
    size_t count = desc->player_count > 0 || is_opaque ? desc->player_count : array->count;
    if (count < 1 || count > TAS_MATCH_MAX_PLAYERS) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "player_count is %zu; a match has 1 to %d players",
                         count, TAS_MATCH_MAX_PLAYERS);
    }
    if (is_opaque ? array->count % count != 0 : array->count < count) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "the %zu %s of \"%s\" do not serve %zu players",
                         array->count, is_opaque ? "bytes" : "elements", array->name, count);
    }
    size_t element_count = is_opaque ? array->count / count : 1;
    *players = (tas_player_layout){
        .player_count = (uint32_t)count,
        .layout = array->child,
        .element_count = element_count,
        .offset = array->offset,
        .size = element_count * array->child->size,
        .packed_offset = array->packed_offset,
        .cell_size = element_count * array->child->packed_size,
    };
    if (players->cell_size < 1 || players->cell_size > TAS_MATCH_MAX_INPUT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a player's input has %zu bytes; it may have 1 to %d",
                         players->cell_size, TAS_MATCH_MAX_INPUT);
    }
    return TAS_OK;
}

static tas_status find_connected(const tas_match_desc *desc, const tas_controls *controls,
                                 const tas_member *array, tas_player_layout *players) {
    TAS_TRY(find_member(controls, "connected_field", desc->connected_field, &players->connected));
    const tas_member *found = players->connected;
    if (found == array || found->kind != TAS_BOOL || found->count < players->player_count) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "connected_field: \"%s\" must be an array of its own, with a TAS_BOOL for "
                         "each player",
                         found->name);
    }
    return TAS_OK;
}

static uint64_t digest(const tas_controls *controls, const tas_player_layout *players) {
    uint8_t bytes[12];
    tas_store_little(bytes, 4, controls->packed_size);
    tas_store_little(bytes + 4, 4, players->packed_offset);
    tas_store_little(bytes + 8, 4, players->connected ? players->connected->packed_offset + 1 : 0);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, controls->layout->schema);
}

tas_status tas_player_layout_make(const tas_match_desc *desc, const tas_controls *controls,
                                  tas_player_layout *out) {
    const tas_member whole = {
        .name = "the input",
        .kind = TAS_BYTES,
        .count = controls->input_size,
        .child = controls->layout,
    };
    const tas_member *array = &whole;
    if (desc->players_field) {
        TAS_TRY(find_member(controls, "players_field", desc->players_field, &array));
    } else if (controls->layout->kind == TAS_STRUCT) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "players_field is null; name the input's array of players");
    }
    TAS_TRY(divide(desc, array, out));
    if (desc->connected_field) {
        TAS_TRY(find_connected(desc, controls, array, out));
    }
    if (desc->local_players > tas_everyone(out)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "local_players is 0x%X, but there are %u players",
                         (unsigned)desc->local_players, (unsigned)out->player_count);
    }
    out->schema = digest(controls, out);
    return TAS_OK;
}
