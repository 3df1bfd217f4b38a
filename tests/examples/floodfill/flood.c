#include "floodfill/flood.h"
#include "support/support.h"

static uint8_t tile_at(const uint8_t *tiles, int x, int y) {
    return x < 0 || y < 0 || x >= BOARD_SIDE || y >= BOARD_SIDE ? TILE_HOLE
                                                                : tiles[y * BOARD_SIDE + x];
}

/* Turns dark panels into holes for as long as any touches what is not a panel. */
static void erode(uint8_t *tiles) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < BOARD_CELLS; cell++) {
            int x = cell % BOARD_SIDE, y = cell / BOARD_SIDE;
            uint8_t around[] = {tile_at(tiles, x - 1, y), tile_at(tiles, x + 1, y),
                                tile_at(tiles, x, y - 1), tile_at(tiles, x, y + 1)};
            for (size_t i = 0; i < TAS_COUNT(around); i++) {
                if (tiles[cell] == TILE_DARK && around[i] != TILE_DARK && around[i] != TILE_LIT) {
                    tiles[cell] = TILE_HOLE;
                    changed = true;
                }
            }
        }
    }
}

Test(flood, agrees_with_a_brute_force_oracle_on_random_boards) {
    static const uint8_t obstacles[] = {TILE_HOLE, TILE_WALL, TILE_CATWALK};
    uint64_t seed = 1;
    int boards_with_fills = 0;
    for (int board = 0; board < 10000; board++) {
        uint8_t tiles[BOARD_CELLS], left[BOARD_CELLS];
        size_t lit = random_below(&seed, 80), blocked = random_below(&seed, 12);
        for (int cell = 0; cell < BOARD_CELLS; cell++) {
            size_t roll = random_below(&seed, 100);
            tiles[cell] = roll < blocked         ? obstacles[roll % 3]
                          : roll < blocked + lit ? TILE_LIT
                                                 : TILE_DARK;
        }
        memcpy(left, tiles, sizeof left);
        erode(left);
        bool enclosed[BOARD_CELLS];
        int count = flood_find_enclosed(tiles, enclosed);
        for (int cell = 0; cell < BOARD_CELLS; cell++) {
            REQUIRE(enclosed[cell] == (left[cell] == TILE_DARK), "board %d, cell %d", board, cell);
        }
        REQUIRE(count == flood_count(left, TILE_DARK), "board %d", board);
        boards_with_fills += count > 0;
    }
    cr_assert_gt(boards_with_fills, 5000);
}

Test(flood, the_edge_of_the_board_closes_no_loop) {
    uint8_t tiles[BOARD_CELLS];
    bool enclosed[BOARD_CELLS];
    memset(tiles, TILE_DARK, sizeof tiles);
    tiles[1] = tiles[BOARD_SIDE] = TILE_LIT;
    cr_assert_eq(flood_find_enclosed(tiles, enclosed), 0);
}

Test(flood, a_loop_needs_no_corners) {
    uint8_t tiles[BOARD_CELLS];
    bool enclosed[BOARD_CELLS];
    memset(tiles, TILE_DARK, sizeof tiles);
    for (int way = 0; way < HEADING_COUNT; way++) {
        tiles[cell_beside(40, way)] = TILE_LIT;
    }
    cr_assert_eq(flood_find_enclosed(tiles, enclosed), 1);
    cr_assert(enclosed[40]);
}
