/* Reads two schemas, and migrates the bytes that follow from the one to the other. */
#include "fuzz.h"

#include "base/migration.h"
#include "base/schema.h"

#include <string.h>

enum {
    SIZE_LIMIT = 4096
};

static void check_rewritten(tas_arena *arena, const tas_layout *layout) {
    tas_writer writer = {.memory = arena->memory};
    tas_schema_write(&writer, layout);
    tas_reader reader = tas_reader_open(writer.buffer.bytes, writer.buffer.size);
    const tas_layout *again = NULL;
    FUZZ_CHECK(tas_schema_read(&reader, arena, &again) == TAS_OK && reader.left == 0);
    FUZZ_CHECK(again->schema == layout->schema && again->packed_size == layout->packed_size);
    tas_writer_release(&writer);
}

/* The result is allocated by itself, so that ASan sees an overrun. Null if it is refused. */
static uint8_t *migrate(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                        const uint8_t *packed, size_t count) {
    const tas_migration *migration = NULL;
    if (tas_migration_plan(arena, from, to, TAS_FORM_PACKED, &migration) != TAS_OK) {
        return NULL;
    }
    uint8_t *out = calloc(count, to->packed_size);
    FUZZ_CHECK(out);
    tas_migration_apply(migration, packed, count, out);
    return out;
}

static void check_migrations(tas_arena *arena, const tas_layout *from, const tas_layout *to,
                             const tas_reader *rest) {
    size_t count = from->packed_size > 0 ? rest->left / from->packed_size : 0;
    if (count == 0 || to->packed_size == 0 || to->packed_size > SIZE_LIMIT) {
        return;
    }
    free(migrate(arena, from, to, rest->next, count));
    uint8_t *same = migrate(arena, from, from, rest->next, count);
    uint8_t *cleaned = tas_arena_copy(arena, rest->next, rest->left);
    FUZZ_CHECK(same && cleaned);
    tas_schema_clean_bools(from, cleaned, count);
    FUZZ_CHECK(memcmp(same, cleaned, count * from->packed_size) == 0);
    free(same);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tas_memory memory = tas_memory_make(NULL);
    tas_arena arena = {.memory = &memory};
    tas_reader reader = tas_reader_open(bytes, size);
    const tas_layout *from = NULL;
    const tas_layout *to = NULL;
    if (tas_schema_read(&reader, &arena, &from) == TAS_OK &&
        tas_schema_read(&reader, &arena, &to) == TAS_OK) {
        check_rewritten(&arena, from);
        check_migrations(&arena, from, to, &reader);
    }
    tas_arena_release(&arena);
    return 0;
}
