#include "adopt/names/debug_info.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 500, /* of entries within entries */
    SCOPE_LIMIT = 32   /* of the scopes in a full name, and of the links to a declaration */
};

/* Entries are kept by their `addr`, a quarter of a Dwarf_Die. */
typedef struct scoped {
    void *entry;
    void *scope;
} scoped;

typedef struct named {
    const char *name;
    void *entry;
    size_t order;
} named;

typedef struct walker {
    tas_debug_info *info;
    bool in_c;
    uintptr_t reached;
} walker;

bool tas_debug_damaged(tas_debug_info *info, const char *cause) {
    POOL_FAIL(&info->file->pool, TAS_ERROR_CORRUPT, "\"%s\" has damaged debug information: %s",
              info->file->path, cause ? cause : dwarf_errmsg(-1));
    return false;
}

/* Takes libdw's 0 for found, 1 for no more and -1 for an error. Any failure ends every loop. */
static bool found(tas_debug_info *info, int result) {
    return result < 0 ? tas_debug_damaged(info, NULL)
                      : result == 0 && info->file->pool.status == TAS_OK;
}

bool tas_debug_child(tas_debug_info *info, Dwarf_Die *parent, Dwarf_Die *out) {
    return found(info, dwarf_child(parent, out));
}

bool tas_debug_next(tas_debug_info *info, Dwarf_Die *die) {
    return found(info, dwarf_siblingof(die, die));
}

bool tas_debug_follow(tas_debug_info *info, Dwarf_Die *die, unsigned attribute, Dwarf_Die *out) {
    Dwarf_Attribute value;
    return dwarf_attr_integrate(die, attribute, &value) &&
           found(info, dwarf_formref_die(&value, out) && dwarf_tag(out) != 0 ? 0 : -1);
}

const char *tas_debug_name(tas_debug_info *info, Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    if (!name && dwarf_hasattr(die, DW_AT_name)) {
        tas_debug_damaged(info, NULL);
    }
    for (const char *at = name; at && *at; at++) {
        if ((unsigned char)*at < ' ') {
            tas_debug_damaged(info, "a name holds a control character");
            return "?";
        }
    }
    return name && *name ? name : NULL;
}

bool tas_debug_is_c(Dwarf_Die *die) {
    enum {
        C17 = 0x2c /* DW_LANG_C17, which older releases of libdw lack */
    };
    Dwarf_Die unit;
    int language = dwarf_srclang(dwarf_diecu(die, &unit, NULL, NULL));
    return language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
           language == DW_LANG_C11 || language == C17;
}

static bool is_record(int tag) {
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static void index_entry(tas_debug_info *info, Dwarf_Die *die, int tag, void *scope) {
    tas_pool *pool = &info->file->pool;
    bool declared = dwarf_hasattr(die, DW_AT_declaration);
    bool is_type = is_record(tag) || tag == DW_TAG_typedef;
    if (tag == DW_TAG_variable && dwarf_hasattr(die, DW_AT_location)) {
        tas_list_add(pool, &info->variables, die, sizeof *die);
    }
    const char *name = is_type && !declared ? tas_debug_name(info, die) : NULL;
    if (name) {
        tas_list_add(pool, &info->types, &(named){name, die->addr, info->types.count},
                     sizeof(named));
    }
    if (scope && (is_type || tag == DW_TAG_variable || tag == DW_TAG_namespace ||
                  tag == DW_TAG_subprogram || (tag == DW_TAG_member && declared))) {
        tas_list_add(pool, &info->scopes, &(scoped){die->addr, scope}, sizeof(scoped));
    }
}

static void walk(walker *walking, Dwarf_Die *parent, void *scope, int depth) {
    tas_debug_info *info = walking->info;
    Dwarf_Die die;
    for (bool more = tas_debug_child(info, parent, &die); more; more = tas_debug_next(info, &die)) {
        if ((uintptr_t)die.addr <= walking->reached || depth > DEPTH_LIMIT) {
            tas_debug_damaged(info, "its entries do not form a tree");
            return;
        }
        walking->reached = (uintptr_t)die.addr;
        int tag = dwarf_tag(&die);
        index_entry(info, &die, tag, scope);
        if (tag == DW_TAG_lexical_block || (is_record(tag) && walking->in_c)) {
            walk(walking, &die, scope, depth + 1);
        } else if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || is_record(tag)) {
            walk(walking, &die, die.addr, depth + 1);
        }
    }
}

static int compare_scoped(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const scoped *)left)->entry;
    uintptr_t b = (uintptr_t)((const scoped *)right)->entry;
    return (a > b) - (a < b);
}

static int compare_named(const void *left, const void *right) {
    const named *a = left;
    const named *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

tas_status tas_debug_info_open(tas_debug_info *info, tas_elf_file *file) {
    *info = (tas_debug_info){.file = file};
    if (!file->has_debug_info) {
        return TAS_OK;
    }
    info->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    if (!info->dwarf) {
        tas_debug_damaged(info, NULL);
        return file->pool.status;
    }
    Dwarf_CU *unit = NULL;
    uint8_t kind = 0;
    Dwarf_Die root;
    while (found(info, dwarf_get_units(info->dwarf, unit, &unit, NULL, &kind, &root, NULL))) {
        if (!root.addr || dwarf_tag(&root) == 0) {
            tas_debug_damaged(info, "one of its units cannot be read");
        } else {
            walk(&(walker){info, tas_debug_is_c(&root), 0}, &root, NULL, 0);
        }
    }
    tas_list_sort(&info->scopes, sizeof(scoped), compare_scoped);
    tas_list_sort(&info->types, sizeof(named), compare_named);
    return file->pool.status;
}

void tas_debug_info_close(tas_debug_info *info) {
    dwarf_end(info->dwarf);
}

/* A definition out of line, or a copy that an optimiser made, leads to the entry in its scope. */
static Dwarf_Die declaration_of(tas_debug_info *info, Dwarf_Die die) {
    for (int links = 0; links < SCOPE_LIMIT; links++) {
        if (!tas_debug_follow(info, &die, DW_AT_abstract_origin, &die) &&
            !tas_debug_follow(info, &die, DW_AT_specification, &die)) {
            break;
        }
    }
    return die;
}

static bool to_scope(tas_debug_info *info, Dwarf_Die *die) {
    scoped key = {.entry = declaration_of(info, *die).addr};
    const scoped *hit = info->scopes.items ? bsearch(&key, info->scopes.items, info->scopes.count,
                                                     sizeof key, compare_scoped)
                                           : NULL;
    return hit && dwarf_die_addr_die(info->dwarf, hit->scope, die);
}

const char *tas_debug_full_name(tas_debug_info *info, Dwarf_Die *die) {
    const char *name = tas_debug_name(info, die);
    Dwarf_Die scope = *die;
    for (int depth = 0; name && depth < SCOPE_LIMIT && to_scope(info, &scope); depth++) {
        const char *outer = tas_debug_name(info, &scope);
        name = outer ? tas_pool_format(&info->file->pool, "%s::%s", outer, name) : name;
    }
    return name;
}

const char *tas_debug_source(tas_debug_info *info, Dwarf_Die *die) {
    Dwarf_Die declaration = declaration_of(info, *die);
    Dwarf_Die unit;
    const char *name = dwarf_diename(dwarf_diecu(&declaration, &unit, NULL, NULL));
    return name ? name : "";
}

tas_list tas_debug_find_types(tas_debug_info *info, const char *full_name, const char *name) {
    const named *types = info->types.items;
    size_t first = 0;
    for (size_t end = info->types.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcmp(types[middle].name, name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    tas_list matches = {0};
    for (size_t i = first; i < info->types.count && strcmp(types[i].name, name) == 0; i++) {
        Dwarf_Die die;
        if (dwarf_die_addr_die(info->dwarf, types[i].entry, &die) &&
            strcmp(tas_debug_full_name(info, &die), full_name) == 0) {
            tas_list_add(&info->file->pool, &matches, &die, sizeof die);
        }
    }
    return matches;
}
