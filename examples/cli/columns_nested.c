/* Rebuilds nested field tables from the paths that they gave their controls. */
#include "columns.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 16
};

/* One column, on its way down its path. */
typedef struct walker {
    column *control;
    span rest; /* after the step below, and its dot */
    span name;
    size_t index;
    bool indexed;
} walker;

/* The walkers that pass through one field. */
typedef struct group {
    walker *walkers;
    size_t count;
} group;

typedef struct builder {
    buffer allocations; /* pointers to the tables and their names */
    size_t size_limit;
} builder;

/* The status of paths that no table could have given. */
#define NO_TABLE TAS_ERROR_MISMATCH

static tas_status build_table(builder *build, group all, int depth, tas_field *table);

static void *allocate(builder *build, size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (memory &&
        buffer_add(&build->allocations, (span){(const char *)&memory, sizeof memory}) != TAS_OK) {
        free(memory);
        return NULL;
    }
    return memory;
}

static void free_builder(builder *build) {
    for (size_t at = 0; at < build->allocations.size; at += sizeof(void *)) {
        void *memory = NULL;
        memcpy((void *)&memory, build->allocations.bytes + at, sizeof memory);
        free(memory);
    }
    buffer_free(&build->allocations);
}

/* Takes `name`, `name[index]`, or either with a dot. Anything else is all one name. */
static void take_step(walker *walk) {
    span whole = walk->rest;
    span name = {whole.at, strcspn(whole.at, ".[")};
    span rest = span_from(whole, name.size);
    span digits = {"", 0};
    uint64_t index = 0;
    bool indexed = span_skip(&rest, "[");
    bool sound = name.size > 0 && !memchr(name.at, ' ', name.size);
    if (indexed) {
        sound = sound && span_cut(&rest, ']', &digits) && span_to_unsigned(digits, &index) &&
                index < MAX_INPUT_SIZE && (digits.size == 1 || digits.at[0] != '0');
    }
    if (sound && (rest.size == 0 || (span_skip(&rest, ".") && rest.size > 0))) {
        *walk = (walker){walk->control, rest, name, (size_t)index, indexed};
    } else {
        *walk = (walker){walk->control, span_from(whole, whole.size), whole, 0, false};
    }
}

static int compare_names(const walker *left, const walker *right) {
    if (left->name.size != right->name.size) {
        return left->name.size < right->name.size ? -1 : 1;
    }
    return memcmp(left->name.at, right->name.at, left->name.size);
}

static int compare_places(const walker *left, const walker *right) {
    return (left->control > right->control) - (left->control < right->control);
}

static int compare_walkers(const void *left, const void *right) {
    int order = compare_names(left, right);
    return order ? order : compare_places(left, right);
}

static int compare_groups(const void *left, const void *right) {
    return compare_places(((const group *)left)->walkers, ((const group *)right)->walkers);
}

static tas_status infer_kind(const column *control, const range *values, tas_kind *out) {
    *out = range_kind(values);
    return *out ? TAS_OK
                : FAIL(TAS_ERROR_CORRUPT, "column \"%s\": no one kind holds all its values exactly",
                       control->name);
}

/* The elements of an array share the kind that holds the values of them all. */
static tas_status build_value(group members, tas_field *field) {
    range values = {0};
    for (size_t i = 0; i < members.count; i++) {
        range_join(&values, &members.walkers[i].control->values);
    }
    TRY(infer_kind(members.walkers->control, &values, &field->kind));
    for (size_t i = 0; i < members.count; i++) {
        members.walkers[i].control->kind = field->kind;
    }
    return TAS_OK;
}

static tas_status build_field(builder *build, group members, int depth, tas_field *field) {
    const walker *first = members.walkers;
    size_t length = 1;
    for (size_t i = 0; i < members.count; i++) {
        const walker *walk = &members.walkers[i];
        if (walk->indexed != first->indexed || (walk->rest.size > 0) != (first->rest.size > 0)) {
            return NO_TABLE;
        }
        length = walk->index >= length ? walk->index + 1 : length;
    }
    char *name = allocate(build, first->name.size + 1, 1);
    if (!name) {
        return OUT_OF_MEMORY();
    }
    field->name = memcpy(name, first->name.at, first->name.size);
    bool nested = first->rest.size > 0;
    TRY(nested ? build_table(build, members, depth + 1, field) : build_value(members, field));
    size_t stride = nested ? field->struct_size : kind_size(field->kind);
    if (stride > (build->size_limit - field->offset) / length) {
        return NO_TABLE;
    }
    field->size = stride * length;
    for (size_t i = 0; i < members.count; i++) {
        members.walkers[i].control->offset += field->offset + members.walkers[i].index * stride;
    }
    return TAS_OK;
}

/* Sets the kind and the nested table of `table`, with fields in the order of their columns. */
static tas_status build_table(builder *build, group all, int depth, tas_field *table) {
    if (depth > MAX_DEPTH) {
        return NO_TABLE;
    }
    walker *walkers = allocate(build, all.count, sizeof *walkers);
    group *groups = allocate(build, all.count, sizeof *groups);
    tas_field *fields = allocate(build, all.count, sizeof *fields);
    if (!walkers || !groups || !fields) {
        return OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < all.count; i++) {
        walkers[i] = all.walkers[i];
        take_step(&walkers[i]);
    }
    qsort(walkers, all.count, sizeof *walkers, compare_walkers);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || compare_names(&walkers[i - 1], &walkers[i]) != 0) {
            groups[count++].walkers = &walkers[i];
        }
        groups[count - 1].count++;
    }
    qsort(groups, count, sizeof *groups, compare_groups);
    table->kind = TAS_STRUCT;
    table->fields = fields;
    table->field_count = count;
    for (size_t i = 0; i < count; i++) {
        fields[i].offset = table->struct_size;
        TRY(build_field(build, groups[i], depth, &fields[i]));
        table->struct_size += fields[i].size;
    }
    return TAS_OK;
}

static tas_status create_movie(builder *build, columns *list, tas_movie **out) {
    walker *walkers = allocate(build, list->count, sizeof *walkers);
    if (!walkers) {
        return OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < list->count; i++) {
        walkers[i] = (walker){.control = &list->items[i], .rest = span_of(list->items[i].name)};
        list->items[i].offset = 0;
    }
    tas_field table = {0};
    TRY(build_table(build, (group){walkers, list->count}, 1, &table));
    tas_movie_desc desc = {.input_size = table.struct_size,
                           .input_fields = table.fields,
                           .input_field_count = table.field_count};
    tas_status status = tas_movie_create(&desc, out);
    return status == TAS_ERROR_ARGUMENT ? TAS_ERROR_CORRUPT : status;
}

/* An input without a table has the controls `[0]`, `[1]` and so on, one for each byte. */
static bool place_opaque_bytes(columns *list) {
    for (size_t i = 0; i < list->count; i++) {
        column *control = &list->items[i];
        span rest = span_of(control->name);
        span digits;
        uint64_t index = 0;
        tas_kind kind = range_kind(&control->values);
        if (!span_skip(&rest, "[") || !span_cut(&rest, ']', &digits) || rest.size > 0 ||
            !span_to_unsigned(digits, &index) || index >= list->count ||
            (digits.size > 1 && digits.at[0] == '0') || (kind != TAS_BOOL && kind != TAS_U8)) {
            return false;
        }
        control->kind = TAS_U8;
        control->offset = (size_t)index;
    }
    return list->count > 0;
}

tas_status columns_create_nested_movie(columns *list, tas_movie **out) {
    if (place_opaque_bytes(list)) {
        return tas_movie_create(&(tas_movie_desc){.input_size = list->count}, out);
    }
    /* A lone `keys[60000]` is a name, not an array: memory stays in step with the file. */
    size_t roomy = 256 + 32 * list->count;
    builder build = {.size_limit = roomy < MAX_INPUT_SIZE ? roomy : MAX_INPUT_SIZE};
    tas_status status = list->count > 0 ? create_movie(&build, list, out) : NO_TABLE;
    free_builder(&build);
    if (status != NO_TABLE) {
        return status;
    }
    for (size_t i = 0; i < list->count; i++) {
        TRY(infer_kind(&list->items[i], &list->items[i].values, &list->items[i].kind));
    }
    return columns_create_flat_movie(list, out);
}
