#include "columns.h"

#include "encoding.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

column *columns_find(const columns *list, const char *name) {
    const json_t *index = json_object_get(list->indexes, name);
    return index && list->count > 0 ? &list->items[json_integer_value(index)] : NULL;
}

static tas_status claim_name(columns *list, span wanted, buffer *name) {
    TRY(copy_as_utf8(wanted, name));
    for (column *twin = NULL; (twin = columns_find(list, name->bytes)) != NULL;) {
        char ordinal[32];
        snprintf(ordinal, sizeof ordinal, " (%zu)", ++twin->twins + 1);
        TRY(buffer_add(name, span_of(ordinal)));
        list->has_twins = true;
    }
    list->indexes = list->indexes ? list->indexes : json_object();
    json_t *index = json_integer((json_int_t)list->count);
    return json_object_set_new(list->indexes, name->bytes, index) == 0 ? TAS_OK : OUT_OF_MEMORY();
}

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
    tas_status status = claim_name(list, name, &copy);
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
    json_decref(list->indexes);
    *list = (columns){0};
}

tas_status columns_create_movie(columns *list, tas_movie **out) {
    if (list->count == 0) {
        return FAIL(TAS_ERROR_CORRUPT, "it has no controls");
    }
    for (column *control = list->items; control < list->items + list->count; control++) {
        control->kind = control->kind ? control->kind : range_kind(&control->values);
        if (!control->kind) {
            return FAIL(TAS_ERROR_CORRUPT,
                        "column \"%s\": no one kind holds all its values exactly", control->name);
        }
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

tas_status columns_of_movie(const tas_movie *movie, columns *out) {
    const tas_control *control = NULL;
    for (size_t i = 0; (control = tas_movie_control(movie, i)) != NULL; i++) {
        TRY(columns_add(out, span_of(control->name), control->kind));
        out->items[i].offset = control->offset;
    }
    return TAS_OK;
}

static tas_status fold(const char *name, buffer *out) {
    TRY(copy_as_utf8(span_of(name), out));
    for (size_t i = 0; i < out->size; i++) {
        out->bytes[i] = (char)tolower((unsigned char)out->bytes[i]);
    }
    return TAS_OK;
}

/* An exact name wins; one in another case must be the only such. A control that is taken loses its
 * kind. `folded` gets the controls' names in lower case. */
static tas_status take_controls(columns *list, columns *controls, columns *folded, buffer *name) {
    for (size_t i = 0; i < controls->count; i++) {
        TRY(fold(controls->items[i].name, name));
        TRY(columns_add(folded, buffer_span(name), 0));
    }
    for (size_t i = 0; i < list->count; i++) {
        column *wanted = &list->items[i];
        TRY(fold(wanted->name, name));
        column *control = columns_find(controls, wanted->name);
        const column *alike = columns_find(folded, name->bytes);
        if (!control && alike && alike->twins == 0) {
            control = &controls->items[alike - folded->items];
        }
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

tas_status columns_match_movie(columns *list, const tas_movie *movie, notes *said) {
    columns controls = {0}, folded = {0};
    buffer name = {0};
    tas_status status = columns_of_movie(movie, &controls);
    status = status == TAS_OK ? take_controls(list, &controls, &folded, &name) : status;
    for (size_t i = 0; i < controls.count && status == TAS_OK; i++) {
        if (controls.items[i].kind) {
            add_note(said, "controls without a column are zero: %zu, such as \"%s\"",
                     controls.count - list->count, controls.items[i].name);
            break;
        }
    }
    buffer_free(&name);
    columns_free(&folded);
    columns_free(&controls);
    return status;
}
