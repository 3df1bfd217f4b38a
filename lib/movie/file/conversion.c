#include "movie/file/conversion.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/migration.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A control, and for a filed one, where its values go. */
typedef struct column {
    const char *name;
    tas_kind kind;
    size_t offset;
    size_t size;
    const struct column *partner;
    bool lost_values;
} column;

typedef struct columns {
    column *items; /* in order of name */
    size_t count;
    size_t stride;
} columns;

struct tas_conversion {
    columns filed;
    columns wanted;
    const tas_migration *float_to_double;
    bool rounds;
};

/* Letter case is ignored, and so is "[0]", which a value gains by growing into an array. */
static int take_letter(const char **name) {
    while (strncmp(*name, "[0]", 3) == 0) {
        *name += 3;
    }
    int letter = (unsigned char)*(*name)++;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int compare_loosely(const char *one, const char *other) {
    for (;;) {
        int letter = take_letter(&one);
        int order = letter - take_letter(&other);
        if (order != 0 || letter == 0) {
            return order;
        }
    }
}

static int compare_names(const column *one, const column *other) {
    int order = compare_loosely(one->name, other->name);
    return order != 0 ? order : strcmp(one->name, other->name);
}

static int compare_columns(const void *first, const void *second) {
    const column *one = first;
    const column *other = second;
    int order = compare_names(one, other);
    return order != 0 ? order : (one->offset > other->offset) - (one->offset < other->offset);
}

static tas_status sort_columns(tas_arena *arena, const tas_controls *controls, columns *out) {
    column *items = tas_arena_allocate(arena, controls->count * sizeof *items);
    if (!items) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < controls->count; i++) {
        const tas_control *control = &controls->items[i].control;
        items[i] = (column){.name = control->name,
                            .kind = control->kind,
                            .offset = controls->items[i].packed_offset,
                            .size = tas_layout_scalar(control->kind)->size};
    }
    qsort(items, controls->count, sizeof *items, compare_columns);
    *out = (columns){items, controls->count, controls->packed_size};
    return TAS_OK;
}

static void pair(column *one, column *other) {
    one->partner = other;
    other->partner = one;
}

static void pair_exact_names(const columns *filed, const columns *wanted) {
    for (size_t from = 0, to = 0; from < filed->count && to < wanted->count;) {
        int order = compare_names(&filed->items[from], &wanted->items[to]);
        if (order == 0) {
            pair(&filed->items[from], &wanted->items[to]);
        }
        from += order <= 0;
        to += order >= 0;
    }
}

/* Passes the columns that are loosely called `name`. Gives the only unpaired one, or null. */
static column *take_namesakes(const columns *list, size_t *next, const char *name) {
    column *found = NULL;
    size_t count = 0;
    for (; *next < list->count && compare_loosely(list->items[*next].name, name) == 0; ++*next) {
        if (!list->items[*next].partner) {
            found = &list->items[*next];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static void pair_loose_names(const columns *filed, const columns *wanted) {
    for (size_t from = 0, to = 0; from < filed->count && to < wanted->count;) {
        const char *name = filed->items[from].name;
        if (compare_loosely(name, wanted->items[to].name) > 0) {
            name = wanted->items[to].name;
        }
        column *source = take_namesakes(filed, &from, name);
        column *target = take_namesakes(wanted, &to, name);
        if (source && target) {
            pair(source, target);
        }
    }
}

tas_status tas_conversion_plan(tas_arena *arena, const tas_layout *filed,
                               const tas_controls *wanted, bool rounds, tas_conversion **out) {
    tas_conversion *plan = tas_arena_allocate(arena, sizeof *plan);
    if (!plan) {
        return tas_memory_failure(arena->memory);
    }
    *plan = (tas_conversion){.rounds = rounds};
    tas_controls controls;
    TAS_TRY(tas_controls_make(arena, filed, filed->size, &controls));
    TAS_TRY(sort_columns(arena, &controls, &plan->filed));
    TAS_TRY(sort_columns(arena, wanted, &plan->wanted));
    TAS_TRY(tas_migration_plan(arena, tas_layout_scalar(TAS_F32), tas_layout_scalar(TAS_F64),
                               TAS_FORM_PACKED, &plan->float_to_double));
    pair_exact_names(&plan->filed, &plan->wanted);
    pair_loose_names(&plan->filed, &plan->wanted);
    for (size_t i = 0; i < plan->filed.count; i++) {
        if (plan->filed.items[i].partner) {
            *out = plan;
            return TAS_OK;
        }
    }
    /* Such a movie would load as nothing but blank frames. */
    return TAS_ERROR(TAS_ERROR_MISMATCH, "this game has none of its input fields, such as \"%s\"",
                     controls.items[0].control.name);
}

/* A value of any kind. It is whole if `magnitude` holds it, and real if `real` does. */
typedef struct number {
    bool is_whole;
    bool is_real;
    bool negative;
    uint64_t magnitude;
    double real;
} number;

static bool is_signed(tas_kind kind) {
    return kind == TAS_I8 || kind == TAS_I16 || kind == TAS_I32 || kind == TAS_I64;
}

static bool is_float(tas_kind kind) {
    return kind == TAS_F32 || kind == TAS_F64;
}

static uint64_t all_bits(const column *control) {
    return control->size < 8 ? ((uint64_t)1 << (8 * control->size)) - 1 : UINT64_MAX;
}

static number read_integer(const column *from, uint64_t bits) {
    number value = {.is_whole = true,
                    .negative = is_signed(from->kind) && bits > all_bits(from) / 2};
    value.magnitude = value.negative ? (0 - bits) & all_bits(from) : bits;
    uint64_t odd_part = bits != 0 ? value.magnitude >> tas_lowest_bit(value.magnitude) : 0;
    value.is_real = odd_part >> DBL_MANT_DIG == 0;
    value.real = value.negative ? -(double)value.magnitude : (double)value.magnitude;
    return value;
}

static number read_double(uint64_t bits) {
    number value = {.is_real = true};
    memcpy(&value.real, &bits, sizeof bits);
    value.negative = value.real < 0;
    double size = value.negative ? -value.real : value.real;
    if (size < 0x1p64) {
        value.magnitude = (uint64_t)size;
        value.is_whole = (double)value.magnitude == size;
    }
    return value;
}

static number read_number(const tas_conversion *conversion, const column *from, uint64_t bits) {
    if (from->kind == TAS_F32) {
        uint8_t narrow[4];
        uint8_t wide[8];
        tas_store_little(narrow, sizeof narrow, bits);
        tas_migration_apply(conversion->float_to_double, narrow, 1, wide);
        bits = tas_load_little(wide, sizeof wide);
    }
    return is_float(from->kind) ? read_double(bits) : read_integer(from, bits);
}

static bool fit_float(double real, bool rounds, uint64_t *bits) {
    const double overflow = 0x1.ffffffp127; /* the least that rounds to infinity */
    double magnitude = real < 0 ? -real : real;
    if (magnitude >= overflow && magnitude <= DBL_MAX) {
        return false;
    }
    float narrow = (float)real;
    uint32_t word;
    memcpy(&word, &narrow, sizeof word);
    *bits = word;
    return rounds || !islessgreater((double)narrow, real); /* a NaN fits too */
}

static bool fit(number value, const column *to, bool rounds, uint64_t *bits) {
    if (to->kind == TAS_F32) {
        return value.is_real && fit_float(value.real, rounds, bits);
    }
    if (to->kind == TAS_F64) {
        memcpy(bits, &value.real, sizeof *bits);
        return value.is_real;
    }
    *bits = value.negative ? 0 - value.magnitude : value.magnitude;
    if (is_signed(to->kind)) {
        return value.is_whole && value.magnitude <= all_bits(to) / 2 + value.negative;
    }
    uint64_t most = to->kind == TAS_BOOL ? 1 : all_bits(to);
    return value.is_whole && !value.negative && value.magnitude <= most;
}

static tas_status refuse(const column *to, tas_frame frame, number value) {
    char text[32];
    if (value.is_whole) {
        (void)snprintf(text, sizeof text, "%s%" PRIu64, value.negative ? "-" : "", value.magnitude);
    } else {
        (void)snprintf(text, sizeof text, "%.17g", value.real);
    }
    return TAS_ERROR(TAS_ERROR_MISMATCH,
                     "frame %" PRId64 ": the value %s does not fit this game's control \"%s\"",
                     (int64_t)frame, text, to->name);
}

/* Carries over a value that is not blank. */
static tas_status carry(const tas_conversion *conversion, const column *from, uint64_t bits,
                        tas_frame frame, uint8_t *input) {
    const column *to = from->partner;
    bits = from->kind == TAS_BOOL ? 1 : bits;
    if (from->kind != to->kind) {
        number value = read_number(conversion, from, bits);
        if (!fit(value, to, conversion->rounds && from->kind == TAS_F64, &bits)) {
            return refuse(to, frame, value);
        }
    }
    tas_store_little(input + to->offset, to->size, bits);
    return TAS_OK;
}

tas_status tas_conversion_apply(tas_conversion *conversion, const uint8_t *filed, tas_frame first,
                                size_t count, uint8_t *packed) {
    memset(packed, 0, count * conversion->wanted.stride);
    for (tas_frame frame = first; frame < first + (tas_frame)count; frame++) {
        for (size_t i = 0; i < conversion->filed.count; i++) {
            column *from = &conversion->filed.items[i];
            uint64_t bits = tas_load_little(filed + from->offset, from->size);
            if (bits != 0 && from->partner) {
                TAS_TRY(carry(conversion, from, bits, frame, packed));
            } else if (bits != 0) {
                from->lost_values = true;
            }
        }
        filed += conversion->filed.stride;
        packed += conversion->wanted.stride;
    }
    return TAS_OK;
}

void tas_conversion_tell_dropped(const tas_conversion *conversion, char *text, size_t size) {
    size_t length = 0;
    size_t unnamed = 0;
    for (size_t i = 0; i < conversion->filed.count; i++) {
        const column *control = &conversion->filed.items[i];
        if (!control->lost_values) {
            continue;
        }
        size_t needed = strlen(control->name) + sizeof ", \"\" and 65536 more";
        if (length + needed <= size) {
            length += (size_t)snprintf(text + length, size - length, "%s\"%s\"",
                                       length > 0 ? ", " : "", control->name);
        } else {
            unnamed++;
        }
    }
    if (unnamed > 0) {
        (void)snprintf(text + length, size - length, length > 0 ? " and %zu more" : "%zu controls",
                       unnamed);
    }
}
