/* Files whose schemas describe countless values of no bytes. */
#include "base/container.h"
#include "growth/work.h"

#include <stdio.h>
#include <tasline/movie.h>
#include <tasline/state.h>

enum {
    EMPTY_FIELDS = 2000,
    ELEMENTS = 4096,
    MOST_WORK = 4000000 /* visiting each field of each element would take 8 million at the least */
};

static void begin_field(tas_writer *out, const char *name, uint64_t count, tas_kind kind) {
    tas_write_string(out, "", 255, name);
    tas_write_u8(out, 0);
    tas_write_varint(out, count);
    tas_write_u8(out, (uint8_t)kind);
}

/* A struct of one value called `name`, among fields of 2^62 empty structs each. */
static void write_hollow_fields(tas_writer *out, const char *name) {
    tas_write_varint(out, EMPTY_FIELDS + 1);
    begin_field(out, name, 1, TAS_BOOL);
    for (int i = 0; i < EMPTY_FIELDS; i++) {
        char empty[16];
        (void)snprintf(empty, sizeof empty, "%d", i);
        begin_field(out, empty, INT32_MAX, TAS_STRUCT);
        tas_write_varint(out, 1);
        begin_field(out, "inner", INT32_MAX, TAS_STRUCT);
        tas_write_varint(out, 0);
    }
}

static void add_chunk(tas_container_writer *file, const char *tag, tas_writer *payload) {
    REQUIRE_OK(tas_container_add_written(file, tag, TAS_CHUNK_REQUIRED, payload));
}

Test(empty_structs, a_movie_of_them_opens_at_once_and_keeps_its_schema) {
    tas_memory memory = tas_memory_make(NULL);
    tas_container_writer file = {.out.memory = &memory};
    tas_writer payload = {.memory = &memory};
    tas_container_begin(&file, TAS_CONTAINER_MOVIE);
    tas_write_bytes(&payload, (uint8_t[23]){0}, 23); /* no game, version or hash */
    tas_write_u8(&payload, TAS_STRUCT);
    tas_write_varint(&payload, 1);
    begin_field(&payload, "pads", ELEMENTS, TAS_STRUCT);
    write_hollow_fields(&payload, "jump");
    tas_write_varint(&payload, 1);
    size_t head_size = payload.buffer.size;
    add_chunk(&file, "HEAD", &payload);
    static const char no_inputs[] = "\0\0\0\1\0\0\1b\0\0\0\0\0\0\0\0\0";
    tas_write_bytes(&payload, no_inputs, sizeof no_inputs);
    add_chunk(&file, "EDIT", &payload);
    REQUIRE_OK(tas_container_end(&file));

    tas_movie *movie = NULL;
    tas_buffer *bytes = &file.out.buffer;
    REQUIRE_WITHIN(MOST_WORK, tas_movie_open(bytes->bytes, bytes->size, NULL, &movie));
    cr_assert_str_eq(tas_movie_control(movie, ELEMENTS - 1)->name, "pads[4095].jump");
    cr_assert_null(tas_movie_control(movie, ELEMENTS));
    REQUIRE_WITHIN(MOST_WORK, tas_movie_save(movie, bytes->bytes, bytes->size, &bytes->size));
    tas_container_reader saved;
    tas_chunk head;
    REQUIRE_OK(tas_container_open(&saved, TAS_CONTAINER_MOVIE, bytes->bytes, bytes->size));
    cr_assert(tas_container_next(&saved, &head) && head.size == head_size);
    tas_movie_destroy(movie);
    tas_writer_release(&payload);
    tas_writer_release(&file.out);
}

static tas_snapshot *open_hollow_savestate(const char *name, uint8_t value) {
    tas_memory memory = tas_memory_make(NULL);
    tas_container_writer file = {.out.memory = &memory};
    tas_writer payload = {.memory = &memory};
    tas_container_begin(&file, TAS_CONTAINER_SAVESTATE);
    tas_write_varint(&payload, 1);
    tas_write_u8(&payload, TAS_STRUCT);
    write_hollow_fields(&payload, name);
    add_chunk(&file, "SCHM", &payload);
    static const char one_plain_block[] = "\0\0\0\0\0\0\1\1b\0\0\1\0\0";
    tas_write_bytes(&payload, one_plain_block, sizeof one_plain_block);
    tas_write_varint(&payload, ELEMENTS);
    add_chunk(&file, "BLKS", &payload);
    for (size_t i = 0; i < ELEMENTS; i++) {
        tas_write_u8(&payload, value);
    }
    add_chunk(&file, "DATA", &payload);
    REQUIRE_OK(tas_container_end(&file));

    tas_snapshot *snapshot = NULL;
    tas_buffer *bytes = &file.out.buffer;
    REQUIRE_WITHIN(MOST_WORK, tas_snapshot_open(bytes->bytes, bytes->size, NULL, &snapshot));
    tas_writer_release(&payload);
    tas_writer_release(&file.out);
    return snapshot;
}

static bool count_value(void *count, const tas_value *value) {
    (void)value;
    return ++*(size_t *)count > 0;
}

static bool count_difference(void *count, const tas_difference *difference) {
    (void)difference;
    return ++*(size_t *)count > 0;
}

Test(empty_structs, a_savestate_of_them_is_opened_listed_and_compared_by_its_bytes) {
    tas_snapshot *first = open_hollow_savestate("alive", 0);
    tas_snapshot *changed = open_hollow_savestate("alive", 1);
    tas_snapshot *renamed = open_hollow_savestate("dead", 0);
    size_t counts[3] = {0};
    work_begin(MOST_WORK, "listing");
    tas_snapshot_visit(first, count_value, &counts[0]);
    REQUIRE_WITHIN(MOST_WORK, tas_snapshot_diff(first, changed, count_difference, &counts[1]));
    REQUIRE_WITHIN(MOST_WORK, tas_snapshot_diff(first, renamed, count_difference, &counts[2]));
    cr_assert(counts[0] == ELEMENTS && counts[1] == ELEMENTS && counts[2] == (size_t)2 * ELEMENTS);
    tas_snapshot_destroy(first);
    tas_snapshot_destroy(changed);
    tas_snapshot_destroy(renamed);
}
