/* The imports that reach state outside the module. */
#ifndef TAS_ADOPT_HAZARDS_H
#define TAS_ADOPT_HAZARDS_H

#include <tasline/base.h>

/* A set of the known ones. Zero is empty. */
typedef struct tas_hazards {
    bool present[96];
} tas_hazards;

/* A module with thread-local variables of its own is noted as importing this. */
#define TAS_THREAD_LOCALS "thread_local"

/* Does nothing if the import is harmless. */
void tas_hazards_note(tas_hazards *hazards, const char *import);

/* As tas_module_hazard(), but `why` is not null, and is left alone past the last. */
const char *tas_hazards_get(const tas_hazards *hazards, size_t index, const char **why);

#endif
