#include "cells.h"

static bool ends_cell(const cursor *from, char letter) {
    return letter == from->separator || letter == '\n' || letter == '\r';
}

static span take_plain(cursor *from) {
    span text = {from->rest.at, 0};
    while (text.size < from->rest.size && !ends_cell(from, text.at[text.size])) {
        text.size++;
    }
    from->rest = span_from(from->rest, text.size);
    return text.size == 1 && is_digit(text.at[0]) ? text : span_trim(text);
}

/* The cursor is just inside the opening quote. */
static tas_status take_quoted(cursor *from, span *text) {
    span part;
    text->at = from->rest.at;
    do {
        if (!span_cut(&from->rest, '"', &part)) {
            return FAIL(TAS_ERROR_CORRUPT, "a quote is never closed");
        }
    } while (span_skip(&from->rest, "\""));
    text->size = (size_t)(part.at + part.size - text->at);
    for (size_t i = 0; i < text->size; i++) {
        from->line += text->at[i] == '\n' || (text->at[i] == '\r' && text->at[i + 1] != '\n');
    }
    span stray = take_plain(from);
    return stray.size == 0
               ? TAS_OK
               : FAIL(TAS_ERROR_CORRUPT, "\"%.*s\" follows a closing quote", SHOWN(stray));
}

tas_status cell_take(cursor *from, cell *out) {
    const char *end = from->rest.at + from->rest.size;
    out->text = take_plain(from);
    out->quoted = out->text.size > 0 && out->text.at[0] == '"';
    if (out->quoted) {
        from->rest = (span){out->text.at + 1, (size_t)(end - out->text.at - 1)};
        TRY(take_quoted(from, &out->text));
    }
    out->ends_row = from->rest.size == 0 || from->rest.at[0] != from->separator;
    if (out->ends_row) {
        span_take_line(&from->rest);
        from->line++;
    } else {
        from->rest = span_from(from->rest, 1);
    }
    return TAS_OK;
}

static bool starts_a_formula(span text) {
    /* The last four are the full-width forms of the first. */
    static const char *const signs[] = {
        "=", "+", "-", "@", "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D", "\xEF\xBC\xA0",
    };
    for (size_t i = 0; i < TAS_COUNT(signs); i++) {
        if (span_skip(&text, signs[i])) {
            return true;
        }
    }
    return false;
}

/* A spreadsheet would save "1-1" as a date, and "007" as 7. */
static bool passes_for_a_value(span text) {
    size_t size = 0;
    while (size < text.size && is_one_of(text.at[size], "0123456789-/:.,% ")) {
        size++;
    }
    return (size == text.size && is_digit(text.at[0])) || span_is(text, "true") ||
           span_is(text, "false");
}

/* Apostrophes before such text need one more, so that reading takes off exactly what was put on. */
static bool needs_guard(span text, text_role role) {
    while (span_skip(&text, "'")) {
    }
    if (text.size == 0 || (uint8_t)text.at[0] < ' ' || span_trim(text).size != text.size ||
        starts_a_formula(text)) {
        return true;
    }
    return role == TEXT_NOTE ? passes_for_a_value(text)
                             : span_is(text, "frame") || span_is(text, "marker");
}

tas_status cell_read_text(cell from, text_role role, buffer *out) {
    span rest = from.text;
    if (needs_guard(rest, role)) {
        span_skip(&rest, "'");
    }
    out->size = 0;
    span part;
    while (from.quoted && memchr(rest.at, '"', rest.size)) {
        span_cut(&rest, '"', &part);
        TRY(buffer_add(out, (span){part.at, part.size + 1}));
        span_skip(&rest, "\"");
    }
    return buffer_add(out, rest);
}

void cell_write(FILE *out, const char *text, text_role role) {
    span whole = span_of(text);
    bool quoted = strpbrk(text, "\",;|\t\r\n") || span_trim(whole).size != whole.size;
    fputs(quoted ? "\"" : "", out);
    fputs(needs_guard(whole, role) ? "'" : "", out);
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}
