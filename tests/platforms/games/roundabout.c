#include "roundabout/rules.h"
#include "rules.h"

game linked_rules(void) {
    return roundabout_game;
}
