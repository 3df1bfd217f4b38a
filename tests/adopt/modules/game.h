/* What the tests' games export. None of them knows of libtasline. */
#ifndef TESTS_ADOPT_GAME_H
#define TESTS_ADOPT_GAME_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void game_step(uint8_t input);

/* Of all that the game holds, by following its pointers. It changes nothing. */
uint64_t game_digest(void);

#ifdef __cplusplus
}
#endif

static inline uint64_t mix(uint64_t digest, uint64_t value) {
    return (digest ^ value ^ digest >> 29) * 0x9E3779B97F4A7C15U + 1;
}

#endif
