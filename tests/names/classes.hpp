#ifndef TESTS_CLASSES_HPP
#define TESTS_CLASSES_HPP

#include <cstdint>
#include <vector>

namespace game {

struct Tag {};

struct Body : Tag {
    virtual ~Body();
    int32_t health = 0;
    int8_t id = 0;
};

template <typename Item, int Size> struct Pool { Item items[Size]; };

class Ship : public Body {
  public:
    int8_t id = 0;
    Pool<uint16_t, 2> bays{};
    std::vector<int> route;
    static int32_t launched;
    int32_t fly();

  private:
    int32_t secret = 0;
};

struct Ghost : virtual Body {
    int32_t fade = 0;
};

} // namespace game

#endif
