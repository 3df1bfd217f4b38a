#ifndef TESTS_PLATFORMS_GAMES_RULES_H
#define TESTS_PLATFORMS_GAMES_RULES_H

#include "player/game.h"

/* The game that this program is linked with: its name, version, input, and `create`, `destroy` and
 * `step`. The state that `create` makes does not matter, as the movie's origin replaces it. */
game linked_rules(void);

#endif
