#include "credits.h"

#include "encoding.h"

enum {
    MAX_TEXT_SIZE = 65535
};

tas_status credits_add_line(buffer *to, span line, notes *said) {
    line = span_trim(line);
    if (line.size == 0) {
        return TAS_OK;
    }
    /* A byte of Windows-1252 may take three of UTF-8. */
    if (line.size >= (MAX_TEXT_SIZE - to->size) / 3) {
        add_note(said, "dropped the comments or header lines that do not fit in 64 KiB");
        return TAS_OK;
    }
    if (to->size > 0) {
        TRY(buffer_add(to, span_of("\n")));
    }
    return add_as_utf8(to, line);
}

void credits_set_rerecords(credits *to, span count, notes *said) {
    if (!span_to_unsigned(count, &to->rerecords)) {
        to->rerecords = 0;
        add_note(said, "dropped the rerecord count \"%.*s\", which is no count", SHOWN(count));
    }
}

static tas_status set_text(tas_movie *movie, const char *key, const buffer *text) {
    return text->size > 0 ? tas_movie_set_text(movie, key, text->bytes) : TAS_OK;
}

tas_status credits_apply(const credits *from, tas_movie *movie) {
    TRY(set_text(movie, "author", &from->author));
    TRY(set_text(movie, "comments", &from->comments));
    TRY(set_text(movie, "source", &from->header));
    return tas_movie_set_rerecords(movie, from->rerecords);
}

void credits_free(credits *unwanted) {
    buffer_free(&unwanted->author);
    buffer_free(&unwanted->comments);
    buffer_free(&unwanted->header);
}
