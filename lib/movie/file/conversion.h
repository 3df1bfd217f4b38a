/* Carries filed inputs over to a game's controls, by path and by value. */
#ifndef TAS_MOVIE_FILE_CONVERSION_H
#define TAS_MOVIE_FILE_CONVERSION_H

#include "movie/controls.h"

typedef struct tas_conversion tas_conversion;

/* Fails if no control is in common. With `rounds`, a double may round to a float. The plan lies in
 * the arena, and both layouts are structs'. */
tas_status tas_conversion_plan(tas_arena *arena, const tas_layout *filed,
                               const tas_controls *wanted, bool rounds, tas_conversion **out);

/* Writes every byte of `count` packed inputs, which start at frame `first`. A value that does not
 * fit fails with TAS_ERROR_MISMATCH. */
tas_status tas_conversion_apply(tas_conversion *conversion, const uint8_t *filed, tas_frame first,
                                size_t count, uint8_t *packed);

/* Names the controls that were dropped although they were not blank, or else writes nothing. */
void tas_conversion_tell_dropped(const tas_conversion *conversion, char *text, size_t size);

#endif
