#include "traffic.h"

#include <math.h>

#define BASE_RATE (0.7f / 60)

float traffic_lane_radius(int lane) {
    return 5.6f + 2.7f * (float)lane;
}

void traffic_start(traffic *flow, int count, tas_random *random) {
    static const int lanes[TRAFFIC_MOST_CARS] = {1, 2, 0, 2, 1};
    *flow = (traffic){0};
    uint32_t clockwise_lanes = tas_random_bits(random);
    float angles[TRAFFIC_LANES];
    for (int lane = 0; lane < TRAFFIC_LANES; lane++) {
        angles[lane] = -HALF_TURN * tas_random_float(random);
    }
    for (int i = 0; i < count && i < TRAFFIC_MOST_CARS; i++) {
        /* A lane's second car starts opposite its first. */
        flow->cars[i] =
            (traffic_car){.radius = traffic_lane_radius(lanes[i]),
                          .angle = angles[lanes[i]] + (i < TRAFFIC_LANES ? 0 : HALF_TURN),
                          .direction = clockwise_lanes >> lanes[i] & 1 ? 1 : -1,
                          .paint = (uint8_t)tas_random_range(random, 0, 255)};
    }
}

float traffic_rate(const traffic_car *car) {
    float scale = (ROUNDABOUT_RADIUS - car->radius) / ROUNDABOUT_RADIUS + 0.5f;
    return car->wrecked ? 0 : (float)car->direction * BASE_RATE * scale;
}

float traffic_heading(const traffic_car *car) {
    return car->angle + (float)car->direction * HALF_TURN / 2;
}

bool traffic_is_solid(const traffic_car *car) {
    return car->radius > 0 && (!car->wrecked || car->burning > 0);
}

void traffic_wreck(traffic_car *car) {
    car->wrecked = true;
    car->burning = TRAFFIC_BURN_FRAMES;
}

static float wrapped(float angle) {
    return angle - 2 * HALF_TURN * floorf(angle / (2 * HALF_TURN) + 0.5f);
}

static bool must_wait(const traffic *flow, const traffic_car *car) {
    for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
        const traffic_car *other = &flow->cars[i];
        if (other->burning > 0 && other->radius == car->radius) {
            float ahead = wrapped(other->angle - car->angle) * (float)car->direction * car->radius;
            return ahead > 0 && ahead < 4;
        }
    }
    return false;
}

void traffic_move(traffic *flow) {
    for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
        traffic_car *car = &flow->cars[i];
        if (car->burning > 0) {
            car->burning--;
        } else if (traffic_is_solid(car) && !must_wait(flow, car)) {
            car->angle = wrapped(car->angle + traffic_rate(car));
        }
    }
}
