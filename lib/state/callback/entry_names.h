/* Numbers the (name, layout) pairs that callback blocks transfer, so that images need not spell
 * them out. A number stays good for the life of the state. */
#ifndef TAS_STATE_ENTRY_NAMES_H
#define TAS_STATE_ENTRY_NAMES_H

#include "base/layout.h"

#define TAS_NO_TERM UINT32_MAX

typedef struct tas_term {
    const char *name;
    const tas_layout *layout;
    uint32_t successor; /* the term that followed this one last time */
    uint32_t collision; /* the next one in its bucket */
} tas_term;

/* Zero it, and set the arena's memory. */
typedef struct tas_entry_names {
    tas_arena arena;
    tas_term *terms;
    size_t count;
    size_t capacity;
    uint32_t *buckets;
    size_t bucket_count;
} tas_entry_names;

/* An entry as a callback describes it: a scalar, or else a table, which may lie on its stack. */
typedef struct tas_description {
    const char *name;
    const tas_layout *scalar;
    const tas_field *fields;
    size_t field_count;
    size_t struct_size;
} tas_description;

/* Finds or adds the term. `guess` is tried first, and may be TAS_NO_TERM. */
tas_status tas_entry_names_intern(tas_entry_names *entry_names, const tas_description *description,
                                  uint32_t guess, uint32_t *out);
void tas_entry_names_release(tas_entry_names *entry_names);

#endif
