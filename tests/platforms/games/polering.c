#include "polering/rules.h"
#include "rules.h"

game linked_rules(void) {
    return polering_game;
}
