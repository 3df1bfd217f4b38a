#include "base/layout.h"

#include "base/error.h"
#include "base/layout_runs.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A table being compiled, and those around it. */
typedef struct table {
    const tas_field *fields;
    size_t field_count;
    size_t struct_size;
    const struct table *outer;
} table;

static tas_status compile_table(tas_arena *arena, const table *source, const tas_layout **out);

tas_status tas_check_name(const char *what, const char *name) {
    if (!name || !*name) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s has no name", what);
    }
    if (strlen(name) > TAS_NAME_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "%s has a name of more than %d bytes: \"%s\"", what,
                         TAS_NAME_LIMIT, name);
    }
    return TAS_OK;
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(const tas_member *const *)left)->name,
                  (*(const tas_member *const *)right)->name);
}

static int compare_offsets(const void *left, const void *right) {
    const tas_member *a = *(const tas_member *const *)left;
    const tas_member *b = *(const tas_member *const *)right;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* Leaves `sorted` in name order. */
static tas_status check_neighbours(const tas_member **sorted, size_t count) {
    qsort((void *)sorted, count, sizeof(const tas_member *), compare_offsets);
    const tas_member *overlapping[2] = {NULL, NULL};
    for (size_t i = 1; i < count && !overlapping[0]; i++) {
        const tas_member *before = sorted[i - 1];
        if (before->offset + before->count * before->child->size > sorted[i]->offset) {
            overlapping[0] = before;
            overlapping[1] = sorted[i];
        }
    }
    qsort((void *)sorted, count, sizeof(const tas_member *), compare_names);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1]->name, sorted[i]->name) == 0) {
            return TAS_ERROR(TAS_ERROR_ARGUMENT, "field \"%s\" is listed twice", sorted[i]->name);
        }
    }
    if (overlapping[0]) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "fields \"%s\" and \"%s\" overlap",
                         overlapping[0]->name, overlapping[1]->name);
    }
    return TAS_OK;
}

static uint64_t add_to_schema(uint64_t schema, const tas_member *member) {
    const uint64_t words[] = {schema, member->child->schema, member->count, member->flags};
    uint8_t bytes[sizeof words + TAS_NAME_LIMIT + 1];
    for (size_t i = 0; i < sizeof words; i++) {
        bytes[i] = (uint8_t)(words[i / 8] >> (i % 8 * 8));
    }
    size_t length = strlen(member->name);
    memcpy(bytes + sizeof words, member->name, length + 1);
    return XXH3_64bits(bytes, sizeof words + length);
}

tas_status tas_layout_assemble(tas_arena *arena, tas_member *members, size_t count, size_t size,
                               const tas_layout **out) {
    tas_layout *layout = tas_arena_allocate(arena, sizeof *layout);
    const tas_member **by_name =
        (const tas_member **)tas_arena_allocate(arena, 2 * count * sizeof(const tas_member *));
    if (!layout || !by_name) {
        return tas_memory_failure(arena->memory);
    }
    const tas_member **stored = by_name + count;
    *layout = (tas_layout){.kind = TAS_STRUCT,
                           .size = size,
                           .schema = TAS_STRUCT,
                           .members = members,
                           .by_name = by_name,
                           .member_count = count,
                           .stored = stored};
    for (size_t i = 0; i < count; i++) {
        tas_member *member = &members[i];
        member->name = tas_arena_copy(arena, member->name, strlen(member->name) + 1);
        if (!member->name) {
            return tas_memory_failure(arena->memory);
        }
        member->packed_offset = layout->packed_size;
        if (!(member->flags & TAS_KEPT)) {
            layout->packed_size += member->count * member->child->packed_size;
            layout->has_bools = layout->has_bools || member->child->has_bools;
            layout->schema = add_to_schema(layout->schema, member);
        }
        if (tas_member_is_stored(member)) {
            stored[layout->stored_count++] = member;
        }
        by_name[i] = member;
    }
    TAS_TRY(check_neighbours(by_name, count));
    TAS_TRY(tas_layout_merge_runs(arena, layout));
    *out = layout;
    return TAS_OK;
}

static tas_status compile_element(tas_arena *arena, const table *source, const tas_field *field,
                                  const tas_layout **out) {
    if (field->kind == TAS_STRUCT) {
        table inner = {field->fields, field->field_count, field->struct_size, source};
        return compile_table(arena, &inner, out);
    }
    *out = tas_layout_scalar(field->kind);
    if (!*out) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "its kind, %lu, is unknown",
                         (unsigned long)field->kind);
    }
    if (field->fields) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "it has a table, but its kind is not TAS_STRUCT");
    }
    return TAS_OK;
}

static tas_status compile_field(tas_arena *arena, const table *source, const tas_field *field,
                                tas_member *out) {
    TAS_TRY(tas_check_reserved("tas_field", field->reserved, TAS_COUNT(field->reserved)));
    if (field->flags & ~(uint32_t)(TAS_KEPT | TAS_UNHASHED)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "its flags, 0x%lx, are unknown",
                         (unsigned long)field->flags);
    }
    if (field->offset > source->struct_size || field->size > source->struct_size - field->offset) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "its %zu bytes at offset %zu lie outside the struct's %zu", field->size,
                         field->offset, source->struct_size);
    }
    const tas_layout *child = NULL;
    TAS_TRY(compile_element(arena, source, field, &child));
    if (field->size == 0 || field->size % child->size != 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "its size, %zu, does not fit its kind, which takes %zu bytes a value",
                         field->size, child->size);
    }
    *out = (tas_member){.name = field->name,
                        .kind = field->kind,
                        .flags = field->flags,
                        .count = field->size / child->size,
                        .offset = field->offset,
                        .child = child};
    return TAS_OK;
}

static tas_status check_table(const table *source) {
    if (!source->fields || source->field_count == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "the field table is empty");
    }
    if (source->struct_size == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "the struct's size is zero");
    }
    if (source->field_count > SIZE_MAX / 2 / sizeof(tas_member)) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "%zu fields are too many", source->field_count);
    }
    int depth = 1;
    for (const table *outer = source->outer; outer; outer = outer->outer) {
        if (outer->fields == source->fields && outer->field_count == source->field_count) {
            return TAS_ERROR(TAS_ERROR_ARGUMENT, "the field table contains itself");
        }
        depth++;
    }
    if (depth > TAS_NESTING_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "tables nest more than %d deep", TAS_NESTING_LIMIT);
    }
    return TAS_OK;
}

static tas_status compile_table(tas_arena *arena, const table *source, const tas_layout **out) {
    TAS_TRY(check_table(source));
    tas_member *members = tas_arena_allocate(arena, source->field_count * sizeof *members);
    if (!members) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < source->field_count; i++) {
        const tas_field *field = &source->fields[i];
        tas_status status = tas_check_name("a field", field->name);
        if (status != TAS_OK) {
            return TAS_ERROR_IN(status, "fields[%zu]", i);
        }
        status = compile_field(arena, source, field, &members[i]);
        if (status != TAS_OK) {
            return TAS_ERROR_IN(status, "field \"%s\"", field->name);
        }
    }
    return tas_layout_assemble(arena, members, source->field_count, source->struct_size, out);
}

tas_status tas_layout_compile(tas_arena *arena, const tas_field *fields, size_t field_count,
                              size_t struct_size, const tas_layout **out) {
    return compile_table(arena, &(table){fields, field_count, struct_size, NULL}, out);
}

tas_status tas_layout_clone(tas_arena *arena, const tas_layout *layout, const tas_layout **out) {
    if (layout->kind != TAS_STRUCT) {
        *out = layout;
        return TAS_OK;
    }
    size_t count = layout->member_count;
    tas_member *members = tas_arena_copy(arena, layout->members, count * sizeof *members);
    if (!members) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < count; i++) {
        TAS_TRY(tas_layout_clone(arena, members[i].child, &members[i].child));
    }
    return tas_layout_assemble(arena, members, count, layout->size, out);
}

static bool member_matches(const tas_member *member, const tas_field *field) {
    if (field->kind != member->kind || field->flags != member->flags ||
        field->offset != member->offset || field->size != member->count * member->child->size ||
        !field->name || strcmp(field->name, member->name) != 0) {
        return false;
    }
    if (field->kind != TAS_STRUCT) {
        return !field->fields;
    }
    return tas_layout_matches(member->child, field->fields, field->field_count, field->struct_size);
}

bool tas_layout_matches(const tas_layout *layout, const tas_field *fields, size_t field_count,
                        size_t struct_size) {
    if (!fields || layout->kind != TAS_STRUCT || layout->member_count != field_count ||
        layout->size != struct_size) {
        return false;
    }
    for (size_t i = 0; i < field_count; i++) {
        if (!member_matches(&layout->members[i], &fields[i])) {
            return false;
        }
    }
    return true;
}

const tas_member *tas_layout_find(const tas_layout *layout, const char *name) {
    if (layout->member_count == 0) {
        return NULL;
    }
    const tas_member *key = &(tas_member){.name = name};
    const tas_member *const *found = (const tas_member *const *)bsearch(
        (const void *)&key, (const void *)layout->by_name, layout->member_count,
        sizeof(const tas_member *), compare_names);
    return found ? *found : NULL;
}
