#define _GNU_SOURCE

#include "adopt/loader/objects.h"

#include "adopt/failure.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    COPY_PATH_SIZE = 48
};

/* They allocate for the module, as in std::string, so they are always taken along. */
static const char *const runtimes[] = {"libstdc++", "libc++", "libc++abi", NULL};
/* A process can have only one of these. */
static const char *const system_libraries[] = {"libc", "libpthread", "libdl", NULL};

static tas_status open_object(tas_objects *objects, tas_object *object,
                              const char *const *libraries);

/* `libfoo` and `libfoo.so` both name `libfoo.so.1`. */
static bool is_named(const char *library, const char *name) {
    size_t length = strlen(name);
    return strncmp(library, name, length) == 0 && (!library[length] || library[length] == '.');
}

static bool is_listed(const char *library, const char *const *list) {
    while (list && *list && !is_named(library, *list)) {
        list++;
    }
    return list && *list;
}

static bool has_library(const tas_objects *objects, const char *name) {
    for (size_t i = 1; i < objects->count; i++) {
        if (is_named(objects->items[i].library, name)) {
            return true;
        }
    }
    return false;
}

static const struct link_map *map_of(void *handle) {
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map);
    return map;
}

static uint8_t *base_of(void *handle) {
    return (uint8_t *)map_of(handle)->l_addr; // NOLINT(performance-no-int-to-ptr)
}

/* With the process's number rather than `self`, a debugger finds the file too. */
static void name_copy(const tas_object *object, char *path) {
    snprintf(path, COPY_PATH_SIZE, "/proc/%ld/fd/%d", (long)getpid(), object->copy.file);
}

/* `folder` is one of a run path's, in which the copy's $ORIGIN would not be the file's. */
static void *open_in(const tas_object *object, const char *folder, size_t length,
                     const char *library) {
    size_t skipped = strncmp(folder, "$ORIGIN", 7) == 0     ? 7
                     : strncmp(folder, "${ORIGIN}", 9) == 0 ? 9
                                                            : 0;
    const char *slash = strrchr(object->path, '/');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%.*s/%s", skipped && slash ? (int)(slash - object->path) : 0,
             object->path, (int)(length - skipped), folder + skipped, library);
    return dlopen(path, RTLD_LAZY);
}

/* Loads the process's own copy of a library by itself. As the module's dependency, it would bind
 * to the templates that both define, and so run the module's code. */
static void *open_shared(const tas_object *object, const char *library) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    const char *folders = tas_copy_next_string(&object->copy, DT_RUNPATH, &(size_t){0});
    folders = folders ? folders : tas_copy_next_string(&object->copy, DT_RPATH, &(size_t){0});
    while (!handle && folders && *folders) {
        size_t length = strcspn(folders, ":");
        handle = open_in(object, folders, length, library);
        folders += length + (folders[length] == ':');
    }
    return handle ? handle : dlopen(library, RTLD_LAZY);
}

static tas_status take_along(tas_objects *objects, const char *library, void *shared,
                             const char *const *libraries) {
    if (objects->count == TAS_OBJECT_LIMIT) {
        return ADOPT_ERROR(TAS_ERROR_LIMIT, "it takes along more than %d libraries",
                           TAS_OBJECT_LIMIT - 1);
    }
    if (is_listed(library, system_libraries)) {
        return ADOPT_ERROR(TAS_ERROR_ARGUMENT, "%s cannot be taken along", library);
    }
    tas_object *object = &objects->items[objects->count++];
    *object = (tas_object){.path = strdup(map_of(shared)->l_name),
                           .library = library,
                           .is_runtime = is_listed(library, runtimes),
                           .copy.file = -1,
                           .shared_base = base_of(shared)};
    tas_status status =
        object->path ? open_object(objects, object, libraries) : ADOPT_OUT_OF_MEMORY();
    return status == TAS_OK ? TAS_OK : ADOPT_ERROR(status, "%s: %s", library, tas_last_error());
}

static tas_status load_copy(tas_object *object) {
    char path[COPY_PATH_SIZE];
    name_copy(object, path);
    object->handle = dlopen(path, RTLD_NOW);
    if (object->handle) {
        object->base = base_of(object->handle);
        return TAS_OK;
    }
    const char *cause = dlerror();
    if (strncmp(cause, path, strlen(path)) == 0) {
        return ADOPT_ERROR(TAS_ERROR_MISMATCH, "the system refused it%s", cause + strlen(path));
    }
    return ADOPT_ERROR(TAS_ERROR_MISSING, "%s (one that $ORIGIN finds needs a soname)", cause);
}

/* Opens the libraries that the object links, from its tag `index` on, and then the object. Each is
 * held until then. */
static tas_status load_from(tas_objects *objects, tas_object *object, size_t index,
                            const char *const *libraries) {
    const char *library = tas_copy_next_string(&object->copy, DT_NEEDED, &index);
    if (!library) {
        return load_copy(object);
    }
    void *shared = open_shared(object, library);
    if (!shared) {
        return ADOPT_ERROR(TAS_ERROR_MISSING, "%s", dlerror());
    }
    bool wanted = is_listed(library, libraries) || is_listed(library, runtimes);
    tas_status status = wanted && !has_library(objects, library)
                            ? take_along(objects, library, shared, libraries)
                            : TAS_OK;
    if (status == TAS_OK) {
        status = load_from(objects, object, index, libraries);
    }
    dlclose(shared);
    return status;
}

static tas_status open_object(tas_objects *objects, tas_object *object,
                              const char *const *libraries) {
    ADOPT_TRY(tas_copy_open(&object->copy, object->path));
    ADOPT_TRY(load_from(objects, object, 0, libraries));
    objects->order[objects->ordered++] = (size_t)(object - objects->items);
    return TAS_OK;
}

tas_status tas_objects_open(tas_objects *objects, const char *path, const char *const *libraries) {
    tas_object *module = &objects->items[objects->count++];
    module->copy.file = -1;
    if (asprintf(&module->path, "%s%s", strchr(path, '/') ? "" : "./", path) < 0) {
        module->path = NULL;
        return ADOPT_OUT_OF_MEMORY();
    }
    ADOPT_TRY(open_object(objects, module, libraries));
    for (; libraries && *libraries; libraries++) {
        if (!has_library(objects, *libraries)) {
            return ADOPT_ERROR(TAS_ERROR_MISSING, "it links no library called \"%s\"", *libraries);
        }
    }
    return TAS_OK;
}

static void close_object(tas_object *object) {
    if (object->handle) {
        char path[COPY_PATH_SIZE];
        name_copy(object, path);
        dlclose(object->handle);
        /* If the system keeps it, the next copy to get that path would be taken for this one. */
        void *kept = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
        object->copy.file = kept ? -1 : object->copy.file;
    }
    tas_copy_close(&object->copy);
    free(object->path);
}

void tas_objects_close(tas_objects *objects) {
    for (size_t i = 0; i < objects->count; i++) {
        close_object(&objects->items[i]);
    }
}

/* `address` is that of a pointer to the constructor. They get no command line. */
static void call_constructor(const void *address) {
    static char *no_arguments[] = {NULL};
    void (*constructor)(int, char **, char **);
    memcpy((void *)&constructor, address, sizeof constructor);
    constructor(0, no_arguments, environ);
}

void tas_objects_construct(const tas_objects *objects) {
    for (size_t i = 0; i < objects->count; i++) {
        const tas_object *object = &objects->items[objects->order[i]];
        if (object->copy.init) {
            call_constructor((const void *)&(const uint8_t *){object->base + object->copy.init});
        }
        tas_stretch array = object->copy.constructors;
        for (size_t at = array.begin; at + sizeof(void *) <= array.end; at += sizeof(void *)) {
            call_constructor(object->base + at);
        }
    }
}

uint8_t *tas_object_find(const tas_object *object, const char *name) {
    uint8_t *found = dlsym(object->handle, name);
    return (uintptr_t)found - (uintptr_t)object->base < object->copy.end ? found : NULL;
}
