#include "csv_header.h"

#include <stdlib.h>

enum {
    MAX_TITLE_LINES = 100,
    MAX_HEADER_SIZE = 4 << 20,
    MAX_PLACES = 2 * MAX_INPUT_SIZE
};

/* A row, as it looks with one of the separators. */
typedef struct candidate {
    cursor start;
    size_t places;
    size_t filled;
    size_t numbers;
    bool has_frame;
    bool has_marker;
} candidate;

static bool is_heading(cell heading, const char *word) {
    return span_is(span_trim(heading.text), word);
}

static candidate look_at(cursor start) {
    candidate row = {.start = start};
    start.rest.size = start.rest.size < MAX_HEADER_SIZE ? start.rest.size : MAX_HEADER_SIZE;
    for (cell next = {0}; !next.ends_row; row.places++) {
        if (cell_take(&start, &next) != TAS_OK) {
            return (candidate){0};
        }
        uint64_t value = 0;
        row.filled += next.text.size > 0;
        row.numbers += span_to_unsigned(next.text, &value);
        row.has_frame |= is_heading(next, "frame");
        row.has_marker |= is_heading(next, "marker");
    }
    return row;
}

/* The first row with both fixed headings, or else the fullest with `frame`. */
static candidate find_header(span text) {
    char separators[] = ",;\t|";
    span hint = text;
    span_skip(&hint, "\"");
    if (span_skip(&hint, "sep=") && hint.size > 0 && !is_one_of(hint.at[0], "\"\r\n")) {
        separators[3] = hint.at[0];
    }
    candidate best = {0};
    cursor at = {.rest = text, .line = 1};
    while (at.rest.size > 0 && at.line <= MAX_TITLE_LINES && !best.has_marker) {
        for (const char *separator = separators; *separator; separator++) {
            at.separator = *separator;
            candidate row = look_at(at);
            if (row.has_frame &&
                (row.has_marker != best.has_marker ? row.has_marker : row.filled > best.filled)) {
                best = row;
            }
        }
        span_take_line(&at.rest);
        at.line++;
    }
    return best;
}

/* Sorting a sheet can move its header below its rows, which must not pass for titles. */
static tas_status check_titles(span text, const candidate *header) {
    cursor at = {.rest = text, .line = 1, .separator = header->start.separator};
    for (; at.line < header->start.line; at.line++) {
        candidate row = look_at(at);
        if (row.numbers >= 2 && row.numbers + 1 >= row.filled && row.filled + 1 >= header->filled) {
            return at_line(at.line,
                           FAIL(TAS_ERROR_CORRUPT, "a row lies above the header, line %lld",
                                (long long)header->start.line));
        }
        span_take_line(&at.rest);
    }
    return TAS_OK;
}

static tas_status add_fixed_place(csv_header *to, size_t place, const char *heading) {
    for (size_t i = 0; i < to->place_count; i++) {
        if (to->places[i] == place) {
            return FAIL(TAS_ERROR_CORRUPT,
                        "two columns are named \"%s\"; write a control of that name as '%s",
                        heading, heading);
        }
    }
    to->places[to->place_count++] = place;
    return TAS_OK;
}

static tas_status add_place(csv_header *to, cell heading, buffer *name) {
    if (span_trim(heading.text).size == 0) {
        to->places[to->place_count++] = PLACE_UNNAMED;
        return TAS_OK;
    }
    if (is_heading(heading, "marker")) {
        return add_fixed_place(to, PLACE_MARKER, "marker");
    }
    to->needed_count = to->place_count + 1;
    if (is_heading(heading, "frame")) {
        to->recased = memcmp(span_trim(heading.text).at, "frame", strlen("frame")) != 0;
        return add_fixed_place(to, PLACE_FRAME, "frame");
    }
    /* A name's own padding comes with an apostrophe. */
    if (heading.text.at[0] != '\'') {
        heading.text = span_trim(heading.text);
    }
    to->places[to->place_count++] = to->controls.count;
    TRY(cell_read_text(heading, TEXT_NAME, name));
    return columns_add(&to->controls, buffer_span(name), 0);
}

static tas_status check_twins(const columns *controls) {
    column **sorted = columns_by_name(controls);
    tas_status status = sorted ? TAS_OK : OUT_OF_MEMORY();
    for (size_t i = 1; i < controls->count && status == TAS_OK; i++) {
        if (strcmp(sorted[i - 1]->name, sorted[i]->name) == 0) {
            status = FAIL(TAS_ERROR_CORRUPT, "two columns are named \"%s\"", sorted[i]->name);
        }
    }
    free((void *)sorted);
    return status;
}

static tas_status read_headings(csv_header *to, size_t count, buffer *name) {
    if (count > MAX_PLACES) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d controls", MAX_INPUT_SIZE);
    }
    to->places = calloc(count + 1, sizeof *to->places);
    if (!to->places) {
        return OUT_OF_MEMORY();
    }
    for (cell heading = {0}; !heading.ends_row;) {
        if (to->place_count == count) {
            return FAIL(TAS_ERROR_LIMIT, "the header is longer than the limit of 4 MiB");
        }
        TRY(cell_take(&to->body, &heading));
        TRY(add_place(to, heading, name));
    }
    return to->controls.count > 0 ? check_twins(&to->controls)
                                  : FAIL(TAS_ERROR_CORRUPT, "the header names no control");
}

tas_status csv_header_read(span text, csv_header *out) {
    candidate header = find_header(text);
    if (!header.has_frame) {
        return FAIL(TAS_ERROR_CORRUPT, "lines 1 to %d have no header with a \"frame\" column",
                    MAX_TITLE_LINES);
    }
    TRY(check_titles(text, &header));
    *out = (csv_header){.body = header.start, .line = header.start.line};
    buffer name = {0};
    tas_status status = read_headings(out, header.places, &name);
    buffer_free(&name);
    return at_line(out->line, status);
}

void csv_header_free(csv_header *unwanted) {
    columns_free(&unwanted->controls);
    free(unwanted->places);
}
