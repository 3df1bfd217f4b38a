/* Reads a CSV twice: to check it and infer its kinds, then to fill the movie. */
#include "batch.h"
#include "csv_header.h"
#include "encoding.h"
#include "formats.h"
#include "numeral.h"

typedef struct reader {
    csv_header header;
    notes *said;
    buffer unwrapped;
    buffer recoded;
    buffer note;
    batch frames; /* without a movie the first time through */
    tas_frame frame;
    bool numbered; /* the first row has a frame number */
    char decimal_mark;
} reader;

/* Zero unless the numeral leaves no doubt. A mark that repeats separates thousands. */
static char plain_decimal_mark(span text) {
    size_t end = text.size;
    while (end > 0 && !is_one_of(text.at[end - 1], ".,")) {
        end--;
    }
    number value;
    if (end == 0 || memchr(text.at, text.at[end - 1], end - 1) ||
        numeral_read(text, 0, &value) != NUMERAL_OK) {
        return '\0';
    }
    return text.at[end - 1];
}

/* The mark that the file's plain cases, such as 0,5, agree on; else the one that goes with its
 * separator. Zero where neither settles what `doubtful`, such as 1.234, means. */
static char find_decimal_mark(const csv_header *header, span doubtful) {
    bool seen[2] = {false, false};
    cursor at = header->body;
    cell next;
    for (size_t i = 0; at.rest.size > 0 && cell_take(&at, &next) == TAS_OK;
         i = next.ends_row ? 0 : i + 1) {
        if (i < header->place_count && header->places[i] < PLACE_UNNAMED) {
            char mark = plain_decimal_mark(span_trim(next.text));
            seen[0] |= mark == '.';
            seen[1] |= mark == ',';
        }
    }
    if (seen[0] != seen[1]) {
        return seen[0] ? '.' : ',';
    }
    const char *usual = at.separator == ',' ? "." : at.separator == ';' ? "," : "";
    return !seen[0] && memchr(doubtful.at, *usual, doubtful.size) ? *usual : '\0';
}

static tas_status read_number(reader *from, span text, const column *control, number *out) {
    numeral_result result = numeral_read(text, from->decimal_mark, out);
    if (result == NUMERAL_AMBIGUOUS && !from->decimal_mark) {
        from->decimal_mark = find_decimal_mark(&from->header, text);
        result = numeral_read(text, from->decimal_mark, out);
    }
    static const char *const causes[] = {
        [NUMERAL_INVALID] = "is not a number, TRUE or FALSE",
        [NUMERAL_AMBIGUOUS] = "may be a fraction or thousands; save numbers without separators",
        [NUMERAL_ROUNDED] = "has lost digits in a spreadsheet; import the column as text",
    };
    return result == NUMERAL_OK ? TAS_OK
                                : FAIL(TAS_ERROR_CORRUPT, "column \"%s\": \"%.*s\" %s",
                                       control->name, SHOWN(text), causes[result]);
}

static tas_status read_control(reader *from, span text, column *control, uint8_t *input) {
    number value = {0};
    if (text.size == 1 && is_digit(text.at[0])) {
        value.bits = (uint64_t)(text.at[0] - '0');
    } else {
        TRY(read_number(from, span_trim(text), control, &value));
    }
    if (!input) {
        range_add(&control->values, value);
    } else if (!number_store(value, control->kind, input + control->offset)) {
        return FAIL(TAS_ERROR_MISMATCH, "column \"%s\": \"%.*s\" does not fit its kind, %s",
                    control->name, SHOWN(text), kind_name(control->kind));
    }
    return TAS_OK;
}

/* A gap may mean frames to delete or frames to leave blank, so it is not guessed at. */
static tas_status check_frame(reader *from, span text) {
    if (from->frame == 0) {
        from->numbered = text.size > 0;
    }
    if (text.size == 0 && !from->numbered) {
        return TAS_OK;
    }
    for (const char *mark = ".,"; *mark && text.size > 0 && from->numbered; mark++) {
        number value;
        if (numeral_read(text, *mark, &value) == NUMERAL_OK &&
            number_equals(value, (number){.bits = (uint64_t)from->frame})) {
            return TAS_OK;
        }
    }
    if (!from->numbered) {
        return FAIL(TAS_ERROR_CORRUPT, "the frame is \"%.*s\", but the rows above have none",
                    SHOWN(text));
    }
    return FAIL(TAS_ERROR_CORRUPT,
                "the frame is \"%.*s\" where %lld is due; sort or renumber the rows from 0, or "
                "empty the frame column to take them as they stand",
                SHOWN(text), (long long)from->frame);
}

static tas_status read_cell(reader *from, cell next, size_t index, uint8_t *input) {
    size_t place = index < from->header.place_count ? from->header.places[index] : PLACE_UNNAMED;
    if (place < PLACE_UNNAMED) {
        return read_control(from, next.text, &from->header.controls.items[place], input);
    }
    if (place == PLACE_FRAME) {
        return input ? TAS_OK : check_frame(from, span_trim(next.text));
    }
    if (span_trim(next.text).size == 0) {
        return TAS_OK;
    }
    if (place == PLACE_UNNAMED) {
        return FAIL(TAS_ERROR_CORRUPT, "column %zu holds \"%.*s\", but has no name in the header",
                    index + 1, SHOWN(next.text));
    }
    if (!input) {
        return TAS_OK;
    }
    TRY(cell_read_text(next, TEXT_NOTE, &from->note));
    return tas_movie_set_marker(from->frames.movie, from->frame, from->note.bytes);
}

static bool skip_empty_row(cursor *at) {
    cursor ahead = *at;
    for (cell next = {0}; !next.ends_row;) {
        if (cell_take(&ahead, &next) != TAS_OK || span_trim(next.text).size > 0) {
            return false;
        }
    }
    *at = ahead;
    return true;
}

static tas_status read_row(reader *from, cursor *at) {
    uint8_t *input = NULL;
    TRY(batch_check_length(&from->frames, (uint64_t)from->frame + 1));
    TRY(from->frames.movie ? batch_write(&from->frames, &input) : TAS_OK);
    size_t count = 0;
    for (cell next = {0}; !next.ends_row; count++) {
        TRY(cell_take(at, &next));
        TRY(read_cell(from, next, count, input));
    }
    if (count < from->header.needed_count) {
        return FAIL(TAS_ERROR_CORRUPT, "the row is cut short: it has %zu of %zu cells", count,
                    from->header.place_count);
    }
    from->frame++;
    return TAS_OK;
}

static tas_status read_rows(reader *from) {
    from->frame = 0;
    for (cursor at = from->header.body; at.rest.size > 0;) {
        int64_t line = at.line;
        if (!skip_empty_row(&at)) {
            TRY(at_line(line, read_row(from, &at)));
        }
    }
    return TAS_OK;
}

static tas_status decode(reader *from, span *text) {
    TRY(unwrap_text(text, &from->unwrapped));
    if (text->size > 0 && text->at[text->size - 1] == '\x1A') {
        text->size--; /* MS-DOS's end of file */
    }
    const char *zero = memchr(text->at, '\0', text->size);
    if (zero) {
        int64_t line = 0;
        for (span above = {text->at, (size_t)(zero - text->at) + 1}; above.size > 0; line++) {
            span_take_line(&above);
        }
        return at_line(line, FAIL(TAS_ERROR_CORRUPT, "not CSV text: it holds a zero byte"));
    }
    if (!is_utf8(*text)) {
        add_note(from->said, "it is not UTF-8, so it was read as Windows-1252");
        TRY(add_as_utf8(&from->recoded, *text));
        *text = buffer_span(&from->recoded);
    }
    return TAS_OK;
}

/* Inputs are overwritten rather than deleted, so hashes stay up to the first change. */
static tas_status resize(tas_movie *movie, tas_frame length) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    for (size_t i = info.marker_count; i > 0; i--) {
        TRY(tas_movie_set_marker(movie, tas_movie_marker_frame(movie, i - 1), NULL));
    }
    tas_frame excess = tas_movie_length(movie) - length;
    if (excess == 0) {
        return TAS_OK;
    }
    return excess > 0 ? tas_movie_delete(movie, length, excess)
                      : tas_movie_insert(movie, length + excess, -excess, NULL);
}

/* Makes `*movie` if it is null. */
static tas_status read_movie(reader *from, span text, tas_movie **movie) {
    TRY(decode(from, &text));
    TRY(csv_header_read(text, &from->header));
    TRY(read_rows(from));
    columns *controls = &from->header.controls;
    if (!*movie && from->header.recased) {
        add_note(from->said, "the header's letter case has changed; --like restores the names");
    }
    TRY(at_line(from->header.line, *movie ? columns_match_movie(controls, *movie, from->said)
                                          : columns_create_nested_movie(controls, movie)));
    TRY(batch_open(&from->frames, *movie));
    TRY(batch_check_length(&from->frames, (uint64_t)from->frame));
    TRY(resize(*movie, from->frame));
    TRY(read_rows(from));
    return batch_flush(&from->frames);
}

static tas_status read_file(span file, notes *said, tas_movie **movie) {
    reader from = {.said = said};
    tas_status status = read_movie(&from, file, movie);
    batch_close(&from.frames);
    csv_header_free(&from.header);
    buffer_free(&from.unwrapped);
    buffer_free(&from.recoded);
    buffer_free(&from.note);
    return status;
}

tas_status csv_read(span file, notes *said, tas_movie **out) {
    *out = NULL;
    tas_status status = read_file(file, said, out);
    if (status != TAS_OK) {
        tas_movie_destroy(*out);
        *out = NULL;
    }
    return status;
}

tas_status csv_read_into(span file, notes *said, tas_movie *movie) {
    return read_file(file, said, &movie);
}
