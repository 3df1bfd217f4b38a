#include "adopt/names/names.h"

#include "adopt/names/field_names.h"
#include "adopt/names/variables.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct tas_names {
    tas_elf_file file;
    tas_debug_info info;
    tas_list globals;
};

static int compare_addresses(const void *left, const void *right) {
    const tas_field *a = left;
    const tas_field *b = right;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : strcmp(a->name, b->name);
}

static tas_list read_symbols(tas_elf_file *file) {
    tas_list symbols = tas_elf_file_symbols(file);
    tas_list globals = {0};
    for (size_t i = 0; i < symbols.count; i++) {
        const tas_symbol *symbol = (const tas_symbol *)symbols.items + i;
        tas_global global = {{.name = symbol->name,
                              .offset = symbol->address,
                              .size = symbol->size,
                              .kind = TAS_BYTES,
                              .flags = TAS_UNHASHED},
                             symbol->name,
                             symbol->source};
        tas_list_add(&file->pool, &globals, &global, sizeof global);
    }
    return globals;
}

/* Goes through both lists by address. A variable comes before a symbol at the same one, and of
 * those that overlap, the first stays. */
static tas_list merge(tas_elf_file *file, tas_list variables, tas_list symbols) {
    tas_list_sort(&variables, sizeof(tas_global), compare_addresses);
    tas_list_sort(&symbols, sizeof(tas_global), compare_addresses);
    const tas_global *described = variables.items;
    const tas_global *named = symbols.items;
    tas_list merged = {0};
    size_t reached = 0;
    for (size_t v = 0, s = 0; v < variables.count || s < symbols.count;) {
        bool has_type = s == symbols.count ||
                        (v < variables.count && described[v].field.offset <= named[s].field.offset);
        tas_global global = has_type ? described[v++] : named[s++];
        tas_field *field = &global.field;
        if (field->size == 0 && s < symbols.count && named[s].field.offset == field->offset) {
            const char *name = field->name;
            *field = named[s].field;
            field->name = name;
        }
        if (field->size > 0 && field->offset >= reached &&
            tas_elf_file_holds(file, field->offset, field->size)) {
            tas_list_add(&file->pool, &merged, &global, sizeof global);
            reached = field->offset + field->size;
        }
    }
    return merged;
}

static const char *with_file(tas_pool *pool, const tas_field *field, size_t ordinal) {
    (void)ordinal;
    const char *source = ((const tas_global *)field)->source;
    const char *slash = strrchr(source, '/');
    return *source ? tas_pool_format(pool, "%s:%s", slash ? slash + 1 : source, field->name)
                   : field->name;
}

tas_status tas_names_open(const char *path, tas_names **out) {
    *out = NULL;
    tas_names *names = calloc(1, sizeof *names);
    if (!names) {
        return ADOPT_OUT_OF_MEMORY();
    }
    tas_elf_file *file = &names->file;
    if (tas_elf_file_open(file, path) == TAS_OK &&
        tas_debug_info_open(&names->info, file) == TAS_OK) {
        names->globals = merge(file, tas_read_variables(&names->info), read_symbols(file));
        tas_fields_rename_namesakes(&file->pool, &names->globals, sizeof(tas_global), with_file);
        tas_fields_make_unique(&file->pool, &names->globals, sizeof(tas_global));
    }
    tas_status status = file->pool.status;
    if (status != TAS_OK) {
        tas_names_close(names);
        return status;
    }
    *out = names;
    return TAS_OK;
}

void tas_names_close(tas_names *names) {
    if (names) {
        tas_debug_info_close(&names->info);
        tas_elf_file_close(&names->file);
        free(names);
    }
}

const tas_global *tas_names_globals(const tas_names *names, size_t *count) {
    *count = names->globals.count;
    return names->globals.items;
}

bool tas_names_stripped(const tas_names *names) {
    return names->file.stripped;
}

bool tas_names_cover(const tas_names *names, size_t address) {
    return tas_elf_file_holds(&names->file, address, 1);
}

bool tas_global_matches(const tas_global *global, const char *pattern) {
    if (strcmp(pattern, global->field.name) == 0 || fnmatch(pattern, global->field.name, 0) == 0 ||
        fnmatch(pattern, global->plain_name, 0) == 0) {
        return true;
    }
    /* Without this, a pattern for names such as `r_*` would take whole files as well. */
    bool of_files = strpbrk(pattern, "./") != NULL;
    for (const char *tail = global->source; of_files && *tail; tail++) {
        if ((tail == global->source || tail[-1] == '/') && fnmatch(pattern, tail, 0) == 0) {
            return true;
        }
    }
    return false;
}

tas_status tas_names_require(const tas_names *names, const char *pattern) {
    const tas_global *globals = names->globals.items;
    for (size_t i = 0; i < names->globals.count; i++) {
        if (tas_global_matches(&globals[i], pattern)) {
            return TAS_OK;
        }
    }
    const tas_elf_file *file = &names->file;
    const char *cause = file->stripped          ? ", which is stripped of its symbols"
                        : !file->has_debug_info ? ", which has no debug information (-g)"
                                                : "";
    return ADOPT_ERROR(TAS_ERROR_MISSING, "\"%s\" matches no writable global in \"%s\"%s", pattern,
                       file->path, cause);
}

tas_status tas_names_fields(tas_names *names, size_t begin, size_t end, const char *const *unhashed,
                            const tas_field **fields, size_t *count) {
    const tas_global *globals = names->globals.items;
    tas_list table = {0};
    for (size_t i = 0; i < names->globals.count; i++) {
        tas_field field = globals[i].field;
        if (field.offset >= begin && field.offset + field.size <= end) {
            field.offset -= begin;
            for (const char *const *pattern = unhashed; pattern && *pattern; pattern++) {
                field.flags |= tas_global_matches(&globals[i], *pattern) ? TAS_UNHASHED : 0U;
            }
            tas_list_add(&names->file.pool, &table, &field, sizeof field);
        }
    }
    *fields = table.items;
    *count = table.count;
    return names->file.pool.status;
}
