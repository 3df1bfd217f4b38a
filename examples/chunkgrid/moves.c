#include "moves.h"

// clang-format off
#define ORTHOGONAL {0, -1}, {1, 0}, {0, 1}, {-1, 0}
#define DIAGONAL {1, -1}, {1, 1}, {-1, 1}, {-1, -1}
#define VAULT {0, -2}, {2, 0}, {0, 2}, {-2, 0}
#define LEFT_HOOK {-1, -2}, {2, -1}, {1, 2}, {-2, 1}
#define RIGHT_HOOK {1, -2}, {2, 1}, {-1, 2}, {-2, -1}

const gait chunkgrid_gaits[GAIT_COUNT] = {
    {"Step", 0, {ORTHOGONAL}},
    {"Slant", 30, {DIAGONAL}},
    {"Vault", 200, {VAULT}},
    {"Left hook", 700, {LEFT_HOOK}},
    {"Right hook", 1800, {RIGHT_HOOK}},
};

const breed chunkgrid_breeds[THING_COUNT] = {
    [THING_PLODDER] = {"Plodder", 20, 4, {ORTHOGONAL}},
    [THING_SIDLER] = {"Sidler", 30, 4, {DIAGONAL}},
    [THING_SPRINGER] = {"Springer", 40, 4, {VAULT}},
    [THING_NAG] = {"Nag", 60, 8, {LEFT_HOOK, RIGHT_HOOK}},
    [THING_BARON] = {"Baron", 80, 8, {ORTHOGONAL, DIAGONAL}},
    [THING_TYRANT] = {"Tyrant", 120, 16, {ORTHOGONAL, DIAGONAL, LEFT_HOOK, RIGHT_HOOK}},
};
// clang-format on

int moves_choose(const chunk_grid *grid, spot at, spot prey) {
    const breed *kind = &chunkgrid_breeds[grid_get(grid, at)];
    int chosen = NO_MOVE;
    int64_t nearest = INT64_MAX;
    for (int i = 0; i < kind->move_count; i++) {
        spot to = spot_plus(at, kind->moves[i]);
        int64_t x = to.x - prey.x, y = to.y - prey.y;
        if (x * x + y * y < nearest && grid_get(grid, to) == THING_FLOOR) {
            nearest = x * x + y * y;
            chosen = i;
        }
    }
    return chosen;
}

bool moves_threaten(const chunk_grid *grid, spot at) {
    for (int32_t y = -LONGEST_MOVE; y <= LONGEST_MOVE; y++) {
        for (int32_t x = -LONGEST_MOVE; x <= LONGEST_MOVE; x++) {
            const breed *kind = &chunkgrid_breeds[grid_get(grid, spot_plus(at, (spot){x, y}))];
            for (int i = 0; i < kind->move_count; i++) {
                if (kind->moves[i].x == -x && kind->moves[i].y == -y) {
                    return true;
                }
            }
        }
    }
    return false;
}
