/* What every suite uses: status assertions, a seeded generator and a counting allocator. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <tasline/base.h>

/* A passing Criterion assertion costs a message to the runner, too slow for a model test's loop. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail(__VA_ARGS__);                                                           \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define REQUIRE_OK(call) REQUIRE((call) == TAS_OK, "%s: %s", #call, tas_last_error())

/* The call fails with `status`, and its message contains `words`. */
#define REQUIRE_ERROR(call, status, words)                                                         \
    do {                                                                                           \
        tas_status got_ = (call);                                                                  \
        REQUIRE(got_ == (status), "%s gave %d: %s", #call, got_, tas_last_error());                \
        REQUIRE(strstr(tas_last_error(), (words)), "\"%s\" lacks \"%s\"", tas_last_error(),        \
                (words));                                                                          \
    } while (0)

/* SplitMix64. */
static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline size_t random_below(uint64_t *seed, size_t bound) {
    REQUIRE(bound > 0, "no number is below zero");
    return (size_t)(random_bits(seed) % bound);
}

typedef struct counter {
    size_t bytes;
    size_t peak;
    size_t calls;   /* allocations and resizes so far */
    size_t fail_at; /* the call that fails, counting from 1; 0 for none */
} counter;

static inline void *counting_resize(void *user, void *memory, size_t old_size, size_t new_size) {
    counter *count = user;
    void *resized = NULL;
    if (new_size == 0) {
        free(memory);
    } else if (++count->calls == count->fail_at || !(resized = realloc(memory, new_size))) {
        return NULL;
    }
    count->bytes += new_size - old_size;
    count->peak = count->bytes > count->peak ? count->bytes : count->peak;
    return resized;
}

static inline tas_allocator counting_allocator(counter *count) {
    return (tas_allocator){.resize = counting_resize, .user = count};
}

#endif
