#include "classes.hpp"

namespace game {

Ship flagship;
Ghost ghost;
int32_t Ship::launched;

template <int Depth> struct Deep { Deep<Depth - 1> inner; };
template <> struct Deep<1> { int8_t leaf; };
Deep<15> deep;
Deep<16> too_deep;

template <int Depth> struct Wide { Wide<Depth - 1> a, b, c, d; };
template <> struct Wide<0> { int8_t leaf; };
Wide<8> too_wide;

template <typename Item> struct Census { static int32_t total; };
template <typename Item> int32_t Census<Item>::total;
template <typename Item> using Four = Pool<Pool<Pool<Pool<Item, 1>, 1>, 1>, 1>;
template struct Census<Four<Four<Four<Four<Four<Tag>>>>>>;

int32_t Ship::fly() {
    static volatile int32_t flights;
    flights = flights + 1;
    return ++secret;
}

} // namespace game
