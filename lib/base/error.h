/* The one place that formats errors. */
#ifndef TAS_BASE_ERROR_H
#define TAS_BASE_ERROR_H

#include <tasline/base.h>

#if defined(__MINGW32__)
#define TAS_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define TAS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define TAS_PRINTF(text, first)
#endif

enum {
    TAS_MESSAGE_SIZE = 1024
};

void tas_message_set(const char *format, ...) TAS_PRINTF(1, 2);
void tas_message_prefix(const char *format, ...) TAS_PRINTF(1, 2);

/* Both yield `status`; as macros, they let analysers see that. The second puts "context: " before
 * the message that is there. */
#define TAS_ERROR(status, ...) (tas_message_set(__VA_ARGS__), (tas_status)(status))
#define TAS_ERROR_IN(status, ...) (tas_message_prefix(__VA_ARGS__), (tas_status)(status))

#define TAS_TRY(call)                                                                              \
    do {                                                                                           \
        tas_status tried_ = (call);                                                                \
        if (tried_ != TAS_OK) {                                                                    \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

/* Refuses a null argument of a public function, by name. */
#define TAS_NEED(argument)                                                                         \
    do {                                                                                           \
        if (!(argument)) {                                                                         \
            return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s: %s is null", __func__, #argument);           \
        }                                                                                          \
    } while (0)

/* Refuses a desc that sets options from a later release. */
tas_status tas_check_reserved(const char *desc_name, void *const *reserved, size_t count);

/* Tells whether a failed callback left a message: take the count before calling it, and pass it
 * with the callback's status to tas_callback_status(), which supplies one if not. */
unsigned tas_message_count(void);
tas_status tas_callback_status(tas_status status, unsigned count_before);

#endif
