#include "csv_header.h"

#include "guard.h"

enum {
    MAX_TITLE_LINES = 100,
    MAX_HEADER_SIZE = 4 << 20
};

/* A row, as it looks with one of the separators. */
typedef struct candidate {
    cursor start;
    size_t filled;
    size_t numbers;
    bool has_frame;
    bool has_marker;
} candidate;

static candidate look_at(cursor start, csv_row *row) {
    candidate seen = {.start = start};
    start.rest.size = start.rest.size < MAX_HEADER_SIZE ? start.rest.size : MAX_HEADER_SIZE;
    if (csv_row_take(&start, row) != TAS_OK) {
        return seen;
    }
    for (span rest = buffer_span(&row->cells), cell; span_cut(&rest, '\0', &cell);) {
        uint64_t value = 0;
        seen.filled += span_trim(cell).size > 0;
        seen.numbers += span_to_unsigned(span_trim(cell), &value);
        seen.has_frame |= span_is(span_trim(cell), "frame");
        seen.has_marker |= span_is(span_trim(cell), "marker");
    }
    return seen;
}

/* The first row with both fixed headings, or else the fullest with `frame`. */
static candidate find_header(span text, csv_row *row) {
    char separators[] = ",;\t|";
    span hint = text;
    span_skip(&hint, "\"");
    if (span_skip(&hint, "sep=") && hint.size > 0 && !is_one_of(hint.at[0], "\"\r\n")) {
        separators[3] = hint.at[0];
    }
    candidate best = {0};
    cursor at = {.rest = text, .line = 1};
    for (; at.rest.size > 0 && at.line <= MAX_TITLE_LINES && !best.has_marker; at.line++) {
        for (const char *separator = separators; *separator; separator++) {
            at.separator = *separator;
            candidate seen = look_at(at, row);
            if (seen.has_frame &&
                (seen.has_marker != best.has_marker ? seen.has_marker
                                                    : seen.filled > best.filled)) {
                best = seen;
            }
        }
        span_take_line(&at.rest);
    }
    return best;
}

/* Sorting a sheet can move its header below its rows, which must not pass for titles. */
static tas_status check_titles(span text, const candidate *header, csv_row *row) {
    cursor at = {.rest = text, .line = 1, .separator = header->start.separator};
    for (; at.line < header->start.line; at.line++) {
        candidate seen = look_at(at, row);
        if (seen.numbers >= 2 && seen.numbers + 1 >= seen.filled &&
            seen.filled + 1 >= header->filled) {
            return at_line(at.line,
                           FAIL(TAS_ERROR_CORRUPT, "a row lies above the header, line %lld",
                                (long long)header->start.line));
        }
        span_take_line(&at.rest);
    }
    return TAS_OK;
}

static tas_status add_heading(csv_header *to, span cell, size_t place, columns *controls) {
    span heading = span_trim(cell);
    bool is_marker = span_is(heading, "marker");
    to->needed_count = is_marker || heading.size == 0 ? to->needed_count : place;
    if (is_marker || span_is(heading, "frame")) {
        size_t *fixed = is_marker ? &to->marker_place : &to->frame_place;
        if (*fixed) {
            return FAIL(TAS_ERROR_CORRUPT,
                        "two columns are named \"%.*s\"; write a control of that name as '%.*s",
                        SHOWN(heading), SHOWN(heading));
        }
        *fixed = place;
        to->recased |= !is_marker && memcmp(heading.at, "frame", heading.size) != 0;
    } else if (heading.size > 0) {
        /* A name's own padding comes with an apostrophe. */
        span name = guard_remove(cell.at[0] == '\'' ? cell : heading, TEXT_NAME);
        TRY(columns_add(controls, name, 0));
        controls->items[controls->count - 1].place = place;
        if (controls->has_twins) {
            return FAIL(TAS_ERROR_CORRUPT, "two columns are named \"%.*s\"", SHOWN(name));
        }
    }
    return TAS_OK;
}

static tas_status read_headings(csv_header *to, csv_row *row, columns *controls) {
    TRY(csv_row_take(&to->body, row));
    size_t place = 0;
    for (span rest = buffer_span(&row->cells), cell; span_cut(&rest, '\0', &cell);) {
        TRY(add_heading(to, cell, ++place, controls));
    }
    return controls->count > 0 ? TAS_OK : FAIL(TAS_ERROR_CORRUPT, "the header names no control");
}

tas_status csv_header_read(span text, csv_row *row, csv_header *out, columns *controls) {
    candidate header = find_header(text, row);
    if (!header.has_frame) {
        return FAIL(TAS_ERROR_CORRUPT, "lines 1 to %d have no header with a \"frame\" column",
                    MAX_TITLE_LINES);
    }
    TRY(check_titles(text, &header, row));
    *out = (csv_header){.body = header.start, .line = header.start.line};
    return at_line(out->line, read_headings(out, row, controls));
}
