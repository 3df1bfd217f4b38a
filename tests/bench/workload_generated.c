/* Small seeded simulations, one for each way in which states change. Each keeps all that it knows
 * in its live memory, so it plays on from whichever frame was restored. */
#include "failure.h"
#include "flat.h"
#include "random.h"

#include <stdio.h>
#include <string.h>

/* Sparse: a town in which a few people walk at a time, wearing down the tiles under them. */

enum {
    TOWN_SIDE = 256,
    TOWN_PEOPLE = 2048
};

typedef struct person {
    int32_t x, y;
    int32_t speed_x, speed_y;
    uint32_t steps_left;
    uint32_t belongings[11];
} person;

typedef struct town {
    uint64_t seed;
    person people[TOWN_PEOPLE];
    uint8_t tiles[TOWN_SIDE][TOWN_SIDE];
} town;

static size_t start_town(void *live) {
    town *world = live;
    world->seed = 1;
    for (person *one = world->people; one < world->people + TOWN_PEOPLE; one++) {
        one->x = (int32_t)bench_random(&world->seed, (size_t)TOWN_SIDE << 8);
        one->y = (int32_t)bench_random(&world->seed, (size_t)TOWN_SIDE << 8);
        one->belongings[bench_random(&world->seed, TAS_COUNT(one->belongings))] = 1;
    }
    return sizeof *world;
}

static size_t step_town(void *live) {
    town *world = live;
    person *woken = &world->people[bench_random(&world->seed, TOWN_PEOPLE)];
    woken->speed_x = (int32_t)bench_random(&world->seed, 65) - 32;
    woken->speed_y = (int32_t)bench_random(&world->seed, 65) - 32;
    woken->steps_left = 20 + bench_random(&world->seed, 100);
    for (person *one = world->people; one < world->people + TOWN_PEOPLE; one++) {
        if (one->steps_left == 0) {
            continue;
        }
        one->x = (one->x + one->speed_x + (TOWN_SIDE << 8)) % (TOWN_SIDE << 8);
        one->y = (one->y + one->speed_y + (TOWN_SIDE << 8)) % (TOWN_SIDE << 8);
        if (--one->steps_left % 16 == 0) {
            world->tiles[one->y >> 8][one->x >> 8]++;
        }
    }
    return sizeof *world;
}

/* Dense: particles that all move in every frame. */

enum {
    PARTICLES = 4096
};

typedef struct particle {
    float position[2];
    float velocity[2];
} particle;

static size_t start_particles(void *live) {
    uint64_t seed = 2;
    for (particle *one = live; one < (particle *)live + PARTICLES; one++) {
        for (size_t axis = 0; axis < 2; axis++) {
            one->position[axis] = (float)bench_random(&seed, 100000) / 1000.0F;
            one->velocity[axis] = (float)bench_random(&seed, 100000) / 3000.0F;
        }
    }
    return PARTICLES * sizeof(particle);
}

static size_t step_particles(void *live) {
    for (particle *one = live; one < (particle *)live + PARTICLES; one++) {
        for (size_t axis = 0; axis < 2; axis++) {
            one->velocity[axis] -= one->position[axis] / 60.0F;
            one->position[axis] += one->velocity[axis] / 60.0F;
        }
    }
    return PARTICLES * sizeof(particle);
}

/* Large and sparse: a world of which one stretch at a time is near the camera, and awake. */

enum {
    ENTITIES = 100000,
    AWAKE_ENTITIES = 2000
};

typedef struct entity {
    float position[2];
    float velocity[2];
    int32_t health;
    uint32_t timer;
    uint32_t kind;
    uint32_t target;
} entity;

typedef struct entities {
    uint64_t seed;
    uint64_t camera;
    entity all[ENTITIES];
} entities;

static size_t start_entities(void *live) {
    entities *world = live;
    world->seed = 4;
    for (entity *one = world->all; one < world->all + ENTITIES; one++) {
        one->position[0] = (float)(one - world->all) / 8;
        one->position[1] = (float)bench_random(&world->seed, 4000) / 8;
        one->health = 100;
        one->kind = bench_random(&world->seed, 12);
    }
    return sizeof *world;
}

static size_t step_entities(void *live) {
    entities *world = live;
    world->camera = (world->camera + 5) % (ENTITIES - AWAKE_ENTITIES);
    entity *awake = world->all + world->camera;
    for (entity *one = awake; one < awake + AWAKE_ENTITIES; one++) {
        if (one->timer-- == 0) {
            one->timer = 30 + bench_random(&world->seed, 90);
            one->velocity[0] = ((float)bench_random(&world->seed, 33) - 16) / 50;
            one->velocity[1] = ((float)bench_random(&world->seed, 33) - 16) / 50;
            one->target = bench_random(&world->seed, ENTITIES);
            world->all[one->target].health--;
        }
        one->position[0] += one->velocity[0];
        one->position[1] += one->velocity[1];
    }
    return sizeof *world;
}

/* Shifting and resizing: a queue whose head is erased as from a std::vector. */

enum {
    QUEUE_CAPACITY = 4096
};

typedef struct order {
    uint32_t customer;
    uint32_t price;
} order;

typedef struct queue {
    uint64_t seed;
    uint64_t length;
    order orders[QUEUE_CAPACITY];
} queue;

static size_t add_orders(queue *line, size_t count) {
    for (; count > 0 && line->length < QUEUE_CAPACITY; count--) {
        order *added = &line->orders[line->length++];
        added->customer = bench_random(&line->seed, 50000);
        added->price = bench_random(&line->seed, 1000);
    }
    return offsetof(queue, orders) + (size_t)line->length * sizeof(order);
}

static size_t start_queue(void *live) {
    queue *line = live;
    line->seed = 3;
    return add_orders(line, QUEUE_CAPACITY * 3 / 4);
}

static size_t step_queue(void *live) {
    queue *line = live;
    if (line->length > 0) {
        line->length--;
        memmove(line->orders, line->orders + 1, (size_t)line->length * sizeof(order));
    }
    return add_orders(line, bench_random(&line->seed, 3));
}

/* `start` is given zeroed memory. Both functions return the state's size. */
typedef struct simulation {
    const char *name;
    size_t frames;
    size_t max_size;
    bool resizes;
    size_t (*start)(void *live);
    size_t (*step)(void *live);
} simulation;

static const simulation simulations[] = {
    {"town", 2400, sizeof(town), false, start_town, step_town},
    {"particles", 600, PARTICLES * sizeof(particle), false, start_particles, step_particles},
    {"entities", 600, sizeof(entities), false, start_entities, step_entities},
    {"queue", 1200, sizeof(queue), true, start_queue, step_queue},
};

typedef struct generated {
    flat_workload flat;
    const simulation *rules;
} generated;

static void advance(workload *self, size_t frame) {
    generated *game = (generated *)self;
    if (frame == 0) {
        memset(game->flat.live, 0, self->max_size);
        game->flat.size = game->rules->start(game->flat.live);
    } else {
        game->flat.size = game->rules->step(game->flat.live);
    }
    game->flat.size = self->plain ? self->max_size : game->flat.size;
}

static workload *simulate(size_t index, size_t max_frames) {
    const simulation *rules = &simulations[index];
    generated *game = bench_allocate(1, sizeof *game);
    game->rules = rules;
    flat_init(&game->flat, sizeof *game, rules->max_size, rules->resizes);
    workload *self = &game->flat.base;
    (void)snprintf(self->name, sizeof self->name, "%s", rules->name);
    self->frames = rules->frames < max_frames ? rules->frames : max_frames;
    self->advance = advance;
    self->destroy = flat_destroy;
    return self;
}

const char *workload_generated_name(size_t index) {
#ifdef HAVE_CHIPMUNK
    if (index >= TAS_COUNT(simulations)) {
        return workload_chipmunk_name(index - TAS_COUNT(simulations));
    }
#endif
    return index < TAS_COUNT(simulations) ? simulations[index].name : NULL;
}

workload *workload_generate(size_t index, size_t max_frames) {
#ifdef HAVE_CHIPMUNK
    if (index >= TAS_COUNT(simulations)) {
        return workload_chipmunk(index - TAS_COUNT(simulations), max_frames);
    }
#endif
    return simulate(index, max_frames);
}
