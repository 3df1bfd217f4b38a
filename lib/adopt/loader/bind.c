/* Leaving thread-local variables aside, each relocation of a shared object that names a symbol is
 * one word: the symbol's address, plus an addend. So they can be done again with no knowledge of
 * the processor. */
#define _DEFAULT_SOURCE

#include "adopt/loader/bind.h"

#include "adopt/failure.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct binder {
    const tas_objects *objects;
    const tas_import *replacements;
    const tas_import *hooks;
    tas_hazards *hazards;
} binder;

static uintptr_t find_import(const tas_import *list, const char *name) {
    while (list && list->name && strcmp(list->name, name) != 0) {
        list++;
    }
    return list && list->name ? (uintptr_t)list->function : 0;
}

/* The first definition among the other copies, in the loader's order; or 0 to keep `bound`. */
static uintptr_t find_adopted(const tas_objects *objects, const tas_object *user, const char *name,
                              bool defined, uintptr_t bound) {
    /* std::call_once passes its argument to this in a thread-local, which stays the process's. */
    if (strcmp(name, "__once_proxy") == 0) {
        return 0;
    }
    for (size_t i = 0; i < objects->count && !(defined && &objects->items[i] == user); i++) {
        const tas_object *object = &objects->items[i];
        /* Where the loader chose from the same file, it also chose the symbol's version. */
        uintptr_t offset = bound - (uintptr_t)object->shared_base;
        if (object->shared_base && offset < object->copy.end) {
            return (uintptr_t)(object->base + offset);
        }
        const uint8_t *found = object == user ? NULL : tas_object_find(object, name);
        if (found) {
            return (uintptr_t)found;
        }
    }
    return 0;
}

static void bind_one(const binder *binding, const tas_object *object, const Elf64_Rela *place) {
    const Elf64_Sym *symbol = &object->copy.symbols[ELF64_R_SYM(place->r_info)];
    if (symbol == object->copy.symbols || ELF64_ST_TYPE(symbol->st_info) == STT_TLS) {
        return;
    }
    const char *name = object->copy.strings + symbol->st_name;
    bool defined = symbol->st_shndx != SHN_UNDEF;
    uintptr_t word;
    memcpy(&word, object->base + place->r_offset, sizeof word);

    uintptr_t target = defined ? 0 : find_import(binding->replacements, name);
    if (!target && !defined && !object->is_runtime) {
        tas_hazards_note(binding->hazards, name);
    }
    if (!target && !defined) {
        target = find_import(binding->hooks, name);
    }
    if (!target) {
        uintptr_t bound = word - (uintptr_t)place->r_addend;
        target = find_adopted(binding->objects, object, name, defined, bound);
    }
    if (target) {
        word = target + (uintptr_t)place->r_addend;
        memcpy(object->base + place->r_offset, &word, sizeof word);
    }
}

/* The same pages as the loader sealed. */
static tas_status protect(const tas_object *object, int access) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t begin = object->copy.sealed.begin / page * page;
    size_t end = object->copy.sealed.end / page * page;
    if (begin < end && mprotect(object->base + begin, end - begin, access) != 0) {
        return ADOPT_ERROR(TAS_ERROR_IO, "its imports cannot be changed: %s", strerror(errno));
    }
    return TAS_OK;
}

tas_status tas_objects_bind(const tas_objects *objects, const tas_import *replacements,
                            const tas_import *hooks, tas_hazards *hazards) {
    const binder binding = {objects, replacements, hooks, hazards};
    for (size_t i = 0; i < objects->count; i++) {
        const tas_object *object = &objects->items[i];
        ADOPT_TRY(protect(object, PROT_READ | PROT_WRITE));
        for (size_t table = 0; table < TAS_COUNT(object->copy.relocations); table++) {
            tas_relocations places = object->copy.relocations[table];
            for (size_t j = 0; j < places.count; j++) {
                bind_one(&binding, object, &places.items[j]);
            }
        }
        ADOPT_TRY(protect(object, PROT_READ));
        if (object->copy.has_thread_locals && !object->is_runtime) {
            tas_hazards_note(hazards, TAS_THREAD_LOCALS);
        }
    }
    return TAS_OK;
}
