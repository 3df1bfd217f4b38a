/* The functions that a module imports in place of the C library's allocators. */
#ifndef TAS_ADOPT_HOOKS_H
#define TAS_ADOPT_HOOKS_H

#include "adopt/loader/store.h"

#include <tasline/adopt/module.h>

enum {
    TAS_HOOK_SETS = 16
};

/* A list of hooks that lead to `store`, or null if all the sets are taken. */
const tas_import *tas_hooks_claim(tas_store *store);

/* Does nothing for a store that has none. */
void tas_hooks_release(const tas_store *store);

#endif
