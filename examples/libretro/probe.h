/* Chooses how a core rewinds: by its own savestates where they prove exact, and else adopted. */
#ifndef LIBRETRO_PROBE_H
#define LIBRETRO_PROBE_H

#include "host.h"

/* host_open(), after a probe unless `desc.adopt` or `savestates` has made the choice. It prints
 * what the probe found. Call it before any thread starts. */
tas_status probe_open(host_desc desc, bool savestates);

#endif
