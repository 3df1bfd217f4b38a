#include "number.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SIGN_BIT ((uint64_t)1 << 63)
#define INFINITE_BITS ((uint64_t)0x7FF << 52)

enum {
    EXTRA_DIGITS = DBL_MANT_DIG - FLT_MANT_DIG
};

static const struct {
    const char *name;
    size_t size;
    uint64_t above;
    uint64_t below;
} kinds[] = {
    [TAS_BOOL] = {"bool", 1, 1, 0},
    [TAS_U8] = {"u8", 1, UINT8_MAX, 0},
    [TAS_U16] = {"u16", 2, UINT16_MAX, 0},
    [TAS_U32] = {"u32", 4, UINT32_MAX, 0},
    [TAS_U64] = {"u64", 8, UINT64_MAX, 0},
    [TAS_I8] = {"i8", 1, INT8_MAX, (uint64_t)INT8_MAX + 1},
    [TAS_I16] = {"i16", 2, INT16_MAX, (uint64_t)INT16_MAX + 1},
    [TAS_I32] = {"i32", 4, INT32_MAX, (uint64_t)INT32_MAX + 1},
    [TAS_I64] = {"i64", 8, INT64_MAX, (uint64_t)INT64_MAX + 1},
    [TAS_F32] = {"f32", 4, 0, 0},
    [TAS_F64] = {"f64", 8, 0, 0},
    [TAS_BYTES] = {"bytes", 1, UINT8_MAX, 0},
};

typedef union word {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} word;

size_t kind_size(tas_kind kind) {
    return kinds[kind].size;
}

const char *kind_name(tas_kind kind) {
    return kinds[kind].name;
}

/* NaNs change width by their bits, since the processor would alter signalling ones. */
static bool is_nan(number value) {
    return value.real && (value.bits & ~SIGN_BIT) > INFINITE_BITS;
}

static uint64_t widen(uint32_t bits) {
    if ((bits & 0x7FFFFFFF) > 0x7F800000) {
        return (uint64_t)(bits >> 31) << 63 | INFINITE_BITS |
               (uint64_t)(bits & 0x7FFFFF) << EXTRA_DIGITS;
    }
    return (word){.f64 = (word){.u32 = bits}.f32}.u64;
}

static bool narrow(number value, uint32_t *bits) {
    if (is_nan(value)) {
        uint32_t payload = (uint32_t)(value.bits >> EXTRA_DIGITS) & 0x7FFFFF;
        *bits = (uint32_t)(value.bits >> 63) << 31 | 0x7F800000 | payload;
        return payload != 0;
    }
    double wide = number_to_double(value);
    if (isfinite(wide) && fabs(wide) > FLT_MAX) {
        return false;
    }
    *bits = (word){.f32 = (float)wide}.u32;
    return true;
}

static number from_double_bits(uint64_t bits) {
    number value = {.bits = bits, .real = true};
    uint32_t narrowed = 0;
    value.single = narrow(value, &narrowed) && widen(narrowed) == bits;
    return value;
}

number number_from_double(double value) {
    return from_double_bits((word){.f64 = value}.u64);
}

double number_to_double(number value) {
    if (value.real) {
        return (word){.u64 = value.bits}.f64;
    }
    return value.negative ? -(double)value.bits : (double)value.bits;
}

/* A whole real becomes an integer. */
static number simplify(number value) {
    double size = fabs(number_to_double(value));
    if (!value.real || value.bits == SIGN_BIT || !(size < 0x1p64) || size != floor(size)) {
        return value;
    }
    return (number){.bits = (uint64_t)size, .negative = (value.bits & SIGN_BIT) != 0};
}

bool number_equals(number left, number right) {
    left = simplify(left);
    right = simplify(right);
    return left.real == right.real && left.negative == right.negative && left.bits == right.bits;
}

number number_load(tas_kind kind, const void *place) {
    size_t size = kinds[kind].size;
    uint64_t bits = *(const uint8_t *)place;
    if (size > 1) {
        word loaded = {.u64 = 0};
        memcpy(&loaded, place, size);
        bits = size == 2 ? loaded.u16 : size == 4 ? loaded.u32 : loaded.u64;
    }
    if (kind == TAS_F32 || kind == TAS_F64) {
        return from_double_bits(kind == TAS_F32 ? widen((uint32_t)bits) : bits);
    }
    if (kinds[kind].below > 0 && bits > kinds[kind].above) {
        return (number){.bits = 2 * kinds[kind].below - bits, .negative = true};
    }
    return (number){.bits = bits};
}

static bool store_real(number value, tas_kind kind, void *place) {
    word stored = {.u64 = value.bits};
    if (kind == TAS_F32 && !narrow(value, &stored.u32)) {
        return false;
    }
    if (kind == TAS_F64 && !value.real) {
        stored.f64 = number_to_double(value);
    }
    memcpy(place, &stored, kinds[kind].size);
    return true;
}

bool number_store(number value, tas_kind kind, void *place) {
    if (kind == TAS_F32 || kind == TAS_F64) {
        return store_real(value, kind, place);
    }
    if (value.real) {
        value = value.bits == SIGN_BIT ? (number){0} : simplify(value);
    }
    if (value.real || value.bits > (value.negative ? kinds[kind].below : kinds[kind].above)) {
        return false;
    }
    uint64_t bits = value.negative ? 0 - value.bits : value.bits;
    size_t size = kinds[kind].size;
    if (size == 1) {
        *(uint8_t *)place = (uint8_t)bits;
        return true;
    }
    word stored = size == 2   ? (word){.u16 = (uint16_t)bits}
                  : size == 4 ? (word){.u32 = (uint32_t)bits}
                              : (word){.u64 = bits};
    memcpy(place, &stored, size);
    return true;
}

static bool fits_digits(uint64_t magnitude, int digits) {
    while (magnitude >> digits != 0 && magnitude % 2 == 0) {
        magnitude /= 2;
    }
    return magnitude >> digits == 0;
}

void range_add(range *to, number value) {
    if (value.real) {
        to->real = true;
        to->beyond_single |= !value.single;
        return;
    }
    uint64_t *side = value.negative ? &to->below : &to->above;
    *side = value.bits > *side ? value.bits : *side;
    to->beyond_single |= !fits_digits(value.bits, FLT_MANT_DIG);
    to->beyond_double |= !fits_digits(value.bits, DBL_MANT_DIG);
}

tas_kind range_kind(const range *values) {
    static const tas_kind narrowest_first[] = {TAS_BOOL, TAS_U8,  TAS_I8,  TAS_U16, TAS_I16,
                                               TAS_U32,  TAS_I32, TAS_U64, TAS_I64};
    for (size_t i = 0; i < TAS_COUNT(narrowest_first) && !values->real; i++) {
        tas_kind kind = narrowest_first[i];
        if (values->above <= kinds[kind].above && values->below <= kinds[kind].below) {
            return kind;
        }
    }
    return values->beyond_double ? 0 : values->beyond_single ? TAS_F64 : TAS_F32;
}
