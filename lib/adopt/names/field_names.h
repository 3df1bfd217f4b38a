/* Making a compiler's names fit for a field table. The lists' items each start with a tas_field. */
#ifndef TAS_ADOPT_FIELD_NAMES_H
#define TAS_ADOPT_FIELD_NAMES_H

#include "adopt/names/pool.h"

/* Gives a new name to the `ordinal`th, from 1, of the fields that share one. */
typedef const char *(*tas_rename_fn)(tas_pool *pool, const tas_field *field, size_t ordinal);

void tas_fields_rename_namesakes(tas_pool *pool, const tas_list *items, size_t item_size,
                                 tas_rename_fn rename);

/* Cuts the names that are too long, and numbers those that are alike: `count#1`, `count#2`. */
void tas_fields_make_unique(tas_pool *pool, const tas_list *items, size_t item_size);

#endif
