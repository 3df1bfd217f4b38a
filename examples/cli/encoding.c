#include "encoding.h"

enum {
    REPLACEMENT = 0xFFFD
};

/* Where Windows-1252 differs from Latin-1: 0x80 to 0x9F. */
static const uint16_t windows_codes[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

static bool is_surrogate(uint32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

size_t decode_utf8(span text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.at;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > text.size) {
        return 0;
    }
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    return *code < least[size] || *code > 0x10FFFF || is_surrogate(*code) ? 0 : size;
}

bool is_utf8(span text) {
    while (text.size > 0) {
        uint32_t code = 0;
        size_t size = decode_utf8(text, &code);
        if (size == 0) {
            return false;
        }
        text = span_from(text, size);
    }
    return true;
}

static tas_status add_code(buffer *to, uint32_t code) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(leads[size] | code);
    return buffer_add(to, (span){bytes, size});
}

tas_status add_as_utf8(buffer *to, span text) {
    bool valid = is_utf8(text);
    TRY(buffer_reserve(to, text.size));
    while (text.size > 0) {
        uint32_t code = (uint8_t)text.at[0];
        text = span_from(text, valid ? decode_utf8(text, &code) : 1);
        if (!valid && code >= 0x80 && code < 0xA0) {
            code = windows_codes[code - 0x80];
        }
        TRY(add_code(to, code ? code : REPLACEMENT));
    }
    return TAS_OK;
}

static uint32_t unit_at(span text, size_t at, size_t high_byte) {
    return (uint32_t)(uint8_t)text.at[at + high_byte] << 8 | (uint8_t)text.at[at + 1 - high_byte];
}

static tas_status add_utf16(buffer *to, span text, size_t high_byte) {
    if (text.size % 2 != 0) {
        return FAIL(TAS_ERROR_CORRUPT, "its UTF-16 text is cut short");
    }
    for (size_t at = 0; at < text.size; at += 2) {
        uint32_t code = unit_at(text, at, high_byte);
        uint32_t next = at + 2 < text.size ? unit_at(text, at + 2, high_byte) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        } else if (is_surrogate(code)) {
            return FAIL(TAS_ERROR_CORRUPT, "its UTF-16 text is damaged at byte %zu", at);
        }
        TRY(add_code(to, code));
    }
    return TAS_OK;
}

/* Without a mark, UTF-16 shows in the zero halves of its first two letters. */
static bool looks_like_utf16(span text, size_t high_byte) {
    return text.size >= 4 && !text.at[high_byte] && !text.at[2 + high_byte] &&
           text.at[1 - high_byte] && text.at[3 - high_byte];
}

tas_status unwrap_text(span *text, buffer *storage) {
    bool little = span_skip(text, "\xFF\xFE") || looks_like_utf16(*text, 1);
    if (little || span_skip(text, "\xFE\xFF") || looks_like_utf16(*text, 0)) {
        TRY(add_utf16(storage, *text, little ? 1 : 0));
        *text = buffer_span(storage);
    }
    while (span_skip(text, BYTE_ORDER_MARK)) {
        /* Some tools add a mark each time they save. */
    }
    return TAS_OK;
}
