/* The board, and the flood fill that finds which of its dark panels are enclosed. */
#ifndef FLOODFILL_FLOOD_H
#define FLOODFILL_FLOOD_H

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARD_SIDE = 16,
    BOARD_CELLS = BOARD_SIDE * BOARD_SIDE, /* row by row, so that a cell's index fits a byte */
    NO_CELL = -1
};

typedef enum tile {
    TILE_HOLE,
    TILE_DARK,
    TILE_LIT,
    TILE_WALL,
    TILE_CATWALK, /* can be walked on, but is no panel */
    TILE_COUNT
} tile;

typedef enum heading {
    HEADING_UP,
    HEADING_RIGHT,
    HEADING_DOWN,
    HEADING_LEFT,
    HEADING_COUNT
} heading;

static inline int heading_x(int way) {
    return (way == HEADING_RIGHT) - (way == HEADING_LEFT);
}

static inline int heading_y(int way) {
    return (way == HEADING_DOWN) - (way == HEADING_UP);
}

/* NO_CELL past the board's edge. */
static inline int cell_beside(int cell, int way) {
    int x = cell % BOARD_SIDE + heading_x(way), y = cell / BOARD_SIDE + heading_y(way);
    return x >= 0 && x < BOARD_SIDE && y >= 0 && y < BOARD_SIDE ? y * BOARD_SIDE + x : NO_CELL;
}

static inline bool is_panel(const uint8_t *tiles, int cell) {
    return cell != NO_CELL && (tiles[cell] == TILE_DARK || tiles[cell] == TILE_LIT);
}

static inline bool is_walkable(const uint8_t *tiles, int cell) {
    return is_panel(tiles, cell) || (cell != NO_CELL && tiles[cell] == TILE_CATWALK);
}

/* Steps from one cell to another, with nothing in the way. */
int flood_distance(int from, int to);

/* Whether the dark gets in here: a dark panel beside anything that is not a panel. */
bool flood_leaks_at(const uint8_t tiles[BOARD_CELLS], int cell);

/* Marks the dark panels that no leak reaches, and returns how many they are. */
int flood_find_enclosed(const uint8_t tiles[BOARD_CELLS], bool enclosed[BOARD_CELLS]);

int flood_count(const uint8_t tiles[BOARD_CELLS], tile kind);

/* How many panels somebody who starts at `start` could light, by walking and by enclosing. */
int flood_count_lightable(const uint8_t tiles[BOARD_CELLS], int start);

#endif
