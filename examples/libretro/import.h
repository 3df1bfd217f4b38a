/* Brings a movie of other controls, such as one from `tasline convert`, into the host's. */
#ifndef LIBRETRO_IMPORT_H
#define LIBRETRO_IMPORT_H

#include <tasline/tasline.h>

/* Hears of a control that the movie uses and the host lacks. The name is safe to print. */
typedef void (*import_unmapped_fn)(void *user, const char *name);

/* Fills `to`, which is empty, with the inputs and markers of `from`. Controls match by name in any
 * case: `P1 Up` and a plain `Up` are `pads[0].up`. A failure may leave some frames in `to`. */
tas_status import_movie(const tas_movie *from, tas_movie *to, import_unmapped_fn unmapped,
                        void *user);

/* Loads a movie that was recorded here, unless it is for another ROM; or imports any other, and
 * prints what it cannot map. */
tas_status import_load(tas_timeline *timeline, const char *path);

#endif
