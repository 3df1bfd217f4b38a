#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

static THREAD_LOCAL char message[TAS_MESSAGE_SIZE];
static THREAD_LOCAL unsigned message_count;

/* A message that was cut short must not end inside a UTF-8 character. */
static void drop_last_character(char *text, size_t length) {
    while (length > 0 && ((unsigned char)text[length - 1] & 0xC0) == 0x80) {
        length--;
    }
    text[length > 0 ? length - 1 : 0] = '\0';
}

void tas_message_set(const char *format, ...) {
    char text[TAS_MESSAGE_SIZE] = ""; /* an argument may point into `message` */
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof text) {
        drop_last_character(text, sizeof text - 1);
    }
    memcpy(message, text, sizeof message);
    message_count++;
}

void tas_message_prefix(const char *format, ...) {
    char context[TAS_MESSAGE_SIZE / 2] = "";
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof context) {
        drop_last_character(context, sizeof context - 1);
    }
    tas_message_set("%s: %s", context, message);
}

const char *tas_last_error(void) {
    return message;
}

tas_status tas_fail(const char *text) {
    return TAS_ERROR(TAS_ERROR_CALLBACK, "%s", text ? text : "a callback failed");
}

tas_status tas_check_reserved(const char *desc_name, void *const *reserved, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (reserved[i]) {
            return TAS_ERROR(TAS_ERROR_ARGUMENT,
                             "%s: reserved[%zu] is set; zero the struct before filling it in",
                             desc_name, i);
        }
    }
    return TAS_OK;
}

unsigned tas_message_count(void) {
    return message_count;
}

tas_status tas_callback_status(tas_status status, unsigned count_before) {
    if (status != TAS_OK && message_count == count_before) {
        return TAS_ERROR(status, "the callback returned %d without calling tas_fail", (int)status);
    }
    return status;
}
