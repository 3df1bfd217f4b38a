#ifndef GAMESHOW_PRIZES_H
#define GAMESHOW_PRIZES_H

#include "scene.h"

enum {
    PRIZE_COUNT = 3,
    FRAMES_PER_PRIZE = 170
};

typedef struct prizes {
    uint8_t unveiled;
} prizes;

#endif
