/* A game that is ready for netplay. There is no network here, and there need not be:
 *
 * - One input holds every player's pad, so a timeline and a match run the same step function.
 * - Who is playing follows from the input, so joining and leaving roll back like anything else.
 * - Sounds are events, so a match can play each once, however often its frame is simulated.
 * - The levels are state, so a movie or a peer needs no file. blocks.c checks what they send. */
#include "rules.h"

#include <stdlib.h>
#include <string.h>

enum {
    STARTING_LIVES = 3,
    PLAYER_PACE = 9,
    TOUCHING = 150, /* in 256ths of a cell */
    HURRY_SECONDS = 10,
    PANEL_POINTS = 10,
    ENEMY_POINTS = 250,
    SECOND_POINTS = 20
};

static void emit(tas_step *step, floodfill_sound heard) {
    uint8_t event = (uint8_t)heard;
    tas_step_emit(step, &event, sizeof event);
}

static void enter(shift *now, shift_phase phase) {
    now->phase = (uint8_t)phase;
    now->phase_began = now->clock;
}

static void add_burst(shift *now, burst_kind kind, int cell, uint32_t points) {
    now->bursts[now->next_burst] = (burst){(uint8_t)kind, (uint8_t)cell, points, now->clock};
    now->next_burst = (uint8_t)((now->next_burst + 1) % MOST_BURSTS);
}

int floodfill_goal(const level *played) {
    return (flood_count(played->tiles, TILE_DARK) * played->goal + 99) / 100;
}

uint32_t floodfill_score(const shift *now) {
    return now->players[0].score + now->players[1].score;
}

uint32_t floodfill_seconds_left(const shift *now) {
    return (now->ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void place_player(floodfill *self, int index) {
    lamplighter *player = &self->shift.players[index];
    uint8_t start = self->campaign.levels[self->shift.level].starts[index];
    player->body = (walker){start, HEADING_DOWN, 0, PLAYER_PACE};
    player->wish = 0;
}

static void set_up_level(floodfill *self, int index) {
    static const uint8_t paces[ENEMY_KIND_COUNT] = {1, 16, 22, 19};
    shift *now = &self->shift;
    const level *next = &self->campaign.levels[index];
    now->level = (uint8_t)index;
    now->ticks_left = (uint32_t)next->seconds * TICKS_PER_SECOND;
    memcpy(now->tiles, next->tiles, sizeof now->tiles);
    memset(now->changed_at, 0, sizeof now->changed_at);
    for (int i = 0; i < MOST_ENEMIES; i++) {
        uint8_t kind = next->enemy_kinds[i];
        now->enemies[i] = (enemy){{next->enemy_cells[i], HEADING_DOWN, 0, paces[kind]}, kind};
    }
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        place_player(self, i);
        now->players[i].shield = 0;
    }
}

void floodfill_begin(floodfill *self, uint64_t seed) {
    memset(&self->shift, 0, sizeof self->shift);
    tas_random_seed(&self->shift.random, seed, 0);
    self->shift.lives = STARTING_LIVES;
    set_up_level(self, 0);
}

static void start_level(floodfill *self, int index, tas_step *step) {
    set_up_level(self, index);
    enter(&self->shift, SHIFT_READY);
    emit(step, HEAR_READY);
}

static void restart(floodfill *self, tas_step *step) {
    self->shift.lives = STARTING_LIVES;
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        self->shift.players[i].score = 0;
    }
    start_level(self, 0, step);
}

static uint8_t headings_of(const pad *keys) {
    return (uint8_t)(keys->up << HEADING_UP | keys->right << HEADING_RIGHT |
                     keys->down << HEADING_DOWN | keys->left << HEADING_LEFT);
}

/* A player joins by pressing a key or by being connected, and leaves with the connection. */
static void read_pad(floodfill *self, int index, const floodfill_input *input, tas_step *step) {
    lamplighter *player = &self->shift.players[index];
    uint8_t held = headings_of(&input->players[index]);
    bool connected = input->connected[index];
    if (player->connected && !connected) {
        player->joined = false;
    } else if (!player->joined && (connected || held || input->players[index].start)) {
        player->joined = true;
        player->shield = SHIELD_TICKS - STUN_TICKS;
        place_player(self, index);
        emit(step, HEAR_JOIN);
    }
    uint8_t pressed = (uint8_t)(held & ~player->held);
    if (pressed && self->shift.phase == SHIFT_PLAYING) {
        player->wish = pressed;
    }
    player->held = held;
    player->connected = connected;
}

/* Each enemy that one fill catches is worth more than the last. */
static void zap_enemies(shift *now, lamplighter *player, const bool *enclosed, tas_step *step) {
    uint32_t points = 0;
    for (enemy *each = now->enemies; each < now->enemies + MOST_ENEMIES; each++) {
        if (each->kind != ENEMY_NONE && enclosed[each->body.cell]) {
            each->kind = ENEMY_NONE;
            points += ENEMY_POINTS;
            player->score += points;
            add_burst(now, BURST_ZAP, each->body.cell, points);
        }
    }
    if (points > 0) {
        emit(step, HEAR_ZAP);
    }
}

static void fill_enclosed(shift *now, lamplighter *player, tas_step *step) {
    bool enclosed[BOARD_CELLS];
    uint32_t count = (uint32_t)flood_find_enclosed(now->tiles, enclosed);
    if (count == 0) {
        return;
    }
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        if (enclosed[cell]) {
            now->tiles[cell] = TILE_LIT;
            now->changed_at[cell] = now->clock + (uint32_t)flood_distance(player->body.cell, cell);
        }
    }
    uint32_t points = count * (PANEL_POINTS + count / 4); /* one big loop beats two small ones */
    player->score += points;
    add_burst(now, BURST_FILL, player->body.cell, points);
    emit(step, HEAR_FILL);
    zap_enemies(now, player, enclosed, step);
}

static bool walk_any(shift *now, walker *body, uint8_t headings) {
    for (int turn = 0; turn < HEADING_COUNT; turn++) {
        int way = (body->heading + turn) % HEADING_COUNT;
        if ((headings >> way & 1) && floodfill_walk(body, now->tiles, way)) {
            return true;
        }
    }
    return false;
}

static void move_player(shift *now, lamplighter *player, tas_step *step) {
    walker *body = &player->body;
    if (player->shield > 0 && --player->shield > SHIELD_TICKS - STUN_TICKS) {
        return;
    }
    if (body->stride > 0 && --body->stride > 0) {
        return;
    }
    if (now->tiles[body->cell] == TILE_DARK) {
        now->tiles[body->cell] = TILE_LIT;
        now->changed_at[body->cell] = now->clock;
        player->score += PANEL_POINTS;
        emit(step, HEAR_LIGHT);
        fill_enclosed(now, player, step);
    }
    /* A turn that is blocked waits for the next opening, as long as its key is held. */
    if (walk_any(now, body, player->wish)) {
        player->wish = 0;
    } else {
        player->wish &= player->held;
        walk_any(now, body, player->held);
    }
}

static void move_enemy(shift *now, enemy *moved, tas_step *step) {
    walker *body = &moved->body;
    if (body->stride > 0 && --body->stride > 0) {
        return;
    }
    if (moved->kind == ENEMY_MUNCHER && now->tiles[body->cell] == TILE_LIT) {
        now->tiles[body->cell] = TILE_DARK;
        now->changed_at[body->cell] = now->clock;
        emit(step, HEAR_MUNCH);
    }
    floodfill_steer(now, moved);
}

static bool is_caught(const shift *now, const lamplighter *player) {
    for (const enemy *each = now->enemies; each < now->enemies + MOST_ENEMIES; each++) {
        if (each->kind != ENEMY_NONE &&
            abs(floodfill_x(&each->body) - floodfill_x(&player->body)) < TOUCHING &&
            abs(floodfill_y(&each->body) - floodfill_y(&player->body)) < TOUCHING) {
            return true;
        }
    }
    return false;
}

static void judge(floodfill *self, tas_step *step) {
    shift *now = &self->shift;
    if (flood_count(now->tiles, TILE_LIT) >= floodfill_goal(&self->campaign.levels[now->level])) {
        for (lamplighter *each = now->players; each < now->players + FLOODFILL_PLAYERS; each++) {
            each->score += each->joined ? floodfill_seconds_left(now) * SECOND_POINTS : 0;
        }
        now->lives = (uint8_t)(now->lives + (now->lives < MOST_LIVES));
        enter(now, SHIFT_CLEARED);
        emit(step, HEAR_CLEARED);
    } else if (now->lives == 0 || now->ticks_left == 0 || --now->ticks_left == 0) {
        enter(now, SHIFT_LOST);
        emit(step, HEAR_LOST);
    } else if (now->ticks_left <= HURRY_SECONDS * TICKS_PER_SECOND &&
               now->ticks_left % TICKS_PER_SECOND == 0) {
        emit(step, HEAR_HURRY);
    }
    if (floodfill_score(now) > now->best) {
        now->best = floodfill_score(now);
    }
}

static void play(floodfill *self, tas_step *step) {
    shift *now = &self->shift;
    for (enemy *each = now->enemies; each < now->enemies + MOST_ENEMIES; each++) {
        if (each->kind != ENEMY_NONE) {
            move_enemy(now, each, step);
        }
    }
    for (lamplighter *each = now->players; each < now->players + FLOODFILL_PLAYERS; each++) {
        if (!each->joined) {
            continue;
        }
        move_player(now, each, step);
        if (each->shield == 0 && now->lives > 0 && is_caught(now, each)) {
            now->lives--;
            each->shield = SHIELD_TICKS;
            add_burst(now, BURST_HURT, each->body.cell, 0);
            emit(step, HEAR_HURT);
        }
    }
    judge(self, step);
}

static void leave_level(floodfill *self, tas_step *step) {
    if (self->shift.level + 1 < self->campaign.count) {
        start_level(self, self->shift.level + 1, step);
    } else {
        enter(&self->shift, SHIFT_WON);
        emit(step, HEAR_WON);
    }
}

tas_status floodfill_step(void *self, const void *input, tas_step *step) {
    shift *now = &((floodfill *)self)->shift;
    const floodfill_input *keys = input;
    bool start = keys->players[0].start || keys->players[1].start;
    uint32_t waited = ++now->clock - now->phase_began;
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        read_pad(self, i, keys, step);
    }
    switch (now->phase) {
    case SHIFT_READY:
        if (waited >= READY_TICKS) {
            enter(now, SHIFT_PLAYING);
        }
        break;
    case SHIFT_PLAYING:
        play(self, step);
        break;
    case SHIFT_CLEARED:
        if (waited >= CLEARED_TICKS) {
            leave_level(self, step);
        }
        break;
    default:
        if (start && (now->phase == SHIFT_TITLE || waited >= RESTART_TICKS)) {
            restart(self, step);
        }
    }
    return TAS_OK;
}
