#include "adopt/names/describe.h"

#include "adopt/names/type_search.h"

#include <string.h>

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* A table that is printed, or is going to be. */
typedef struct table {
    const tas_record *record;
    const char *type_name;
    const char *stem; /* of the identifiers that it gets */
    bool printed;
} table;

typedef struct printer {
    tas_pool *pool;
    tas_list tables;
    FILE *code;
    FILE *notes;
} printer;

static bool has_fields(const tas_record *record);

/* Why the member is left out, or null. */
static const char *obstacle_of(const tas_shape *member) {
    if (member->obstacle) {
        return member->obstacle;
    }
    if (strchr(member->field.name, '#')) {
        return "not the only member of its name";
    }
    return member->record && !has_fields(member->record) ? "a struct with nothing to describe"
                                                         : NULL;
}

static bool has_fields(const tas_record *record) {
    for (size_t i = 0; i < record->member_count; i++) {
        if (!obstacle_of(&record->members[i])) {
            return true;
        }
    }
    return false;
}

static table *table_at(const printer *printing, size_t index) {
    return (table *)printing->tables.items + index;
}

static bool stem_is_taken(const printer *printing, const char *stem) {
    for (size_t i = 0; i < printing->tables.count; i++) {
        if (strcmp(table_at(printing, i)->stem, stem) == 0) {
            return true;
        }
    }
    return false;
}

/* `game::Pool<Enemy, 16>` becomes `game_Pool_Enemy_16`. */
static const char *make_stem(printer *printing, const char *name) {
    const char *stem = "";
    while (*(name += strcspn(name, name_letters))) {
        int length = (int)strspn(name, name_letters);
        stem = tas_pool_format(printing->pool, "%s%s%.*s", stem, *stem ? "_" : "", length, name);
        name += length;
    }
    const char *unique = stem;
    for (int i = 2; stem_is_taken(printing, unique) && printing->pool->status == TAS_OK; i++) {
        unique = tas_pool_format(printing->pool, "%s_%d", stem, i);
    }
    return unique;
}

/* The index of a type's table, which is named after `name` if it is new. */
static size_t table_for(printer *printing, const tas_record *record, const char *type_name,
                        const char *name) {
    size_t index = 0;
    for (; index < printing->tables.count; index++) {
        const table *known = table_at(printing, index);
        if (strcmp(known->type_name, type_name) == 0 && tas_records_alike(known->record, record)) {
            return index;
        }
    }
    table added = {record, type_name, make_stem(printing, name), false};
    tas_list_add(printing->pool, &printing->tables, &added, sizeof added);
    return index;
}

/* A macro's argument can hold no comma, so a template's name needs a typedef, as a nameless struct
 * does. */
static bool needs_typedef(const table *self) {
    return strpbrk(self->type_name, "<(") != NULL;
}

static const char *spelling(printer *printing, const table *self) {
    return needs_typedef(self) ? tas_pool_format(printing->pool, "%s_type", self->stem)
                               : self->type_name;
}

static size_t table_of_member(printer *printing, const table *outer, const tas_shape *member) {
    const char *name = member->type_name;
    if (name && !strchr(name, '<')) {
        const char *space = strchr(name, ' ');
        return table_for(printing, member->record, name, space ? space : name);
    }
    const char *value = tas_pool_format(printing->pool, "((%s *)0)->%s", spelling(printing, outer),
                                        member->field.name);
    for (unsigned i = 0; i < member->dimensions; i++) {
        value = tas_pool_format(printing->pool, "%s[0]", value);
    }
    return table_for(printing, member->record,
                     tas_pool_format(printing->pool, "__typeof__(%s)", value),
                     tas_pool_format(printing->pool, "%s_%s", outer->stem, member->field.name));
}

static void print_member(printer *printing, const table *outer, const tas_shape *member) {
    static const char *const kinds[] = {
        [TAS_BOOL] = "BOOL", [TAS_U8] = "U8",   [TAS_U16] = "U16", [TAS_U32] = "U32",
        [TAS_U64] = "U64",   [TAS_I8] = "I8",   [TAS_I16] = "I16", [TAS_I32] = "I32",
        [TAS_I64] = "I64",   [TAS_F32] = "F32", [TAS_F64] = "F64", [TAS_BYTES] = "BYTES",
    };
    const char *type = spelling(printing, outer);
    const char *name = member->field.name;
    const char *obstacle = obstacle_of(member);
    if (obstacle) {
        fprintf(printing->code, "    /* left out: %s, %s */\n", name, obstacle);
        fprintf(printing->notes, "left out of %s_fields: %s, %s\n", outer->stem, name, obstacle);
    } else if (!member->record) {
        fprintf(printing->code, "    TAS_FIELD(%s, %s, TAS_%s),\n", type, name,
                kinds[member->field.kind]);
    } else {
        size_t index = table_of_member(printing, outer, member);
        if (printing->pool->status == TAS_OK) {
            const table *inner = table_at(printing, index);
            fprintf(printing->code, "    TAS_NESTED(%s, %s, %s, %s_fields),\n", type, name,
                    spelling(printing, inner), inner->stem);
        }
    }
}

static void print_table(printer *printing, size_t index) {
    if (printing->pool->status != TAS_OK || table_at(printing, index)->printed) {
        return;
    }
    table_at(printing, index)->printed = true;
    const table self = *table_at(printing, index);
    const tas_shape *members = self.record->members;
    if (needs_typedef(&self)) {
        fprintf(printing->code, "\ntypedef %s %s;\n", self.type_name, spelling(printing, &self));
    }
    for (size_t i = 0; i < self.record->member_count; i++) {
        if (members[i].record && !obstacle_of(&members[i])) {
            print_table(printing, table_of_member(printing, &self, &members[i]));
        }
    }
    fprintf(printing->code, "\nstatic const tas_field %s_fields[] = {\n", self.stem);
    for (size_t i = 0; i < self.record->member_count; i++) {
        print_member(printing, &self, &members[i]);
    }
    fputs("};\n", printing->code);
}

static void describe(tas_debug_info *info, char *const *types, size_t count, printer *printing) {
    tas_shapes shapes = {.info = info};
    for (size_t i = 0; i < count; i++) {
        tas_shape shape = tas_search_type(&shapes, types[i]);
        if (shape.record && has_fields(shape.record)) {
            table_for(printing, shape.record, shape.type_name, shape.field.name);
        } else {
            POOL_FAIL(printing->pool, TAS_ERROR_MISMATCH,
                      "\"%s\" has no member that a table can describe", types[i]);
        }
    }
    tas_shapes_release(&shapes);
    if (printing->pool->status == TAS_OK) {
        fputs("/* Made by `tasline describe`. Include it after the types' definitions. */\n"
              "#include <tasline/base.h>\n",
              printing->code);
    }
    for (size_t i = 0, asked = printing->tables.count; i < asked; i++) {
        print_table(printing, i);
    }
}

tas_status tas_describe(const char *path, char *const *types, size_t count, FILE *code,
                        FILE *notes) {
    tas_elf_file file;
    tas_debug_info info = {0};
    if (tas_elf_file_open(&file, path) == TAS_OK && !file.has_debug_info) {
        POOL_FAIL(&file.pool, TAS_ERROR_MISMATCH,
                  "\"%s\" %s; build it with -g, and do not strip it", path,
                  file.stripped ? "is stripped" : "has no debug information");
    }
    if (file.pool.status == TAS_OK && tas_debug_info_open(&info, &file) == TAS_OK) {
        describe(&info, types, count, &(printer){.pool = &file.pool, .code = code, .notes = notes});
    }
    tas_status status = file.pool.status;
    tas_debug_info_close(&info);
    tas_elf_file_close(&file);
    return status;
}
