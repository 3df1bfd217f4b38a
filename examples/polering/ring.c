#include "ring.h"

_Static_assert((RING_POLES - 2) * RING_LEAST_GAP >= RING_SCREEN_WIDTH,
               "the cables after the second pole must span the screen");

/* One draw to a statement: C leaves the order of an initialiser's expressions open. */
static pole new_pole(tas_random *random) {
    pole made = {0};
    made.top = (int16_t)tas_random_range(random, RING_HIGHEST_TOP, RING_LOWEST_TOP);
    made.gap = (int16_t)tas_random_range(random, RING_LEAST_GAP, RING_MOST_GAP);
    made.sag = (int16_t)tas_random_range(random, 28, 44);
    made.luck = (uint8_t)tas_random_range(random, 0, 99);
    return made;
}

int ring_slot(const pole_ring *ring, int place) {
    return (ring->first + place) % RING_POLES;
}

static float gap_before(const pole_ring *ring, int place) {
    return ring->poles[ring_slot(ring, place)].gap;
}

void ring_start(pole_ring *ring, uint64_t seed, float x) {
    *ring = (pole_ring){.left = x};
    tas_random_seed(&ring->random, seed, 0);
    for (int i = 0; i < RING_POLES; i++) {
        ring->poles[i] = new_pole(&ring->random);
    }
    while (ring->left > 0) {
        ring->left -= gap_before(ring, 0);
        ring->first = (uint8_t)ring_slot(ring, RING_POLES - 1);
    }
    ring_scroll(ring, 0);
}

void ring_scroll(pole_ring *ring, float distance) {
    ring->left -= distance;
    while (ring_x(ring, 1) <= 0) {
        ring->left = ring_x(ring, 1);
        ring->poles[ring->first] = new_pole(&ring->random);
        ring->first = (uint8_t)ring_slot(ring, 1);
    }
}

float ring_x(const pole_ring *ring, int place) {
    float x = ring->left;
    for (int i = 1; i <= place; i++) {
        x += gap_before(ring, i);
    }
    return x;
}

cable_point ring_cable(const pole_ring *ring, float x) {
    int place = 1;
    float start = ring->left;
    while (place < RING_POLES - 1 && x >= start + gap_before(ring, place)) {
        start += gap_before(ring, place++);
    }
    const pole *from = &ring->poles[ring_slot(ring, place - 1)];
    const pole *to = &ring->poles[ring_slot(ring, place)];
    float gap = to->gap, drop = (float)(to->top - from->top), belly = 4.0f * (float)to->sag;
    float share = (x - start) / gap;
    return (cable_point){.y = (float)from->top + drop * share + belly * share * (1 - share),
                         .slope = (drop + belly * (1 - 2 * share)) / gap};
}

bool ring_is_sound(const pole_ring *ring) {
    bool sound = ring->first < RING_POLES && ring->left <= 0 && ring->left >= -RING_MOST_GAP;
    for (int i = 0; i < RING_POLES; i++) {
        sound &= ring->poles[i].gap >= RING_LEAST_GAP && ring->poles[i].gap <= RING_MOST_GAP;
    }
    return sound;
}
