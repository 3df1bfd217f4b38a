#include "base/layout.h"

#include "base/bits.h"
#include "base/tables.h"

#include <stdio.h>

enum {
    ROOM = 1 << 18,
    TABLES = 600
};

static tas_memory memory;
static tas_arena arena;

static void open_arena(void) {
    memory = tas_memory_make(NULL);
    arena = (tas_arena){.memory = &memory};
}

static void close_arena(void) {
    tas_arena_release(&arena);
}

TestSuite(layout, .init = open_arena, .fini = close_arena);

typedef struct sample {
    random_table table;
    const tas_field *top;
    const tas_layout *layout;
    size_t count;
    size_t size;
    uint8_t native[ROOM];
    uint8_t expected[ROOM];
    uint8_t got[ROOM];
    uint8_t packed[ROOM];
} sample;

static sample *make_sample(uint64_t *seed) {
    static sample made;
    const tas_field *top = made.top = make_table(&made.table, seed);
    tas_arena_release(&arena);
    REQUIRE_OK(tas_layout_compile(&arena, top->fields, top->field_count, top->size, &made.layout));
    REQUIRE(tas_layout_matches(made.layout, top->fields, top->field_count, top->size), "no match");
    if (random_below(seed, 2)) {
        REQUIRE_OK(tas_layout_clone(&arena, made.layout, &made.layout));
    }
    made.count = 1 + random_below(seed, 1 + 20000 / top->size);
    made.size = made.count * top->size;
    scribble(made.native, made.size, seed);
    return &made;
}

Test(layout, packing_equals_a_naive_walk_and_unpacking_writes_only_described_fields) {
    for (uint64_t round = 0; round < TABLES; round++) {
        uint64_t seed = round;
        sample *s = make_sample(&seed);
        size_t size = (size_t)(naive_pack(s->top, s->native, s->count, false, s->got) - s->got);
        REQUIRE(size == s->count * s->layout->packed_size, "size, seed %d", (int)round);
        tas_layout_pack(s->layout, s->native, s->count, s->packed);
        REQUIRE(memcmp(s->packed, s->got, size) == 0, "pack, seed %d", (int)round);

        memset(s->got, 0xA5, s->size);
        memset(s->expected, 0xA5, s->size);
        naive_copy(s->top, s->native, s->count, false, s->expected);
        tas_layout_unpack(s->layout, s->packed, s->count, s->got);
        REQUIRE(memcmp(s->expected, s->got, s->size) == 0, "unpack, seed %d", (int)round);

        naive_copy(s->top, s->native, s->count, true, s->expected);
        tas_layout_save_kept(s->layout, s->native, s->count, s->packed);
        tas_layout_load_kept(s->layout, s->packed, s->count, s->got);
        REQUIRE(memcmp(s->expected, s->got, s->size) == 0, "kept, seed %d", (int)round);

        memset(s->native, 0, s->size);
        naive_copy(s->top, s->native, s->count, false, s->expected);
        tas_layout_zero(s->layout, s->count, s->got);
        REQUIRE(memcmp(s->expected, s->got, s->size) == 0, "zero, seed %d", (int)round);
    }
}

static void require_range(const tas_array *array, const uint8_t *expected, size_t begin,
                          size_t end) {
    uint8_t *scratch = malloc(end - begin + TAS_CANONICAL_MARGIN);
    const uint8_t *got = tas_layout_canonical(array, begin, end, scratch);
    REQUIRE(memcmp(got, expected + begin, end - begin) == 0, "range %zu to %zu", begin, end);
    free(scratch);
}

Test(layout, any_canonical_range_is_right_and_depends_only_on_its_native_span) {
    for (uint64_t round = 0; round < TABLES; round++) {
        uint64_t seed = round + TABLES;
        sample *s = make_sample(&seed);
        size_t size =
            (size_t)(naive_pack(s->top, s->native, s->count, true, s->expected) - s->expected);
        tas_layout_pack(s->layout, s->native, s->count, s->packed);
        for (int i = 0; i < 20 && size > 0; i++) {
            size_t begin = random_below(&seed, size);
            size_t end = begin + 1 + random_below(&seed, tas_min(size - begin, i % 2 ? 9 : 2000));
            require_range(&(tas_array){s->layout, s->packed, s->count, true}, s->expected, begin,
                          end);
            tas_span span = tas_layout_native_span(s->layout, begin, end);
            memset(s->got, i % 4 < 2 ? 0 : 0xFF, s->size);
            memcpy(s->got + span.begin, s->native + span.begin, span.end - span.begin);
            require_range(&(tas_array){s->layout, s->got, s->count, false}, s->expected, begin,
                          end);
        }
    }
}

Test(layout, bytes_that_are_already_canonical_are_not_copied) {
    uint8_t bytes[64] = {0};
    uint8_t scratch[sizeof bytes + TAS_CANONICAL_MARGIN];
    tas_array array = {tas_layout_scalar(TAS_BYTES), bytes, sizeof bytes, false};
    cr_assert_eq(tas_layout_canonical(&array, 8, 32, scratch), bytes + 8);
}

static tas_status compile_two(tas_field first, tas_field second, const tas_layout **out) {
    return tas_layout_compile(&arena, (tas_field[]){first, second}, 2, 16, out);
}

static tas_field field(const char *name, size_t offset, size_t size, tas_kind kind,
                       uint32_t flags) {
    return (tas_field){name, offset, size, kind, flags, NULL, 0, 0, {0}};
}

Test(layout, a_wrong_field_is_refused_by_name) {
    tas_field inner[] = {field("deep", 2, 4, TAS_U32, 0)};
    const struct {
        tas_field field;
        const char *words;
    } cases[] = {
        {field("y", 3, 4, TAS_U32, 0), "fields \"x\" and \"y\" overlap"},
        {field("y", 13, 4, TAS_U32, 0), "field \"y\": its 4 bytes at offset 13 lie outside"},
        {field("y", SIZE_MAX, 4, TAS_U32, 0), "lie outside"},
        {field("y", 4, 6, TAS_U32, 0), "field \"y\": its size, 6, does not fit its kind"},
        {field("y", 4, 0, TAS_U8, 0), "field \"y\": its size, 0"},
        {field("x", 0, 4, TAS_U32, 0), "field \"x\" is listed twice"},
        {field("", 4, 4, TAS_U32, 0), "fields[1]: a field has no name"},
        {field(NULL, 4, 4, TAS_U32, 0), "fields[1]: a field has no name"},
        {field("y", 4, 4, 0, 0), "field \"y\": its kind, 0, is unknown"},
        {field("y", 4, 4, 14, 0), "field \"y\": its kind, 14, is unknown"},
        {field("y", 4, 4, TAS_U32, 4), "field \"y\": its flags, 0x4, are unknown"},
        {{"y", 4, 4, TAS_U32, .reserved[1] = inner}, "field \"y\": tas_field: reserved[1] is set"},
        {field("y", 4, 4, TAS_STRUCT, 0), "field \"y\": the field table is empty"},
        {{"y", 4, 4, TAS_U32, 0, inner, 1, 4, {0}}, "field \"y\": it has a table"},
        {{"y", 4, 4, TAS_STRUCT, 0, inner, 1, 0, {0}}, "field \"y\": the struct's size is zero"},
        {{"y", 4, 4, TAS_STRUCT, 0, inner, 1, 4, {0}}, "field \"y\": field \"deep\": its 4 bytes"},
        {{"y", 4, 8, TAS_STRUCT, 0, inner, 1, 6, {0}}, "field \"y\": its size, 8"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        const tas_layout *layout = NULL;
        REQUIRE_ERROR(compile_two(field("x", 0, 4, TAS_I32, 0), cases[i].field, &layout),
                      TAS_ERROR_ARGUMENT, cases[i].words);
    }
}

Test(layout, cycles_and_nesting_past_the_limit_are_refused) {
    const tas_layout *layout = NULL;
    tas_field chain[TAS_NESTING_LIMIT + 1];
    for (size_t i = 0; i < TAS_NESTING_LIMIT; i++) {
        chain[i] = (tas_field){"inner", 0, 4, TAS_STRUCT, 0, &chain[i + 1], 1, 4, {0}};
    }
    chain[TAS_NESTING_LIMIT] = field("value", 0, 4, TAS_F32, 0);
    REQUIRE_OK(tas_layout_compile(&arena, chain + 1, 1, 4, &layout));
    REQUIRE_ERROR(tas_layout_compile(&arena, chain, 1, 4, &layout), TAS_ERROR_LIMIT, "16 deep");
    chain[2].fields = chain;
    REQUIRE_ERROR(tas_layout_compile(&arena, chain, 1, 4, &layout), TAS_ERROR_ARGUMENT, "itself");
}

static uint64_t schema_with(tas_field second) {
    const tas_layout *layout = NULL;
    REQUIRE_OK(compile_two(field("x", 0, 4, TAS_I32, 0), second, &layout));
    return layout->schema;
}

Test(layout, the_schema_ignores_only_what_differs_between_platforms) {
    uint64_t schema = schema_with(field("y", 4, 4, TAS_U32, 0));
    cr_assert_eq(schema, schema_with(field("y", 8, 4, TAS_U32, 0)));
    cr_assert_neq(schema, schema_with(field("z", 4, 4, TAS_U32, 0)));
    cr_assert_neq(schema, schema_with(field("y", 4, 8, TAS_U32, 0)));
    cr_assert_neq(schema, schema_with(field("y", 4, 4, TAS_F32, 0)));
    cr_assert_neq(schema, schema_with(field("y", 4, 4, TAS_U32, TAS_UNHASHED)));
    cr_assert_eq(schema_with(field("pointer", 4, 4, TAS_BYTES, TAS_KEPT)),
                 schema_with(field("pointer", 8, 8, TAS_BYTES, TAS_KEPT)));
}

Test(layout, a_hundred_thousand_fields_compile_and_are_found_by_name) {
    enum {
        COUNT = 100000
    };
    static char names[COUNT][8];
    static tas_field fields[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "f%u", (unsigned)i % COUNT);
        fields[i] = field(names[i], COUNT - 1 - i, 1, TAS_U8, 0);
    }
    const tas_layout *layout = NULL;
    REQUIRE_OK(tas_layout_compile(&arena, fields, COUNT, COUNT, &layout));
    cr_assert_eq(tas_layout_find(layout, "f777")->packed_offset, 777);
    cr_assert_null(tas_layout_find(layout, "g"));
}
