/* The lesson: a callback block that grows.
 *
 * The town is two arrays from realloc() that lengthen with every home. One function, town_io(),
 * hands them to the library and takes them back, so saving and loading cannot disagree. A rewind
 * to a smaller town just loads smaller counts. What has a fixed size stays in a plain block. */
#include "rules.h"

#include <math.h>
#include <stdlib.h>

static const tas_field traffic_car_fields[] = {
    TAS_FIELD(traffic_car, radius, TAS_F32),   TAS_FIELD(traffic_car, angle, TAS_F32),
    TAS_FIELD(traffic_car, direction, TAS_I8), TAS_FIELD(traffic_car, paint, TAS_U8),
    TAS_FIELD(traffic_car, wrecked, TAS_BOOL), TAS_FIELD(traffic_car, burning, TAS_U8),
};

static const tas_field traffic_fields[] = {
    TAS_NESTED(traffic, cars, traffic_car, traffic_car_fields),
};

static const tas_field roundabout_fields[] = {
    TAS_FIELD(roundabout, x, TAS_I32),
    TAS_FIELD(roundabout, y, TAS_I32),
    TAS_FIELD(roundabout, joined, TAS_BOOL),
    TAS_FIELD(roundabout, hops, TAS_U16),
    TAS_NESTED(roundabout, traffic, traffic, traffic_fields),
};

static const tas_field exit_fields[] = {
    TAS_FIELD(grid_exit, x, TAS_I32),
    TAS_FIELD(grid_exit, y, TAS_I32),
    TAS_FIELD(grid_exit, side, TAS_U8),
};

static tas_status town_io(void *user, tas_io *io) {
    grid *town = user;
    size_t count = tas_io_count(io, "roundabouts", town->count);
    size_t open_count = tas_io_count(io, "open", town->open_count);
    if (!grid_reserve(town, count, open_count)) {
        return tas_fail("out of memory");
    }
    town->count = count;
    town->open_count = open_count;
    tas_io_structs(io, "roundabouts", town->roundabouts, count, sizeof(roundabout),
                   roundabout_fields, TAS_COUNT(roundabout_fields));
    return tas_io_structs(io, "open", town->open, open_count, sizeof(grid_exit), exit_fields,
                          TAS_COUNT(exit_fields));
}

static bool within_reach(int32_t x, int32_t y) {
    return x >= -ROUNDABOUT_GOAL && x <= ROUNDABOUT_GOAL && y >= -ROUNDABOUT_GOAL &&
           y <= ROUNDABOUT_GOAL;
}

/* A file may hold anything. Its town is loaded into a spare and judged, before ours is touched. */
static tas_status check_town(void *user, tas_io *io) {
    (void)user;
    grid spare = {0};
    tas_status status = town_io(&spare, io);
    bool sound = spare.count >= 1 && spare.count <= ROUNDABOUT_GOAL && spare.open_count >= 1;
    for (size_t i = 0; status == TAS_OK && i < spare.count; i++) {
        sound &= within_reach(spare.roundabouts[i].x, spare.roundabouts[i].y);
    }
    for (size_t i = 0; status == TAS_OK && i < spare.open_count; i++) {
        sound &= within_reach(spare.open[i].x, spare.open[i].y);
    }
    grid_free(&spare);
    return status != TAS_OK || sound ? status : tas_fail("no game could have built this town");
}

static const tas_field car_fields[] = {
    TAS_FIELD(car, x, TAS_F32),          TAS_FIELD(car, y, TAS_F32),
    TAS_FIELD(car, velocity_x, TAS_F32), TAS_FIELD(car, velocity_y, TAS_F32),
    TAS_FIELD(car, heading, TAS_F32),    TAS_FIELD(car, wheel, TAS_F32),
};

static const tas_field skid_fields[] = {
    TAS_FIELD(skid, x, TAS_F32),
    TAS_FIELD(skid, y, TAS_F32),
    TAS_FIELD(skid, heading, TAS_F32),
    TAS_FIELD(skid, made_at, TAS_U32),
};

static const tas_field journey_fields[] = {
    TAS_NESTED(journey, car, car, car_fields), TAS_FIELD(journey, camera_x, TAS_F32),
    TAS_FIELD(journey, camera_y, TAS_F32),     TAS_NESTED(journey, home, grid_exit, exit_fields),
    TAS_FIELD(journey, random, TAS_U64),       TAS_FIELD(journey, clock, TAS_U32),
    TAS_FIELD(journey, deadline, TAS_U32),     TAS_FIELD(journey, score, TAS_U32),
    TAS_FIELD(journey, best, TAS_U32),         TAS_FIELD(journey, award, TAS_U32),
    TAS_FIELD(journey, happened_at, TAS_U32),  TAS_FIELD(journey, phase, TAS_U8),
    TAS_FIELD(journey, homes, TAS_U8),         TAS_FIELD(journey, dents, TAS_U8),
    TAS_FIELD(journey, next_skid, TAS_U8),     TAS_NESTED(journey, skids, skid, skid_fields),
};

static tas_status check_journey(void *user, const void *data, size_t size) {
    (void)user;
    (void)size;
    const journey *trip = data;
    const car *driven = &trip->car;
    float far = fabsf(driven->x) + fabsf(driven->y) + fabsf(trip->camera_x) + fabsf(trip->camera_y);
    bool sound = far < 1e4f && car_speed(driven) < 100 && fabsf(driven->heading) < 4 &&
                 fabsf(driven->wheel) < 2 && within_reach(trip->home.x, trip->home.y) &&
                 trip->phase <= ROUNDABOUT_WRITTEN_OFF && trip->next_skid < ROUNDABOUT_SKIDS;
    return sound ? TAS_OK : tas_fail("the car or its home is out of range");
}

tas_status roundabout_create(const game_setup *setup, tas_state *state, void **self) {
    roundabout_world *world = *self = calloc(1, sizeof *world);
    if (!world) {
        return tas_fail("out of memory");
    }
    tas_random_seed(&world->trip.random, setup->seed, 0);
    if (!roundabout_reset(world)) {
        return tas_fail("out of memory");
    }
    tas_block_desc town = {
        .name = "town", .io = town_io, .check_io = check_town, .user = &world->town};
    tas_block_desc trip = {.name = "journey",
                           .data = &world->trip,
                           .size = sizeof world->trip,
                           .fields = journey_fields,
                           .field_count = TAS_COUNT(journey_fields),
                           .check = check_journey};
    tas_status status = tas_state_add(state, &town);
    return status == TAS_OK ? tas_state_add(state, &trip) : status;
}

void roundabout_destroy(void *self) {
    roundabout_world *world = self;
    if (world) {
        grid_free(&world->town);
    }
    free(world);
}

/* Nothing from here on saves or loads. It grows the town as it pleases. */

enum {
    FIRST_FRAMES = 15 * 60,
    MOST_CARRIED_FRAMES = 10 * 60,
    HOME_POINTS = 100,
    POINTS_A_SECOND = 10
};

uint32_t roundabout_since(const journey *trip, roundabout_event event) {
    return trip->happened_at[event] ? trip->clock - trip->happened_at[event] : 1000000;
}

vec2 roundabout_exit_point(grid_exit way, float distance) {
    return (vec2){(float)way.x * GRID_PITCH + (float)grid_step_x(way.side) * distance,
                  (float)way.y * GRID_PITCH + (float)grid_step_y(way.side) * distance};
}

vec2 roundabout_traffic_point(const roundabout *of, const traffic_car *other, float frames) {
    float angle = other->angle + frames * traffic_rate(other);
    return (vec2){(float)of->x * GRID_PITCH + other->radius * tas_cos(angle),
                  (float)of->y * GRID_PITCH + other->radius * tas_sin(angle)};
}

static void announce(journey *trip, roundabout_event event, tas_step *step) {
    trip->happened_at[event] = trip->clock;
    tas_step_emit(step, &(uint8_t){(uint8_t)event}, 1); /* if this fails, so does the step */
}

/* Adds a roundabout, and moves home to an open exit. Returns the hops to it, or -1. */
static int build(roundabout_world *world, int32_t x, int32_t y) {
    journey *trip = &world->trip;
    roundabout *added = grid_add(&world->town, x, y);
    if (!added) {
        return -1;
    }
    traffic_start(&added->traffic, 3 + trip->homes / 4, &trip->random);
    int32_t pick = tas_random_range(&trip->random, 0, (int32_t)world->town.open_count - 1);
    trip->home = world->town.open[pick];
    grid_route(&world->town, trip->home);
    return added->hops;
}

bool roundabout_reset(roundabout_world *world) {
    journey *trip = &world->trip;
    *trip = (journey){.car = {.y = 15, .heading = -HALF_TURN / 2},
                      .camera_y = -2.5f,
                      .random = trip->random,
                      .clock = trip->clock,
                      .best = trip->best};
    world->town.count = world->town.open_count = 0;
    return build(world, 0, 0) >= 0;
}

static void score(journey *trip, uint32_t points) {
    trip->score += points;
    trip->best = trip->score > trip->best ? trip->score : trip->best;
}

static void finish(journey *trip, roundabout_phase how, tas_step *step) {
    trip->phase = (uint8_t)how;
    announce(trip, how == ROUNDABOUT_WON ? ROUNDABOUT_VICTORY : ROUNDABOUT_DEFEAT, step);
}

static tas_status arrive(roundabout_world *world, tas_step *step) {
    journey *trip = &world->trip;
    uint32_t spare = trip->deadline - trip->clock;
    trip->award = HOME_POINTS + spare / 60 * POINTS_A_SECOND;
    score(trip, trip->award);
    if (++trip->homes >= ROUNDABOUT_GOAL) {
        finish(trip, ROUNDABOUT_WON, step);
        return TAS_OK;
    }
    int hops = build(world, trip->home.x + grid_step_x(trip->home.side),
                     trip->home.y + grid_step_y(trip->home.side));
    if (hops < 0) {
        return tas_fail("out of memory");
    }
    /* Time for each roundabout on the way, a little less with every home. */
    trip->deadline = trip->clock + (uint32_t)((hops + 1) * (280 - 5 * trip->homes) + 60) +
                     (spare < MOST_CARRIED_FRAMES ? spare : MOST_CARRIED_FRAMES);
    if (trip->dents > 0 && trip->homes % ROUNDABOUT_REPAIR_EVERY == 0) {
        trip->dents--;
    }
    announce(trip, ROUNDABOUT_HOME, step);
    return TAS_OK;
}

static bool is_home(const journey *trip) {
    vec2 door = roundabout_exit_point(trip->home, GRID_PITCH / 2);
    bool east_west = grid_step_x(trip->home.side) != 0;
    return fabsf(trip->car.x - door.x) < (east_west ? 2.5f : ROAD_HALF_WIDTH) &&
           fabsf(trip->car.y - door.y) < (east_west ? ROAD_HALF_WIDTH : 2.5f);
}

static void hit_traffic(journey *trip, roundabout *here, tas_step *step) {
    for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
        traffic_car *other = &here->traffic.cars[i];
        if (!traffic_is_solid(other)) {
            continue;
        }
        vec2 at = roundabout_traffic_point(here, other, 0);
        float x = trip->car.x - at.x, y = trip->car.y - at.y, apart = sqrtf(x * x + y * y);
        if (apart >= 2 * CAR_RADIUS || apart == 0) {
            continue;
        }
        float overlap = 2 * CAR_RADIUS / apart - 1;
        car_bounce(&trip->car, x * overlap, y * overlap);
        if (other->wrecked) {
            continue;
        }
        traffic_wreck(other);
        if (trip->phase == ROUNDABOUT_DRIVING &&
            roundabout_since(trip, ROUNDABOUT_CRASH) > ROUNDABOUT_SAFE_FRAMES) {
            trip->dents++;
            announce(trip, ROUNDABOUT_CRASH, step);
        }
    }
}

/* Traffic out of sight waits, so a frame changes little however large the town is. */
static void move_traffic(roundabout_world *world) {
    for (size_t i = 0; i < world->town.count; i++) {
        roundabout *each = &world->town.roundabouts[i];
        if (fabsf((float)each->x * GRID_PITCH - world->trip.camera_x) < 48 &&
            fabsf((float)each->y * GRID_PITCH - world->trip.camera_y) < 40) {
            traffic_move(&each->traffic);
        }
    }
}

static void make_tyres_heard(journey *trip, const car_controls *controls, tas_step *step) {
    float speed = car_speed(&trip->car);
    bool sliding = car_slip(&trip->car) > ROUNDABOUT_SKID_SLIP;
    if (controls->forward && trip->clock % 8 == 0) {
        announce(trip, speed > 13 ? ROUNDABOUT_ROAR : ROUNDABOUT_PURR, step);
    }
    if ((sliding || (controls->handbrake && speed > 5)) && trip->clock % 3 == 0) {
        trip->skids[trip->next_skid] =
            (skid){trip->car.x, trip->car.y, trip->car.heading, trip->clock};
        trip->next_skid = (uint8_t)((trip->next_skid + 1) % ROUNDABOUT_SKIDS);
        score(trip, sliding && trip->phase == ROUNDABOUT_DRIVING);
        if (roundabout_since(trip, ROUNDABOUT_SCREECH) > 10) {
            announce(trip, ROUNDABOUT_SCREECH, step);
        }
    }
}

static void drive(roundabout_world *world, const car_controls *controls, tas_step *step) {
    journey *trip = &world->trip;
    roundabout *here = car_roundabout(&trip->car, &world->town);
    car_drive(&trip->car, controls);
    if (here) {
        hit_traffic(trip, here, step);
        if (car_keep_on_road(&trip->car, here) > 4 &&
            roundabout_since(trip, ROUNDABOUT_KERB) > 12) {
            announce(trip, ROUNDABOUT_KERB, step);
        }
    }
    make_tyres_heard(trip, controls, step);
    if (trip->phase != ROUNDABOUT_TITLE) {
        trip->camera_x += (trip->car.x + 0.55f * trip->car.velocity_x - trip->camera_x) / 14;
        trip->camera_y += (trip->car.y + 0.55f * trip->car.velocity_y - trip->camera_y) / 14;
    }
}

static tas_status wait_for_start(roundabout_world *world, const car_controls *held,
                                 tas_step *step) {
    journey *trip = &world->trip;
    if (trip->phase == ROUNDABOUT_TITLE) {
        if (held->forward || held->reverse) {
            trip->phase = ROUNDABOUT_DRIVING;
            trip->deadline = trip->clock + FIRST_FRAMES;
            announce(trip, ROUNDABOUT_START, step);
        }
    } else if (held->handbrake &&
               roundabout_since(trip, ROUNDABOUT_VICTORY) > ROUNDABOUT_RESTART_WAIT &&
               roundabout_since(trip, ROUNDABOUT_DEFEAT) > ROUNDABOUT_RESTART_WAIT) {
        return roundabout_reset(world) ? TAS_OK : tas_fail("out of memory");
    }
    return TAS_OK;
}

tas_status roundabout_step(void *self, const void *input, tas_step *step) {
    roundabout_world *world = self;
    journey *trip = &world->trip;
    trip->clock++;
    move_traffic(world);
    if (trip->phase != ROUNDABOUT_DRIVING) {
        drive(world, &(car_controls){.handbrake = true}, step);
        return wait_for_start(world, input, step);
    }
    drive(world, input, step);
    uint32_t spare = trip->deadline - trip->clock;
    if (is_home(trip)) {
        return arrive(world, step);
    }
    if (trip->dents >= ROUNDABOUT_MOST_DENTS) {
        finish(trip, ROUNDABOUT_WRITTEN_OFF, step);
    } else if (spare == 0) {
        finish(trip, ROUNDABOUT_LATE, step);
    } else if (spare <= 5 * 60 && spare % 60 == 0) {
        announce(trip, ROUNDABOUT_TICK, step);
    }
    return TAS_OK;
}
