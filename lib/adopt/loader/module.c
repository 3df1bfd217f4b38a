/* The loader's entry points. */
#include "adopt/failure.h"
#include "adopt/loader/bind.h"
#include "adopt/loader/blocks.h"
#include "adopt/loader/hooks.h"

#include <stdlib.h>
#include <string.h>

struct tas_module {
    tas_objects objects;
    tas_store store;
    tas_hazards hazards;
    tas_blocks blocks;
};

static tas_status check_desc(const tas_module_desc *desc) {
    for (size_t i = 0; i < TAS_COUNT(desc->reserved); i++) {
        if (desc->reserved[i]) {
            return ADOPT_ERROR(TAS_ERROR_ARGUMENT,
                               "reserved[%zu] is set; zero the struct before filling it in", i);
        }
    }
    for (const tas_import *import = desc->imports; import && import->name; import++) {
        if (!import->function) {
            return ADOPT_ERROR(TAS_ERROR_ARGUMENT, "the import \"%s\" has no function",
                               import->name);
        }
    }
    return TAS_OK;
}

static void construct(void *objects) {
    tas_objects_construct(objects);
}

static tas_status load(tas_module *module, const tas_module_desc *desc) {
    ADOPT_TRY(check_desc(desc));
    const tas_import *hooks = tas_hooks_claim(&module->store);
    if (!hooks) {
        return ADOPT_ERROR(TAS_ERROR_LIMIT, "a process holds at most %d modules", TAS_HOOK_SETS);
    }
    ADOPT_TRY(tas_store_open(&module->store, desc->heap_capacity));
    ADOPT_TRY(tas_objects_open(&module->objects, desc->path, desc->libraries));
    ADOPT_TRY(tas_blocks_plan(&module->blocks, &module->objects, module->store.heap, desc));
    ADOPT_TRY(tas_objects_bind(&module->objects, desc->imports, hooks, &module->hazards));
    ADOPT_TRY(tas_store_run(&module->store, construct, &module->objects));
    return desc->state ? tas_blocks_add(&module->blocks, desc->state) : TAS_OK;
}

tas_status tas_module_load(const tas_module_desc *desc, tas_module **out) {
    ADOPT_NEED(out);
    *out = NULL;
    ADOPT_NEED(desc);
    ADOPT_NEED(desc->path);
    tas_module *module = calloc(1, sizeof *module);
    tas_status status = module ? load(module, desc) : ADOPT_OUT_OF_MEMORY();
    if (status != TAS_OK) {
        tas_module_destroy(module);
        return ADOPT_ERROR(status, "cannot adopt \"%s\": %s", desc->path, tas_last_error());
    }
    *out = module;
    return TAS_OK;
}

tas_status tas_module_add(tas_module *module, tas_state *state) {
    ADOPT_NEED(module);
    ADOPT_NEED(state);
    return tas_blocks_add(&module->blocks, state);
}

void tas_module_destroy(tas_module *module) {
    if (module) {
        tas_blocks_release(&module->blocks);
        tas_objects_close(&module->objects);
        tas_hooks_release(&module->store);
        tas_store_close(&module->store);
        free(module);
    }
}

tas_status tas_module_find(const tas_module *module, const char *name, void *pointer) {
    ADOPT_NEED(module);
    ADOPT_NEED(name);
    ADOPT_NEED(pointer);
    for (size_t i = 0; i < module->objects.count; i++) {
        const uint8_t *found = tas_object_find(&module->objects.items[i], name);
        if (found) {
            memcpy(pointer, (const void *)&found, sizeof found);
            return TAS_OK;
        }
    }
    return ADOPT_ERROR(TAS_ERROR_MISSING, "\"%s\" exports no \"%s\"", module->objects.items[0].path,
                       name);
}

tas_status tas_module_run(tas_module *module, void (*function)(void *user), void *user) {
    ADOPT_NEED(module);
    ADOPT_NEED(function);
    return tas_store_run(&module->store, function, user);
}

const char *tas_module_hazard(const tas_module *module, size_t index, const char **why) {
    const char *reason = "";
    const char *name = module ? tas_hazards_get(&module->hazards, index, &reason) : NULL;
    if (why) {
        *why = reason;
    }
    return name;
}
