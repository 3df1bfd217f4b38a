/* The module and the libraries that it takes along, each loaded from a private copy. */
#ifndef TAS_ADOPT_OBJECTS_H
#define TAS_ADOPT_OBJECTS_H

#include "adopt/loader/copy.h"

enum {
    TAS_OBJECT_LIMIT = 32
};

typedef struct tas_object {
    char *path;
    const char *library; /* the name that it is linked by; null for the module */
    bool is_runtime;     /* of C++ */
    tas_copy copy;
    void *handle;
    uint8_t *base;
    const uint8_t *shared_base; /* of the process's own copy of a library */
} tas_object;

typedef struct tas_objects {
    tas_object items[TAS_OBJECT_LIMIT]; /* the module first */
    size_t count;
    size_t order[TAS_OBJECT_LIMIT]; /* each comes after those that it links */
    size_t ordered;
} tas_objects;

/* None of their code runs, and their imports are still bound to the process's libraries. Start from
 * zero, and close them even if this fails. */
tas_status tas_objects_open(tas_objects *objects, const char *path, const char *const *libraries);
void tas_objects_close(tas_objects *objects);

void tas_objects_construct(const tas_objects *objects);

/* What the object itself defines by that name, or null. */
uint8_t *tas_object_find(const tas_object *object, const char *name);

#endif
