#include "floodfill/game.h"
#include "support/support.h"

Test(keys, the_help_names_the_player_of_each_key_in_words) {
    cr_assert_gt(floodfill_game.binding_count, 0);
    for (size_t i = 0; i < floodfill_game.binding_count; i++) {
        const game_binding *binding = &floodfill_game.bindings[i];
        REQUIRE(binding->action, "the help would show %s", binding->control);
        cr_assert(strstr(binding->action, binding->gamepad == 0 ? "Player 1" : "Player 2"));
    }
}
