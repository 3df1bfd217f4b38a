/* Plane geometry from operations that give the same bits everywhere. */
#ifndef GAMESHOW_VECTOR_H
#define GAMESHOW_VECTOR_H

#include "player/canvas.h"

#include <math.h>

static inline vec2 vec2_along(vec2 from, vec2 direction, float distance) {
    return (vec2){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline vec2 vec2_mix(vec2 from, vec2 to, float share) {
    return vec2_along(from, (vec2){to.x - from.x, to.y - from.y}, share);
}

static inline float vec2_distance(vec2 from, vec2 to) {
    float across = to.x - from.x;
    float down = to.y - from.y;
    return sqrtf(across * across + down * down);
}

/* Of length 1; to the right if the points are the same. */
static inline vec2 vec2_towards(vec2 from, vec2 to) {
    float distance = vec2_distance(from, to);
    if (distance < 0.001F) {
        return (vec2){1, 0};
    }
    return (vec2){(to.x - from.x) / distance, (to.y - from.y) / distance};
}

#endif
