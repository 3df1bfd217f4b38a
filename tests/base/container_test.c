#include "base/bits.h"
#include "base/container.h"
#include "support/support.h"

#include <xxhash.h>

static counter count;
static tas_memory memory;
static tas_container_writer writer;
static tas_buffer payload;
static const uint8_t zeros[300000];

static void set_up(void) {
    tas_allocator allocator = counting_allocator(&count);
    memory = tas_memory_make(&allocator);
    writer.out.memory = &memory;
}

static void tear_down(void) {
    tas_writer_release(&writer.out);
    tas_buffer_release(&payload, &memory);
}

TestSuite(container, .init = set_up, .fini = tear_down);

static tas_status open_as(tas_container_kind kind, tas_container_reader *reader) {
    return tas_container_open(reader, kind, writer.out.buffer.bytes, writer.out.buffer.size);
}

static tas_chunk only_chunk(const void *bytes, size_t size) {
    writer.out.buffer.size = 0;
    tas_container_begin(&writer, TAS_CONTAINER_MOVIE);
    tas_container_add(&writer, "TEST", TAS_CHUNK_COMPRESSED, bytes, size);
    REQUIRE_OK(tas_container_end(&writer));
    tas_container_reader reader;
    tas_chunk chunk;
    REQUIRE_OK(open_as(TAS_CONTAINER_MOVIE, &reader));
    REQUIRE(tas_container_next(&reader, &chunk), "%s", tas_last_error());
    return chunk;
}

Test(container, numbers_and_strings_come_back_as_written) {
    tas_writer *out = &writer.out;
    tas_write_u16(out, 0x0201);
    tas_write_u32(out, 0x06050403);
    tas_write_varint(out, 300);
    tas_write_string(out, "a note", 3, "\xC3\xA9\xFF");
    cr_assert_arr_eq(out->buffer.bytes, "\1\2\3\4\5\6\xAC\2\3\xC3\xA9\xFF", 13);
    for (int shift = 0; shift < 64; shift++) {
        tas_write_varint(out, UINT64_MAX >> shift);
    }
    tas_reader in = tas_reader_open(out->buffer.bytes, out->buffer.size);
    cr_assert_eq(tas_read_u64(&in), 0x02AC060504030201);
    cr_assert_str_eq(tas_read_string(&in, "a note", 3), "\xC3\xA9\xFF");
    for (int shift = 0; shift < 64; shift++) {
        cr_assert_eq(tas_read_varint(&in), UINT64_MAX >> shift);
    }
    REQUIRE_OK(tas_reader_finish(&in));
    tas_write_string(out, "a note", 3, "long");
    REQUIRE_ERROR(out->status, TAS_ERROR_LIMIT, "a note has 4 bytes");
}

Test(container, the_readers_first_failure_sticks) {
    tas_reader in = tas_reader_open("\5\1\1\1", 4);
    cr_assert_eq(tas_read_count(&in, "markers", 9, 1), 0);
    cr_assert_eq(tas_read_u8(&in), 0);
    cr_assert_str_eq(tas_read_string(&in, "a note", 0), "");
    REQUIRE_ERROR(tas_reader_finish(&in), TAS_ERROR_CORRUPT, "no room for its 5 markers");
    in = tas_reader_open("\2a\0", 4);
    tas_read_string(&in, "a note", 9);
    REQUIRE_ERROR(in.status, TAS_ERROR_CORRUPT, "a note is not a string");
    in = tas_reader_open("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\2", 10);
    tas_read_varint(&in);
    REQUIRE_ERROR(in.status, TAS_ERROR_CORRUPT, "64 bits");
}

Test(container, payloads_of_any_size_come_back_and_never_grow) {
    static uint8_t bytes[sizeof zeros];
    uint64_t seed = 1;
    for (size_t size = 1; size < sizeof bytes; size += 1 + size / 2) {
        size_t variety = random_below(&seed, 2) ? 256 : 3;
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (uint8_t)random_below(&seed, variety);
        }
        tas_chunk chunk = only_chunk(bytes, size);
        cr_assert_leq(chunk.stored_size, variety == 3 && size > 1000 ? size / 2 : size);
        REQUIRE_OK(tas_chunk_unpack(&chunk, size, &memory, &payload));
        cr_assert(payload.size == size && memcmp(payload.bytes, bytes, size) == 0);
        REQUIRE_ERROR(tas_chunk_unpack(&chunk, size - 1, &memory, &payload), TAS_ERROR_LIMIT,
                      "limit");
    }
}

Test(container, a_declared_size_is_neither_believed_nor_allocated) {
    tas_chunk chunk = only_chunk(zeros, sizeof zeros);
    static const uint64_t lies[] = {0, sizeof zeros - 1, sizeof zeros + 1, 1 << 30};
    for (size_t i = 0; i < TAS_COUNT(lies); i++) {
        chunk.size = lies[i];
        REQUIRE_ERROR(tas_chunk_unpack(&chunk, SIZE_MAX, &memory, &payload), TAS_ERROR_CORRUPT,
                      "not of the size");
    }
    cr_assert_lt(count.peak, 3 * sizeof zeros);
}

Test(container, a_wrong_header_is_refused_with_its_cause) {
    only_chunk("", 0);
    uint8_t *bytes = writer.out.buffer.bytes;
    tas_container_reader reader;
    REQUIRE_ERROR(open_as(TAS_CONTAINER_SAVESTATE, &reader), TAS_ERROR_MISMATCH, "this is a movie");
    bytes[12] = 2;
    REQUIRE_ERROR(open_as(TAS_CONTAINER_MOVIE, &reader), TAS_ERROR_CORRUPT, "damaged");
    tas_store_little(bytes + 16, 8, XXH3_64bits(bytes, 16));
    REQUIRE_ERROR(open_as(TAS_CONTAINER_MOVIE, &reader), TAS_ERROR_MISMATCH,
                  "version 2, and needs a newer");
    bytes[4] = '\n';
    REQUIRE_ERROR(open_as(TAS_CONTAINER_MOVIE, &reader), TAS_ERROR_CORRUPT, "text mode");
    bytes[1] = 'P';
    REQUIRE_ERROR(open_as(TAS_CONTAINER_MOVIE, &reader), TAS_ERROR_CORRUPT, "not a movie");
}

Test(container, reading_goes_on_past_a_damaged_payload_but_not_a_missing_chunk) {
    tas_container_begin(&writer, TAS_CONTAINER_MOVIE);
    tas_container_add(&writer, "ONE ", 0, "1", 1);
    tas_container_add(&writer, "TWO ", 0, "2", 1);
    REQUIRE_OK(tas_container_end(&writer));
    tas_buffer *file = &writer.out.buffer;
    uint8_t *first = file->bytes + TAS_FILE_HEADER_SIZE;
    first[TAS_CHUNK_HEADER_SIZE] ^= 1;
    tas_container_reader reader;
    tas_chunk chunk;
    REQUIRE_OK(open_as(TAS_CONTAINER_MOVIE, &reader));
    cr_assert(tas_container_next(&reader, &chunk));
    REQUIRE_ERROR(tas_chunk_unpack(&chunk, 1, &memory, &payload), TAS_ERROR_CORRUPT, "\"ONE \"");
    cr_assert(tas_container_next(&reader, &chunk));
    REQUIRE_OK(tas_chunk_unpack(&chunk, 1, &memory, &payload));
    cr_assert(!tas_container_next(&reader, &chunk) && reader.in.status == TAS_OK);

    file->size -= TAS_CHUNK_HEADER_SIZE + 1;
    memmove(first, first + TAS_CHUNK_HEADER_SIZE + 1, file->size - TAS_FILE_HEADER_SIZE);
    REQUIRE_OK(open_as(TAS_CONTAINER_MOVIE, &reader));
    cr_assert(!tas_container_next(&reader, &chunk) && reader.in.status == TAS_ERROR_CORRUPT);
}

Test(container, a_journal_is_read_up_to_its_torn_tail) {
    tas_container_begin(&writer, TAS_CONTAINER_JOURNAL);
    for (int i = 0; i < 3; i++) {
        REQUIRE_OK(tas_container_add(&writer, "EDIT", 0, "ten bytes", 10));
    }
    for (tas_buffer *file = &writer.out.buffer; file->size >= TAS_FILE_HEADER_SIZE; file->size--) {
        tas_container_reader reader;
        REQUIRE_OK(open_as(TAS_CONTAINER_JOURNAL, &reader));
        size_t records = 0;
        for (tas_chunk chunk; tas_container_next(&reader, &chunk);) {
            records++;
        }
        size_t size = file->size - TAS_FILE_HEADER_SIZE;
        cr_assert_eq(records, size / (TAS_CHUNK_HEADER_SIZE + 10));
        cr_assert_eq(reader.in.status == TAS_OK, size % (TAS_CHUNK_HEADER_SIZE + 10) == 0);
    }
}
