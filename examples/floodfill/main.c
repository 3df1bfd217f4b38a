/* All that Floodfill adds for netplay. */
#include "draw.h"
#include "game.h"
#include "player/net/net.h"

static void gather_controls(void *input, int player) {
    pad *pads = ((floodfill_input *)input)->players;
    pads[player] = (pad){.up = pads[0].up || pads[1].up,
                         .right = pads[0].right || pads[1].right,
                         .down = pads[0].down || pads[1].down,
                         .left = pads[0].left || pads[1].left,
                         .start = pads[0].start || pads[1].start};
}

static void bot(const void *self, void *input, int player) {
    ((floodfill_input *)input)->players[player] = floodfill_bot(self, player);
}

int main(int argc, char **argv) {
    net_game net = {.game = &floodfill_game,
                    .players_field = "players",
                    .connected_field = "connected",
                    .player_color = floodfill_player_color,
                    .gather_controls = gather_controls,
                    .bot = bot};
    return net_main(&net, argc, argv);
}
