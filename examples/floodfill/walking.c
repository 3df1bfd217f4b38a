/* How players and enemies get about. It is all whole numbers, so it is the same everywhere. */
#include "rules.h"

int floodfill_x(const walker *body) {
    return body->cell % BOARD_SIDE * 256 -
           heading_x(body->heading) * body->stride * 256 / body->pace;
}

int floodfill_y(const walker *body) {
    return body->cell / BOARD_SIDE * 256 -
           heading_y(body->heading) * body->stride * 256 / body->pace;
}

bool floodfill_walk(walker *body, const uint8_t *tiles, int way) {
    int next = cell_beside(body->cell, way);
    if (!is_walkable(tiles, next)) {
        return false;
    }
    *body = (walker){(uint8_t)next, (uint8_t)way, body->pace, body->pace};
    return true;
}

static int distance_to_players(const shift *now, int cell) {
    int nearest = 2 * BOARD_SIDE;
    for (const lamplighter *each = now->players; each < now->players + FLOODFILL_PLAYERS; each++) {
        int distance = flood_distance(cell, each->body.cell);
        if (each->joined && each->shield == 0 && distance < nearest) {
            nearest = distance;
        }
    }
    return nearest;
}

static int appeal(const shift *now, const enemy *steered, int way) {
    int next = cell_beside(steered->body.cell, way);
    int turn = (way - steered->body.heading + HEADING_COUNT) % HEADING_COUNT;
    int habit = turn == 0 ? 5 : turn == 2 ? -30 : 0;
    switch (steered->kind) {
    case ENEMY_CRAWLER:
        return habit + (now->tiles[next] == TILE_LIT ? -60 : 0);
    case ENEMY_MUNCHER:
        return habit + (now->tiles[next] == TILE_LIT ? 4 : 0);
    default:
        return habit - 6 * distance_to_players(now, next);
    }
}

void floodfill_steer(shift *now, enemy *steered) {
    int best_way = steered->body.heading, best = INT16_MIN;
    for (int way = 0; way < HEADING_COUNT; way++) {
        if (is_walkable(now->tiles, cell_beside(steered->body.cell, way))) {
            int whim = tas_random_range(&now->random, 0, 11);
            int liking = appeal(now, steered, way) + whim;
            if (liking > best) {
                best = liking;
                best_way = way;
            }
        }
    }
    floodfill_walk(&steered->body, now->tiles, best_way);
}
