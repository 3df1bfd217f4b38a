/* How the player's car handles, and how kerbs hold it. Metres and seconds, with y pointing down. */
#ifndef ROUNDABOUT_CAR_H
#define ROUNDABOUT_CAR_H

#include "grid.h"

#define GRID_PITCH 40.0f /* from one roundabout to the next */
#define ISLAND_RADIUS 4.0f
#define ROAD_HALF_WIDTH 3.8f
#define CAR_RADIUS 1.0f /* cars collide as discs, which have no corner to catch */

typedef struct car_controls {
    bool left, right, forward, reverse, handbrake;
} car_controls;

typedef struct car {
    float x, y, velocity_x, velocity_y;
    float heading; /* radians, clockwise from the east */
    float wheel;   /* from -1, full left, to 1 */
} car;

/* One frame on open ground. */
void car_drive(car *driven, const car_controls *controls);

/* Puts it back on the roads of the roundabout that it began the frame in. Returns the speed at
 * which it hit a kerb, or 0. */
float car_keep_on_road(car *driven, const roundabout *here);

/* Moves it by this much, off something solid, and bounces it. Returns the speed of the blow. */
float car_bounce(car *driven, float x, float y);

float car_speed(const car *driven);
/* How fast it slides sideways. */
float car_slip(const car *driven);
/* Null only for a car that is off the grid. */
roundabout *car_roundabout(const car *driven, const grid *town);

#endif
