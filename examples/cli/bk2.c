/* BizHawk's movies and TAStudio's projects: ZIP archives of text files. */
#include "bk2_log.h"

enum {
    MAX_MEMBERS = 100000,
    MAX_TEXT_SIZE = 16 << 20, /* of each kind of member but the log */
    MAX_BRANCHES = 1000,
    MAX_NAME_SIZE = 255
};

typedef enum part {
    PART_HEADER,
    PART_LOG,
    PART_COMMENTS,
    PART_SUBTITLES,
    PART_SETTINGS,
    PART_MARKERS,
    PART_TITLE,
    PART_COUNT
} part;

/* Branch 0 is the movie's own, and branch N is the project's Nth. */
typedef struct reader {
    import *to;
    zip_t *archive;
    uint32_t members[MAX_BRANCHES][PART_COUNT]; /* each index plus one */
    uint64_t unpacked[PART_COUNT];
    bool is_nes;
    bool is_quicknes;
    char title[MAX_NAME_SIZE + 2]; /* of the branch being read; a longer one shows as too long */
} reader;

static tas_status read_header_line(void *user, span line) {
    reader *from = user;
    span value = span_trim(line);
    span key;
    span_cut(&value, ' ', &key);
    value = span_trim(value);
    if (span_is(key, "Author")) {
        return import_credit(from->to, CREDIT_AUTHOR, value);
    }
    if (span_is(key, "rerecordCount")) {
        import_rerecords(from->to, value);
        return TAS_OK;
    }
    from->is_nes |= span_is(key, "Platform") && span_is(value, "NES");
    from->is_quicknes |= span_is(key, "Core") && span_skip(&value, "Quick");
    if (span_is(key, "StartsFromSavestate") && span_is(value, "True")) {
        add_note(from->to->said, "dropped the savestate that it starts from");
    } else if (span_is(key, "StartsFromSaveRam") && span_is(value, "True")) {
        add_note(from->to->said, "dropped the SaveRAM that it starts from");
    }
    return import_credit(from->to, CREDIT_SOURCE, line);
}

static tas_status read_comment(void *user, span line) {
    return import_credit(((reader *)user)->to, CREDIT_COMMENTS, line);
}

static tas_status read_subtitle(void *user, span line) {
    span_skip(&line, "subtitle ");
    return import_credit(((reader *)user)->to, CREDIT_SUBTITLES, line);
}

static tas_status read_settings(void *user, span line) {
    if (span_trim(line).size > 0) {
        add_note(((reader *)user)->to->said, "dropped the emulator's sync settings");
    }
    return TAS_OK;
}

/* A frame, a tab and a note. */
static tas_status read_marker(void *user, span line) {
    import *to = ((reader *)user)->to;
    span digits;
    uint64_t frame = 0;
    if (span_trim(line).size == 0) {
        return TAS_OK;
    }
    span_cut(&line, '\t', &digits);
    if (!span_to_unsigned(digits, &frame) || frame >= MAX_FRAMES) {
        add_note(to->said, "dropped the markers that name no frame");
        return TAS_OK;
    }
    TRY(import_decode(to, &line));
    return tas_movie_set_marker(to->movie, (tas_frame)frame, line.at);
}

static tas_status read_title(void *user, span line) {
    reader *from = user;
    TRY(import_decode(from->to, &line));
    if (!*from->title && span_trim(line).size > 0) {
        snprintf(from->title, sizeof from->title, "%s", line.at);
    }
    return TAS_OK;
}

/* A branch's members lie in Branches/, and end in its number less one. */
static const struct {
    const char *name;
    const char *branch_name;
    line_fn read;
} parts[PART_COUNT] = {
    {"Header", NULL, read_header_line},    {"Input Log", "InputLog", NULL},
    {"Comments", NULL, read_comment},      {"Subtitles", NULL, read_subtitle},
    {"SyncSettings", NULL, read_settings}, {"Markers", "Markers", read_marker},
    {NULL, "UserText", read_title},
};

static const char *member_name(const reader *from, zip_uint64_t index) {
    const char *name = zip_get_name(from->archive, index, 0);
    return name ? name : "";
}

static tas_status read_part(reader *from, size_t branch, part kind) {
    if (!from->members[branch][kind]) {
        return TAS_OK;
    }
    zip_uint64_t index = from->members[branch][kind] - 1;
    const char *switches = from->is_quicknes ? "Reset|Power|" : "Power|Reset|";
    member text;
    tas_status status =
        member_open(&text, from->archive, index, kind == PART_LOG ? MAX_BYTES : MAX_TEXT_SIZE,
                    &from->unpacked[kind]);
    if (status == TAS_OK) {
        status = kind == PART_LOG ? bk2_read_log(from->to, &text, from->is_nes ? switches : NULL)
                                  : member_read_lines(&text, parts[kind].read, from);
    }
    member_close(&text);
    return status == TAS_OK ? TAS_OK
                            : FAIL(status, "%.80s: %s", member_name(from, index), tas_last_error());
}

/* Titles may be empty, and may repeat. */
static tas_status fill_branch(reader *from, size_t branch, char *name, size_t capacity) {
    tas_movie *movie = from->to->movie;
    *from->title = '\0';
    TRY(read_part(from, branch, PART_TITLE));
    snprintf(name, capacity, "%s", from->title);
    if (tas_movie_add_branch(movie, name) != TAS_OK) {
        bool fits = strlen(from->title) <= MAX_NAME_SIZE - strlen(" (999)");
        if (!fits) {
            add_note(from->to->said, "dropped the title of branch %zu, which is too long", branch);
        }
        snprintf(name, capacity, "%s (%zu)", fits && *from->title ? from->title : "branch", branch);
        TRY(tas_movie_add_branch(movie, name));
    }
    TRY(tas_movie_switch_branch(movie, name));
    TRY(read_part(from, branch, PART_LOG));
    return read_part(from, branch, PART_MARKERS);
}

/* A bad branch does not cost the movie. */
static tas_status read_branch(reader *from, size_t branch) {
    tas_movie *movie = from->to->movie;
    char name[sizeof from->title + 32];
    tas_status status = fill_branch(from, branch, name, sizeof name);
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    if (status == TAS_ERROR_MEMORY) {
        return status;
    }
    if (status != TAS_OK) {
        add_note(from->to->said, "dropped branch %zu: %s", branch, tas_last_error());
    }
    TRY(tas_movie_switch_branch(movie, "main"));
    return status != TAS_OK && info.branch > 0 ? tas_movie_remove_branch(movie, name) : TAS_OK;
}

/* Without its folder and its extension. */
static span stem_of(const char *name) {
    for (const char *letter = name; *letter; letter++) {
        name = is_one_of(*letter, "/\\") ? letter + 1 : name;
    }
    return (span){name, strcspn(name, ".")};
}

/* Where the index of such a member belongs; null if it is of no use. */
static uint32_t *identify(reader *from, span stem) {
    for (size_t kind = 0; kind < PART_COUNT; kind++) {
        span digits = stem;
        uint64_t index = 0;
        if (parts[kind].name && span_is(stem, parts[kind].name)) {
            return &from->members[0][kind];
        }
        if (parts[kind].branch_name && span_skip(&digits, parts[kind].branch_name) &&
            span_to_unsigned(digits, &index) && index < MAX_BRANCHES - 1) {
            return &from->members[index + 1][kind];
        }
    }
    return NULL;
}

static tas_status find_members(reader *from) {
    zip_int64_t count = zip_get_num_entries(from->archive, 0);
    if (count > MAX_MEMBERS) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d members", MAX_MEMBERS);
    }
    size_t extras = 0;
    const char *first_extra = NULL;
    for (uint32_t i = 0; i < count; i++) {
        span stem = stem_of(member_name(from, i));
        uint32_t *place = identify(from, stem);
        if (place && !*place) {
            *place = i + 1;
        } else if (place == &from->members[0][PART_LOG]) {
            return FAIL(TAS_ERROR_CORRUPT, "it has more than one Input Log");
        } else if (stem.size > 0 && !span_is(stem, "BizState 1") && !span_is(stem, "BizVersion")) {
            first_extra = extras++ == 0 ? member_name(from, i) : first_extra;
        }
    }
    if (extras > 0) {
        add_note(from->to->said, "dropped its other members: %zu, such as \"%s\"", extras,
                 first_extra);
    }
    return from->members[0][PART_LOG]
               ? TAS_OK
               : FAIL(TAS_ERROR_CORRUPT, "not a .bk2 movie: it has no Input Log");
}

/* Each branch starts as a copy of the movie, so the movie gets its markers last. */
static tas_status read_archive(reader *from) {
    TRY(find_members(from));
    for (part kind = PART_HEADER; kind < PART_MARKERS; kind++) {
        TRY(read_part(from, 0, kind));
    }
    for (size_t branch = 1; branch < MAX_BRANCHES; branch++) {
        if (from->members[branch][PART_LOG]) {
            TRY(read_branch(from, branch));
        } else if (from->members[branch][PART_MARKERS] || from->members[branch][PART_TITLE]) {
            add_note(from->to->said, "dropped branch %zu: it has no input log", branch);
        }
    }
    return read_part(from, 0, PART_MARKERS);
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

tas_status bk2_read(import *to, span file) {
    reader from = {.to = to};
    TRY(open_archive(file, &from.archive));
    tas_status status = read_archive(&from);
    zip_discard(from.archive);
    return status;
}
