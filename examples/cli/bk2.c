/* BizHawk's movies and TAStudio's projects: ZIP archives of text files. */
#include "bk2_log.h"
#include "columns.h"
#include "credits.h"
#include "encoding.h"
#include "formats.h"

enum {
    MAX_MEMBERS = 100000,
    MAX_TEXT_SIZE = 16 << 20 /* of each member but the log */
};

typedef struct reader {
    zip_t *archive;
    notes *said;
    credits about;
    buffer note;
    tas_movie *movie;
} reader;

typedef tas_status (*line_fn)(reader *to, span line);

static tas_status read_header_line(reader *to, span line) {
    span value = span_trim(line);
    span key;
    span_cut(&value, ' ', &key);
    value = span_trim(value);
    if (span_is(key, "Author")) {
        return credits_add_line(&to->about.author, value, to->said);
    }
    if (span_is(key, "rerecordCount")) {
        credits_set_rerecords(&to->about, value, to->said);
        return TAS_OK;
    }
    if (span_is(key, "StartsFromSavestate") && span_is(value, "True")) {
        add_note(to->said, "dropped the savestate that it starts from");
    } else if (span_is(key, "StartsFromSaveRam") && span_is(value, "True")) {
        add_note(to->said, "dropped the SaveRAM that it starts from");
    }
    return credits_add_line(&to->about.header, line, to->said);
}

static tas_status read_comment(reader *to, span line) {
    return credits_add_line(&to->about.comments, line, to->said);
}

static tas_status read_subtitle(reader *to, span line) {
    if (span_trim(line).size > 0) {
        add_note(to->said, "dropped the subtitles");
    }
    return TAS_OK;
}

static tas_status read_settings(reader *to, span line) {
    if (span_trim(line).size > 0) {
        add_note(to->said, "dropped the emulator's sync settings");
    }
    return TAS_OK;
}

/* A frame, a tab and a note. */
static tas_status read_marker(reader *to, span line) {
    span digits;
    uint64_t frame = 0;
    if (span_trim(line).size == 0) {
        return TAS_OK;
    }
    span_cut(&line, '\t', &digits);
    if (!span_to_unsigned(digits, &frame) || frame >= (uint64_t)tas_movie_length(to->movie)) {
        add_note(to->said, "dropped the markers that lie on none of its frames");
        return TAS_OK;
    }
    buffer_free(&to->note);
    TRY(add_as_utf8(&to->note, line));
    return tas_movie_set_marker(to->movie, (tas_frame)frame, to->note.bytes);
}

/* The log comes first, and makes the movie. */
static const struct {
    const char *name;
    line_fn read;
} known_members[] = {
    {"Input Log", NULL},          {"Header", read_header_line},    {"Comments", read_comment},
    {"Subtitles", read_subtitle}, {"SyncSettings", read_settings}, {"Markers", read_marker},
};

static tas_status read_lines(reader *to, member *text, line_fn read) {
    span line;
    tas_status status = TAS_OK;
    while ((status = member_read_line(text, &line)) == TAS_OK) {
        TRY(at_line(text->line, read(to, line)));
    }
    return status == TAS_ERROR_END ? TAS_OK : status;
}

static const char *member_name(const reader *from, zip_uint64_t index) {
    const char *name = zip_get_name(from->archive, index, 0);
    return name ? name : "";
}

static tas_status read_member(reader *to, zip_uint64_t index, line_fn read) {
    member text;
    tas_status status = member_open(&text, to->archive, index, read ? MAX_TEXT_SIZE : MAX_BYTES);
    if (status == TAS_OK) {
        status = read ? read_lines(to, &text, read) : bk2_read_log(&text, to->said, &to->movie);
    }
    member_close(&text);
    return status == TAS_OK ? TAS_OK
                            : FAIL(status, "%.80s: %s", member_name(to, index), tas_last_error());
}

/* Without its folder and its extension. */
static span stem_of(const char *name) {
    for (const char *letter = name; *letter; letter++) {
        name = is_one_of(*letter, "/\\") ? letter + 1 : name;
    }
    return (span){name, strcspn(name, ".")};
}

static size_t identify(span stem) {
    size_t known = 0;
    while (known < TAS_COUNT(known_members) && !span_is(stem, known_members[known].name)) {
        known++;
    }
    return known;
}

static tas_status read_archive(reader *from) {
    zip_int64_t count = zip_get_num_entries(from->archive, 0);
    if (count > MAX_MEMBERS) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d members", MAX_MEMBERS);
    }
    zip_uint64_t places[TAS_COUNT(known_members)] = {0}; /* each index plus one */
    size_t extras = 0;
    const char *first_extra = NULL;
    for (zip_uint64_t i = 0; (zip_int64_t)i < count; i++) {
        span stem = stem_of(member_name(from, i));
        size_t known = identify(stem);
        if (known == 0 && places[0]) {
            return FAIL(TAS_ERROR_CORRUPT, "it has more than one Input Log");
        }
        if (known < TAS_COUNT(known_members) && !places[known]) {
            places[known] = i + 1;
        } else if (stem.size > 0 && !span_is(stem, "BizState 1") && !span_is(stem, "BizVersion")) {
            first_extra = extras++ == 0 ? member_name(from, i) : first_extra;
        }
    }
    if (!places[0]) {
        return FAIL(TAS_ERROR_CORRUPT, "not a .bk2 movie: it has no Input Log");
    }
    for (size_t i = 0; i < TAS_COUNT(known_members); i++) {
        TRY(places[i] ? read_member(from, places[i] - 1, known_members[i].read) : TAS_OK);
    }
    if (extras > 0) {
        add_note(from->said, "dropped its other members: %zu, such as \"%s\"", extras, first_extra);
    }
    return credits_apply(&from->about, from->movie);
}

static tas_status open_archive(span file, zip_t **out) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(file.at, file.size, 0, &error);
    *out = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    tas_status status = TAS_OK;
    if (!*out) {
        zip_source_free(source);
        status = FAIL(TAS_ERROR_CORRUPT, "not a .bk2 movie, or one cut short: %s",
                      zip_error_strerror(&error));
    }
    zip_error_fini(&error);
    return status;
}

tas_status bk2_read(span file, notes *said, tas_movie **out) {
    *out = NULL;
    reader from = {.said = said};
    TRY(open_archive(file, &from.archive));
    tas_status status = read_archive(&from);
    if (status == TAS_OK) {
        *out = from.movie;
    } else {
        tas_movie_destroy(from.movie);
    }
    zip_discard(from.archive);
    credits_free(&from.about);
    buffer_free(&from.note);
    return status;
}
