#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void set_failure(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tas_fail(message);
}

void add_note(notes *list, const char *format, ...) {
    char line[sizeof list->lines[0]];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->lines[i], line) == 0) {
            return;
        }
    }
    if (list->count < TAS_COUNT(list->lines)) {
        memcpy(list->lines[list->count++], line, strlen(line) + 1);
    } else {
        snprintf(list->lines[list->count - 1], sizeof line, "dropped or changed more than these");
    }
}
