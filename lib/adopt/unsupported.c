/* The companion's API on a system that has no loader. */
#include "adopt/failure.h"

#include <tasline/adopt/doctor.h>
#include <tasline/adopt/module.h>

static tas_status refuse(void) {
    return ADOPT_ERROR(TAS_ERROR_MISMATCH,
                       "tasline-adopt needs 64-bit Linux with glibc, and was built for %s",
                       TAS_ADOPT_SYSTEM);
}

tas_status tas_module_load(const tas_module_desc *desc, tas_module **out) {
    ADOPT_NEED(out);
    *out = NULL;
    ADOPT_NEED(desc);
    return refuse();
}

tas_status tas_module_add(tas_module *module, tas_state *state) {
    (void)state;
    ADOPT_NEED(module);
    return refuse();
}

void tas_module_destroy(tas_module *module) {
    (void)module;
}

tas_status tas_module_find(const tas_module *module, const char *name, void *pointer) {
    (void)name, (void)pointer;
    ADOPT_NEED(module);
    return refuse();
}

tas_status tas_module_run(tas_module *module, void (*function)(void *user), void *user) {
    (void)function, (void)user;
    ADOPT_NEED(module);
    return refuse();
}

const char *tas_module_hazard(const tas_module *module, size_t index, const char **why) {
    (void)module, (void)index;
    if (why) {
        *why = "";
    }
    return NULL;
}

tas_status tas_doctor_run(const tas_doctor_desc *desc) {
    ADOPT_NEED(desc);
    return refuse();
}
