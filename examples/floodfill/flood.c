#include "flood.h"

#include <stdlib.h>

int flood_distance(int from, int to) {
    return abs(from % BOARD_SIDE - to % BOARD_SIDE) + abs(from / BOARD_SIDE - to / BOARD_SIDE);
}

bool flood_leaks_at(const uint8_t tiles[BOARD_CELLS], int cell) {
    for (int way = 0; way < HEADING_COUNT && tiles[cell] == TILE_DARK; way++) {
        if (!is_panel(tiles, cell_beside(cell, way))) {
            return true;
        }
    }
    return false;
}

/* Clears `start`, and all the marked cells that are joined to it. A cell is cleared as it is
 * stacked, so none is stacked twice. */
static void drain(bool marked[BOARD_CELLS], int start) {
    uint8_t stack[BOARD_CELLS];
    int height = 0;
    marked[start] = false;
    stack[height++] = (uint8_t)start;
    while (height > 0) {
        int cell = stack[--height];
        for (int way = 0; way < HEADING_COUNT; way++) {
            int next = cell_beside(cell, way);
            if (next != NO_CELL && marked[next]) {
                marked[next] = false;
                stack[height++] = (uint8_t)next;
            }
        }
    }
}

int flood_find_enclosed(const uint8_t tiles[BOARD_CELLS], bool enclosed[BOARD_CELLS]) {
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        enclosed[cell] = tiles[cell] == TILE_DARK;
    }
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        if (enclosed[cell] && flood_leaks_at(tiles, cell)) {
            drain(enclosed, cell);
        }
    }
    int count = 0;
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        count += enclosed[cell];
    }
    return count;
}

int flood_count(const uint8_t tiles[BOARD_CELLS], tile kind) {
    int count = 0;
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        count += tiles[cell] == kind;
    }
    return count;
}

/* Whatever can be enclosed can also be walked on, so walking is all that counts. */
int flood_count_lightable(const uint8_t tiles[BOARD_CELLS], int start) {
    bool cut_off[BOARD_CELLS];
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        cut_off[cell] = is_walkable(tiles, cell);
    }
    drain(cut_off, start);
    int count = 0;
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        count += is_panel(tiles, cell) && !cut_off[cell];
    }
    return count;
}
