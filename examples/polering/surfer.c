#include "surfer.h"

#include <math.h>

#define GRAVITY 260.0f
#define JUMP 185.0f
#define MOST_LIFT 215.0f

static float degrees_of(cable_point cable) {
    return tas_atan2(cable.slope, 1) * 57.29578f;
}

void surfer_jump(surfer *rider) {
    rider->flying = true;
    rider->fall = -JUMP - rider->lift;
}

static void ride(surfer *rider, cable_point cable, float speed) {
    /* The lift fades rather than ends, which forgives a jump just after the pole. */
    float lift = -1.2f * cable.slope * speed, faded = rider->lift > 8 ? rider->lift - 8 : 0;
    lift = lift > faded ? lift : faded;
    *rider = (surfer){
        .y = cable.y, .angle = degrees_of(cable), .lift = lift < MOST_LIFT ? lift : MOST_LIFT};
}

static landing judge(const surfer *rider, cable_point cable) {
    float turned = degrees_of(cable) - rider->angle;
    float flips = floorf(turned / 360 + 0.5f);
    return (landing){.happened = true,
                     .good = fabsf(turned - flips * 360) <= SURFER_MOST_TILT,
                     .flips = flips > SURFER_MOST_FLIPS ? SURFER_MOST_FLIPS
                              : flips > 0               ? (int)flips
                                                        : 0};
}

landing surfer_move(surfer *rider, cable_point cable, float speed, bool spin, bool dive) {
    landing result = {0};
    if (rider->flying) {
        rider->fall += (dive ? 5 * GRAVITY : GRAVITY) / 60;
        rider->y += rider->fall / 60;
        rider->angle -= spin ? (float)SURFER_SPIN : 0;
        /* The cable is a floor, not a line to hit, so no speed can carry her through it. */
        if (rider->y < cable.y) {
            return result;
        }
        if (rider->fall < 0) {
            rider->y = cable.y; /* she skims a cable that rises faster than she does */
            return result;
        }
        result = judge(rider, cable);
        rider->lift = 0;
    }
    ride(rider, cable, speed);
    return result;
}
