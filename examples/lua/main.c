#include "moths.h"

int main(int argc, char **argv) {
    game drawn = moths_game;
    drawn.draw = moths_draw;
    return player_main(&drawn, argc, argv);
}
