/* The lesson: an endless world in constant memory.
 *
 * The world is one struct of a few hundred bytes, and stays that for ever: poles are reused, the
 * scenery wraps, and positions are measured from the screen. So one plain block and its field
 * tables are all that rewinding, movies and savestates need. The generator that makes the poles is
 * in the block, so a pole that a rewind takes back comes again just as it was. */
#include "rules.h"

#include <math.h>
#include <stdlib.h>

static const tas_field pole_fields[] = {
    TAS_FIELD(pole, top, TAS_I16),        TAS_FIELD(pole, gap, TAS_I16),
    TAS_FIELD(pole, sag, TAS_I16),        TAS_FIELD(pole, luck, TAS_U8),
    TAS_FIELD(pole, crow_gone, TAS_BOOL), TAS_FIELD(pole, balloon_gone, TAS_BOOL),
};

static const tas_field ring_fields[] = {
    TAS_NESTED(pole_ring, poles, pole, pole_fields),
    TAS_FIELD(pole_ring, first, TAS_U8),
    TAS_FIELD(pole_ring, left, TAS_F32),
    TAS_FIELD(pole_ring, random, TAS_U64),
};

static const tas_field surfer_fields[] = {
    TAS_FIELD(surfer, y, TAS_F32),       TAS_FIELD(surfer, fall, TAS_F32),
    TAS_FIELD(surfer, angle, TAS_F32),   TAS_FIELD(surfer, lift, TAS_F32),
    TAS_FIELD(surfer, flying, TAS_BOOL),
};

static const tas_field run_fields[] = {
    TAS_FIELD(polering_run, score, TAS_U32),     TAS_FIELD(polering_run, jumps, TAS_U32),
    TAS_FIELD(polering_run, wagons, TAS_U8),     TAS_FIELD(polering_run, cheer, TAS_U8),
    TAS_FIELD(polering_run, bored, TAS_U8),      TAS_FIELD(polering_run, warned, TAS_BOOL),
    TAS_FIELD(polering_run, amused_at, TAS_U32),
};

static const tas_field world_fields[] = {
    TAS_NESTED(polering, ring, pole_ring, ring_fields),
    TAS_NESTED(polering, rider, surfer, surfer_fields),
    TAS_NESTED(polering, run, polering_run, run_fields),
    TAS_FIELD(polering, speed, TAS_F32),
    TAS_FIELD(polering, scenery, TAS_F32),
    TAS_FIELD(polering, clock, TAS_U32),
    TAS_FIELD(polering, best, TAS_U32),
    TAS_FIELD(polering, happened_at, TAS_U32),
    TAS_FIELD(polering, phase, TAS_U8),
    TAS_FIELD(polering, news, TAS_U8),
    TAS_FIELD(polering, jump_held, TAS_BOOL),
};

/* A file may hold anything. The library asks before it lets one replace the world. */
static tas_status check_world(void *self, const void *data, size_t size) {
    (void)self;
    (void)size;
    const polering *world = data;
    bool sound = ring_is_sound(&world->ring) && world->speed >= 0 && world->speed <= 1000 &&
                 world->scenery >= 0 && world->scenery < POLERING_SCENERY_LENGTH &&
                 world->run.wagons <= POLERING_WAGONS && world->news <= POLERING_GOLDEN_TICKET;
    sound &= fabsf(world->rider.y) < 1e4f && fabsf(world->rider.fall) < 1e4f &&
             fabsf(world->rider.angle) < 1e4f && fabsf(world->rider.lift) < 1e4f;
    return sound ? TAS_OK : tas_fail("the poles, the train or the surfer are out of range");
}

tas_status polering_create(const game_setup *setup, tas_state *state, void **self) {
    polering *world = *self = calloc(1, sizeof *world);
    if (!world) {
        return tas_fail("out of memory");
    }
    ring_start(&world->ring, setup->seed, 100);
    world->rider.y = ring_cable(&world->ring, SURFER_X).y;
    world->run.wagons = POLERING_WAGONS;
    return tas_state_add(state, &(tas_block_desc){.name = "world",
                                                  .data = world,
                                                  .size = sizeof *world,
                                                  .fields = world_fields,
                                                  .field_count = TAS_COUNT(world_fields),
                                                  .check = check_world});
}

/* Nothing from here on knows that it can be rewound. */

uint32_t polering_since(const polering *world, polering_event event) {
    return world->happened_at[event] ? world->clock - world->happened_at[event] : 1000000;
}

float polering_patience(const polering *world) {
    uint32_t spoiled = world->run.score / 15;
    float frames = (float)(540 - (spoiled < 330 ? spoiled : 330));
    float left = 1 - (float)(world->clock - world->run.amused_at) / frames;
    return left > 0 ? left : 0;
}

uint32_t polering_points(int flips) {
    static const uint32_t points[SURFER_MOST_FLIPS + 1] = {0, 20, 80, 200};
    return points[flips];
}

bool polering_crow(const polering *world, int place, vec2 *at) {
    const pole *end = &world->ring.poles[ring_slot(&world->ring, place)];
    at->x = ring_x(&world->ring, place) - 0.5f * (float)end->gap;
    at->y = ring_cable(&world->ring, at->x).y;
    return end->luck < 22;
}

bool polering_balloon(const polering *world, int place, vec2 *at) {
    const pole *end = &world->ring.poles[ring_slot(&world->ring, place)];
    *at = (vec2){ring_x(&world->ring, place) - 130, (float)(end->top - 90 - end->luck % 5 * 28)};
    return end->luck >= 55;
}

static void announce(polering *world, polering_event event, tas_step *step) {
    world->happened_at[event] = world->clock;
    if (event <= POLERING_GOLDEN_TICKET) {
        world->news = (uint8_t)event;
        world->run.amused_at = world->clock;
    }
    tas_step_emit(step, &(uint8_t){(uint8_t)event}, 1); /* if this fails, so does the step */
}

static void score(polering *world, uint32_t points, tas_step *step) {
    if (world->run.score < POLERING_GOAL && world->run.score + points >= POLERING_GOAL) {
        announce(world, POLERING_GOLDEN_TICKET, step);
    }
    world->run.score += points;
    world->best = world->run.score > world->best ? world->run.score : world->best;
}

static void delight(polering *world, int flips, tas_step *step) {
    polering_run *run = &world->run;
    int cheer = run->cheer + flips;
    run->cheer = (uint8_t)(cheer < POLERING_MOST_CHEER ? cheer : POLERING_MOST_CHEER);
    run->bored = (uint8_t)(run->bored > 0 ? run->bored - 1 : 0);
    run->warned = false;
    announce(world, (polering_event)(POLERING_SINGLE + flips - 1), step);
    score(world, polering_points(flips), step);
}

static void bore(polering *world, polering_event why, tas_step *step) {
    polering_run *run = &world->run;
    run->cheer = (uint8_t)(run->cheer > 3 ? run->cheer - 3 : 0);
    run->bored++;
    announce(world, why, step);
    run->warned = !run->warned;
    if (run->warned) {
        return;
    }
    run->bored = 0; /* they were in that wagon */
    run->wagons--;
    announce(world, POLERING_UNCOUPLE, step);
    if (run->wagons == 0) {
        world->phase = POLERING_OVER;
        announce(world, POLERING_LAST_STOP, step);
    }
}

static bool touches(const surfer *rider, vec2 thing, float reach_x, float reach_y) {
    return fabsf(thing.x - SURFER_X) < reach_x && fabsf(thing.y - (rider->y - 20)) < reach_y;
}

static void meet_things(polering *world, tas_step *step) {
    /* A crow that she had no time to jump is only startled. */
    bool fair = !world->rider.flying && polering_since(world, POLERING_LAND) > 35 &&
                polering_since(world, POLERING_ALL_ABOARD) > 120 &&
                world->clock - world->run.amused_at > 35;
    for (int place = 1; place < RING_POLES; place++) {
        pole *end = &world->ring.poles[ring_slot(&world->ring, place)];
        vec2 at;
        if (!end->crow_gone && polering_crow(world, place, &at) &&
            touches(&world->rider, at, 18, 40)) {
            end->crow_gone = true;
            if (fair && world->phase == POLERING_RIDING) {
                bore(world, POLERING_CROW, step);
            }
        }
        if (!end->balloon_gone && polering_balloon(world, place, &at) &&
            touches(&world->rider, at, 36, 44) && world->phase == POLERING_RIDING) {
            end->balloon_gone = true;
            announce(world, POLERING_POP, step);
            score(world, POLERING_BALLOON_POINTS, step);
        }
    }
}

static void roll_on(polering *world) {
    float pedalling = world->phase == POLERING_OVER ? 0 : 250 + 19 * (float)world->run.cheer;
    float change = pedalling - world->speed;
    world->speed += change > 3 ? 3 : change < -3 ? -3 : change;
    ring_scroll(&world->ring, world->speed / 60);
    world->scenery = fmodf(world->scenery + world->speed / 60, POLERING_SCENERY_LENGTH);
}

static void press(polering *world, tas_step *step) {
    if (world->phase != POLERING_RIDING) {
        if (polering_since(world, POLERING_LAST_STOP) >= POLERING_RESTART_WAIT) {
            world->run = (polering_run){.wagons = POLERING_WAGONS};
            world->phase = POLERING_RIDING;
            announce(world, POLERING_ALL_ABOARD, step);
        }
    } else if (!world->rider.flying) {
        surfer_jump(&world->rider);
        world->run.jumps++;
        announce(world, POLERING_JUMP, step);
    }
}

tas_status polering_step(void *self, const void *input, tas_step *step) {
    polering *world = self;
    const polering_input *held = input;
    world->clock++;
    if (held->jump && !world->jump_held) {
        press(world, step);
    }
    world->jump_held = held->jump;

    roll_on(world);
    cable_point cable = ring_cable(&world->ring, SURFER_X);
    landing landed = surfer_move(&world->rider, cable, world->speed, held->jump, held->dive);
    if (landed.happened) {
        announce(world, POLERING_LAND, step);
        if (!landed.good) {
            bore(world, POLERING_WIPEOUT, step);
        } else if (landed.flips > 0) {
            delight(world, landed.flips, step);
        } else {
            /* A plain hop ends a row of bad landings, but is no cure for boredom. */
            world->run.warned &= world->news != POLERING_WIPEOUT;
        }
    }
    meet_things(world, step);
    if (world->phase == POLERING_RIDING && !world->rider.flying && polering_patience(world) == 0) {
        bore(world, POLERING_YAWN, step);
    }
    return TAS_OK;
}
