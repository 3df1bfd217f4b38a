#include "span.h"

#include <stdlib.h>
#include <strings.h>

bool span_is(span text, const char *word) {
    return text.size == strlen(word) && strncasecmp(text.at, word, text.size) == 0;
}

bool span_skip(span *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->size < size || !span_is((span){text->at, size}, prefix)) {
        return false;
    }
    *text = span_from(*text, size);
    return true;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_no_break_space(const char *pair) {
    return pair[0] == '\xC2' && pair[1] == '\xA0';
}

bool starts_with_blank(span text) {
    return (text.size > 0 && is_blank(text.at[0])) || (text.size > 1 && is_no_break_space(text.at));
}

span span_trim(span text) {
    while (text.size > 0) {
        if (starts_with_blank(text)) {
            text = span_from(text, is_blank(text.at[0]) ? 1 : 2);
        } else if (is_blank(text.at[text.size - 1])) {
            text.size--;
        } else if (text.size >= 2 && is_no_break_space(text.at + text.size - 2)) {
            text.size -= 2;
        } else {
            break;
        }
    }
    return text;
}

bool span_cut(span *text, char separator, span *before) {
    const char *found = memchr(text->at, separator, text->size);
    *before = (span){text->at, found ? (size_t)(found - text->at) : text->size};
    *text = span_from(*text, before->size + (found ? 1 : 0));
    return found != NULL;
}

span span_take_line(span *text) {
    span line = {text->at, 0};
    while (line.size < text->size && line.at[line.size] != '\n' && line.at[line.size] != '\r') {
        line.size++;
    }
    size_t end = line.size;
    if (end < text->size && text->at[end] == '\r') {
        end++;
    }
    if (end < text->size && text->at[end] == '\n') {
        end++;
    }
    *text = span_from(*text, end);
    return line;
}

bool span_to_unsigned(span text, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint64_t digit = (uint64_t)(text.at[i] - '0');
        if (!is_digit(text.at[i]) || *out > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *out = *out * 10 + digit;
    }
    return text.size > 0;
}

tas_status buffer_reserve(buffer *to, size_t more) {
    if (more < to->capacity - to->size) {
        return TAS_OK;
    }
    if (more > SIZE_MAX / 4 || to->size > SIZE_MAX / 4) {
        return OUT_OF_MEMORY();
    }
    size_t capacity = to->size + (more > to->size ? more : to->size) + 64;
    char *bytes = realloc(to->bytes, capacity);
    if (!bytes) {
        return OUT_OF_MEMORY();
    }
    bytes[to->size] = '\0';
    to->bytes = bytes;
    to->capacity = capacity;
    return TAS_OK;
}

tas_status buffer_add(buffer *to, span text) {
    TRY(buffer_reserve(to, text.size));
    memcpy(to->bytes + to->size, text.at, text.size);
    to->size += text.size;
    to->bytes[to->size] = '\0';
    return TAS_OK;
}

void buffer_free(buffer *unwanted) {
    free(unwanted->bytes);
    *unwanted = (buffer){0};
}
