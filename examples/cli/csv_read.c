/* Reads a CSV twice: to check it and infer its kinds, then to fill the movie. */
#include "csv_header.h"
#include "encoding.h"
#include "guard.h"
#include "import.h"
#include "numeral.h"

typedef struct reader {
    import *to; /* its frames have no movie the first time through */
    csv_header header;
    csv_row row;
    buffer note;
    buffer held_markers; /* a frame, a note and its terminator, for each */
    tas_frame frame;
    bool numbered; /* the first row has a frame number */
    char decimal_mark;
} reader;

/* Takes the next control, if `place` is its column. */
static column *take_control(const columns *controls, size_t *next, size_t place) {
    bool found = *next < controls->count && controls->items[*next].place == place;
    return found ? &controls->items[(*next)++] : NULL;
}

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
static char find_decimal_mark(const reader *from, span doubtful) {
    bool seen[2] = {false, false};
    cursor at = from->header.body;
    csv_row row = {0};
    while (at.rest.size > 0 && csv_row_take(&at, &row) == TAS_OK) {
        size_t next = 0, place = 0;
        for (span rest = buffer_span(&row.cells), cell; span_cut(&rest, '\0', &cell);) {
            if (take_control(&from->to->controls, &next, ++place)) {
                char mark = plain_decimal_mark(span_trim(cell));
                seen[0] |= mark == '.';
                seen[1] |= mark == ',';
            }
        }
    }
    buffer_free(&row.cells);
    if (seen[0] != seen[1]) {
        return seen[0] ? '.' : ',';
    }
    const char *usual = at.separator == ',' ? "." : at.separator == ';' ? "," : "";
    return !seen[0] && memchr(doubtful.at, *usual, doubtful.size) ? *usual : '\0';
}

static tas_status read_number(reader *from, span text, const column *control, number *out) {
    numeral_result result = numeral_read(text, from->decimal_mark, out);
    if (result == NUMERAL_AMBIGUOUS && !from->decimal_mark) {
        from->decimal_mark = find_decimal_mark(from, text);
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

static tas_status read_note(reader *from, span cell) {
    from->note.size = 0;
    TRY(buffer_add(&from->note, guard_remove(cell, TEXT_NOTE)));
    const char *kept = tas_movie_marker(from->to->movie, from->frame);
    if (kept && strcmp(kept, from->note.bytes) != 0) {
        add_note(from->to->said, "replaced the marker of frame %lld, which lay past the end: %s",
                 (long long)from->frame, kept);
    }
    return tas_movie_set_marker(from->to->movie, from->frame, from->note.bytes);
}

/* Any cell but a control's. */
static tas_status read_other(reader *from, span cell, size_t place, bool filling) {
    if (place == from->header.frame_place) {
        return filling ? TAS_OK : check_frame(from, span_trim(cell));
    }
    if (span_trim(cell).size == 0) {
        return TAS_OK;
    }
    if (place != from->header.marker_place) {
        return FAIL(TAS_ERROR_CORRUPT, "column %zu holds \"%.*s\", but has no name in the header",
                    place, SHOWN(cell));
    }
    return filling ? read_note(from, cell) : TAS_OK;
}

static tas_status read_row(reader *from, cursor *at) {
    batch *frames = &from->to->frames;
    TRY(csv_row_take(at, &from->row));
    if (!from->row.filled) {
        return TAS_OK;
    }
    uint8_t *input = NULL;
    TRY(batch_check_length(frames, (uint64_t)from->frame + 1));
    TRY(frames->movie ? batch_write(frames, &input) : TAS_OK);
    size_t next = 0, place = 0;
    for (span rest = buffer_span(&from->row.cells), cell; span_cut(&rest, '\0', &cell);) {
        column *control = take_control(&from->to->controls, &next, ++place);
        TRY(control ? read_control(from, cell, control, input)
                    : read_other(from, cell, place, input != NULL));
    }
    if (place < from->header.needed_count) {
        return FAIL(TAS_ERROR_CORRUPT, "the row is cut short: it has %zu of %zu cells", place,
                    from->header.needed_count);
    }
    from->frame++;
    return TAS_OK;
}

static tas_status read_rows(reader *from) {
    from->frame = 0;
    for (cursor at = from->header.body; at.rest.size > 0;) {
        int64_t line = at.line;
        TRY(at_line(line, read_row(from, &at)));
    }
    return TAS_OK;
}

static tas_status decode(import *from, span *text) {
    TRY(import_unwrap(from, text));
    if (text->size > 0 && text->at[text->size - 1] == '\x1A') {
        text->size--; /* MS-DOS's end of file */
    }
    const char *zero = memchr(text->at, '\0', text->size);
    int64_t line = 0;
    for (span above = *text; zero && above.at <= zero; line++) {
        span_take_line(&above);
    }
    if (zero) {
        return at_line(line, FAIL(TAS_ERROR_CORRUPT, "not CSV text: it holds a zero byte"));
    }
    /* A sheet may be large, so it is copied only if it has to change. */
    return from->encoding || measure_utf8(*text) < text->size ? import_decode(from, text) : TAS_OK;
}

/* A marker column speaks for the frames that the movie had; all other markers keep their frames,
 * which deleting frames alone would not let them. */
static tas_status shorten(reader *from, tas_movie *movie, tas_frame length) {
    tas_frame old_length = tas_movie_length(movie), frame = 0;
    tas_frame first_kept = from->header.marker_place ? old_length : 0;
    for (size_t i = 0; (frame = tas_movie_marker_frame(movie, i)) != TAS_NO_FRAME;) {
        if (frame >= first_kept && frame < length) {
            i++;
            continue;
        }
        if (frame >= first_kept) {
            const char *note = tas_movie_marker(movie, frame);
            TRY(buffer_add(&from->held_markers, (span){(const char *)&frame, sizeof frame}));
            TRY(buffer_add(&from->held_markers, (span){note, strlen(note) + 1}));
        }
        TRY(tas_movie_set_marker(movie, frame, NULL));
    }
    TRY(old_length > length ? tas_movie_delete(movie, length, old_length - length) : TAS_OK);
    for (span rest = buffer_span(&from->held_markers), note; rest.size > 0;) {
        memcpy(&frame, rest.at, sizeof frame);
        rest = span_from(rest, sizeof frame);
        span_cut(&rest, '\0', &note);
        TRY(tas_movie_set_marker(movie, frame, note.at));
    }
    return TAS_OK;
}

/* Inputs are overwritten rather than deleted, so hashes stay up to the first change. */
static tas_status read_movie(reader *from, import *to, span text) {
    TRY(decode(to, &text));
    TRY(csv_header_read(text, &from->row, &from->header, &to->controls));
    TRY(read_rows(from));
    if (!to->movie && from->header.recased) {
        add_note(to->said, "the header's letter case has changed; --like restores the names");
    }
    TRY(at_line(from->header.line, to->movie
                                       ? columns_match_movie(&to->controls, to->movie, to->said)
                                       : columns_create_movie(&to->controls, &to->movie)));
    TRY(batch_open(&to->frames, to->movie));
    TRY(batch_check_length(&to->frames, (uint64_t)from->frame));
    TRY(shorten(from, to->movie, from->frame));
    TRY(read_rows(from));
    return batch_flush(&to->frames);
}

tas_status csv_read(import *to, span file) {
    reader from = {.to = to};
    tas_status status = read_movie(&from, to, file);
    buffer_free(&from.row.cells);
    buffer_free(&from.note);
    buffer_free(&from.held_markers);
    return status;
}
