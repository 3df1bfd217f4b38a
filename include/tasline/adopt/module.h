/** @file
 *  Rewinds a game that was never written for it. This is `tasline-adopt`, a companion library.
 *
 *  The game is a shared object. Its globals become local blocks, and all that it allocates goes to
 *  a heap: malloc and its kin, `new`, and anonymous mmap, from its static constructors on. So its
 *  state rewinds within the process, and travels as inputs.
 *
 *  Each load makes a private copy of the file, and of the C++ runtime if it links one. Talk to it
 *  as to C: the host may read and write the module's memory, but must not free it or catch its
 *  exceptions. Memory from elsewhere that the module frees is released only with the module, since
 *  a rewind may bring the pointer back. Its destructors and `atexit` handlers never run.
 *
 *  It works on 64-bit Linux with glibc. Elsewhere, loading fails with #TAS_ERROR_MISMATCH. */
#ifndef TASLINE_ADOPT_MODULE_H
#define TASLINE_ADOPT_MODULE_H

#include <tasline/state.h>

TAS_BEGIN_DECLS

/** A loaded copy of a game's code, with its globals and its heap. */
typedef struct tas_module tas_module;

/** A function of the host's, which the module calls in place of one that it imports. */
typedef struct tas_import {
    const char *name;       /**< As the linker knows it, such as `time`. */
    void (*function)(void); /**< Cast from the import's own type. */
} tas_import;

/** Options of tas_module_load(). Each list ends with null, or is null. */
typedef struct tas_module_desc {
    const char *path; /**< The shared object's file. No folders are searched. */
    tas_state *state; /**< Gets its blocks. If null, call tas_module_add() later. */
    /** What its blocks' names start with. Null for the file's name up to the first dot. */
    const char *name;

    /** The libraries to take along, such as `libchipmunk`: each gets a private copy, which is
     *  adopted too. Any other that the module links is shared with the process, and its memory does
     *  not rewind. A C++ library that exchanges objects with the module must be listed. */
    const char *const *libraries;
    /** Globals that do not rewind, as shell patterns of their names or of their source files:
     *  `screen`, `r_*.c`. They must not affect the others, nor point at what a step allocates. */
    const char *const *leave_out;
    /** Globals that rewind but are left out of hashes, as such patterns. */
    const char *const *unhashed;
    /** Replacements for what it imports, such as a clock that follows the frame. The last has a
     *  null name. What they remember belongs in a block. */
    const tas_import *imports;

    size_t heap_capacity; /**< As in #tas_heap_desc. */
    /** Hashes what matters of the memory that no field table covers: the heap, and globals without
     *  debug information. If null, that memory is left out of hashes, and the determinism check
     *  compares its bytes. */
    tas_status (*hash)(void *user, uint64_t *out);
    void *user; /**< Passed to `hash`. */
    /** Reads no symbols or debug information, so that its globals get no field tables. */
    bool opaque;
    void *reserved[12]; /**< Must be null. */
} tas_module_desc;

/** Loads the module, runs its constructors, and adds its blocks to `desc->state`. A process holds
 *  up to 16 at once, which may be of one file. A failure names its cause: #TAS_ERROR_MISSING for a
 *  file, a library or a pattern that is not found, #TAS_ERROR_CORRUPT for a file that is damaged or
 *  no shared object, #TAS_ERROR_MISMATCH for one that does not suit this machine, and
 *  #TAS_ERROR_MEMORY if its constructors fill the heap. If adding fails, destroy the state. */
TAS_API tas_status tas_module_load(const tas_module_desc *desc, tas_module **out);

/** Adds the blocks of a module that was loaded with no state, or whose state has been destroyed.
 *  Large ones use write tracking. If memory runs out, some may have been added. */
TAS_API tas_status tas_module_add(tas_module *module, tas_state *state);

/** Unloads the module, and frees all that it allocated. Destroy its state first. Null is ignored.
 */
TAS_API void tas_module_destroy(tas_module *module);

/** Finds a function or a global that the module exports. `pointer` is the address of a pointer to
 *  such a thing, and gets the result. Fails with #TAS_ERROR_MISSING if there is none. */
TAS_API tas_status tas_module_find(const tas_module *module, const char *name, void *pointer);

/** Calls `function`, which calls into the module. If the heap fills up, it is abandoned there and
 *  this fails with #TAS_ERROR_MEMORY. The module must then be restored or destroyed, as a timeline
 *  does when a step fails. Outside this call, a full heap gives the module a null pointer. */
TAS_API tas_status tas_module_run(tas_module *module, void (*function)(void *user), void *user);

/** Lists the imports that break determinism if a step uses them, such as `rand`, `time` and
 *  `pthread_create`, but for those that were replaced. Null past the last. If `why` is not null, it
 *  is set to a sentence for the user. */
TAS_API const char *tas_module_hazard(const tas_module *module, size_t index, const char **why);

TAS_END_DECLS

#endif
