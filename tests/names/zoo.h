/* A type of each sort that debug information can tell of. */
#ifndef TESTS_ZOO_H
#define TESTS_ZOO_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
} vec2;

typedef enum weapon {
    WEAPON_NONE = -1,
    WEAPON_BOW
} weapon;

typedef struct player_s {
    bool alive;
    int16_t ammo[2][3];
    vec2 position;
    struct player_s *target;
    weapon held;
    char name[8];
    uintptr_t cookie;
    unsigned team : 3, rank : 5;
    double fuel;
    unsigned shy : 1;
    struct {
        uint8_t item;
        uint64_t since;
    } pockets[2][2];
    union {
        uint32_t rgba;
        uint8_t channels[4];
    };
    union {
        uint8_t small;
        uint32_t large;
    } tagged;
    union {
        void (*think)(void);
        uint64_t raw;
    } action;
} player_t;

struct level {
    player_t boss;
    vec2 spawns[3];
    long double tide;
    _Complex float wave;
};

struct packet {
    int32_t length;
    uint8_t bytes[];
};

struct handle {
    void *object;
};

int zoo_step(int by);
int keeper_step(int by);

#endif
