/* Finding hashed values in a state that seem to be addresses. */
#ifndef TAS_ADOPT_ADDRESSES_H
#define TAS_ADOPT_ADDRESSES_H

#include "adopt/names/pool.h"

#include <tasline/adopt/doctor.h>

typedef struct tas_addresses {
    tas_pool *pool;
    tas_list reported;
} tas_addresses;

/* Reports the fields and opaque blocks that hold one now, and have not been reported. */
tas_status tas_addresses_report(tas_addresses *addresses, const tas_doctor_desc *desc,
                                tas_frame frame);

#endif
