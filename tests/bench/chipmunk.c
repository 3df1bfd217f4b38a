/* Boxes tumbling in a turning drum. The state is Chipmunk2D's own body structs. */
#include "programs.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>

enum {
    BOX_ROWS = 20,
    BOXES = BOX_ROWS * BOX_ROWS,
    WALLS = 4,
    FRAMES = 600
};

typedef struct drum {
    cpSpace *space;
    cpBody *walls;
    cpBody *boxes[BOXES];
    cpShape *shapes[BOXES + WALLS];
} drum;

static void build(drum *scene) {
    static const cpVect corners[WALLS] = {{-200, -200}, {200, -200}, {200, 200}, {-200, 200}};
    scene->space = cpSpaceNew();
    cpSpaceSetGravity(scene->space, cpv(0, -600));
    scene->walls = cpSpaceAddBody(scene->space, cpBodyNewKinematic());
    cpBodySetAngularVelocity(scene->walls, 0.4);
    for (int i = 0; i < WALLS; i++) {
        scene->shapes[BOXES + i] =
            cpSegmentShapeNew(scene->walls, corners[i], corners[(i + 1) % WALLS], 10);
    }
    for (int i = 0; i < BOXES; i++) {
        int row = i / BOX_ROWS;
        scene->boxes[i] = cpSpaceAddBody(scene->space, cpBodyNew(1, cpMomentForBox(1, 12, 12)));
        cpBodySetPosition(scene->boxes[i], cpv(i % BOX_ROWS * 15 - 150, row * 15 - 150));
        scene->shapes[i] = cpBoxShapeNew(scene->boxes[i], 12, 12, 0);
    }
    for (int i = 0; i < BOXES + WALLS; i++) {
        cpShapeSetFriction(cpSpaceAddShape(scene->space, scene->shapes[i]), 0.7);
    }
}

static void demolish(drum *scene) {
    cpSpaceFree(scene->space);
    for (int i = 0; i < BOXES + WALLS; i++) {
        cpShapeFree(scene->shapes[i]);
    }
    for (int i = 0; i < BOXES; i++) {
        cpBodyFree(scene->boxes[i]);
    }
    cpBodyFree(scene->walls);
}

static tas_status next_frame(void *user, trace_state *state) {
    drum *scene = user;
    cpSpaceStep(scene->space, 1.0 / 60);
    state->size = 0;
    for (int i = 0; i < BOXES; i++) {
        trace_state_append(state, scene->boxes[i], sizeof(cpBody));
    }
    return TAS_OK;
}

tas_status chipmunk_record(size_t max_frames, workload **out) {
    drum scene;
    build(&scene);
    tas_status status =
        workload_record(next_frame, &scene, max_frames < FRAMES ? max_frames : FRAMES, out);
    demolish(&scene);
    return status;
}
