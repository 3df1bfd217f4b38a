/* Assertions for programs that run where there is no test framework. They report in TAP, and end at
 * the first failure. */
#ifndef TESTS_PLATFORMS_CHECK_H
#define TESTS_PLATFORMS_CHECK_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tasline/tasline.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
#define REQUIRE_OK(call) REQUIRE((call) == TAS_OK)
#define REQUIRE_HASH(got, wanted) REQUIRE(hashes_agree(got, wanted))
#define RUN(test) (test(), printf("ok - %s\n", #test))

static inline _Noreturn void fail_at(const char *file, int line, const char *condition) {
    printf("not ok - %s:%d: %s\n# the latest error: %s\n", file, line, condition, tas_last_error());
    exit(EXIT_FAILURE);
}

static inline bool hashes_agree(uint64_t got, uint64_t wanted) {
    if (got != wanted) {
        printf("# got %016" PRIx64 ", not %016" PRIx64 "\n", got, wanted);
    }
    return got == wanted;
}

static inline uint64_t hash_of(tas_state *state) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    return hash;
}

/* FNV-1a, a word at a time. */
static inline uint64_t fold(uint64_t digest, uint64_t word) {
    return (digest ^ word) * 0x100000001B3U;
}

#endif
