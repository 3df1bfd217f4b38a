/* What the tool has to say besides its output: failures, and notes on what it dropped. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <tasline/tasline.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, index + 1)))
#else
#define PRINTF_LIKE(index)
#endif

#define TRY(call)                                                                                  \
    do {                                                                                           \
        tas_status status_ = (call);                                                               \
        if (status_ != TAS_OK) {                                                                   \
            return status_;                                                                        \
        }                                                                                          \
    } while (0)

/* Sets tas_last_error(), which may be one of the arguments, and gives `status`. */
#define FAIL(status, ...) (set_failure(__VA_ARGS__), (tas_status)(status))
#define OUT_OF_MEMORY() FAIL(TAS_ERROR_MEMORY, "out of memory")
PRINTF_LIKE(1) void set_failure(const char *format, ...);

/* Puts the line's number before the message, if `status` is a failure. */
static inline tas_status at_line(int64_t line, tas_status status) {
    return status == TAS_OK ? TAS_OK
                            : FAIL(status, "line %lld: %s", (long long)line, tas_last_error());
}

/* Notes wait here, since they are worth printing only if the work succeeds. */
typedef struct notes {
    char lines[32][256];
    size_t count;
    const char *read_as; /* what text that was not UTF-8 was taken for, or null */
} notes;

/* A note that is there already is not repeated. */
PRINTF_LIKE(2) void add_note(notes *list, const char *format, ...);

#endif
