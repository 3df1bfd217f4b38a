#include "game.h"

int main(int argc, char **argv) {
    return player_main(&floodfill_game, argc, argv);
}
