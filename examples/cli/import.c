#include "import.h"

#include "encoding.h"

enum {
    MAX_TEXT_SIZE = 16 << 20
};

/* Without a mark, UTF-16 shows in the zero halves of its first two letters. */
static bool looks_like_utf16(span text, size_t high_byte) {
    return text.size >= 4 && !text.at[high_byte] && !text.at[2 + high_byte] &&
           text.at[1 - high_byte] && text.at[3 - high_byte];
}

tas_status import_unwrap(import *from, span *text) {
    bool little = span_skip(text, "\xFF\xFE") || looks_like_utf16(*text, 1);
    if (little || span_skip(text, "\xFE\xFF") || looks_like_utf16(*text, 0)) {
        TRY(recode(*text, little ? "UTF-16LE" : "UTF-16BE", true, &from->unwrapped));
        *text = buffer_span(&from->unwrapped);
        from->said->read_as = "UTF-16";
        from->encoding = NULL;
    }
    while (span_skip(text, BYTE_ORDER_MARK)) { /* some tools add one each time they save */
        from->encoding = NULL;
    }
    return TAS_OK;
}

tas_status import_decode(import *from, span *text) {
    if (from->encoding) {
        TRY(recode(*text, from->encoding, true, &from->recoded));
        *text = buffer_span(&from->recoded);
    } else if (measure_utf8(*text) < text->size) {
        TRY(recode(*text, "WINDOWS-1252", false, &from->recoded));
        *text = buffer_span(&from->recoded);
        from->said->read_as = "Windows-1252; if that is wrong, give --encoding, such as CP932";
    }
    TRY(copy_as_utf8(*text, &from->decoded));
    *text = buffer_span(&from->decoded);
    return TAS_OK;
}

tas_status import_credit(import *to, credit kind, span line) {
    buffer *text = &to->credits[kind];
    TRY(import_decode(to, &line));
    line = span_trim(line);
    if (line.size >= MAX_TEXT_SIZE - text->size) {
        add_note(to->said, "dropped the lines of text that do not fit in 16 MiB");
        return TAS_OK;
    }
    TRY(buffer_add(text, span_of(text->size > 0 && line.size > 0 ? "\n" : "")));
    return buffer_add(text, line);
}

void import_rerecords(import *to, span count) {
    if (!span_to_unsigned(count, &to->rerecords)) {
        to->rerecords = 0;
        add_note(to->said, "dropped the rerecord count \"%.*s\", which is no count", SHOWN(count));
    }
}

tas_status import_file(import_fn read, span file, const char *encoding, notes *said,
                       tas_movie **movie) {
    static const char *const keys[CREDIT_COUNT] = {"author", "comments", "subtitles", "source"};
import to = {.said = said, .encoding = encoding, .movie = * movie };
    tas_status status = read(&to, file);
    for (size_t i = 0; i < CREDIT_COUNT; i++) {
        if (status == TAS_OK && to.credits[i].size > 0) {
            status = tas_movie_set_text(to.movie, keys[i], to.credits[i].bytes);
        }
        buffer_free(&to.credits[i]);
    }
    if (status == TAS_OK && to.rerecords > 0) {
        status = tas_movie_set_rerecords(to.movie, to.rerecords);
    }
    *movie = to.movie;
    batch_close(&to.frames);
    columns_free(&to.controls);
    buffer_free(&to.unwrapped);
    buffer_free(&to.recoded);
    buffer_free(&to.decoded);
    return status;
}
