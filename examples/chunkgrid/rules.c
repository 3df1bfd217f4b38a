/* Undo in a turn-based game, with no undo code: no stack of commands, and no inverse of a stomp.
 * The state notes when the latest turn was taken, and undo seeks to just before it. The state there
 * notes the turn before that, and so on back to the title. Stomped enemies return, and chunks that
 * were made since are gone, because the world is a block like any other. */
#include "rules.h"

#include <string.h>

enum {
    BATTERY_POINTS = 10
};

tas_status chunkgrid_undo(const chunkgrid *self, tas_timeline *timeline) {
    if (self->trek.turned_at == 0) {
        return TAS_OK;
    }
    tas_frame since = self->trek.clock - self->trek.turned_at;
    return tas_timeline_seek(timeline, tas_timeline_frame(timeline) - since - 1);
}

static void emit(tas_step *step, chunkgrid_sound heard) {
    uint8_t event = (uint8_t)heard;
    tas_step_emit(step, &event, sizeof event);
}

int chunkgrid_gait_count(uint32_t score) {
    int count = 1;
    while (count < GAIT_COUNT && score >= chunkgrid_gaits[count].points) {
        count++;
    }
    return count;
}

static int32_t cells_along(int32_t pixels) {
    return (pixels + (pixels < 0 ? -CELL_PITCH : CELL_PITCH) / 2) / CELL_PITCH;
}

spot chunkgrid_cell_under(int32_t x, int32_t y) {
    return (spot){cells_along(x - STOMPER_X), cells_along(y - STOMPER_Y)};
}

static tas_status enter_new_world(chunkgrid *self) {
    trek last = self->trek;
    grid_reset(&self->world, tas_random_bits(&last.random));
    self->trek =
        (trek){.random = last.random, .clock = last.clock, .best = last.best, .power = FULL_POWER};
    return grid_approach(&self->world, self->trek.at, SIGHT);
}

tas_status chunkgrid_begin(chunkgrid *self, uint64_t seed) {
    tas_random_seed(&self->trek.random, seed, 0);
    return enter_new_world(self);
}

static void award(trek *now, uint32_t points) {
    uint32_t before = now->score;
    now->gained = points;
    now->score += points;
    now->best = now->score > now->best ? now->score : now->best;
    bool crowned = before < CROWN_POINTS && now->score >= CROWN_POINTS;
    if (crowned || chunkgrid_gait_count(now->score) > chunkgrid_gait_count(before)) {
        now->prize = (uint8_t)(crowned ? GAIT_COUNT : chunkgrid_gait_count(now->score) - 1);
        now->prize_at = now->clock;
    }
}

/* A move costs one power; a stomp or a battery refills it. Stomps in a row multiply. */
static void land(chunkgrid *self) {
    trek *now = &self->trek;
    thing below = grid_get(&self->world, now->at);
    grid_set(&self->world, now->at, THING_FLOOR);
    now->landed_on = (uint8_t)below;
    now->power = (uint8_t)(below == THING_FLOOR ? now->power - 1 : FULL_POWER);
    now->streak = (uint8_t)(is_enemy(below) ? now->streak + (now->streak < MOST_STREAK) : 0);
    award(now,
          below == THING_BATTERY ? BATTERY_POINTS : chunkgrid_breeds[below].points * now->streak);
}

static void move_enemy(chunkgrid *self, spot offset) {
    trek *now = &self->trek;
    spot from = spot_plus(now->at, offset);
    bool has_moved = now->arrivals[arrival_index(offset)] != 0;
    int chosen = has_moved ? NO_MOVE : moves_choose(&self->world, from, now->at);
    if (chosen != NO_MOVE) {
        thing kind = grid_get(&self->world, from);
        spot move = chunkgrid_breeds[kind].moves[chosen];
        grid_set(&self->world, from, THING_FLOOR);
        grid_set(&self->world, spot_plus(from, move), kind);
        now->arrivals[arrival_index(spot_plus(offset, move))] = (uint8_t)(chosen + 1);
    }
}

static void move_enemies(chunkgrid *self) {
    memset(self->trek.arrivals, 0, sizeof self->trek.arrivals);
    for (int32_t y = -WAKING; y <= WAKING; y++) {
        for (int32_t x = -WAKING; x <= WAKING; x++) {
            move_enemy(self, (spot){x, y});
        }
    }
}

void chunkgrid_hop(chunkgrid *self, spot hop) {
    trek *now = &self->trek;
    now->turned_at = now->clock;
    now->turns++;
    now->at = spot_plus(now->at, hop);
    now->hop = hop;
    land(self);
    move_enemies(self);
    if (is_enemy(grid_get(&self->world, now->at))) {
        now->phase = TREK_CAUGHT;
    } else if (now->power == 0) {
        now->phase = TREK_FLAT;
    }
}

static void sound_turn(const trek *now, tas_step *step) {
    if (now->landed_on == THING_FLOOR) {
        emit(step, now->power == 1 ? NOISE_LAST_HOP : NOISE_HOP);
    } else {
        emit(step, now->landed_on == THING_BATTERY ? NOISE_BATTERY : NOISE_STOMP);
    }
    if (now->phase != TREK_PLAYING) {
        emit(step, now->phase == TREK_FLAT ? NOISE_FLAT : NOISE_CAUGHT);
    } else if (now->prize_at == now->clock) {
        emit(step, now->prize == GAIT_COUNT ? NOISE_CROWN : NOISE_UNLOCK);
    }
}

static tas_status take_turn(chunkgrid *self, spot hop, tas_step *step) {
    spot to = spot_plus(self->trek.at, hop);
    if (grid_get(&self->world, to) == THING_GAP) {
        emit(step, NOISE_BUMP);
        return TAS_OK;
    }
    tas_status status = grid_approach(&self->world, to, SIGHT);
    if (status == TAS_OK) {
        chunkgrid_hop(self, hop);
        sound_turn(&self->trek, step);
    }
    return status;
}

static void choose_gait(trek *now, int index, tas_step *step) {
    bool unlocked = index < chunkgrid_gait_count(now->score);
    now->gait = unlocked ? (uint8_t)index : now->gait;
    emit(step, unlocked ? NOISE_GAIT : NOISE_BUMP);
}

/* A click reaches as far as any unlocked gait does. */
static tas_status click(chunkgrid *self, const chunkgrid_input *input, tas_step *step) {
    if (input->y >= GAIT_BAR_TOP) {
        int button = (input->x - GAIT_BAR_LEFT) / GAIT_BUTTON_PITCH;
        if (button >= 0 && button < GAIT_COUNT) {
            choose_gait(&self->trek, button, step);
        }
        return TAS_OK;
    }
    spot aim = chunkgrid_cell_under(input->x, input->y);
    for (int i = 0; i < chunkgrid_gait_count(self->trek.score) * ARROW_COUNT; i++) {
        spot hop = chunkgrid_gaits[i / ARROW_COUNT].moves[i % ARROW_COUNT];
        if (hop.x == aim.x && hop.y == aim.y) {
            return take_turn(self, hop, step);
        }
    }
    emit(step, NOISE_BUMP);
    return TAS_OK;
}

static tas_status play(chunkgrid *self, const chunkgrid_input *input, tas_step *step) {
    const bool arrows[ARROW_COUNT] = {input->up, input->right, input->down, input->left};
    for (int i = 0; i < GAIT_COUNT; i++) {
        if (input->gait[i]) {
            choose_gait(&self->trek, i, step);
        }
    }
    for (int i = 0; i < ARROW_COUNT; i++) {
        if (arrows[i]) {
            return take_turn(self, chunkgrid_gaits[self->trek.gait].moves[i], step);
        }
    }
    return input->click ? click(self, input, step) : TAS_OK;
}

/* Starting counts as a turn, so a restart by mistake can be undone too. */
static tas_status start(chunkgrid *self, tas_step *step) {
    tas_status status = self->trek.phase == TREK_TITLE ? TAS_OK : enter_new_world(self);
    self->trek.phase = TREK_PLAYING;
    self->trek.turned_at = self->trek.clock;
    emit(step, NOISE_START);
    return status;
}

tas_status chunkgrid_step(void *self, const void *input, tas_step *step) {
    trek *now = &((chunkgrid *)self)->trek;
    const chunkgrid_input *keys = input;
    now->clock++;
    if (now->phase == TREK_PLAYING) {
        return play(self, keys, step);
    }
    bool ready = now->phase == TREK_TITLE || now->clock - now->turned_at >= MOURNING_TICKS;
    return ready && (keys->start || keys->click) ? start(self, step) : TAS_OK;
}
