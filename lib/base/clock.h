/* A monotonic clock. Only what is cached depends on it, never a result. */
#ifndef TAS_BASE_CLOCK_H
#define TAS_BASE_CLOCK_H

#include <stdint.h>

uint64_t tas_clock_nanoseconds(void);

#endif
