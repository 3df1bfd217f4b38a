#include "springs.h"

#include "game.h"

#include <stdlib.h>

enum {
    SPRINGS = 16
};

uint32_t springs_pushes;
static uint32_t *lengths;

__attribute__((constructor)) static void make_springs(void) {
    lengths = calloc(SPRINGS, sizeof *lengths);
}

void springs_push(uint32_t force) {
    lengths[springs_pushes++ % SPRINGS] += force;
}

uint64_t springs_digest(void) {
    uint64_t digest = springs_pushes;
    for (size_t i = 0; i < SPRINGS; i++) {
        digest = mix(digest, lengths[i]);
    }
    return digest;
}
