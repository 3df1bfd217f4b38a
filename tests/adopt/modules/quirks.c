#define _GNU_SOURCE

#include "quirks.h"

#include "game.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

const imports quirks = {
    malloc,         calloc,  realloc,  reallocarray, free,           aligned_alloc,
    posix_memalign, strndup, asprintf, getline,      getdelim,       mmap,
    mremap,         munmap,  rand,     time,         pthread_create,
};

_Thread_local uint32_t steps;
static uint32_t *hoard;

static void crash(void) {
    abort();
}

__attribute__((destructor)) static void crash_too(void) {
    abort();
}

__attribute__((constructor)) static void start(void) {
    hoard = calloc(1, 100000);
    hoard[0] = (uint32_t)atexit(crash);
}

/* Like most games, it does not check what malloc gives. An input of 1 shows its thread's state. */
void game_step(uint8_t input) {
    uint32_t sum = hoard[0] + input;
    hoard = malloc(input * 4096U + 8);
    hoard[0] = sum;
    hoard[1] = input == 1 ? ++steps : 0;
}

uint64_t game_digest(void) {
    return hoard[0];
}
