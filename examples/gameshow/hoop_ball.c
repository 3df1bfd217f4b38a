/* The ball's flight. It uses only arithmetic and square roots, which give the same bits everywhere.
 */
#include "hoop.h"

#include <math.h>

#define UNITS_PER_METRE 32.0F
#define GRAVITY (20 * UNITS_PER_METRE)
#define THROW_STRENGTH 2.0F
#define BOUNCINESS 0.62F
#define GRIP 0.25F
#define RADIUS ((float)BALL_RADIUS)
#define RIM_THICKNESS 3.0F
#define AUDIBLE_SPEED 40.0F

enum {
    SUBSTEPS = 8, /* so that the hardest throw cannot pass through the rim */
    LEFT_WALL = 190,
    RIGHT_WALL = 770
};

ball ball_thrown_at(vec2 aim) {
    /* A movie may hold any position; an arm reaches only so far. */
    float x = fminf(fmaxf(aim.x, 0), STAGE_WIDTH) - (float)BALL_X;
    float y = fminf(fmaxf(aim.y, 0), STAGE_HEIGHT) - (float)BALL_Y;
    return (ball){.position = {BALL_X, BALL_Y},
                  .velocity = {THROW_STRENGTH * x, THROW_STRENGTH * y},
                  .spin = -x / 16};
}

/* Bounces off the nearest point of an obstacle, if it touches. Returns whether that made a noise.
 */
static bool bounce(ball *flying, vec2 nearest, float thickness) {
    vec2 away = {flying->position.x - nearest.x, flying->position.y - nearest.y};
    float distance = sqrtf(away.x * away.x + away.y * away.y);
    float reach = RADIUS + thickness;
    if (distance >= reach || distance == 0) {
        return false;
    }
    vec2 normal = {away.x / distance, away.y / distance};
    flying->position = (vec2){nearest.x + normal.x * reach, nearest.y + normal.y * reach};
    float approach = -(flying->velocity.x * normal.x + flying->velocity.y * normal.y);
    if (approach <= 0) {
        return false;
    }
    /* Friction trades speed along the surface for spin. */
    vec2 along = {-normal.y, normal.x};
    float slip =
        flying->velocity.x * along.x + flying->velocity.y * along.y - flying->spin * RADIUS;
    float push = (1 + BOUNCINESS) * approach;
    flying->velocity.x += normal.x * push - along.x * slip * GRIP;
    flying->velocity.y += normal.y * push - along.y * slip * GRIP;
    flying->spin += 1.5F * slip * GRIP / RADIUS;
    return approach > AUDIBLE_SPEED;
}

static unsigned collide(ball *flying) {
    const vec2 *at = &flying->position;
    unsigned hits = 0;
    hits |= bounce(flying, (vec2){RIM_LEFT, RIM_Y}, RIM_THICKNESS) ? BALL_HIT_RIM : 0U;
    hits |= bounce(flying, (vec2){RIM_RIGHT, RIM_Y}, RIM_THICKNESS) ? BALL_HIT_RIM : 0U;
    vec2 on_board = {BOARD_X, fminf(fmaxf(at->y, BOARD_TOP), BOARD_BOTTOM)};
    hits |= bounce(flying, on_board, 5) ? BALL_HIT_WALL : 0U;
    hits |= bounce(flying, (vec2){LEFT_WALL, at->y}, 0) ? BALL_HIT_WALL : 0U;
    hits |= bounce(flying, (vec2){RIGHT_WALL, at->y}, 0) ? BALL_HIT_WALL : 0U;
    hits |= bounce(flying, (vec2){at->x, STAGE_FLOOR}, 0) ? BALL_HIT_FLOOR : 0U;
    return hits;
}

unsigned ball_fly(ball *flying) {
    const float seconds = 1.0F / (float)(FRAMES_PER_SECOND * SUBSTEPS);
    unsigned events = 0;
    for (int substep = 0; substep < SUBSTEPS; substep++) {
        bool was_above = flying->position.y < (float)RIM_Y;
        flying->velocity.y += GRAVITY * seconds;
        flying->position.x += flying->velocity.x * seconds;
        flying->position.y += flying->velocity.y * seconds;
        flying->angle += flying->spin * seconds;
        events |= collide(flying);
        vec2 at = flying->position;
        if (was_above && at.y >= (float)RIM_Y && at.x > (float)RIM_LEFT &&
            at.x < (float)RIM_RIGHT) {
            events |= BALL_SCORED;
            flying->velocity.x /= 4; /* the net */
            flying->velocity.y /= 2;
        }
    }
    return events;
}
