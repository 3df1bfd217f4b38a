/* Takes the player's place in an example game's program, which makes that game a workload. */
#include "command.h"
#include "running.h"

#include "player/net/net.h"

int player_main(const game *game, int argc, char **argv) {
    running_set_example(game);
    return bench_main(argc, argv);
}

int net_main(const net_game *net, int argc, char **argv) {
    return player_main(net->game, argc, argv);
}
