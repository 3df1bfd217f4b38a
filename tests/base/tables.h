/* Random field tables, and a naive reading of them to check the library against. */
#ifndef TESTS_BASE_TABLES_H
#define TESTS_BASE_TABLES_H

#include "support/support.h"

enum {
    MOST_FIELDS = 6,
    MOST_DEPTH = 3,
    MOST_TABLES = 1 + MOST_FIELDS + MOST_FIELDS * MOST_FIELDS
};

/* A table with those nested in it. Once made, it must not move. */
typedef struct random_table {
    tas_field top; /* describes one whole struct */
    tas_field pool[MOST_TABLES][MOST_FIELDS];
    size_t used;
} random_table;

static inline size_t element_size(const tas_field *field) {
    static const size_t sizes[] = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 1};
    return field->kind == TAS_STRUCT ? field->struct_size : sizes[field->kind];
}

/* A tidy struct has no padding, flags or reordering, so that it may be dense. */
static inline void make_struct(random_table *table, tas_field *out, uint64_t *seed, int depth,
                               bool tidy) {
    static const char *const names[MOST_FIELDS] = {"a", "b", "c", "d", "e", "f"};
    tas_field *fields = table->pool[table->used++];
    size_t count = 1 + random_below(seed, MOST_FIELDS);
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        tas_field *field = &fields[i];
        *field = (tas_field){.name = names[i], .kind = 1 + (tas_kind)random_below(seed, TAS_BYTES)};
        size_t choice = random_below(seed, 8);
        if (choice < 2) {
            field->kind = choice ? TAS_F32 : TAS_F64;
        } else if (choice < 4 && depth < MOST_DEPTH) {
            make_struct(table, field, seed, depth + 1, tidy);
        }
        size_t most = random_below(seed, 4) ? 1 : 1 + 400 / element_size(field);
        field->size = element_size(field) * (1 + random_below(seed, most));
        field->offset = offset + (tidy || random_below(seed, 2) ? 0 : random_below(seed, 8));
        field->flags = tidy || random_below(seed, 5) ? 0 : 1 + (uint32_t)random_below(seed, 2);
        offset = field->offset + field->size;
    }
    for (size_t swaps = tidy ? 0 : random_below(seed, 3); swaps > 0; swaps--) {
        tas_field *other = &fields[random_below(seed, count)];
        tas_field first = fields[0];
        fields[0] = *other;
        *other = first;
    }
    out->kind = TAS_STRUCT;
    out->fields = fields;
    out->field_count = count;
    out->struct_size = offset + (tidy ? 0 : random_below(seed, 4));
}

static inline const tas_field *make_table(random_table *table, uint64_t *seed) {
    table->used = 0;
    table->top = (tas_field){0};
    make_struct(table, &table->top, seed, 1, random_below(seed, 3) == 0);
    table->top.size = table->top.struct_size;
    return &table->top;
}

/* Rich in the bytes that make NaNs and infinities. */
static inline void scribble(uint8_t *bytes, size_t size, uint64_t *seed) {
    static const uint8_t common[] = {0xFF, 0xFF, 0x7F, 0x80, 0xF0, 0};
    for (size_t i = 0; i < size; i++) {
        uint64_t bits = random_bits(seed);
        bytes[i] = (bits & 7) < sizeof common ? common[bits & 7] : (uint8_t)(bits >> 8);
    }
}

static inline uint64_t read_native(const uint8_t *bytes, size_t size) {
    const uint16_t probe = 1;
    bool little = *(const uint8_t *)&probe;
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[little ? size - 1 - i : i];
    }
    return value;
}

static inline uint64_t one_nan(tas_kind kind, uint64_t bits) {
    if (kind == TAS_F32 && (bits >> 23 & 0xFF) == 0xFF && (bits & 0x7FFFFF)) {
        return 0x7FC00000;
    }
    if (kind == TAS_F64 && (bits >> 52 & 0x7FF) == 0x7FF && (bits << 12)) {
        return 0x7FF8000000000000;
    }
    return bits;
}

/* Packs `count` elements of the field's kind, or gives their canonical bytes. Returns the end. */
static inline uint8_t *naive_pack(const tas_field *field, const uint8_t *native, size_t count,
                                  bool canonical, uint8_t *out) {
    uint8_t *start = out;
    size_t size = element_size(field);
    for (size_t i = 0; i < count && !(field->flags & TAS_KEPT); i++, native += size) {
        for (size_t j = 0; j < field->field_count; j++) {
            const tas_field *inner = &field->fields[j];
            out = naive_pack(inner, native + inner->offset, inner->size / element_size(inner),
                             canonical, out);
        }
        if (field->kind != TAS_STRUCT) {
            uint64_t bits = read_native(native, size);
            bits = canonical ? one_nan(field->kind, bits) : bits;
            for (size_t byte = 0; byte < size; byte++) {
                *out++ = (uint8_t)(bits >> (8 * byte));
            }
        }
    }
    if (canonical && (field->flags & TAS_UNHASHED)) {
        memset(start, 0, (size_t)(out - start));
    }
    return out;
}

/* Copies the fields that are kept, or else those that are described and not kept. */
static inline void naive_copy(const tas_field *field, const uint8_t *from, size_t count, bool kept,
                              uint8_t *to) {
    size_t size = element_size(field);
    if ((field->flags & TAS_KEPT) || field->kind != TAS_STRUCT) {
        if (kept == (field->flags & TAS_KEPT)) {
            memcpy(to, from, count * size);
        }
        return;
    }
    for (size_t i = 0; i < count * field->field_count; i++) {
        const tas_field *inner = &field->fields[i % field->field_count];
        size_t at = i / field->field_count * size + inner->offset;
        naive_copy(inner, from + at, inner->size / element_size(inner), kept, to + at);
    }
}

#endif
