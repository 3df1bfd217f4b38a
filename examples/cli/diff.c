/* `tasline diff`: the fields of two savestates, or the frames of two movies, matched by name. */
#include "batch.h"
#include "columns.h"
#include "commands.h"
#include "numeral.h"

#include <inttypes.h>
#include <stdlib.h>

/* A control of both movies. */
typedef struct pair {
    const column *sides[2];
} pair;

typedef struct comparison {
    tas_movie *movies[2];
    batch frames[2];
    columns controls[2];
    pair *pairs; /* by the first movie's controls; null sides where the second lacks one */
    bool differ;
} comparison;

static void print_change(const char *before, const char *after) {
    fputs(": ", stdout);
    print_escaped(stdout, before);
    fputs(" -> ", stdout);
    print_escaped(stdout, after);
    putchar('\n');
}

static bool print_field(void *user, const tas_difference *difference) {
    *(bool *)user = true;
    print_place(difference->block, difference->path);
    print_change(difference->before, difference->after);
    return !ferror(stdout);
}

static void print_lone_control(comparison *both, const column *control, size_t side) {
    printf("only in the %s movie: ", side == 0 ? "first" : "second");
    print_escaped(stdout, control->name);
    putchar('\n');
    both->differ = true;
}

static void merge_controls(comparison *both, column **first, column **second) {
    while (*first || *second) {
        int order = !*first ? 1 : !*second ? -1 : columns_compare(*first, *second);
        if (order == 0) {
            both->pairs[*first - both->controls[0].items] = (pair){{*first, *second}};
        } else {
            print_lone_control(both, order < 0 ? *first : *second, order > 0);
        }
        first += order <= 0;
        second += order >= 0;
    }
}

static tas_status pair_controls(comparison *both) {
    column **first = columns_by_name(&both->controls[0]);
    column **second = columns_by_name(&both->controls[1]);
    both->pairs = calloc(both->controls[0].count + 1, sizeof *both->pairs);
    tas_status status = first && second && both->pairs ? TAS_OK : OUT_OF_MEMORY();
    if (status == TAS_OK) {
        merge_controls(both, first, second);
    }
    free((void *)first);
    free((void *)second);
    return status;
}

static tas_status compare_frame(comparison *both, tas_frame frame) {
    const uint8_t *inputs[2] = {NULL, NULL};
    TRY(batch_read(&both->frames[0], frame, &inputs[0]));
    TRY(batch_read(&both->frames[1], frame, &inputs[1]));
    for (size_t i = 0; i < both->controls[0].count; i++) {
        const column *const *sides = both->pairs[i].sides;
        if (!sides[0]) {
            continue;
        }
        number before = number_load(sides[0]->kind, inputs[0] + sides[0]->offset);
        number after = number_load(sides[1]->kind, inputs[1] + sides[1]->offset);
        if (!number_equals(before, after)) {
            char texts[2][NUMERAL_SIZE];
            numeral_write(before, texts[0]);
            numeral_write(after, texts[1]);
            printf("frame %" PRId64 ": ", frame);
            print_escaped(stdout, sides[0]->name);
            print_change(texts[0], texts[1]);
            both->differ = true;
        }
    }
    return TAS_OK;
}

static void compare_markers(comparison *both, size_t side) {
    tas_frame frame = 0;
    for (size_t i = 0; (frame = tas_movie_marker_frame(both->movies[side], i)) >= 0; i++) {
        const char *before = tas_movie_marker(both->movies[0], frame);
        const char *after = tas_movie_marker(both->movies[1], frame);
        if (!before || !after || (side == 0 && strcmp(before, after) != 0)) {
            printf("frame %" PRId64 ": marker", frame);
            print_change(before ? before : "(none)", after ? after : "(none)");
            both->differ = true;
        }
    }
}

static tas_status compare_movies(comparison *both) {
    tas_frame lengths[2];
    for (size_t side = 0; side < 2; side++) {
        TRY(batch_open(&both->frames[side], both->movies[side]));
        TRY(columns_of_movie(both->movies[side], &both->controls[side]));
        lengths[side] = tas_movie_length(both->movies[side]);
    }
    TRY(pair_controls(both));
    if (lengths[0] != lengths[1]) {
        printf("length: %" PRId64 " -> %" PRId64 "\n", lengths[0], lengths[1]);
        both->differ = true;
    }
    for (tas_frame frame = 0; frame < lengths[0] && frame < lengths[1]; frame++) {
        TRY(compare_frame(both, frame));
    }
    compare_markers(both, 0);
    compare_markers(both, 1);
    return TAS_OK;
}

static tas_status compare(const document *first, const document *second, bool *differ) {
    if (first->snapshot && second->snapshot) {
        return tas_snapshot_diff(first->snapshot, second->snapshot, print_field, differ);
    }
    if (!first->movie || !second->movie) {
        return FAIL(TAS_ERROR_MISMATCH, "cannot compare a movie with a savestate");
    }
    comparison both = {.movies = {first->movie, second->movie}};
    tas_status status = compare_movies(&both);
    *differ = both.differ;
    for (size_t side = 0; side < 2; side++) {
        batch_close(&both.frames[side]);
        columns_free(&both.controls[side]);
    }
    free(both.pairs);
    return status;
}

int run_diff(const request *asked) {
    document first;
    document second = {0};
    bool differ = false;
    int code = conclude(asked->paths[0], document_open(&first, asked->paths[0]));
    if (code == CODE_OK) {
        code = conclude(asked->paths[1], document_open(&second, asked->paths[1]));
    }
    if (code == CODE_OK) {
        code = conclude(NULL, compare(&first, &second, &differ));
    }
    document_close(&first);
    document_close(&second);
    return code == CODE_OK && differ ? CODE_DIFFERENT : code;
}
