/* Finding the struct that a person names. */
#ifndef TAS_ADOPT_TYPE_SEARCH_H
#define TAS_ADOPT_TYPE_SEARCH_H

#include "adopt/names/shapes.h"

/* `asked` is such as `player_t`, `struct player`, `game::Player` or `menu.c:item`. The shape's
 * field is named as the type was, without file or keyword. Its record is null if the pool failed.
 */
tas_shape tas_search_type(tas_shapes *shapes, const char *asked);

/* Whether two records, perhaps from two source files, have the same members in the same places. */
bool tas_records_alike(const tas_record *a, const tas_record *b);

#endif
