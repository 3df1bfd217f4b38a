/* What the library is told of the state: its fields, and which values the rules can run on. */
#include "rules.h"

#include <string.h>

static const tas_field pad_fields[] = {
    TAS_FIELD(pad, up, TAS_BOOL),   TAS_FIELD(pad, right, TAS_BOOL), TAS_FIELD(pad, down, TAS_BOOL),
    TAS_FIELD(pad, left, TAS_BOOL), TAS_FIELD(pad, start, TAS_BOOL),
};

const tas_field floodfill_input_fields[2] = {
    TAS_NESTED(floodfill_input, players, pad, pad_fields),
    TAS_FIELD(floodfill_input, connected, TAS_BOOL),
};

static const tas_field level_fields[] = {
    TAS_FIELD(level, name, TAS_BYTES),     TAS_FIELD(level, tiles, TAS_U8),
    TAS_FIELD(level, starts, TAS_U8),      TAS_FIELD(level, enemy_kinds, TAS_U8),
    TAS_FIELD(level, enemy_cells, TAS_U8), TAS_FIELD(level, goal, TAS_U8),
    TAS_FIELD(level, seconds, TAS_U16),
};

static const tas_field campaign_fields[] = {
    TAS_NESTED(campaign, levels, level, level_fields),
    TAS_FIELD(campaign, count, TAS_U8),
};

static const tas_field walker_fields[] = {
    TAS_FIELD(walker, cell, TAS_U8),
    TAS_FIELD(walker, heading, TAS_U8),
    TAS_FIELD(walker, stride, TAS_U8),
    TAS_FIELD(walker, pace, TAS_U8),
};

static const tas_field lamplighter_fields[] = {
    TAS_NESTED(lamplighter, body, walker, walker_fields),
    TAS_FIELD(lamplighter, joined, TAS_BOOL),
    TAS_FIELD(lamplighter, connected, TAS_BOOL),
    TAS_FIELD(lamplighter, held, TAS_U8),
    TAS_FIELD(lamplighter, wish, TAS_U8),
    TAS_FIELD(lamplighter, shield, TAS_U8),
    TAS_FIELD(lamplighter, score, TAS_U32),
};

static const tas_field enemy_fields[] = {
    TAS_NESTED(enemy, body, walker, walker_fields),
    TAS_FIELD(enemy, kind, TAS_U8),
};

static const tas_field burst_fields[] = {
    TAS_FIELD(burst, kind, TAS_U8),
    TAS_FIELD(burst, cell, TAS_U8),
    TAS_FIELD(burst, points, TAS_U32),
    TAS_FIELD(burst, born, TAS_U32),
};

static const tas_field shift_fields[] = {
    TAS_FIELD(shift, random, TAS_U64),
    TAS_FIELD(shift, clock, TAS_U32),
    TAS_FIELD(shift, phase_began, TAS_U32),
    TAS_FIELD(shift, ticks_left, TAS_U32),
    TAS_FIELD(shift, best, TAS_U32),
    TAS_FIELD(shift, phase, TAS_U8),
    TAS_FIELD(shift, level, TAS_U8),
    TAS_FIELD(shift, lives, TAS_U8),
    TAS_FIELD(shift, next_burst, TAS_U8),
    TAS_FIELD(shift, tiles, TAS_U8),
    TAS_FIELD(shift, changed_at, TAS_U32),
    TAS_NESTED(shift, players, lamplighter, lamplighter_fields),
    TAS_NESTED(shift, enemies, enemy, enemy_fields),
    TAS_NESTED(shift, bursts, burst, burst_fields),
};

/* The checks cover whatever is used as an index or a divisor. Cells need none. */
_Static_assert(BOARD_CELLS == UINT8_MAX + 1, "every byte is a cell");

static bool all_below(const uint8_t *values, size_t count, int limit) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] >= limit) {
            return false;
        }
    }
    return true;
}

/* Unused levels are checked too, so that the shift's level is safe whatever the count is. */
static tas_status check_campaign(void *user, const void *data, size_t size) {
    (void)user, (void)size;
    const campaign *sent = data;
    if (sent->count > MOST_LEVELS) {
        return tas_fail("there are too many levels");
    }
    for (const level *each = sent->levels; each < sent->levels + MOST_LEVELS; each++) {
        if (!memchr(each->name, '\0', sizeof each->name)) {
            return tas_fail("a level's name has no end");
        }
        if (!all_below(each->tiles, BOARD_CELLS, TILE_COUNT) ||
            !all_below(each->enemy_kinds, MOST_ENEMIES, ENEMY_KIND_COUNT)) {
            return tas_fail("a level has an unknown tile or enemy");
        }
    }
    return TAS_OK;
}

static bool can_walk(const walker *body) {
    return body->heading < HEADING_COUNT && body->pace > 0 && body->stride <= body->pace;
}

static tas_status check_shift(void *user, const void *data, size_t size) {
    (void)user, (void)size;
    const shift *sent = data;
    if (sent->phase >= SHIFT_PHASE_COUNT || sent->level >= MOST_LEVELS ||
        sent->lives > MOST_LIVES || sent->next_burst >= MOST_BURSTS) {
        return tas_fail("the phase, level, lives or next burst are out of range");
    }
    if (!all_below(sent->tiles, BOARD_CELLS, TILE_COUNT)) {
        return tas_fail("the board has an unknown tile");
    }
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        if (!can_walk(&sent->players[i].body)) {
            return tas_fail("a player's step is out of range");
        }
    }
    for (int i = 0; i < MOST_ENEMIES; i++) {
        if (sent->enemies[i].kind >= ENEMY_KIND_COUNT || !can_walk(&sent->enemies[i].body)) {
            return tas_fail("an enemy's kind or step is out of range");
        }
    }
    for (int i = 0; i < MOST_BURSTS; i++) {
        if (sent->bursts[i].kind >= BURST_KIND_COUNT) {
            return tas_fail("a burst is of an unknown kind");
        }
    }
    return TAS_OK;
}

tas_status floodfill_add_blocks(floodfill *self, tas_state *state) {
    tas_block_desc levels = {.name = "campaign",
                             .data = &self->campaign,
                             .size = sizeof self->campaign,
                             .fields = campaign_fields,
                             .field_count = TAS_COUNT(campaign_fields),
                             .check = check_campaign};
    tas_block_desc play = {.name = "shift",
                           .data = &self->shift,
                           .size = sizeof self->shift,
                           .fields = shift_fields,
                           .field_count = TAS_COUNT(shift_fields),
                           .check = check_shift};
    tas_status status = tas_state_add(state, &levels);
    return status == TAS_OK ? tas_state_add(state, &play) : status;
}
