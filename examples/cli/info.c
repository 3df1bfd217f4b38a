/* `tasline info`: one object of facts, printed for people or as JSON. */
#include "commands.h"
#include "encoding.h"
#include "number.h"

#include <inttypes.h>
#include <jansson.h>

/* Jansson takes only UTF-8. Here and below, null stands for a lack of memory. */
static json_t *text_of(const char *text) {
    buffer copy = {0};
    json_t *string = NULL;
    if (copy_as_utf8(span_of(text ? text : ""), &copy) == TAS_OK) {
        string = json_string(copy.bytes);
    }
    buffer_free(&copy);
    return string;
}

static json_t *count_of(uint64_t count) {
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_sprintf("%" PRIu64, count);
}

static json_t *describe_control(const tas_movie *movie, size_t index) {
    const tas_control *control = tas_movie_control(movie, index);
    return json_pack("{soss}", "name", text_of(control->name), "kind", kind_name(control->kind));
}

static json_t *describe_marker(const tas_movie *movie, size_t index) {
    tas_frame frame = tas_movie_marker_frame(movie, index);
    return json_pack("{sIso}", "frame", (json_int_t)frame, "note",
                     text_of(tas_movie_marker(movie, frame)));
}

static json_t *describe_branch(const tas_movie *movie, size_t index) {
    return text_of(tas_movie_branch_name(movie, index));
}

static json_t *describe_text(const tas_movie *movie, size_t index) {
    const char *key = tas_movie_text_key(movie, index);
    return json_pack("{soso}", "key", text_of(key), "text", text_of(tas_movie_text(movie, key)));
}

static json_t *list_of(json_t *(*describe)(const tas_movie *, size_t), const tas_movie *movie,
                       size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, describe(movie, i)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *describe_movie(const tas_movie *movie, const char *format) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    /* clang-format off */
    return json_pack("{ssss sosososososososo sosososo}", "type", "movie", "format", format,
                     "game", text_of(info.game), "version", count_of(info.version),
                     "author", text_of(tas_movie_text(movie, "author")),
                     "frames", count_of((uint64_t)tas_movie_length(movie)),
                     "rerecords", count_of(info.rerecords),
                     "hashes", count_of((uint64_t)info.hash_count),
                     "origin_bytes", count_of(info.origin_size),
                     "branch", describe_branch(movie, info.branch),
                     "controls", list_of(describe_control, movie, info.control_count),
                     "markers", list_of(describe_marker, movie, info.marker_count),
                     "branches", list_of(describe_branch, movie, info.branch_count),
                     "texts", list_of(describe_text, movie, info.text_count));
    /* clang-format on */
}

static bool count_value(void *user, const tas_value *value) {
    (void)value;
    ++*(uint64_t *)user;
    return true;
}

static json_t *describe_snapshot(const tas_snapshot *snapshot, const char *format) {
    uint32_t version = 0;
    uint64_t values = 0;
    const char *game = tas_snapshot_game(snapshot, &version);
    tas_snapshot_visit(snapshot, count_value, &values);
    return json_pack("{ssss sosososo}", "type", "savestate", "format", format, "game",
                     text_of(game), "version", count_of(version), "hash",
                     json_sprintf("%016" PRIx64, tas_snapshot_hash(snapshot)), "values",
                     count_of(values));
}

/* A list is its length, and then a line for each item. */
static void print_value(json_t *value) {
    const char *key = NULL, *separator = "";
    json_t *part = NULL;
    size_t index = 0;
    if (json_is_string(value)) {
        print_escaped(stdout, json_string_value(value));
    } else if (!json_is_object(value)) {
        printf("%" JSON_INTEGER_FORMAT, json_is_array(value) ? (json_int_t)json_array_size(value)
                                                             : json_integer_value(value));
    }
    json_array_foreach(value, index, part) {
        fputs("\n  ", stdout);
        print_value(part);
    }
    json_object_foreach(value, key, part) {
        fputs(separator, stdout);
        print_value(part);
        separator = ": ";
    }
}

static tas_status print_facts(const document *file, bool json) {
    const char *format = format_name(file->format), *key = NULL;
    json_t *value = NULL, *facts = file->movie ? describe_movie(file->movie, format)
                                               : describe_snapshot(file->snapshot, format);
    TRY(facts ? TAS_OK : OUT_OF_MEMORY());
    if (json) {
        /* Escaping all but ASCII keeps the text from steering a terminal. */
        json_dumpf(facts, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
        putchar('\n');
    }
    json_object_foreach(facts, key, value) {
        if (!json && (!json_is_string(value) || json_string_length(value) > 0)) {
            printf("%-15s", key);
            print_value(value);
            putchar('\n');
        }
    }
    json_decref(facts);
    return TAS_OK;
}

int run_info(const request *asked) {
    document file = {0};
    tas_status status = document_open(&file, asked->paths[0], asked->encoding);
    int code =
        conclude(asked->paths[0], status == TAS_OK ? print_facts(&file, asked->json) : status);
    document_close(&file);
    return code;
}
