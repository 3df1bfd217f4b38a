/* Binding the loaded copies to one another, and to replacements for what they import. */
#ifndef TAS_ADOPT_BIND_H
#define TAS_ADOPT_BIND_H

#include "adopt/loader/hazards.h"
#include "adopt/loader/objects.h"

#include <tasline/adopt/module.h>

/* The host's replacements, which may be null, come before the hooks. Imports that still lead
 * outside are noted in `hazards`. */
tas_status tas_objects_bind(const tas_objects *objects, const tas_import *replacements,
                            const tas_import *hooks, tas_hazards *hazards);

#endif
