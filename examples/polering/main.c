#include "draw.h"

int main(int argc, char **argv) {
    game drawn = polering_game;
    drawn.draw = polering_draw;
    return player_main(&drawn, argc, argv);
}
