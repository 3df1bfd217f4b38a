#include "zoo.h"

struct item {
    float weight;
};

static volatile struct item item;
vec2 gate;

int keeper_step(int by) {
    item.weight += (float)by;
    return by;
}
