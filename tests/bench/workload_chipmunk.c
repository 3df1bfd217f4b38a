/* Boxes tumbling in a turning drum: the real Chipmunk2D, with all its memory in a heap. */
#include "failure.h"
#include "workload.h"

#include "state/heap.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    WALLS = 4,
    FRAMES = 900
};

/* The second has a level's worth of quiet memory too, so that a smaller share of it changes. */
static const struct {
    const char *name;
    int box_rows;
    size_t level_size;
} scenes[] = {{"chipmunk", 20, 0}, {"chipmunk-level", 14, 768 << 10}};

typedef struct drum {
    workload base;
    tas_heap *heap;
    cpSpace *space;
    uint8_t *origin;
    size_t origin_size;
} drum;

/* The linker sends the program's allocations here. They are Chipmunk's while this is set. */
static tas_heap *serving;

void *system_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *system_realloc(void *memory, size_t size) __asm__("__real_realloc");
void system_free(void *memory) __asm__("__real_free");
void *routed_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *routed_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void routed_free(void *memory) __asm__("__wrap_free");

void *routed_calloc(size_t count, size_t size) {
    return serving ? memset(bench_or_exit(tas_heap_malloc(serving, count * size)), 0, count * size)
                   : system_calloc(count, size);
}

void *routed_realloc(void *memory, size_t size) {
    return serving ? tas_heap_realloc(serving, memory, size) : system_realloc(memory, size);
}

void routed_free(void *memory) {
    if (serving) {
        tas_heap_free(serving, memory);
    } else {
        system_free(memory);
    }
}

static cpSpace *build(int rows) {
    static const cpVect corners[WALLS] = {{-200, -200}, {200, -200}, {200, 200}, {-200, 200}};
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -600));
    cpBody *walls = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpBodySetAngularVelocity(walls, 0.4);
    for (int i = 0; i < WALLS; i++) {
        cpShape *wall = cpSegmentShapeNew(walls, corners[i], corners[(i + 1) % WALLS], 10);
        cpShapeSetFriction(cpSpaceAddShape(space, wall), 0.7);
    }
    for (int i = 0; i < rows * rows; i++) {
        int row = i / rows;
        cpBody *box = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForBox(1, 12, 12)));
        cpBodySetPosition(box, cpv(i % rows * 15 - 150, row * 15 - 150));
        cpShapeSetFriction(cpSpaceAddShape(space, cpBoxShapeNew(box, 12, 12, 0)), 0.7);
    }
    return space;
}

static size_t save(workload *self, uint8_t *bytes) {
    const tas_heap *heap = ((drum *)self)->heap;
    memcpy(bytes, heap->bytes, tas_heap_size(heap));
    return tas_heap_size(heap);
}

static void load(workload *self, const uint8_t *bytes, size_t size) {
    memcpy(((drum *)self)->heap->bytes, bytes, size);
}

static void advance(workload *self, size_t frame) {
    drum *scene = (drum *)self;
    if (frame == 0) {
        load(self, scene->origin, scene->origin_size);
        return;
    }
    serving = scene->heap;
    cpSpaceStep(scene->space, 1.0 / 60);
    serving = NULL;
}

/* The same work as the baseline's hash. */
static tas_status hash(void *user, uint64_t *out) {
    const tas_heap *heap = user;
    *out = XXH3_64bits(heap->bytes, tas_heap_size(heap));
    return TAS_OK;
}

static tas_status add_blocks(workload *self, tas_state *state) {
    tas_heap *heap = ((drum *)self)->heap;
    return tas_state_add(
        state, &(tas_block_desc){.name = "space", .heap = heap, .hash = hash, .user = heap});
}

static void destroy(workload *self) {
    drum *scene = (drum *)self;
    tas_heap_destroy(scene->heap);
    free(scene->origin);
    free(scene);
}

const char *workload_chipmunk_name(size_t index) {
    return index < TAS_COUNT(scenes) ? scenes[index].name : NULL;
}

workload *workload_chipmunk(size_t index, size_t max_frames) {
    drum *scene = bench_allocate(1, sizeof *scene);
    workload *self = &scene->base;
    *self = (workload){
        .is_heap = true,
        .frames = max_frames < FRAMES ? max_frames : FRAMES,
        .advance = advance,
        .add_blocks = add_blocks,
        .save = save,
        .load = load,
        .destroy = destroy,
    };
    (void)snprintf(self->name, sizeof self->name, "%s", scenes[index].name);
    (void)tas_heap_create(NULL, &scene->heap);
    serving = bench_or_exit(scene->heap);
    if (scenes[index].level_size) {
        routed_calloc(scenes[index].level_size, 1);
    }
    scene->space = build(scenes[index].box_rows);
    serving = NULL;
    scene->origin = bench_allocate(tas_heap_size(scene->heap), 1);
    scene->origin_size = save(self, scene->origin);
    for (size_t frame = 0; frame < self->frames; frame++) {
        advance(self, frame);
        size_t size = tas_heap_size(scene->heap);
        self->max_size = size > self->max_size ? size : self->max_size;
    }
    return self;
}
