/* The globals that debug information describes. */
#ifndef TAS_ADOPT_VARIABLES_H
#define TAS_ADOPT_VARIABLES_H

#include "adopt/names/debug_info.h"

/* A list of tas_global, in no order. One whose type is unknown has the size zero. */
tas_list tas_read_variables(tas_debug_info *info);

#endif
