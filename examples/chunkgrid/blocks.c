/* What the library is told of the state: its fields, and which values the rules can run on. */
#include "rules.h"

enum {
    FARTHEST = 1000000000 /* more than the longest movie can hop */
};

const tas_field chunkgrid_input_fields[10] = {
    TAS_FIELD(chunkgrid_input, up, TAS_BOOL),    TAS_FIELD(chunkgrid_input, right, TAS_BOOL),
    TAS_FIELD(chunkgrid_input, down, TAS_BOOL),  TAS_FIELD(chunkgrid_input, left, TAS_BOOL),
    TAS_FIELD(chunkgrid_input, start, TAS_BOOL), TAS_FIELD(chunkgrid_input, gait, TAS_BOOL),
    TAS_FIELD(chunkgrid_input, undo, TAS_BOOL),  TAS_FIELD(chunkgrid_input, click, TAS_BOOL),
    TAS_FIELD(chunkgrid_input, x, TAS_I16),      TAS_FIELD(chunkgrid_input, y, TAS_I16),
};

static const tas_field trek_fields[] = {
    TAS_FIELD(trek, random, TAS_U64),
    TAS_FIELD(trek, clock, TAS_U32),
    TAS_FIELD(trek, turned_at, TAS_U32),
    TAS_FIELD(trek, turns, TAS_U32),
    TAS_FIELD(trek, score, TAS_U32),
    TAS_FIELD(trek, best, TAS_U32),
    TAS_NESTED(trek, at, spot, grid_spot_fields),
    TAS_FIELD(trek, phase, TAS_U8),
    TAS_FIELD(trek, power, TAS_U8),
    TAS_FIELD(trek, gait, TAS_U8),
    TAS_FIELD(trek, streak, TAS_U8),
    TAS_NESTED(trek, hop, spot, grid_spot_fields),
    TAS_FIELD(trek, landed_on, TAS_U8),
    TAS_FIELD(trek, gained, TAS_U32),
    TAS_FIELD(trek, arrivals, TAS_U8),
    TAS_FIELD(trek, prize, TAS_U8),
    TAS_FIELD(trek, prize_at, TAS_U32),
};

static bool is_within(spot at, int32_t reach) {
    return at.x >= -reach && at.x <= reach && at.y >= -reach && at.y <= reach;
}

static tas_status check_trek(void *user, const void *data, size_t size) {
    (void)user, (void)size;
    const trek *sent = data;
    bool sound = is_within(sent->at, FARTHEST) && is_within(sent->hop, LONGEST_MOVE) &&
                 sent->phase < TREK_PHASE_COUNT && sent->gait < GAIT_COUNT &&
                 sent->power <= FULL_POWER && (sent->power > 0 || sent->phase != TREK_PLAYING) &&
                 sent->landed_on < THING_COUNT && sent->prize <= GAIT_COUNT;
    for (size_t i = 0; i < sizeof sent->arrivals; i++) {
        sound = sound && sent->arrivals[i] <= TAS_COUNT(chunkgrid_breeds[0].moves);
    }
    return sound ? TAS_OK : tas_fail("the stomper's place, power or latest turn is out of range");
}

tas_status chunkgrid_add_blocks(chunkgrid *self, tas_state *state) {
    tas_block_desc desc = {.name = "trek",
                           .data = &self->trek,
                           .size = sizeof self->trek,
                           .fields = trek_fields,
                           .field_count = TAS_COUNT(trek_fields),
                           .check = check_trek};
    tas_status status = tas_state_add(state, &desc);
    return status == TAS_OK ? grid_add_block(&self->world, state) : status;
}
