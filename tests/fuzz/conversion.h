/* The check that the tool's readers share: what one accepts comes back from CSV unchanged. */
#ifndef TESTS_FUZZ_CONVERSION_H
#define TESTS_FUZZ_CONVERSION_H

#include "cli/csv_write.h"
#include "cli/import.h"
#include "fuzz.h"

static inline span write_csv(tas_movie *movie, char **text) {
    notes said = {0};
    size_t size = 0;
    FILE *out = open_memstream(text, &size);
    FUZZ_CHECK(out && csv_write(movie, &said, out) == TAS_OK && fclose(out) == 0);
    return (span){*text, size};
}

static inline int fuzz_reader(import_fn read, const uint8_t *bytes, size_t size) {
    notes said = {0};
    tas_movie *movie = NULL;
    span file = {size > 0 ? (const char *)bytes : "", size};
    if (import_file(read, file, NULL, &said, &movie) != TAS_OK) {
        FUZZ_CHECK(*tas_last_error());
        tas_movie_destroy(movie);
        return 0;
    }
    char *texts[2] = {NULL, NULL};
    /* A small archive can stand for a long movie, which only takes time. */
    if (tas_movie_length(movie) < 2000) {
        span first = write_csv(movie, &texts[0]);
        FUZZ_CHECK(import_file(csv_read, first, NULL, &said, &movie) == TAS_OK);
        span second = write_csv(movie, &texts[1]);
        FUZZ_CHECK(first.size == second.size && memcmp(first.at, second.at, first.size) == 0);
    }
    free(texts[0]);
    free(texts[1]);
    tas_movie_destroy(movie);
    return 0;
}

#endif
