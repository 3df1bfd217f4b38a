/* The Input Log of a BizHawk movie: a LogKey that names the controls, and a row for each frame. */
#ifndef CLI_BK2_LOG_H
#define CLI_BK2_LOG_H

#include "member.h"

/* `*out` is the caller's to destroy, even after a failure. */
tas_status bk2_read_log(member *text, notes *said, tas_movie **out);

#endif
