/* A game in C, written the old way. */
#define _GNU_SOURCE

#include "cave.h"

#include "game.h"
#include "springs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAP_SIZE = 3 * 4096
};

player players[2] = {{.ammo = 50}, {.ammo = 60}};
uint8_t rock[1 << 20]; /* large and quiet */
static bat *bats;
static uint8_t *map;
static uint8_t *trail;
static size_t trail_length;

static uint32_t roll(void) {
    static uint32_t seed = 7;
    seed = seed * 1664525 + 1013904223;
    return seed >> 8;
}

static void dig_new_map(void) {
    if (map) {
        munmap(map, MAP_SIZE);
    }
    map = mmap(NULL, MAP_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void hatch(void) {
    bat *born = malloc(sizeof *born);
    *born = (bat){.next = bats, .life = roll() % 30};
    if (born->life % 2 == 0 || asprintf(&born->name, "bat %u", roll()) < 0) {
        born->name = strdup("a bat with no name");
    }
    bats = players[born->life % 2].target = born;
}

/* The library's constructor has run before this one. */
__attribute__((constructor)) static void open_cave(void) {
    springs_push(1);
    dig_new_map();
    hatch();
}

static void age_bats(void) {
    for (bat **link = &bats; *link;) {
        bat *each = *link;
        each->name[0] ^= 1;
        if (each->life-- > 0) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        for (size_t i = 0; i < 2; i++) {
            players[i].target = players[i].target == each ? NULL : players[i].target;
        }
        free(each->name);
        free(each);
    }
}

void game_step(uint8_t input) {
    age_bats();
    if (input % 3 == 0) {
        hatch();
    }
    if (input < 16) {
        dig_new_map();
    }
    players[input % 2].ammo += input % 5 - 2;
    map[roll() % MAP_SIZE] += input;
    rock[roll() % sizeof rock] += input;
    uint8_t *longer = realloc(trail, trail_length + 1);
    if (longer) {
        trail = longer;
        trail[trail_length++] = input;
    }
    springs_push(input);
    cave_draw(input);
}

uint64_t game_digest(void) {
    uint64_t digest = mix(springs_digest(), springs_pushes);
    for (const bat *each = bats; each; each = each->next) {
        digest = mix(mix(digest, each->life), (uint8_t)each->name[0] + strlen(each->name));
    }
    for (size_t i = 0; i < 2; i++) {
        digest = mix(digest, (uint32_t)players[i].ammo);
        digest = mix(digest, players[i].target ? players[i].target->life : 99);
    }
    for (size_t i = 0; i < MAP_SIZE; i++) {
        digest = mix(digest, map[i] + (i < trail_length ? trail[i] * 256U : 0));
    }
    for (size_t i = 0; i < sizeof rock; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, rock + i, sizeof word);
        digest += word * (i + 1);
    }
    return digest;
}
