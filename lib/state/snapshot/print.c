#include "state/snapshot/print.h"

#include "base/bits.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_BLOCK_OF_TEXT = 4 /* a whole block with less is likelier to be a small number */
};

static size_t extend(tas_path *path, const char *text) {
    size_t before = path->length;
    size_t length = tas_min(strlen(text), sizeof path->text - 1 - before);
    memcpy(path->text + before, text, length);
    tas_path_cut(path, before + length);
    return before;
}

size_t tas_path_add_name(tas_path *path, const char *name) {
    size_t before = extend(path, path->length > 0 ? "." : "");
    extend(path, name);
    return before;
}

size_t tas_path_add_entry(tas_path *path, const char *name, size_t ordinal) {
    size_t before = extend(path, name);
    if (ordinal > 0) {
        char text[24];
        snprintf(text, sizeof text, "#%zu", ordinal + 1);
        extend(path, text);
    }
    return before;
}

size_t tas_path_add_index(tas_path *path, size_t index) {
    char text[24];
    snprintf(text, sizeof text, "[%zu]", index);
    return extend(path, text);
}

void tas_path_cut(tas_path *path, size_t length) {
    path->length = length;
    path->text[length] = '\0';
}

static uint64_t read_bits(const tas_layout *layout, const uint8_t *value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < layout->size; i++) {
        bits |= (uint64_t)value[i] << (8 * i);
    }
    return bits;
}

bool tas_is_nan(const tas_layout *layout, const uint8_t *value) {
    if (layout->kind == TAS_F32) {
        return (read_bits(layout, value) & 0x7FFFFFFFU) > 0x7F800000U;
    }
    return layout->kind == TAS_F64 &&
           (read_bits(layout, value) & 0x7FFFFFFFFFFFFFFFU) > 0x7FF0000000000000U;
}

/* Replaces the locale's decimal point, which may be several bytes long. */
static void use_full_stop(char *text) {
    char *point = text + strspn(text, "-0123456789");
    if (*point != '\0' && *point != 'e') {
        const char *rest = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, rest, strlen(rest) + 1);
    }
}

static bool reads_back(const char *text, uint64_t bits, bool single) {
    if (single) {
        float value = strtof(text, NULL);
        uint32_t read;
        memcpy(&read, &value, sizeof read);
        return read == bits;
    }
    double value = strtod(text, NULL);
    uint64_t read;
    memcpy(&read, &value, sizeof read);
    return read == bits;
}

static void print_float(char *text, uint64_t bits, bool single) {
    double value;
    if (single) {
        uint32_t narrow_bits = (uint32_t)bits;
        float narrow;
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        value = (double)narrow;
    } else {
        memcpy(&value, &bits, sizeof value);
    }
    if (value > DBL_MAX || value < -DBL_MAX) {
        tas_copy_text(text, TAS_TEXT_SIZE, value < 0 ? "-inf" : "inf");
        return;
    }
    int digits = single ? FLT_DIG : DBL_DIG;
    do {
        snprintf(text, TAS_TEXT_SIZE, "%.*g", digits, value);
    } while (digits++ < 17 && !reads_back(text, bits, single));
    use_full_stop(text);
}

void tas_print_scalar(char *text, const tas_layout *layout, const uint8_t *value) {
    uint64_t bits = read_bits(layout, value);
    tas_kind kind = layout->kind;
    if (tas_is_nan(layout, value)) {
        snprintf(text, TAS_TEXT_SIZE, "nan(0x%" PRIx64 ")", bits);
    } else if (kind == TAS_F32 || kind == TAS_F64) {
        print_float(text, bits, kind == TAS_F32);
    } else if (kind == TAS_BOOL && bits <= 1) {
        tas_copy_text(text, TAS_TEXT_SIZE, bits ? "true" : "false");
    } else if (kind >= TAS_I8 && kind <= TAS_I64 && value[layout->size - 1] >= 0x80) {
        uint64_t extension = layout->size < 8 ? UINT64_MAX << (8 * layout->size) : 0;
        snprintf(text, TAS_TEXT_SIZE, "-%" PRIu64, 0 - (bits | extension));
    } else {
        snprintf(text, TAS_TEXT_SIZE, "%" PRIu64, bits);
    }
}

/* The length of the printable UTF-8 character that starts the bytes, or 0. */
static size_t character_length(const uint8_t *bytes, size_t size) {
    static const uint32_t lowest[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return bytes[0] >= ' ' && bytes[0] <= '~';
    }
    size_t length = (size_t)2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= size || (bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

/* The letter that follows a backslash to stand for the byte, or 0. */
static char escape_letter(uint8_t byte) {
    static const char escaped[] = "\n\r\t\"\\";
    static const char letters[] = "nrt\"\\";
    const char *found = strchr(escaped, byte);
    return letters[found ? (size_t)(found - escaped) : sizeof letters - 1];
}

static size_t without_final_zeros(const uint8_t *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    return size;
}

tas_content tas_classify_bytes(const tas_entry *bytes) {
    size_t end = 0;
    while (end < bytes->count && bytes->data[end] != 0) {
        const uint8_t *at = bytes->data + end;
        size_t length = escape_letter(*at) ? 1 : character_length(at, bytes->count - end);
        if (length == 0) {
            return TAS_CONTENT_BINARY;
        }
        end += length;
    }
    if (without_final_zeros(bytes->data, bytes->count) > end) {
        return TAS_CONTENT_BINARY;
    }
    if (end == 0) {
        return TAS_CONTENT_BLANK;
    }
    return *bytes->name || end >= SHORTEST_BLOCK_OF_TEXT ? TAS_CONTENT_TEXT : TAS_CONTENT_BINARY;
}

static char *put_hex(char *text, uint8_t byte) {
    static const char digits[] = "0123456789abcdef";
    text[0] = digits[byte >> 4];
    text[1] = digits[byte & 15];
    return text + 2;
}

/* Only the pieces of characters that the row cuts, six bytes at most, need four letters each. */
static char *put_quoted(char *text, const uint8_t *bytes, size_t size) {
    *text++ = '"';
    for (size_t i = 0; i < size;) {
        size_t length = character_length(bytes + i, size - i);
        if (escape_letter(bytes[i])) {
            *text++ = '\\';
            *text++ = escape_letter(bytes[i++]);
        } else if (length == 0) {
            *text++ = '\\';
            *text++ = 'x';
            text = put_hex(text, bytes[i++]);
        } else {
            for (; length > 0; length--) {
                *text++ = (char)bytes[i++];
            }
        }
    }
    *text++ = '"';
    return text;
}

void tas_print_row(char *text, const tas_entry *bytes, size_t offset, bool as_text) {
    const uint8_t *row = bytes->data + offset;
    size_t size = tas_min(bytes->count - offset, as_text ? TAS_TEXT_ROW : TAS_HEX_ROW);
    if (as_text) {
        text = put_quoted(text, row, without_final_zeros(row, size));
    }
    for (size_t i = 0; i < size && !as_text; i++) {
        if (i > 0) {
            *text++ = ' ';
        }
        text = put_hex(text, row[i]);
    }
    *text = '\0';
}

void tas_copy_text(char *to, size_t size, const char *text) {
    static const char ellipsis[] = "...";
    size_t length = strlen(text);
    if (length < size) {
        memcpy(to, text, length + 1);
        return;
    }
    length = size - sizeof ellipsis;
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--;
    }
    snprintf(to, size, "%.*s%s", (int)length, text, ellipsis);
}
