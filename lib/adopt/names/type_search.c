#include "adopt/names/type_search.h"

#include <string.h>

static const char *without_keyword(const char *name) {
    static const char *const keywords[] = {"struct ", "union ", "class "};
    for (size_t i = 0; i < TAS_COUNT(keywords); i++) {
        if (strncmp(name, keywords[i], strlen(keywords[i])) == 0) {
            return name + strlen(keywords[i]);
        }
    }
    return name;
}

static const char *without_scopes(const char *name) {
    const char *last = name;
    for (int brackets = 0; *name; name++) {
        brackets += (*name == '<') - (*name == '>');
        last = *name == ':' && brackets == 0 ? name + 1 : last;
    }
    return last;
}

static bool is_from(const char *source, const char *file, size_t length) {
    size_t whole = strlen(source);
    return length == 0 || (whole >= length && memcmp(source + whole - length, file, length) == 0 &&
                           (whole == length || source[whole - length - 1] == '/'));
}

bool tas_records_alike(const tas_record *a, const tas_record *b) {
    bool alike = a->whole.field.size == b->whole.field.size && a->member_count == b->member_count;
    for (size_t i = 0; alike && i < a->member_count; i++) {
        const tas_field *ours = &a->members[i].field;
        const tas_field *theirs = &b->members[i].field;
        alike = ours->offset == theirs->offset && ours->size == theirs->size &&
                ours->kind == theirs->kind && strcmp(ours->name, theirs->name) == 0;
    }
    return alike;
}

tas_shape tas_search_type(tas_shapes *shapes, const char *asked) {
    tas_debug_info *info = shapes->info;
    tas_pool *pool = &info->file->pool;
    const char *colon = strchr(asked, ':');
    size_t file_length = colon && colon[1] != ':' ? (size_t)(colon - asked) : 0;
    const char *name = without_keyword(file_length > 0 ? colon + 1 : asked);
    tas_list found = tas_debug_find_types(info, name, without_scopes(name));
    tas_shape chosen = {0};
    const char *chosen_source = NULL;
    for (size_t i = 0; i < found.count; i++) {
        Dwarf_Die *type = (Dwarf_Die *)found.items + i;
        const char *source = tas_debug_source(info, type);
        if (!is_from(source, asked, file_length)) {
            continue;
        }
        tas_shape shape = tas_shape_of(shapes, *type);
        shape.record = shape.dimensions == 0 ? shape.record : NULL;
        if (!chosen.record) {
            chosen = shape;
            chosen_source = source;
        } else if (shape.record && !tas_records_alike(chosen.record, shape.record)) {
            POOL_FAIL(pool, TAS_ERROR_MISMATCH,
                      "\"%s\" differs between %s and %s; ask for one, as \"%s:%s\"", asked,
                      chosen_source, source, source, name);
        }
    }
    if (!chosen_source) {
        POOL_FAIL(pool, TAS_ERROR_MISMATCH,
                  "\"%s\" has no type \"%s\"; compilers leave out those that no code uses",
                  info->file->path, asked);
    } else if (!chosen.record) {
        POOL_FAIL(pool, TAS_ERROR_MISMATCH, "\"%s\" cannot have a table: it is %s", asked,
                  chosen.obstacle ? chosen.obstacle : "not a struct");
    }
    chosen.field.name = name;
    return pool->status == TAS_OK ? chosen : (tas_shape){0};
}
