#include "adopt/failure.h"

#include <stdarg.h>
#include <stdio.h>

void tas_adopt_message(const char *format, ...) {
    char text[2048] = ""; /* longer than a message, so that tas_fail() does the cutting */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tas_fail(text);
}
