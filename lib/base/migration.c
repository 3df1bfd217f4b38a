#include "base/migration.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    BATCH_SIZE = 8192 /* elements are moved step by step, this many bytes of them at a time */
};

/* Moves `count` neighbouring values, or structs, within one element. */
typedef struct step {
    size_t from_offset;
    size_t to_offset;
    size_t count;
    const tas_layout *from; /* of a value; null for structs */
    const tas_layout *to;
    const tas_migration *child;
} step;

struct tas_migration {
    step *steps;
    size_t step_count;
    size_t from_stride;
    size_t to_stride;
    bool swaps; /* values are written in big-endian order */
};

static const struct {
    const char *name;
    int digits; /* the bits of magnitude that it holds exactly */
    bool is_signed;
    bool is_float;
} kinds[] = {
    [TAS_BOOL] = {"TAS_BOOL", 1, false, false},   [TAS_U8] = {"TAS_U8", 8, false, false},
    [TAS_U16] = {"TAS_U16", 16, false, false},    [TAS_U32] = {"TAS_U32", 32, false, false},
    [TAS_U64] = {"TAS_U64", 64, false, false},    [TAS_I8] = {"TAS_I8", 7, true, false},
    [TAS_I16] = {"TAS_I16", 15, true, false},     [TAS_I32] = {"TAS_I32", 31, true, false},
    [TAS_I64] = {"TAS_I64", 63, true, false},     [TAS_F32] = {"TAS_F32", 24, true, true},
    [TAS_F64] = {"TAS_F64", 53, true, true},      [TAS_BYTES] = {"TAS_BYTES", 8, false, false},
    [TAS_STRUCT] = {"a struct", 0, false, false},
};

static bool is_byte(tas_kind kind) {
    return kind == TAS_U8 || kind == TAS_BYTES;
}

static tas_status check_kinds(tas_kind from, tas_kind to) {
    if (from == to || (is_byte(from) && is_byte(to))) {
        return TAS_OK;
    }
    if (from >= TAS_BYTES || to >= TAS_BYTES) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved as %s, and is now of another kind, %s",
                         kinds[from].name, kinds[to].name);
    }
    if (kinds[to].digits < kinds[from].digits || kinds[to].is_signed < kinds[from].is_signed ||
        kinds[to].is_float < kinds[from].is_float) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved as %s, and narrowing to %s loses values",
                         kinds[from].name, kinds[to].name);
    }
    return TAS_OK;
}

/* The fields that lead to the one being planned, innermost first. */
typedef struct trail {
    const char *name;
    const struct trail *outer;
} trail;

static tas_status naming(const trail *field, tas_status status) {
    if (status == TAS_OK || !field) {
        return status;
    }
    char path[TAS_MESSAGE_SIZE / 2];
    char inner[sizeof path] = "";
    for (; field; field = field->outer) {
        if (snprintf(path, sizeof path, "%s%s%s", field->name, *inner ? "." : "", inner) < 0) {
            return status;
        }
        memcpy(inner, path, strlen(path) + 1);
    }
    return TAS_ERROR_IN(status, "field \"%s\"", path);
}

static void add_step(tas_migration *migration, step next) {
    /* Values that keep their bytes are moved as bytes, so that they merge with their neighbours. */
    if (next.from && next.from->kind != TAS_BOOL && next.from->size == next.to->size &&
        (!migration->swaps || next.to->size == 1)) {
        next.count *= next.from->size;
        next.from = next.to = tas_layout_scalar(TAS_BYTES);
    }
    step *last = migration->step_count > 0 ? &migration->steps[migration->step_count - 1] : NULL;
    if (last && next.from && last->from == next.from && last->to == next.to &&
        last->from_offset + last->count * last->from->size == next.from_offset &&
        last->to_offset + last->count * last->to->size == next.to_offset) {
        last->count += next.count;
    } else {
        migration->steps[migration->step_count++] = next;
    }
}

static tas_status plan(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                       tas_form form, const trail *field, const tas_migration **out);

static tas_status plan_member(tas_arena *arena, const tas_member *from, const tas_member *to,
                              tas_form form, const trail *field, tas_migration *migration) {
    TAS_TRY(naming(field, check_kinds(from->kind, to->kind)));
    if (from->count > to->count) {
        return naming(field, TAS_ERROR(TAS_ERROR_MISMATCH,
                                       "it was saved with %zu elements, but has room for %zu",
                                       from->count, to->count));
    }
    step next = {.from_offset = from->packed_offset,
                 .to_offset = form == TAS_FORM_PACKED ? to->packed_offset : to->offset,
                 .count = from->count};
    if (to->kind == TAS_STRUCT) {
        TAS_TRY(plan(arena, from->child, to->child, form, field, &next.child));
    } else {
        next.from = from->child;
        next.to = to->child;
    }
    if (!next.child || next.child->step_count > 0) {
        add_step(migration, next);
    }
    return TAS_OK;
}

static tas_status plan(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                       tas_form form, const trail *field, const tas_migration **out) {
    tas_migration *migration = tas_arena_allocate(arena, sizeof *migration);
    step *steps = tas_arena_allocate(arena, tas_max(to->member_count, 1) * sizeof *steps);
    if (!migration || !steps) {
        return tas_memory_failure(arena->memory);
    }
    bool native = form == TAS_FORM_NATIVE;
    *migration = (tas_migration){.steps = steps,
                                 .from_stride = from->packed_size,
                                 .to_stride = native ? to->size : to->packed_size,
                                 .swaps = native && !tas_layout_scalar(TAS_U16)->dense};
    if (to->kind != TAS_STRUCT) {
        add_step(migration, (step){.count = 1, .from = from, .to = to});
    }
    for (size_t i = 0; i < to->member_count; i++) {
        const tas_member *member = &to->members[i];
        const tas_member *saved = tas_layout_find(from, member->name);
        if (saved && !((saved->flags | member->flags) & TAS_KEPT)) {
            TAS_TRY(
                plan_member(arena, saved, member, form, &(trail){member->name, field}, migration));
        }
    }
    *out = migration;
    return TAS_OK;
}

tas_status tas_migration_plan(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                              tas_form form, const tas_migration **out) {
    TAS_TRY(check_kinds(from->kind, to->kind));
    return plan(arena, from, to, form, NULL, out);
}

static uint64_t bits_of_float(double value, tas_kind kind) {
    if (kind == TAS_F32) {
        float narrow = (float)value;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        return bits;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint64_t widen_float(uint32_t bits) {
    /* By hand, since processors differ on NaNs, and a game may have them flush subnormals. */
    uint64_t sign = (uint64_t)(bits >> 31) << 63;
    uint64_t exponent = bits >> 23 & 0xFF;
    uint64_t fraction = bits & 0x7FFFFF;
    if (exponent == 0) {
        return sign | bits_of_float((double)fraction * 0x1p-149, TAS_F64);
    }
    return sign | (exponent == 0xFF ? 0x7FF : exponent + (1023 - 127)) << 52 | fraction << 29;
}

static uint64_t convert(uint64_t bits, const tas_layout *from, const tas_layout *to) {
    if (from->kind == TAS_BOOL) {
        bits = bits != 0;
    }
    if (from->kind == to->kind) {
        return bits;
    }
    if (from->kind == TAS_F32) {
        return widen_float((uint32_t)bits);
    }
    /* What widens has at most 32 bits. */
    int64_t sign = kinds[from->kind].is_signed ? (int64_t)1 << kinds[from->kind].digits : 0;
    int64_t value = ((int64_t)bits ^ sign) - sign;
    return kinds[to->kind].is_float ? bits_of_float((double)value, to->kind) : (uint64_t)value;
}

static void convert_values(const step *move, bool swaps, const uint8_t *from, uint8_t *to) {
    size_t from_size = move->from->size;
    size_t to_size = move->to->size;
    for (size_t i = 0; i < move->count; i++, from += from_size, to += to_size) {
        uint64_t bits = convert(tas_load_little(from, from_size), move->from, move->to);
        for (size_t byte = 0; byte < to_size; byte++) {
            to[swaps ? to_size - 1 - byte : byte] = (uint8_t)(bits >> (8 * byte));
        }
    }
}

static void apply_step(const tas_migration *migration, const step *move, const uint8_t *from,
                       size_t count, uint8_t *to) {
    size_t values = move->count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *source = from + i * migration->from_stride + move->from_offset;
        uint8_t *target = to + i * migration->to_stride + move->to_offset;
        if (move->child) {
            tas_migration_apply(move->child, source, values, target);
        } else if (move->from->kind == TAS_BYTES) {
            memcpy(target, source, values);
        } else if (move->to->kind == TAS_BOOL) {
            for (size_t value = 0; value < values; value++) {
                target[value] = source[value] != 0;
            }
        } else {
            convert_values(move, migration->swaps, source, target);
        }
    }
}

void tas_migration_apply(const tas_migration *migration, const void *packed, size_t count,
                         void *out) {
    if (migration->step_count == 0 || count == 0) {
        return;
    }
    step whole = migration->steps[0];
    if (whole.from && whole.count * whole.from->size == migration->from_stride &&
        whole.count * whole.to->size == migration->to_stride) {
        whole.count *= count;
        apply_step(migration, &whole, packed, 1, out);
        return;
    }
    size_t batch = BATCH_SIZE / migration->to_stride + 1;
    for (size_t first = 0; first < count; first += batch) {
        for (size_t i = 0; i < migration->step_count; i++) {
            apply_step(migration, &migration->steps[i],
                       (const uint8_t *)packed + first * migration->from_stride,
                       tas_min(batch, count - first),
                       (uint8_t *)out + first * migration->to_stride);
        }
    }
}
