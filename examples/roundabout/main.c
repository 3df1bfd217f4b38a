#include "draw.h"

int main(int argc, char **argv) {
    game drawn = roundabout_game;
    drawn.draw = roundabout_draw;
    return player_main(&drawn, argc, argv);
}
