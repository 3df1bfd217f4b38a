/* Carrying packed elements over to another layout, matching fields by name.
 *
 * Fields may be added, removed or reordered, and arrays lengthened. A value may move to any kind
 * that holds all values of its own exactly. TAS_U8 and TAS_BYTES stand in for each other. */
#ifndef TAS_BASE_MIGRATION_H
#define TAS_BASE_MIGRATION_H

#include "base/layout.h"

typedef struct tas_migration tas_migration;

typedef enum tas_form {
    TAS_FORM_NATIVE,
    TAS_FORM_PACKED
} tas_form;

/* Plans a move to elements of `to`, in `form`; the plan needs only the arena. What would lose
 * values fails with TAS_ERROR_MISMATCH, naming the field's path. Equal layouts are fine. */
tas_status tas_migration_plan(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                              tas_form form, const tas_migration **out);

/* Writes only what `packed` has values for, so fill `out` with defaults first. Bools come out as
 * 0 or 1. The two arrays do not overlap. */
void tas_migration_apply(const tas_migration *migration, const void *packed, size_t count,
                         void *out);

#endif
