#include "base/migration.h"
#include "base/schema.h"
#include "tables.h"

#include <math.h>

static tas_memory memory;
static tas_arena arena = {.memory = &memory};

static void set_up(void) {
    memory = tas_memory_make(NULL);
}

static void tear_down(void) {
    tas_arena_release(&arena);
}

TestSuite(migration, .init = set_up, .fini = tear_down);

/* Rows are the saved kind and columns the new one, from TAS_BOOL to TAS_BYTES. */
static bool widens(tas_kind from, tas_kind to) {
    static const char *const table[] = {
        "xxxxxxxxxxx.", ".xxxx.xxxxxx", "..xxx..xxxx.", "...xx...x.x.",
        "....x.......", ".....xxxxxx.", "......xxxxx.", ".......xx.x.",
        "........x...", ".........xx.", "..........x.", ".x.........x",
    };
    return table[from - 1][to - 1] == 'x';
}

typedef union value {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
} value;

static double number_at(const tas_field *field, const uint8_t *bytes) {
    REQUIRE(field->kind <= TAS_BYTES, "not a number");
    value v = {.u64 = 0};
    memcpy(&v, bytes, element_size(field));
    const double numbers[] = {0,    v.u8,  v.u8,  v.u16,         v.u32, (double)v.u64,
                              v.i8, v.i16, v.i32, (double)v.i64, v.f32, v.f64};
    return numbers[field->kind == TAS_BYTES ? TAS_U8 : field->kind];
}

static bool same_value(const tas_field *old, const uint8_t *from, const tas_field *updated,
                       const uint8_t *to) {
    if (old->kind == updated->kind && old->kind != TAS_BOOL) {
        return memcmp(from, to, element_size(old)) == 0;
    }
    double before = old->kind == TAS_BOOL ? *from != 0 : number_at(old, from);
    double after = number_at(updated, to);
    return isnan(before) ? isnan(after) : before == after && !signbit(before) == !signbit(after);
}

/* Checks each value that should have moved, and then blanks it. */
static void check_moved(const tas_field *old, const uint8_t *from, const tas_field *updated,
                        uint8_t *to, size_t count) {
    for (; count > 0; count--, from += element_size(old), to += element_size(updated)) {
        if (old->kind != TAS_STRUCT) {
            REQUIRE(same_value(old, from, updated, to), "kind %u to %u", old->kind, updated->kind);
            memset(to, 0xA5, element_size(updated));
        }
        for (size_t i = 0; i < old->field_count * updated->field_count; i++) {
            const tas_field *a = &old->fields[i / updated->field_count];
            const tas_field *b = &updated->fields[i % updated->field_count];
            if (strcmp(a->name, b->name) == 0 && !((a->flags | b->flags) & TAS_KEPT)) {
                check_moved(a, from + a->offset, b, to + b->offset, a->size / element_size(a));
            }
        }
    }
}

/* What a game's update might make of a struct. */
static void evolve(random_table *table, const tas_field *old, tas_field *out, uint64_t *seed) {
    tas_field *fields = table->pool[table->used++];
    size_t count = old->field_count;
    size_t turn = random_below(seed, 2) * random_below(seed, count);
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        const tas_field *source = &old->fields[(i + turn) % count];
        tas_field *field = &fields[i];
        *field = *source;
        tas_kind wider = 1 + (tas_kind)random_below(seed, TAS_BYTES);
        if (source->kind == TAS_STRUCT) {
            evolve(table, source, field, seed);
        } else if (widens(source->kind, wider)) {
            field->kind = wider;
        }
        if (random_below(seed, 8) == 0) {
            field->name = &"zzzzzz"[i]; /* one is removed, and another added */
        }
        field->flags = random_below(seed, 8) ? field->flags : (uint32_t)random_below(seed, 3);
        field->size =
            (source->size / element_size(source) + !random_below(seed, 5)) * element_size(field);
        field->offset = offset + !random_below(seed, 5);
        offset = field->offset + field->size;
    }
    out->fields = fields;
    out->struct_size = offset;
}

static const tas_layout *compile(const tas_field *top) {
    const tas_layout *layout = NULL;
    REQUIRE_OK(
        tas_layout_compile(&arena, top->fields, top->field_count, top->struct_size, &layout));
    return layout;
}

static const tas_layout *through_a_file(const tas_layout *layout) {
    tas_writer writer = {.memory = &memory};
    tas_schema_write(&writer, layout);
    tas_reader reader = tas_reader_open(writer.buffer.bytes, writer.buffer.size);
    const tas_layout *read = NULL;
    REQUIRE_OK(tas_schema_read(&reader, &arena, &read));
    REQUIRE_OK(tas_reader_finish(&reader));
    REQUIRE(read->schema == layout->schema && read->size == layout->packed_size, "another schema");
    tas_writer_release(&writer);
    return read;
}

static uint8_t *blank(size_t size) {
    uint8_t *bytes = tas_arena_allocate(&arena, size);
    REQUIRE(bytes, "no memory");
    return memset(bytes, 0xA5, size);
}

static uint8_t *migrated(const tas_layout *from, const tas_layout *to, tas_form form,
                         const void *packed, size_t count) {
    const tas_migration *migration = NULL;
    REQUIRE_OK(tas_migration_plan(&arena, from, to, form, &migration));
    uint8_t *out = blank(count * (form == TAS_FORM_NATIVE ? to->size : to->packed_size));
    tas_migration_apply(migration, packed, count, out);
    return out;
}

Test(migration, every_shared_value_arrives_and_nothing_else_is_written) {
    static random_table tables[2];
    for (uint64_t round = 0; round < 1500; round++) {
        uint64_t seed = round;
        const tas_field *old = make_table(&tables[0], &seed);
        tas_field updated = *old;
        tables[1].used = 0;
        evolve(&tables[1], old, &updated, &seed);
        const tas_layout *from = through_a_file(compile(old));
        const tas_layout *to = compile(&updated);
        size_t count = 1 + random_below(&seed, 1 + 12000 / old->struct_size);
        uint8_t *before = blank(count * old->struct_size);
        uint8_t *packed = blank(count * from->packed_size);
        scribble(before, count * old->struct_size, &seed);
        naive_pack(old, before, count, false, packed);

        uint8_t *after = migrated(from, to, TAS_FORM_NATIVE, packed, count);
        uint8_t *expected = blank(count * to->packed_size);
        naive_pack(&updated, after, count, false, expected);
        REQUIRE(memcmp(migrated(from, to, TAS_FORM_PACKED, packed, count), expected,
                       count * to->packed_size) == 0,
                "the forms differ in round %d", (int)round);
        check_moved(old, before, &updated, after, count);
        REQUIRE(memcmp(after, blank(count * to->size), count * to->size) == 0,
                "a stray write in round %d", (int)round);
        tas_arena_release(&arena);
    }
}

Test(migration, only_kinds_that_hold_every_value_are_allowed) {
    for (tas_kind from = TAS_BOOL; from <= TAS_BYTES; from++) {
        for (tas_kind to = TAS_BOOL; to <= TAS_BYTES; to++) {
            const tas_migration *migration = NULL;
            tas_status status =
                tas_migration_plan(&arena, tas_layout_scalar(from), tas_layout_scalar(to),
                                   TAS_FORM_NATIVE, &migration);
            cr_assert_eq(status, widens(from, to) ? TAS_OK : TAS_ERROR_MISMATCH, "%u to %u", from,
                         to);
        }
    }
}

static const tas_layout *nested(tas_kind kind, size_t size) {
    tas_field inner = {"x", 0, size, .kind = kind};
    tas_field outer = {"enemies", 0, 2 * size, TAS_STRUCT, 0, &inner, 1, size, {0}};
    return compile(&(tas_field){.fields = &outer, .field_count = 1, .struct_size = 2 * size});
}

Test(migration, a_loss_is_refused_with_the_path_of_its_field) {
    const tas_layout *saved = nested(TAS_I32, 8);
    const tas_migration *migration = NULL;
    REQUIRE_ERROR(
        tas_migration_plan(&arena, saved, nested(TAS_I16, 4), TAS_FORM_NATIVE, &migration),
        TAS_ERROR_MISMATCH, "\"enemies.x\": it was saved as TAS_I32, and narrowing");
    REQUIRE_ERROR(
        tas_migration_plan(&arena, saved, nested(TAS_I32, 4), TAS_FORM_NATIVE, &migration),
        TAS_ERROR_MISMATCH, "\"enemies.x\": it was saved with 2 elements");
}

static tas_status read_schema(const char *bytes, size_t size) {
    tas_reader reader = tas_reader_open(bytes, size);
    const tas_layout *layout = NULL;
    return tas_schema_read(&reader, &arena, &layout);
}

#define READ_SCHEMA(text) read_schema(text, sizeof(text) - 1)

Test(migration, a_wrong_schema_is_refused) {
    REQUIRE_ERROR(READ_SCHEMA("\16"), TAS_ERROR_CORRUPT, "no kind 14");
    REQUIRE_ERROR(READ_SCHEMA("\15\2\1a\0\0\1\1\1a\0\0\1\1"), TAS_ERROR_CORRUPT, "twice");
    REQUIRE_ERROR(READ_SCHEMA("\15\1\1a\0\0\0\1"), TAS_ERROR_CORRUPT, "no elements");
    REQUIRE_ERROR(READ_SCHEMA("\15\1\1a\0\1\1\1"), TAS_ERROR_CORRUPT, "flags");
    REQUIRE_ERROR(READ_SCHEMA("\15\1\1a\0\0\xFF\xFF\xFF\xFF\7\5"), TAS_ERROR_LIMIT, "bytes");
    REQUIRE_ERROR(READ_SCHEMA("\15\xFF\xFF\1"), TAS_ERROR_CORRUPT, "no room");
    char deep[7 * (TAS_NESTING_LIMIT + 1) + 1];
    deep[sizeof deep - 1] = TAS_BOOL;
    for (size_t i = 0; i < sizeof deep - 1; i++) {
        deep[i] = "\15\1\1a\0\0\1"[i % 7];
    }
    REQUIRE_OK(read_schema(deep + 7, sizeof deep - 7));
    REQUIRE_ERROR(read_schema(deep, sizeof deep), TAS_ERROR_LIMIT, "nest");
}
