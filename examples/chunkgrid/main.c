#include "game.h"

int main(int argc, char **argv) {
    return player_main(&chunkgrid_game, argc, argv);
}
