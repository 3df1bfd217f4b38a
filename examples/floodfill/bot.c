/* The bot walks to the nearest leak, around the enemies. With the leaks lit, the rest fills. */
#include "rules.h"

enum {
    PATIENCE_TICKS = 90,
    NO_HEADING = -1
};

static int distance_to_enemies(const shift *now, int cell) {
    int nearest = 2 * BOARD_SIDE;
    for (const enemy *each = now->enemies; each < now->enemies + MOST_ENEMIES; each++) {
        int distance = flood_distance(cell, each->body.cell);
        if (each->kind != ENEMY_NONE && distance < nearest) {
            nearest = distance;
        }
    }
    return nearest;
}

/* Searches breadth first. The players try headings in different orders, so that they part. */
static int way_to_leak(const shift *now, int player) {
    const lamplighter *self = &now->players[player];
    uint8_t queue[BOARD_CELLS] = {self->body.cell}, first_ways[BOARD_CELLS] = {0};
    bool seen[BOARD_CELLS] = {false};
    seen[self->body.cell] = true;
    int clearance = self->shield > TICKS_PER_SECOND / 2 ? 0 : 2;
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int turn = 0; turn < HEADING_COUNT; turn++) {
            int way =
                (self->body.heading + (player == 0 ? turn : HEADING_COUNT - turn)) % HEADING_COUNT;
            int next = cell_beside(queue[head], way);
            if (!is_walkable(now->tiles, next) || seen[next]) {
                continue;
            }
            seen[next] = true;
            if (distance_to_enemies(now, next) < clearance) {
                continue;
            }
            first_ways[next] = head == 0 ? (uint8_t)way : first_ways[queue[head]];
            if (flood_leaks_at(now->tiles, next)) {
                return first_ways[next];
            }
            queue[tail++] = (uint8_t)next;
        }
    }
    return NO_HEADING;
}

static int way_to_safety(const shift *now, int cell) {
    int best_way = NO_HEADING, best = distance_to_enemies(now, cell);
    for (int way = 0; way < HEADING_COUNT; way++) {
        int next = cell_beside(cell, way);
        if (is_walkable(now->tiles, next) && distance_to_enemies(now, next) > best) {
            best = distance_to_enemies(now, next);
            best_way = way;
        }
    }
    return best_way;
}

pad floodfill_bot(const floodfill *self, int player) {
    const shift *now = &self->shift;
    const walker *body = &now->players[player].body;
    if (now->phase != SHIFT_PLAYING) {
        bool waiting = now->phase != SHIFT_READY && now->phase != SHIFT_CLEARED;
        return (pad){.start = waiting && now->clock - now->phase_began >= PATIENCE_TICKS};
    }
    int way = body->heading;
    if (body->stride <= 1) {
        way = way_to_leak(now, player);
    }
    if (way == NO_HEADING) {
        way = way_to_safety(now, body->cell);
    }
    return (pad){.up = way == HEADING_UP,
                 .right = way == HEADING_RIGHT,
                 .down = way == HEADING_DOWN,
                 .left = way == HEADING_LEFT,
                 .start = !now->players[player].joined};
}
