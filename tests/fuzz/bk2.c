/* Checksums would stop nearly every mutated archive, so an input is also packed into one: its
 * members are the stretches between form feeds. */
#define _POSIX_C_SOURCE 200809L
#include "conversion.h"

#include <zip.h>

static void pack(span text, zip_source_t *packed) {
    static const char *const names[] = {"Input Log.txt",         "Header.txt",
                                        "Markers.txt",           "Comments.txt",
                                        "Subtitles.txt",         "Branches/InputLog0.txt",
                                        "Branches/Markers0.txt", "Branches/UserText0.txt"};
    zip_source_keep(packed);
    zip_t *archive = zip_open_from_source(packed, ZIP_TRUNCATE, NULL);
    FUZZ_CHECK(archive);
    for (size_t i = 0; i < TAS_COUNT(names) && text.size > 0; i++) {
        span part;
        span_cut(&text, '\f', &part);
        zip_source_t *source = zip_source_buffer(archive, part.at, part.size, 0);
        FUZZ_CHECK(zip_file_add(archive, names[i], source, 0) == (zip_int64_t)i);
        FUZZ_CHECK(zip_set_file_compression(archive, i, ZIP_CM_STORE, 0) == 0);
    }
    FUZZ_CHECK(zip_close(archive) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0 || bytes[0] == 'P') {
        return fuzz_reader(bk2_read, bytes, size);
    }
    zip_source_t *packed = zip_source_buffer_create(NULL, 0, 0, NULL);
    FUZZ_CHECK(packed);
    pack((span){(const char *)bytes, size}, packed);
    size_t capacity = size + 4096;
    uint8_t *archive = malloc(capacity);
    FUZZ_CHECK(archive && zip_source_open(packed) == 0);
    zip_int64_t archive_size = zip_source_read(packed, archive, capacity);
    FUZZ_CHECK(archive_size > 0);
    zip_source_close(packed);
    zip_source_free(packed);
    fuzz_reader(bk2_read, archive, (size_t)archive_size);
    free(archive);
    return 0;
}
