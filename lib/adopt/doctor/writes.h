/* Finding the globals that a step wrote, by copying all of them before and after it. */
#ifndef TAS_ADOPT_WRITES_H
#define TAS_ADOPT_WRITES_H

#include "adopt/names/pool.h"

#include <tasline/adopt/doctor.h>

typedef struct tas_writes {
    tas_pool *pool;
    tas_list segments;
    tas_list held;    /* the memory of the state's blocks */
    tas_list settled; /* the memory that has been reported, or is of no concern */
} tas_writes;

/* Watches the objects that are loaded now. A failure is left in the pool. */
void tas_writes_start(tas_writes *writes);
void tas_writes_stop(tas_writes *writes);

/* These go around a step. */
void tas_writes_before(const tas_writes *writes);
void tas_writes_after(const tas_writes *writes);

/* Reports the globals that it wrote outside every block, but for those that have been reported. */
tas_status tas_writes_report(tas_writes *writes, const tas_doctor_desc *desc, tas_frame frame);

#endif
