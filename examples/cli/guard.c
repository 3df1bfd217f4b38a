#include "guard.h"

#include "encoding.h"
#include "numeral.h"

/* Latin, Greek, Cyrillic, kana, Han and Hangul. These ranges hold no digit and no currency. */
static bool is_letter(uint32_t code) {
    return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || (code >= 0xC0 && code <= 0x52F) ||
           (code >= 0x3041 && code <= 0x9FFF) || (code >= 0xAC00 && code <= 0xD7A3);
}

/* A note is safe as words: a letter, then letters and punctuation. A digit could make it a date in
 * some language. A name may have digits, as `P1 Up` does, and be a key's sign or a path. */
static bool has_safe_shape(span text, text_role role) {
    bool is_name = role == TEXT_NAME;
    for (size_t at = 0, size = 0; at < text.size; at += size) {
        uint32_t code = 0;
        size = decode_utf8(span_from(text, at), &code);
        bool sign = code >= ' ' && code <= '~' && (is_name || !is_digit((char)code));
        bool fits = at > 0 ? sign || code == 0xA0 || (code >= 0x2010 && code <= 0x2027)
                           : is_name && sign && !is_one_of((char)code, "=+-@ ") &&
                                 (text.size == 1 || is_one_of((char)code, "[_"));
        if (size == 0 || !(fits || is_letter(code))) {
            return false;
        }
    }
    return text.size > 0 && span_trim(text).size == text.size;
}

static span without_apostrophes(span text) {
    while (span_skip(&text, "'")) {
    }
    while (text.size > 0 && text.at[text.size - 1] == '\'') {
        text.size--;
    }
    return text;
}

/* Apostrophes around such text need one more, so that reading takes off just what was put on. */
static bool needs_guard(span text, text_role role) {
    text = without_apostrophes(text);
    number truth;
    return !has_safe_shape(text, role) ||
           (text.size > 1 && numeral_read(text, '.', &truth) == NUMERAL_OK) ||
           (role == TEXT_NAME && (span_is(text, "frame") || span_is(text, "marker")));
}

/* Spreadsheets save a last space unquoted, where it passes for padding, so a guard follows it. */
static bool needs_closing_guard(span text) {
    text = without_apostrophes(text);
    return text.size > 0 && is_one_of(text.at[text.size - 1], " \t");
}

span guard_remove(span cell, text_role role) {
    if (needs_guard(cell, role) && span_skip(&cell, "'") && needs_closing_guard(cell)) {
        cell.size -= cell.at[cell.size - 1] == '\'';
    }
    return cell;
}

void guard_write(FILE *out, const char *text, text_role role) {
    span whole = span_of(text);
    const char *quote = strpbrk(text, "\",;|\t\r\n") ? "\"" : "";
    fprintf(out, "%s%s", quote, needs_guard(whole, role) ? "'" : "");
    for (; *text; text++) {
        fputs(*text == '"' ? "\"" : "", out);
        fputc(*text, out);
    }
    fprintf(out, "%s%s", needs_closing_guard(whole) ? "'" : "", quote);
}
