/* Counts the library's work: one for each basic block that it runs, and one for each 16 bytes that
 * it compares, copies or fills. The count is the same on every run of one build. */
#ifndef TESTS_GROWTH_WORK_H
#define TESTS_GROWTH_WORK_H

#include "support/support.h"

/* Starts counting. The test fails as soon as the work passes `most`, so that it never hangs. */
void work_begin(uint64_t most, const char *what);

/* Gives the count, and lifts the limit. */
uint64_t work_end(void);

/* The call succeeds, within so much work. */
#define REQUIRE_WITHIN(most, call)                                                                 \
    do {                                                                                           \
        work_begin(most, #call);                                                                   \
        REQUIRE_OK(call);                                                                          \
        work_end();                                                                                \
    } while (0)

#endif
