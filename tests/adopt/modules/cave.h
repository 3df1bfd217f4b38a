#ifndef TESTS_ADOPT_CAVE_H
#define TESTS_ADOPT_CAVE_H

#include <stdint.h>

typedef struct bat {
    struct bat *next;
    char *name;
    uint32_t life;
} bat;

typedef struct player {
    int32_t ammo;
    bat *target;
} player;

extern player players[2];
extern uint32_t frames_drawn;

void cave_draw(uint8_t shade);

#endif
