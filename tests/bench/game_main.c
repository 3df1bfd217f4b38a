/* Takes the player's place in an example game's program, which makes that game a workload. */
#include "command.h"
#include "running.h"

#include "player/game.h"

int player_main(const game *example, int argc, char **argv) {
    running_set_example(example);
    return bench_main(argc, argv);
}
