/* The companion's errors, which reach tas_last_error() through the public API. */
#ifndef TAS_ADOPT_FAILURE_H
#define TAS_ADOPT_FAILURE_H

#include <tasline/base.h>

#ifdef __GNUC__
__attribute__((format(printf, 1, 2)))
#endif
void tas_adopt_message(const char *format, ...);

/* Yields `status`; as a macro, it lets analysers see that. */
#define ADOPT_ERROR(status, ...) (tas_adopt_message(__VA_ARGS__), (tas_status)(status))
#define ADOPT_OUT_OF_MEMORY() ADOPT_ERROR(TAS_ERROR_MEMORY, "out of memory")

#define ADOPT_TRY(call)                                                                            \
    do {                                                                                           \
        tas_status tried_ = (call);                                                                \
        if (tried_ != TAS_OK) {                                                                    \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

#define ADOPT_NEED(argument)                                                                       \
    do {                                                                                           \
        if (!(argument)) {                                                                         \
            return ADOPT_ERROR(TAS_ERROR_ARGUMENT, "%s: %s is null", __func__, #argument);         \
        }                                                                                          \
    } while (0)

#endif
