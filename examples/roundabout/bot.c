/* Follows the route, in the first lane that a short look ahead finds clear. */
#include "rules.h"

#include <math.h>

enum {
    FORESIGHT = 36 /* frames */
};

typedef struct plan {
    int lane;
    float speed;
} plan;

static vec2 aim(const car *driven, grid_exit way, int lane) {
    vec2 middle = roundabout_exit_point(way, 0);
    float out_x = (float)grid_step_x(way.side), out_y = (float)grid_step_y(way.side);
    float x = driven->x - middle.x, y = driven->y - middle.y;
    float along = x * out_x + y * out_y, across = y * out_x - x * out_y;
    if (along > 4 && fabsf(across) < 5.5f) {
        return roundabout_exit_point(way, along + 7);
    }
    /* Round the shorter way; coming down an arm, keep nearly straight until the kerb ends. */
    float lead = x * x + y * y > 14 * 14 ? 0.35f : 0.8f;
    float angle = tas_atan2(y, x) + (across > 0 ? -lead : lead), radius = traffic_lane_radius(lane);
    return (vec2){middle.x + radius * tas_cos(angle), middle.y + radius * tas_sin(angle)};
}

static car_controls follow(const car *driven, grid_exit way, plan chosen) {
    vec2 target = aim(driven, way, chosen.lane);
    float cosine = tas_cos(driven->heading), sine = tas_sin(driven->heading);
    float x = target.x - driven->x, y = target.y - driven->y;
    float error = tas_atan2(y * cosine - x * sine, x * cosine + y * sine);
    float speed = driven->velocity_x * cosine + driven->velocity_y * sine;
    float wanted = fabsf(error) > 1.1f ? chosen.speed / 2 : chosen.speed;
    return (car_controls){.left = error<-0.12f, .right = error> 0.12f,
                          .forward = speed<wanted, .reverse = speed> wanted + 3,
                          .handbrake = fabsf(error) > 0.9f && speed > 10};
}

static int frames_until_crash(car driven, const roundabout *here, grid_exit way, plan chosen) {
    for (int frame = 3; frame <= FORESIGHT; frame += 3) {
        car_controls controls = follow(&driven, way, chosen);
        for (int i = 0; i < 3; i++) {
            car_drive(&driven, &controls);
        }
        car_keep_on_road(&driven, here);
        for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
            const traffic_car *other = &here->traffic.cars[i];
            if (!traffic_is_solid(other)) {
                continue;
            }
            vec2 at = roundabout_traffic_point(here, other, (float)frame);
            float x = at.x - driven.x, y = at.y - driven.y;
            if (x * x + y * y < 6 * CAR_RADIUS * CAR_RADIUS) {
                return frame;
            }
        }
    }
    return FORESIGHT + 1;
}

car_controls roundabout_bot(const roundabout_world *world) {
    static const plan plans[] = {{1, 18}, {0, 16}, {2, 16}, {1, 7}, {1, -4}};
    const journey *trip = &world->trip;
    const roundabout *here = car_roundabout(&trip->car, &world->town);
    if (trip->phase != ROUNDABOUT_DRIVING || !here) {
        return (car_controls){.forward = trip->clock % 180 == 45,
                              .handbrake = trip->clock % 180 == 0};
    }
    grid_exit way = {here->x, here->y, (uint8_t)grid_next_side(&world->town, here, trip->home)};
    size_t best = 0;
    int longest = 0;
    for (size_t i = 0; i < TAS_COUNT(plans) && longest <= FORESIGHT; i++) {
        int frames = frames_until_crash(trip->car, here, way, plans[i]);
        if (frames > longest) {
            longest = frames;
            best = i;
        }
    }
    return follow(&trip->car, way, plans[best]);
}
