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
    TAS_NESTED(journey, car, car, car_fields),
    TAS_FIELD(journey, camera_x, TAS_F32),
    TAS_FIELD(journey, camera_y, TAS_F32),
    TAS_NESTED(journey, home, grid_exit, exit_fields),
    TAS_FIELD(journey, random, TAS_U64),
    TAS_FIELD(journey, clock, TAS_U32),
    TAS_FIELD(journey, deadline, TAS_U32),
    TAS_FIELD(journey, score, TAS_U32),
    TAS_FIELD(journey, best, TAS_U32),
    TAS_FIELD(journey, award, TAS_U32),
    TAS_FIELD(journey, extension, TAS_U32),
    TAS_FIELD(journey, happened_at, TAS_U32),
    TAS_FIELD(journey, phase, TAS_U8),
    TAS_FIELD(journey, homes, TAS_U8),
    TAS_FIELD(journey, dents, TAS_U8),
    TAS_FIELD(journey, next_skid, TAS_U8),
    TAS_NESTED(journey, skids, skid, skid_fields),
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
