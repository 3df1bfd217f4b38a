/* A field table, checked and compiled: how one element lies in memory, and how it is packed.
 *
 * The packed form is the same on every platform: little-endian, in table order, without padding or
 * kept fields, floats bit for bit. The canonical form, which is hashed, is the packed one with
 * unhashed fields zeroed and all NaNs alike. Nothing here needs its bytes aligned. */
#ifndef TAS_BASE_LAYOUT_H
#define TAS_BASE_LAYOUT_H

#include "base/arena.h"

enum {
    TAS_NAME_LIMIT = 255,     /* bytes in the name of a field, an entry or a block */
    TAS_NESTING_LIMIT = 16,   /* tables within tables, the outermost included */
    TAS_CANONICAL_MARGIN = 16 /* see tas_layout_canonical() */
};

typedef struct tas_layout tas_layout;

typedef struct tas_member {
    const char *name;
    tas_kind kind;
    uint32_t flags; /* they cover all that is inside it */
    size_t count;
    size_t offset;
    size_t packed_offset;
    const tas_layout *child; /* of one element; never null */
} tas_member;

/* Neighbouring members that are treated alike. */
typedef struct tas_run {
    size_t offset;
    size_t packed_offset;
    size_t size;             /* packed */
    size_t width;            /* of the values that must not be split; see below */
    const tas_layout *child; /* if set, an array of structs, which has runs of its own */
} tas_run;

typedef enum tas_purpose {
    TAS_RUNS_PACK,  /* values wider than 1 have their bytes reversed */
    TAS_RUNS_SCRUB, /* within packed bytes: width 1 is unhashed, and 4 and 8 are floats */
    TAS_RUNS_KEEP,  /* kept fields, packed by themselves */
    TAS_PURPOSE_COUNT
} tas_purpose;

typedef struct tas_runs {
    const tas_run *items; /* by packed offset */
    size_t count;
    size_t stride;
    size_t packed_stride;
} tas_runs;

struct tas_layout {
    tas_kind kind; /* TAS_STRUCT, or a scalar's, which has no members */
    size_t size;
    size_t packed_size;
    /* Of names, kinds, counts and flags. Offsets and kept fields may differ between platforms, and
     * are left out. Layouts of equal schemas pack alike. */
    uint64_t schema;
    const tas_member *members;
    const tas_member *const *by_name;
    size_t member_count;
    /* The members that pack to a byte or more. Whoever visits each element walks only these, since
     * a few bytes of schema can describe any number of empty structs. */
    const tas_member *const *stored;
    size_t stored_count;

    bool dense;            /* the native form is the packed one */
    bool has_bools;        /* among the packed values */
    size_t float_width;    /* of the widest hashed float, or 0 */
    bool misaligns_floats; /* in a packed array, some hashed float is off its natural boundary */
    tas_runs runs[TAS_PURPOSE_COUNT];
};

/* Refuses a null, empty or overlong name. `what` is such as "a block". */
tas_status tas_check_name(const char *what, const char *name);

/* A static layout for one value of `kind`, or one opaque byte. Null for any other kind. */
const tas_layout *tas_layout_scalar(tas_kind kind);

/* Refuses a wrong table by name. On failure, these may leave unused bytes in the arena. */
tas_status tas_layout_compile(tas_arena *arena, const tas_field *fields, size_t field_count,
                              size_t struct_size, const tas_layout **out);
tas_status tas_layout_clone(tas_arena *arena, const tas_layout *layout, const tas_layout **out);

/* Makes a layout of members that lack only their packed offsets and their own copies of names.
 * They lie in the arena. */
tas_status tas_layout_assemble(tas_arena *arena, tas_member *members, size_t count, size_t size,
                               const tas_layout **out);

/* Whether compiling the table, which may be a wrong one, would give this layout. */
bool tas_layout_matches(const tas_layout *layout, const tas_field *fields, size_t field_count,
                        size_t struct_size);

static inline bool tas_member_is_stored(const tas_member *member) {
    return !(member->flags & TAS_KEPT) && member->child->packed_size > 0;
}

/* Null if there is none. */
const tas_member *tas_layout_find(const tas_layout *layout, const char *name);

/* These work on arrays of `count` elements. Unpacking and zeroing write only the described fields
 * that are not kept. */
void tas_layout_pack(const tas_layout *layout, const void *native, size_t count, void *packed);
void tas_layout_unpack(const tas_layout *layout, const void *packed, size_t count, void *native);
void tas_layout_zero(const tas_layout *layout, size_t count, void *native);

/* Sets the kept fields aside, and puts them back. */
static inline size_t tas_layout_kept_size(const tas_layout *layout) {
    return layout->runs[TAS_RUNS_KEEP].packed_stride;
}
void tas_layout_save_kept(const tas_layout *layout, const void *native, size_t count, void *kept);
void tas_layout_load_kept(const tas_layout *layout, const void *kept, size_t count, void *native);

typedef struct tas_array {
    const tas_layout *layout;
    const void *bytes;
    size_t count;
    bool packed; /* or else native */
} tas_array;

/* The canonical bytes of the packed range [begin, end), which is not empty. They lie in the array
 * if they can, or else in `scratch`, which has room for them and TAS_CANONICAL_MARGIN more. */
const uint8_t *tas_layout_canonical(const tas_array *array, size_t begin, size_t end,
                                    uint8_t *scratch);

typedef struct tas_span {
    size_t begin;
    size_t end;
} tas_span;

/* Covers the native bytes of an array on which those canonical bytes depend. */
tas_span tas_layout_native_span(const tas_layout *layout, size_t begin, size_t end);

#endif
