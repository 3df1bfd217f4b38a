/* The Input Log of a BizHawk movie: a LogKey that names the controls, and a row for each frame. */
#ifndef CLI_BK2_LOG_H
#define CLI_BK2_LOG_H

#include "import.h"
#include "member.h"

/* The first log makes the movie. A later one has only rows, and replaces the current branch's
 * inputs. `nes_switches` starts the LogKey of a NES movie that lacks one, and is null for others.
 */
tas_status bk2_read_log(import *to, member *text, const char *nes_switches);

#endif
