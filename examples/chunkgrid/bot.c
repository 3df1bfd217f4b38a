/* The bot keeps off threatened cells, stays in reach of a refill, and heads out. It does not
 * foresee the enemies' moves, and sooner or later they corner it. */
#include "rules.h"

enum {
    THINKING_TICKS = 24,
    PATIENCE_TICKS = 100,
    DOOMED = -1000
};

static int hop_count(const chunkgrid *self) {
    return chunkgrid_gait_count(self->trek.score) * ARROW_COUNT;
}

static spot hop_from(spot at, int index) {
    return spot_plus(at, chunkgrid_gaits[index / ARROW_COUNT].moves[index % ARROW_COUNT]);
}

/* Whether a battery other than `taken` is at most `hops` away. */
static bool reaches_battery(const chunkgrid *self, spot at, int hops, spot taken) {
    for (int i = 0; hops > 0 && i < hop_count(self); i++) {
        spot to = hop_from(at, i);
        thing held = grid_get(&self->world, to);
        if (held == THING_GAP || (to.x == taken.x && to.y == taken.y)) {
            continue;
        }
        if (held == THING_BATTERY || reaches_battery(self, to, hops - 1, taken)) {
            return true;
        }
    }
    return false;
}

/* Whether an enemy's answer to a hop `to` there would leave it open to a stomp. */
static bool lures(const chunkgrid *self, spot to) {
    for (int32_t i = 0; i < 7 * 7; i++) {
        spot from = spot_plus(to, (spot){i % 7 - 3, i / 7 - 3});
        int chosen = i == 7 * 7 / 2 ? NO_MOVE : moves_choose(&self->world, from, to);
        for (int hop = 0; chosen != NO_MOVE && hop < hop_count(self); hop++) {
            spot end =
                spot_plus(from, chunkgrid_breeds[grid_get(&self->world, from)].moves[chosen]);
            if (hop_from(to, hop).x == end.x && hop_from(to, hop).y == end.y) {
                return true;
            }
        }
    }
    return false;
}

static int32_t worth(const chunkgrid *self, spot to) {
    thing held = grid_get(&self->world, to);
    int power = held == THING_FLOOR ? self->trek.power - 1 : FULL_POWER;
    if (power == 0 || moves_threaten(&self->world, to)) {
        return DOOMED;
    }
    int32_t value = 2 * (grid_distance(to) - grid_distance(self->trek.at));
    value += is_enemy(held) ? 70 : held == THING_BATTERY ? 40 : 0;
    value += lures(self, to) ? 25 : 0;
    for (int hops = 1; hops <= power && hops < FULL_POWER; hops++) {
        if (reaches_battery(self, to, hops, to)) {
            return value + 40 - 6 * hops;
        }
    }
    return value;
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
        spot to = hop_from(now->at, i);
        int32_t value = grid_get(&self->world, to) == THING_GAP ? INT32_MIN : worth(self, to);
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
