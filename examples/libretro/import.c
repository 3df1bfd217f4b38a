#include "import.h"

#include "host.h"
#include "rom.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 64
};

typedef struct route {
    const tas_control *from;
    const tas_control *to; /* null if the host lacks it */
    bool used;
} route;

static const tas_control *find_control(const tas_movie *movie, const char *name) {
    const tas_control *control = tas_movie_control(movie, 0);
    for (size_t i = 1; control && strcmp(control->name, name) != 0; i++) {
        control = tas_movie_control(movie, i);
    }
    return control;
}

static const tas_control *map_control(const tas_movie *to, const char *foreign) {
    char name[NAME_SIZE] = {0};
    for (size_t i = 0; i + 1 < sizeof name && foreign[i]; i++) {
        name[i] = (char)tolower((unsigned char)foreign[i]);
    }
    bool numbered = name[0] == 'p' && name[1] >= '1' && name[1] <= '9' && name[2] == ' ';
    char path[2 * NAME_SIZE];
    snprintf(path, sizeof path, "pads[%d].%s", numbered ? name[1] - '1' : 0,
             numbered ? name + 3 : name);
    const tas_control *same = find_control(to, name);
    return same ? same : find_control(to, path);
}

static bool is_active(const tas_control *control, const uint8_t *input) {
    static const uint8_t sizes[] = {
        [TAS_BOOL] = 1, [TAS_U8] = 1,  [TAS_I8] = 1,  [TAS_U16] = 2, [TAS_I16] = 2, [TAS_U32] = 4,
        [TAS_I32] = 4,  [TAS_F32] = 4, [TAS_U64] = 8, [TAS_I64] = 8, [TAS_F64] = 8, [TAS_BYTES] = 1,
    };
    static const uint8_t zeros[8] = {0};
    return memcmp(input + control->offset, zeros, sizes[control->kind]) != 0;
}

static tas_status copy_inputs(const tas_movie *from, tas_movie *to, route *routes, size_t count) {
    tas_movie_info source;
    tas_movie_info target;
    tas_movie_get_info(from, &source);
    tas_movie_get_info(to, &target);
    uint8_t *foreign = malloc(source.input_size + target.input_size);
    if (!foreign) {
        return tas_fail("out of memory");
    }
    uint8_t *own = foreign + source.input_size;
    tas_status status = TAS_OK;
    for (tas_frame frame = 0; frame < tas_movie_length(from) && status == TAS_OK; frame++) {
        status = tas_movie_copy(from, frame, 1, foreign);
        memset(own, 0, target.input_size);
        for (size_t i = 0; i < count && status == TAS_OK; i++) {
            bool active = is_active(routes[i].from, foreign);
            routes[i].used |= active;
            if (active && routes[i].to) {
                own[routes[i].to->offset] = 1;
            }
        }
        status = status == TAS_OK ? tas_movie_paste(to, frame, 1, own) : status;
    }
    free(foreign);
    return status;
}

static void report(const char *name, import_unmapped_fn unmapped, void *user) {
    char printable[NAME_SIZE] = {0};
    for (size_t i = 0; i + 1 < sizeof printable && name[i]; i++) {
        printable[i] = name[i] >= ' ' && name[i] <= '~' ? name[i] : '?';
    }
    unmapped(user, printable);
}

tas_status import_movie(const tas_movie *from, tas_movie *to, import_unmapped_fn unmapped,
                        void *user) {
    tas_movie_info info;
    tas_movie_get_info(from, &info);
    route *routes = calloc(info.control_count, sizeof *routes);
    if (!routes) {
        return tas_fail("out of memory");
    }
    for (size_t i = 0; i < info.control_count; i++) {
        routes[i].from = tas_movie_control(from, i);
        routes[i].to = map_control(to, routes[i].from->name);
    }
    tas_movie_begin_group(to);
    tas_status status = copy_inputs(from, to, routes, info.control_count);
    for (size_t i = 0; i < info.marker_count && status == TAS_OK; i++) {
        tas_frame frame = tas_movie_marker_frame(from, i);
        status = tas_movie_set_marker(to, frame, tas_movie_marker(from, frame));
    }
    tas_movie_end_group(to);
    for (size_t i = 0; i < info.control_count && status == TAS_OK; i++) {
        if (routes[i].used && !routes[i].to) {
            report(routes[i].from->name, unmapped, user);
        }
    }
    free(routes);
    return status;
}

static void print_unmapped(void *user, const char *name) {
    (void)user;
    printf("Not mapped    %s\n", name);
}

static tas_status load_recorded(tas_timeline *timeline, const tas_movie *movie, const char *path) {
    const char *recorded = tas_movie_text(movie, ROM_HASH_KEY);
    const char *own = host_get_info()->rom_hash;
    if (recorded && strcmp(recorded, own) != 0) {
        char message[1024];
        snprintf(message, sizeof message,
                 "%s: the movie is for another ROM, whose XXH128 is %.32s; this one's is %s", path,
                 recorded, own);
        tas_fail(message);
        return TAS_ERROR_MISMATCH;
    }
    tas_status status = tas_timeline_load_file(timeline, path);
    if (status == TAS_OK && !recorded) {
        fprintf(stderr, "%s: the movie does not say which ROM it is for, so that is not checked\n",
                path);
    }
    return status;
}

/* A movie that names its game was recorded here; a converted one names none. */
tas_status import_load(tas_timeline *timeline, const char *path) {
    tas_movie *movie = NULL;
    tas_status status = tas_movie_open_file(path, NULL, &movie);
    if (status == TAS_OK) {
        tas_movie_info info;
        tas_movie_get_info(movie, &info);
        status = *info.game
                     ? load_recorded(timeline, movie, path)
                     : import_movie(movie, tas_timeline_movie(timeline), print_unmapped, NULL);
    }
    tas_movie_destroy(movie);
    return status;
}
