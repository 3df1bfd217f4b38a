/* Stretches of text that need no terminator, and a buffer that grows. */
#ifndef CLI_SPAN_H
#define CLI_SPAN_H

#include "report.h"

#include <string.h>

typedef struct span {
    const char *at;
    size_t size;
} span;

/* The arguments of a "%.*s" that shows the start of a span. */
#define SHOWN(text) (int)((text).size < 60 ? (text).size : 60), (text).at

static inline span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static inline span span_from(span text, size_t start) {
    return (span){text.at + start, text.size - start};
}

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool is_one_of(char letter, const char *set) {
    return letter != '\0' && strchr(set, letter) != NULL;
}

/* These ignore the case of ASCII letters. */
bool span_is(span text, const char *word);
bool span_skip(span *text, const char *prefix);

/* Blanks are spaces, tabs and no-break spaces. */
bool starts_with_blank(span text);
span span_trim(span text);

/* Takes what comes before the next `separator`, and the separator. Without one it takes the rest,
 * and returns false. */
bool span_cut(span *text, char separator, span *before);

/* Takes a line, which LF, CRLF or CR ends. */
span span_take_line(span *text);

/* False unless it is all decimal digits, and fits. */
bool span_to_unsigned(span text, uint64_t *out);

/* Zero is an empty one. Once anything is added, a terminator follows the bytes. */
typedef struct buffer {
    char *bytes;
    size_t size;
    size_t capacity;
} buffer;

tas_status buffer_reserve(buffer *to, size_t more);
tas_status buffer_add(buffer *to, span text);
void buffer_free(buffer *unwanted);

static inline span buffer_span(const buffer *from) {
    return (span){from->bytes ? from->bytes : "", from->size};
}

#endif
