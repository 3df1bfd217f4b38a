#include "floodfill/tiled.h"
#include "fuzz.h"

#include <string.h>

/* A level that is accepted must pass the game's own checks. */
static void check_level(floodfill *game) {
    tas_state *state, *other;
    tas_snapshot *snapshot;
    game->campaign.count = 1;
    floodfill_begin(game, 1);
    FUZZ_CHECK(is_walkable(game->shift.tiles, game->shift.players[1].body.cell));
    FUZZ_CHECK(tas_state_create(NULL, &state) == TAS_OK &&
               tas_state_create(NULL, &other) == TAS_OK);
    FUZZ_CHECK(floodfill_add_blocks(game, state) == TAS_OK);
    FUZZ_CHECK(floodfill_add_blocks(game, other) == TAS_OK);
    FUZZ_CHECK(tas_snapshot_take(state, &snapshot) == TAS_OK);
    FUZZ_CHECK(tas_state_restore(other, snapshot) == TAS_OK);
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(other);
    tas_state_destroy(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    floodfill game = {0};
    if (tiled_read("map", bytes, size, &game.campaign.levels[0]) == TAS_OK) {
        check_level(&game);
    } else {
        FUZZ_CHECK(strncmp(tas_last_error(), "map: ", 5) == 0);
    }
    return 0;
}
