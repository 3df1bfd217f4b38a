/* Written the old way: globals, malloc, pointers, a physics engine, and no thought of rewind. */
#include "toy.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

enum {
    RAIL_Y = 50,
    ROPE = 300,
    BALL_RADIUS = 28,
    CRATE_SIZE = 32,
    PIER_LEFT = 380,
    PIER_RIGHT = 640,
    PIER_Y = 410,
    SEA_Y = 450,
    TOWER_ROWS = 7
};

typedef struct crate {
    cpBody *body;
    cpShape *shape;
    Uint32 colour;
    struct crate *next;
} crate;

static cpSpace *space;
static cpBody *trolley;
static cpBody *ball;
static crate *crates;
static int crates_made;
static int crates_sunk;

static void add_crate(double x, double y) {
    static const Uint32 colours[] = {0xEF7D57, 0xFFCD75, 0xA7F070, 0x73EFF7, 0xF4F4F4};
    crate *made = malloc(sizeof *made);
    if (!made) {
        return;
    }
    made->body = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForBox(1, CRATE_SIZE, CRATE_SIZE)));
    cpBodySetPosition(made->body, cpv(x, y));
    made->shape = cpSpaceAddShape(space, cpBoxShapeNew(made->body, CRATE_SIZE, CRATE_SIZE, 0));
    cpShapeSetFriction(made->shape, 0.6);
    made->colour = colours[crates_made++ % 5];
    made->next = crates;
    crates = made;
}

static void build_tower(void) {
    for (int row = 0; row < TOWER_ROWS; row++) {
        for (int i = 0; i < TOWER_ROWS - row; i++) {
            add_crate(PIER_LEFT + 28 + (i + row / 2.0) * (CRATE_SIZE + 2),
                      PIER_Y - (row + 0.5) * CRATE_SIZE);
        }
    }
}

void toy_start(void) {
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, 700));
    cpSpaceSetIterations(space, 20);
    cpBB pier = cpBBNew(PIER_LEFT, PIER_Y, PIER_RIGHT, PIER_Y + 14);
    cpShapeSetFriction(cpSpaceAddShape(space, cpBoxShapeNew2(cpSpaceGetStaticBody(space), pier, 0)),
                       1);
    trolley = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpBodySetPosition(trolley, cpv(140, RAIL_Y));
    ball = cpSpaceAddBody(space, cpBodyNew(30, cpMomentForCircle(30, 0, BALL_RADIUS, cpvzero)));
    cpBodySetPosition(ball, cpv(140, RAIL_Y + ROPE));
    cpSpaceAddShape(space, cpCircleShapeNew(ball, BALL_RADIUS, cpvzero));
    cpSpaceAddConstraint(space, cpSlideJointNew(trolley, ball, cpvzero, cpvzero, 0, ROPE));
    build_tower();
}

static void remove_sunken_crates(void) {
    for (crate **link = &crates; *link;) {
        crate *each = *link;
        if (cpBodyGetPosition(each->body).y < TOY_HEIGHT + CRATE_SIZE) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        cpSpaceRemoveShape(space, each->shape);
        cpSpaceRemoveBody(space, each->body);
        cpShapeFree(each->shape);
        cpBodyFree(each->body);
        free(each);
        crates_sunk++;
    }
}

void toy_step(int buttons) {
    static int reload;
    double x = cpBodyGetPosition(trolley).x;
    int push = ((buttons & TOY_RIGHT) && x < TOY_WIDTH - 80) - ((buttons & TOY_LEFT) && x > 80);
    cpBodySetVelocity(trolley, cpv(cpflerp(cpBodyGetVelocity(trolley).x, push * 360, 0.15), 0));
    if (reload > 0) {
        reload--;
    } else if (buttons & TOY_DROP) {
        add_crate(x + CRATE_SIZE, RAIL_Y + CRATE_SIZE);
        reload = 20;
    }
    cpSpaceStep(space, 1.0 / 60);
    remove_sunken_crates();
    if (!crates) {
        build_tower();
    }
}

static void fill_quad(SDL_Renderer *renderer, const cpVect corners[4], Uint32 rgb) {
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] =
            (SDL_Vertex){.position = {(float)corners[i].x, (float)corners[i].y},
                         .color = {(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255}};
    }
    SDL_RenderGeometry(renderer, NULL, vertices, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

static void draw_bar(SDL_Renderer *renderer, cpVect from, cpVect to, double width, Uint32 rgb) {
    cpVect side = cpvmult(cpvperp(cpvnormalize(cpvsub(to, from))), width / 2);
    fill_quad(
        renderer,
        (cpVect[]){cpvadd(from, side), cpvadd(to, side), cpvsub(to, side), cpvsub(from, side)},
        rgb);
}

static void draw_disc(SDL_Renderer *renderer, cpVect centre, double radius, Uint32 rgb) {
    for (int i = 0; i < 16; i++) {
        cpVect spoke = cpvmult(cpvforangle(i * CP_PI / 16), radius);
        draw_bar(renderer, cpvsub(centre, spoke), cpvadd(centre, spoke), radius / 4, rgb);
    }
}

static void draw_square(SDL_Renderer *renderer, const cpBody *body, double size, Uint32 rgb) {
    draw_bar(renderer, cpBodyLocalToWorld(body, cpv(-size / 2, 0)),
             cpBodyLocalToWorld(body, cpv(size / 2, 0)), size, rgb);
}

void toy_draw(SDL_Renderer *renderer) {
    SDL_SetRenderDrawColor(renderer, 0x1A, 0x1C, 0x2C, 255);
    SDL_RenderClear(renderer);
    draw_bar(renderer, cpv(0, RAIL_Y), cpv(TOY_WIDTH, RAIL_Y), 8, 0x333C57);
    for (int x = PIER_LEFT + 30; x < PIER_RIGHT; x += 100) {
        draw_bar(renderer, cpv(x, PIER_Y), cpv(x, TOY_HEIGHT), 12, 0x333C57);
    }
    draw_bar(renderer, cpv(PIER_LEFT, PIER_Y + 7), cpv(PIER_RIGHT, PIER_Y + 7), 14, 0x566C86);
    for (const crate *each = crates; each; each = each->next) {
        draw_square(renderer, each->body, CRATE_SIZE, each->colour >> 1 & 0x7F7F7F);
        draw_square(renderer, each->body, CRATE_SIZE - 6, each->colour);
    }
    cpVect centre = cpBodyGetPosition(ball);
    draw_bar(renderer, cpBodyGetPosition(trolley), centre, 3, 0x94B0C2);
    draw_square(renderer, trolley, 24, 0xFFCD75);
    draw_disc(renderer, centre, BALL_RADIUS, 0xB13E53);
    draw_disc(renderer, cpvadd(centre, cpv(-9, -10)), 6, 0xEF7D57);
    draw_bar(renderer, cpv(0, SEA_Y + 25), cpv(TOY_WIDTH, SEA_Y + 25), 50, 0x29366F);
    for (int i = 0; i < crates_sunk && i < 64; i++) {
        draw_bar(renderer, cpv(16 + 12 * i, 480), cpv(24 + 12 * i, 480), 8, 0x41A6F6);
    }
}
