#include "columns.h"

#include "encoding.h"

#include <stdio.h>
#include <stdlib.h>

tas_status columns_add(columns *list, span name, tas_kind kind) {
    if (list->count == MAX_INPUT_SIZE) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d controls", MAX_INPUT_SIZE);
    }
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        column *items = realloc(list->items, capacity * sizeof *items);
        if (!items) {
            return OUT_OF_MEMORY();
        }
        list->items = items;
        list->capacity = capacity;
    }
    buffer copy = {0};
    tas_status status = add_as_utf8(&copy, name);
    if (status != TAS_OK) {
        buffer_free(&copy);
        return status;
    }
    list->items[list->count++] = (column){.name = copy.bytes, .kind = kind};
    return TAS_OK;
}

void columns_free(columns *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
    }
    free(list->items);
    *list = (columns){0};
}

static int compare_folded(const void *left, const void *right) {
    return span_compare_folded(span_of((*(column *const *)left)->name),
                               span_of((*(column *const *)right)->name));
}

int columns_compare(const column *left, const column *right) {
    int order = span_compare_folded(span_of(left->name), span_of(right->name));
    return order ? order : strcmp(left->name, right->name);
}

static int compare_exactly(const void *left, const void *right) {
    return columns_compare(*(column *const *)left, *(column *const *)right);
}

static int compare_stably(const void *left, const void *right) {
    const column *a = *(column *const *)left;
    const column *b = *(column *const *)right;
    int order = compare_exactly(left, right);
    return order ? order : (a > b) - (a < b);
}

column **columns_by_name(const columns *list) {
    column **sorted = (column **)calloc(list->count + 1, sizeof(column *));
    if (sorted) {
        for (size_t i = 0; i < list->count; i++) {
            sorted[i] = &list->items[i];
        }
        qsort((void *)sorted, list->count, sizeof(column *), compare_stably);
    }
    return sorted;
}

static tas_status add_ordinal(column *twin, size_t ordinal) {
    size_t size = strlen(twin->name) + 32;
    char *name = malloc(size);
    if (!name) {
        return OUT_OF_MEMORY();
    }
    snprintf(name, size, "%s (%zu)", twin->name, ordinal);
    free(twin->name);
    twin->name = name;
    return TAS_OK;
}

tas_status columns_number_twins(columns *list, notes *said) {
    column **sorted = columns_by_name(list);
    tas_status status = sorted ? TAS_OK : OUT_OF_MEMORY();
    bool renamed = false;
    for (size_t first = 0, i = 1; i < list->count && status == TAS_OK; i++) {
        if (strcmp(sorted[first]->name, sorted[i]->name) != 0) {
            first = i;
        } else {
            status = add_ordinal(sorted[i], i - first + 1);
            renamed = true;
        }
    }
    if (renamed) {
        add_note(said, "numbered the controls that share a name");
    }
    free((void *)sorted);
    return status;
}

tas_status columns_create_flat_movie(columns *list, tas_movie **out) {
    if (list->count == 0) {
        return FAIL(TAS_ERROR_CORRUPT, "it has no controls");
    }
    tas_field *fields = calloc(list->count, sizeof *fields);
    if (!fields) {
        return OUT_OF_MEMORY();
    }
    tas_movie_desc desc = {.input_fields = fields, .input_field_count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        column *control = &list->items[i];
        control->offset = desc.input_size;
        fields[i] = (tas_field){.name = control->name,
                                .offset = control->offset,
                                .size = kind_size(control->kind),
                                .kind = control->kind};
        desc.input_size += fields[i].size;
    }
    tas_status status = tas_movie_create(&desc, out);
    free(fields);
    /* The table came from a file, so a wrong one is the file's fault. */
    return status == TAS_ERROR_ARGUMENT ? TAS_ERROR_CORRUPT : status;
}

/* An exact name wins; one in another case must be the only such. */
static column *find_control(column **sorted, size_t count, column *wanted) {
    column **found = (column **)bsearch((void *)&wanted, (void *)sorted, count, sizeof(column *),
                                        compare_exactly);
    if (found) {
        return *found;
    }
    found = (column **)bsearch((void *)&wanted, (void *)sorted, count, sizeof(column *),
                               compare_folded);
    if (!found || (found > sorted && compare_folded((void *)(found - 1), (void *)found) == 0) ||
        (found + 1 < sorted + count && compare_folded((void *)(found + 1), (void *)found) == 0)) {
        return NULL;
    }
    return *found;
}

/* A control that is taken loses its kind. */
static tas_status take_controls(columns *list, column **sorted, size_t count) {
    for (size_t i = 0; i < list->count; i++) {
        column *wanted = &list->items[i];
        column *control = find_control(sorted, count, wanted);
        if (!control || !control->kind) {
            return FAIL(TAS_ERROR_MISMATCH,
                        control ? "two columns stand for the control \"%s\""
                                : "the column \"%s\" matches no control of the --like movie",
                        wanted->name);
        }
        wanted->kind = control->kind;
        wanted->offset = control->offset;
        control->kind = 0;
    }
    return TAS_OK;
}

tas_status columns_of_movie(const tas_movie *movie, columns *out) {
    const tas_control *control = NULL;
    for (size_t i = 0; (control = tas_movie_control(movie, i)) != NULL; i++) {
        TRY(columns_add(out, span_of(control->name), control->kind));
        out->items[i].offset = control->offset;
    }
    return TAS_OK;
}

tas_status columns_match_movie(columns *list, const tas_movie *movie, notes *said) {
    columns controls = {0};
    column **sorted = NULL;
    tas_status status = columns_of_movie(movie, &controls);
    if (status == TAS_OK) {
        sorted = columns_by_name(&controls);
        status = sorted ? take_controls(list, sorted, controls.count) : OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < controls.count && status == TAS_OK; i++) {
        if (controls.items[i].kind) {
            add_note(said, "controls without a column are zero: %zu, such as \"%s\"",
                     controls.count - list->count, controls.items[i].name);
            break;
        }
    }
    free((void *)sorted);
    columns_free(&controls);
    return status;
}
