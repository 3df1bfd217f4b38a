#include "classes.hpp"

namespace game {

Ship flagship;
Ghost ghost;
int32_t Ship::launched;

int32_t Ship::fly() {
    static volatile int32_t flights;
    flights = flights + 1;
    return ++secret;
}

} // namespace game
