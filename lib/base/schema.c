#include "base/schema.h"

#include "base/container.h"
#include "base/error.h"

enum {
    SMALLEST_FIELD = 6 /* a name of one letter, the flags, the count and the kind */
};

static size_t count_filed(const tas_layout *layout, bool nested) {
    size_t count = 0;
    for (size_t i = 0; i < layout->member_count; i++) {
        const tas_member *member = &layout->members[i];
        if (!(member->flags & TAS_KEPT)) {
            count += 1 + (nested ? count_filed(member->child, true) : 0);
        }
    }
    return count;
}

static tas_status too_many_fields(void) {
    return TAS_ERROR(TAS_ERROR_LIMIT, "a schema has more than %d fields", TAS_FIELD_LIMIT);
}

static void write_layout(tas_writer *writer, const tas_layout *layout) {
    tas_write_u8(writer, (uint8_t)layout->kind);
    if (layout->kind == TAS_STRUCT) {
        tas_write_varint(writer, count_filed(layout, false));
    }
    for (size_t i = 0; i < layout->member_count; i++) {
        const tas_member *member = &layout->members[i];
        if (!(member->flags & TAS_KEPT)) {
            tas_write_string(writer, "a field's name", TAS_NAME_LIMIT, member->name);
            tas_write_u8(writer, (uint8_t)member->flags);
            tas_write_count(writer, "elements in a field", TAS_CONTAINER_LIMIT, member->count);
            write_layout(writer, member->child);
        }
    }
}

void tas_schema_write(tas_writer *writer, const tas_layout *layout) {
    if (writer->status == TAS_OK && count_filed(layout, true) > TAS_FIELD_LIMIT) {
        writer->status = too_many_fields();
    }
    write_layout(writer, layout);
}

typedef struct parser {
    tas_reader *reader;
    tas_arena *arena;
    size_t field_count;
} parser;

static tas_status read_layout(parser *parsing, int depth, const tas_layout **out);

static tas_status read_member(parser *parsing, int depth, size_t offset, tas_member *out) {
    tas_reader *reader = parsing->reader;
    *out = (tas_member){.offset = offset};
    out->name = tas_read_string(reader, "a field's name", TAS_NAME_LIMIT);
    out->flags = tas_read_u8(reader);
    out->count = tas_read_count(reader, "elements in a field", TAS_CONTAINER_LIMIT, 0);
    TAS_TRY(reader->status);
    if (!*out->name || out->count == 0 || (out->flags & ~(uint32_t)TAS_UNHASHED)) {
        return TAS_ERROR(TAS_ERROR_CORRUPT,
                         "the schema is damaged: a field has no name, no elements or wrong flags");
    }
    TAS_TRY(read_layout(parsing, depth + 1, &out->child));
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes a failure for TAS_OK */
    out->kind = out->child->kind;
    if (out->child->size > (TAS_CONTAINER_LIMIT - offset) / out->count) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a struct has more than %zu bytes", TAS_CONTAINER_LIMIT);
    }
    return TAS_OK;
}

static tas_status read_struct(parser *parsing, int depth, const tas_layout **out) {
    if (depth > TAS_NESTING_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "tables nest more than %d deep", TAS_NESTING_LIMIT);
    }
    size_t count = tas_read_count(parsing->reader, "fields", TAS_FIELD_LIMIT, SMALLEST_FIELD);
    TAS_TRY(parsing->reader->status);
    parsing->field_count += count;
    if (parsing->field_count > TAS_FIELD_LIMIT) {
        return too_many_fields();
    }
    tas_member *members = tas_arena_allocate(parsing->arena, count * sizeof *members);
    if (!members) {
        return tas_memory_failure(parsing->arena->memory);
    }
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        TAS_TRY(read_member(parsing, depth, size, &members[i]));
        size += members[i].count * members[i].child->size;
    }
    tas_status status = tas_layout_assemble(parsing->arena, members, count, size, out);
    return status == TAS_ERROR_ARGUMENT ? TAS_ERROR_IN(TAS_ERROR_CORRUPT, "the schema is damaged")
                                        : status;
}

static tas_status read_layout(parser *parsing, int depth, const tas_layout **out) {
    uint8_t kind = tas_read_u8(parsing->reader);
    TAS_TRY(parsing->reader->status);
    if (kind == TAS_STRUCT) {
        return read_struct(parsing, depth, out);
    }
    *out = tas_layout_scalar(kind);
    return *out ? TAS_OK
                : TAS_ERROR(TAS_ERROR_CORRUPT, "the schema is damaged: there is no kind %d", kind);
}

tas_status tas_schema_read(tas_reader *reader, tas_arena *arena, const tas_layout **out) {
    reader->status = read_layout(&(parser){.reader = reader, .arena = arena}, 1, out);
    return reader->status;
}

void tas_schema_clean_bools(const tas_layout *layout, void *packed, size_t count) {
    uint8_t *element = packed;
    for (size_t i = 0; i < count && layout->has_bools; i++, element += layout->packed_size) {
        if (layout->kind == TAS_BOOL) {
            *element = *element != 0;
        }
        for (size_t j = 0; j < layout->stored_count; j++) {
            const tas_member *member = layout->stored[j];
            if (member->child->has_bools) {
                tas_schema_clean_bools(member->child, element + member->packed_offset,
                                       member->count);
            }
        }
    }
}
