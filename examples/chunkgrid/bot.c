/* The bot tries hops on a scratch copy, by the real rules, and takes one that it can survive. It
 * looks less far ahead as its choices multiply, and heads outwards, so in the end it is cornered.
 */
#include "rules.h"

enum {
    THINKING_TICKS = 24,
    PATIENCE_TICKS = 100,
    SURVIVAL_WORTH = 1000
};

static const int foresight[GAIT_COUNT] = {8, 7, 5, 3, 2};

static spot hop_of(int index) {
    return chunkgrid_gaits[index / ARROW_COUNT].moves[index % ARROW_COUNT];
}

static int hop_count(const chunkgrid *self) {
    return chunkgrid_gait_count(self->trek.score) * ARROW_COUNT;
}

/* How many hops it can last, up to `depth`, if this is the first. */
static int hops_survived(const chunkgrid *self, spot hop, int depth) {
    thing held = grid_get(&self->world, spot_plus(self->trek.at, hop));
    if (held == THING_GAP || (held == THING_FLOOR && self->trek.power == 1)) {
        return 0;
    }
    grid_excerpt room;
    chunkgrid future = {self->trek, grid_copy_around(&self->world, self->trek.at, &room)};
    chunkgrid_hop(&future, hop);
    if (future.trek.phase != TREK_PLAYING) {
        return 0;
    }
    int most = 0;
    for (int i = 0; i < hop_count(&future) && most < depth - 1; i++) {
        int lasted = hops_survived(&future, hop_of(i), depth - 1);
        most = lasted > most ? lasted : most;
    }
    return 1 + most;
}

static int32_t worth(const chunkgrid *self, spot hop) {
    spot to = spot_plus(self->trek.at, hop);
    thing held = grid_get(&self->world, to);
    if (held == THING_GAP) {
        return INT32_MIN;
    }
    int32_t outwards = grid_distance(to) - grid_distance(self->trek.at);
    int32_t prize = is_enemy(held) ? 20 : held == THING_BATTERY ? 10 : 0;
    int depth = foresight[chunkgrid_gait_count(self->trek.score) - 1];
    return SURVIVAL_WORTH * hops_survived(self, hop, depth) + prize + outwards;
}

chunkgrid_input chunkgrid_bot(const chunkgrid *self) {
    const trek *now = &self->trek;
    uint32_t waited = now->clock - now->turned_at;
    if (now->phase != TREK_PLAYING || waited < THINKING_TICKS) {
        return (chunkgrid_input){.start = waited >= PATIENCE_TICKS};
    }
    int chosen = 0;
    int32_t best = INT32_MIN;
    for (int i = 0; i < hop_count(self); i++) {
        int32_t value = worth(self, hop_of(i));
        if (value > best) {
            best = value;
            chosen = i;
        }
    }
    int arrow = chosen % ARROW_COUNT;
    chunkgrid_input input = {
        .up = arrow == 0, .right = arrow == 1, .down = arrow == 2, .left = arrow == 3};
    input.gait[chosen / ARROW_COUNT] = chosen / ARROW_COUNT != now->gait;
    return input;
}
