/* Jumps off the rise before a pole, and spins for as many flips as the flight has time for. */
#include "rules.h"

/* Flies a copy of the surfer to the cable, spinning for so many more frames. */
static landing foresee(const polering *world, int spin_frames) {
    pole_ring ring = world->ring;
    surfer rider = world->rider;
    landing landed = {0};
    for (int frame = 0; frame < 600 && !landed.happened; frame++) {
        ring_scroll(&ring, world->speed / 60);
        landed = surfer_move(&rider, ring_cable(&ring, SURFER_X), world->speed, frame < spin_frames,
                             false);
    }
    return landed;
}

static bool wants_to_spin(const polering *world) {
    /* Success goes to its head, so that its runs end. */
    if (world->run.score > POLERING_GOAL && world->run.jumps % 7 < 3) {
        return world->rider.angle > -180;
    }
    if (!world->jump_held) {
        return false;
    }
    /* It decides each time that it comes upright. */
    if ((int)-world->rider.angle % 360 < 360 - SURFER_SPIN) {
        return true;
    }
    landing stopping = foresee(world, 0), going_on = foresee(world, 360 / SURFER_SPIN);
    return going_on.good && going_on.flips > stopping.flips;
}

static bool wants_to_jump(const polering *world) {
    for (int place = 1; place <= 2; place++) {
        vec2 crow;
        float to_pole = ring_x(&world->ring, place) - SURFER_X;
        if ((to_pole > 0 && to_pole < 20) ||
            (polering_crow(world, place, &crow) && crow.x > SURFER_X && crow.x < SURFER_X + 60)) {
            return true;
        }
    }
    return false;
}

polering_input polering_bot(const polering *world) {
    if (world->phase != POLERING_RIDING) {
        return (polering_input){.jump = world->clock % 60 == 59 &&
                                        polering_since(world, POLERING_LAST_STOP) > 120};
    }
    return (polering_input){.jump = world->rider.flying
                                        ? wants_to_spin(world)
                                        : !world->jump_held && wants_to_jump(world)};
}
