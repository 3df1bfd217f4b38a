/* The cars that circle one roundabout. Lengths are metres from its middle. */
#ifndef ROUNDABOUT_TRAFFIC_H
#define ROUNDABOUT_TRAFFIC_H

#include <tasline/math.h>

#define ROUNDABOUT_RADIUS 12.5f
#define HALF_TURN 3.14159265f

enum {
    TRAFFIC_LANES = 3,
    TRAFFIC_MOST_CARS = 5,
    TRAFFIC_BURN_FRAMES = 180 /* then a wreck is a stain, so that wrecks never close a road */
};

typedef struct traffic_car {
    float radius, angle; /* a radius of 0 marks an empty place */
    int8_t direction;    /* 1 is clockwise, -1 the other way */
    uint8_t paint;
    bool wrecked;
    uint8_t burning; /* frames left */
} traffic_car;

typedef struct traffic {
    traffic_car cars[TRAFFIC_MOST_CARS];
} traffic;

float traffic_lane_radius(int lane);
void traffic_start(traffic *flow, int count, tas_random *random);
void traffic_move(traffic *flow);
void traffic_wreck(traffic_car *car);

/* Radians a frame, signed. Inner lanes turn faster. */
float traffic_rate(const traffic_car *car);
float traffic_heading(const traffic_car *car);
bool traffic_is_solid(const traffic_car *car);

#endif
