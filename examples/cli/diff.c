/* `tasline diff`: the fields of two savestates, or the frames of two movies, matched by name. */
#include "batch.h"
#include "columns.h"
#include "commands.h"
#include "numeral.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct comparison {
    tas_movie *movies[2];
    batch frames[2];
    columns controls[2];
    const column **partners; /* the second movie's control, or null, for each of the first's */
    bool same_layout;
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

static void pair_controls(comparison *both, size_t side) {
    for (size_t i = 0; i < both->controls[side].count; i++) {
        const column *control = &both->controls[side].items[i];
        const column *partner = columns_find(&both->controls[!side], control->name);
        if (side == 0) {
            both->partners[i] = partner;
        }
        if (!partner) {
            printf("only in the %s movie: ", side == 0 ? "first" : "second");
            print_escaped(stdout, control->name);
            putchar('\n');
            both->differ = true;
        } else if (partner->offset != control->offset || partner->kind != control->kind) {
            both->same_layout = false;
        }
    }
}

static tas_status compare_frame(comparison *both, tas_frame frame) {
    const uint8_t *inputs[2] = {NULL, NULL};
    TRY(batch_read(&both->frames[0], frame, &inputs[0]));
    TRY(batch_read(&both->frames[1], frame, &inputs[1]));
    if (both->same_layout && memcmp(inputs[0], inputs[1], both->frames[0].input_size) == 0) {
        return TAS_OK;
    }
    for (size_t i = 0; i < both->controls[0].count; i++) {
        const column *sides[2] = {&both->controls[0].items[i], both->partners[i]};
        if (!sides[1]) {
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
    tas_frame lengths[2] = {tas_movie_length(both->movies[0]), tas_movie_length(both->movies[1])};
    tas_frame shared = lengths[0] < lengths[1] ? lengths[0] : lengths[1];
    for (size_t side = 0; side < 2; side++) {
        TRY(batch_open(&both->frames[side], both->movies[side]));
        TRY(batch_check_length(&both->frames[side], (uint64_t)shared));
        TRY(columns_of_movie(both->movies[side], &both->controls[side]));
    }
    both->partners = (const column **)calloc(both->controls[0].count + 1, sizeof(column *));
    TRY(both->partners ? TAS_OK : OUT_OF_MEMORY());
    both->same_layout = both->frames[0].input_size == both->frames[1].input_size;
    pair_controls(both, 0);
    pair_controls(both, 1);
    if (lengths[0] != lengths[1]) {
        printf("length: %" PRId64 " -> %" PRId64 "\n", lengths[0], lengths[1]);
        both->differ = true;
    }
    for (tas_frame frame = 0; frame < shared && !ferror(stdout); frame++) {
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
    free((void *)both.partners);
    return status;
}

int run_diff(const request *asked) {
    document first = {0};
    document second = {0};
    bool differ = false;
    int code = conclude(asked->paths[0], document_open(&first, asked->paths[0], asked->encoding));
    if (code == CODE_OK) {
        code = conclude(asked->paths[1], document_open(&second, asked->paths[1], asked->encoding));
    }
    if (code == CODE_OK) {
        code = conclude(NULL, compare(&first, &second, &differ));
    }
    document_close(&first);
    document_close(&second);
    return code == CODE_OK && differ ? CODE_DIFFERENT : code;
}
