#include "car.h"

#include <math.h>

#define FORCE 23.0f
#define DRAG 1.2f

static float clamped(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static float length(float x, float y) {
    return sqrtf(x * x + y * y);
}

float car_speed(const car *driven) {
    return length(driven->velocity_x, driven->velocity_y);
}

float car_slip(const car *driven) {
    return fabsf(driven->velocity_y * tas_cos(driven->heading) -
                 driven->velocity_x * tas_sin(driven->heading));
}

roundabout *car_roundabout(const car *driven, const grid *town) {
    return grid_find(town, (int32_t)floorf(driven->x / GRID_PITCH + 0.5f),
                     (int32_t)floorf(driven->y / GRID_PITCH + 0.5f));
}

static void steer(car *driven, const car_controls *controls, float ahead, float push) {
    driven->wheel +=
        clamped((float)(controls->right - controls->left) - driven->wheel, -0.2f, 0.2f);
    /* Spinning tyres turn it even at a standstill, so it can steer off a kerb that it faces. */
    float bite = clamped(ahead / 6, -1, 1);
    if (fabsf(bite) < 0.5f && push != 0) {
        bite = push > 0 ? 0.5f : -0.5f;
    }
    driven->heading += driven->wheel * bite * (controls->handbrake ? 4.2f : 3.0f) / 60;
    if (fabsf(driven->heading) > HALF_TURN) {
        driven->heading -= driven->heading > 0 ? 2 * HALF_TURN : -2 * HALF_TURN;
    }
}

void car_drive(car *driven, const car_controls *controls) {
    float cosine = tas_cos(driven->heading), sine = tas_sin(driven->heading);
    float ahead = driven->velocity_x * cosine + driven->velocity_y * sine;
    float aside = driven->velocity_y * cosine - driven->velocity_x * sine;
    float push = (controls->forward ? FORCE : 0) - (controls->reverse ? FORCE / 2 : 0);
    ahead += (push - ahead * (controls->handbrake ? 1.7f * DRAG : DRAG)) / 60;
    aside -= aside * (controls->handbrake ? 2.4f : 8.0f) / 60;
    if (push == 0 && length(ahead, aside) < 0.2f) {
        ahead = aside = 0;
    }
    driven->velocity_x = ahead * cosine - aside * sine;
    driven->velocity_y = ahead * sine + aside * cosine;
    driven->x += driven->velocity_x / 60;
    driven->y += driven->velocity_y / 60;
    steer(driven, controls, ahead, push);
}

float car_bounce(car *driven, float x, float y) {
    float far = length(x, y);
    if (far < 1e-4f) {
        return 0;
    }
    driven->x += x;
    driven->y += y;
    float blow = -(driven->velocity_x * x + driven->velocity_y * y) / far;
    if (blow <= 0) {
        return 0;
    }
    driven->velocity_x += 1.3f * blow * x / far;
    driven->velocity_y += 1.3f * blow * y / far;
    return blow;
}

/* The road is a ring and four arms. The car goes to the nearest point of the nearest of them. */
float car_keep_on_road(car *driven, const roundabout *here) {
    float x = driven->x - (float)here->x * GRID_PITCH, y = driven->y - (float)here->y * GRID_PITCH;
    float radius = length(x, y), inner = ISLAND_RADIUS + CAR_RADIUS;
    if (radius == 0) {
        return car_bounce(driven, inner, 0);
    }
    float stretch = clamped(radius, inner, ROUNDABOUT_RADIUS - CAR_RADIUS) / radius - 1;
    float best_x = x * stretch, best_y = y * stretch;
    for (int side = 0; side < GRID_SIDES; side++) {
        float out_x = (float)grid_step_x(side), out_y = (float)grid_step_y(side);
        float along = x * out_x + y * out_y, across = y * out_x - x * out_y;
        float end = here->joined[side] ? GRID_PITCH - inner : GRID_PITCH / 2 - 1.5f * CAR_RADIUS;
        float half = ROAD_HALF_WIDTH - CAR_RADIUS;
        along = clamped(along, inner, end) - along;
        across = clamped(across, -half, half) - across;
        if (length(along, across) < length(best_x, best_y)) {
            best_x = along * out_x - across * out_y;
            best_y = along * out_y + across * out_x;
        }
    }
    return car_bounce(driven, best_x, best_y);
}
