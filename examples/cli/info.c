/* `tasline info`: one list of facts, printed for people or as JSON. */
#include "commands.h"
#include "number.h"

#include <inttypes.h>

typedef struct sheet {
    bool json;
    bool has_facts;
    bool has_items;
} sheet;

static void start_fact(sheet *out, const char *key) {
    if (out->json) {
        printf("%s\n  \"%s\": ", out->has_facts ? "," : "{", key);
    } else {
        printf("%s%-15s", out->has_facts ? "\n" : "", key);
    }
    out->has_facts = true;
}

static void put_text(const sheet *out, const char *text) {
    (out->json ? print_json_string : print_escaped)(stdout, text);
}

static void text_fact(sheet *out, const char *key, const char *text) {
    if (out->json || (text && *text)) {
        start_fact(out, key);
        put_text(out, text ? text : "");
    }
}

static void count_fact(sheet *out, const char *key, uint64_t count) {
    start_fact(out, key);
    printf("%" PRIu64, count);
}

static void start_list(sheet *out, const char *key, size_t count) {
    start_fact(out, key);
    if (out->json) {
        putchar('[');
    } else {
        printf("%zu", count);
    }
    out->has_items = false;
}

static void start_item(sheet *out) {
    fputs(!out->json ? "\n  " : out->has_items ? ",\n    " : "\n    ", stdout);
    out->has_items = true;
}

static void end_list(const sheet *out) {
    fputs(!out->json ? "" : out->has_items ? "\n  ]" : "]", stdout);
}

static void pair_item(sheet *out, const char *key, const char *text, const char *second_key,
                      const char *second_text) {
    start_item(out);
    if (out->json) {
        printf("{\"%s\": ", key);
    }
    put_text(out, text);
    if (out->json) {
        printf(", \"%s\"", second_key);
    }
    fputs(": ", stdout);
    put_text(out, second_text);
    fputs(out->json ? "}" : "", stdout);
}

static void list_contents(sheet *out, const tas_movie *movie, const tas_movie_info *info) {
    start_list(out, "controls", info->control_count);
    for (size_t i = 0; i < info->control_count; i++) {
        const tas_control *control = tas_movie_control(movie, i);
        pair_item(out, "name", control->name, "kind", kind_name(control->kind));
    }
    end_list(out);
    start_list(out, "markers", info->marker_count);
    for (size_t i = 0; i < info->marker_count; i++) {
        tas_frame frame = tas_movie_marker_frame(movie, i);
        start_item(out);
        printf(out->json ? "{\"frame\": %" PRId64 ", \"note\": " : "%" PRId64 ": ", frame);
        put_text(out, tas_movie_marker(movie, frame));
        fputs(out->json ? "}" : "", stdout);
    }
    end_list(out);
    start_list(out, "branches", info->branch_count);
    for (size_t i = 0; i < info->branch_count; i++) {
        start_item(out);
        put_text(out, tas_movie_branch_name(movie, i));
    }
    end_list(out);
    start_list(out, "texts", info->text_count);
    for (size_t i = 0; i < info->text_count; i++) {
        const char *key = tas_movie_text_key(movie, i);
        pair_item(out, "key", key, "text", tas_movie_text(movie, key));
    }
    end_list(out);
}

static void describe_movie(sheet *out, const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    text_fact(out, "game", info.game);
    count_fact(out, "version", info.version);
    text_fact(out, "author", tas_movie_text(movie, "author"));
    count_fact(out, "frames", (uint64_t)tas_movie_length(movie));
    count_fact(out, "rerecords", info.rerecords);
    count_fact(out, "hashes", (uint64_t)info.hash_count);
    count_fact(out, "origin_bytes", info.origin_size);
    text_fact(out, "branch", tas_movie_branch_name(movie, info.branch));
    list_contents(out, movie, &info);
}

static bool count_value(void *user, const tas_value *value) {
    (void)value;
    ++*(uint64_t *)user;
    return true;
}

static void describe_snapshot(sheet *out, const tas_snapshot *snapshot) {
    uint32_t version = 0;
    text_fact(out, "game", tas_snapshot_game(snapshot, &version));
    count_fact(out, "version", version);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, tas_snapshot_hash(snapshot));
    text_fact(out, "hash", hash);
    uint64_t values = 0;
    tas_snapshot_visit(snapshot, count_value, &values);
    count_fact(out, "values", values);
}

int run_info(const request *asked) {
    document file;
    int code = conclude(asked->paths[0], document_open(&file, asked->paths[0]));
    if (code == CODE_OK) {
        sheet out = {.json = asked->json};
        text_fact(&out, "type", file.movie ? "movie" : "savestate");
        text_fact(&out, "format", format_name(file.format));
        if (file.movie) {
            describe_movie(&out, file.movie);
        } else {
            describe_snapshot(&out, file.snapshot);
        }
        puts(out.json ? "\n}" : "");
    }
    document_close(&file);
    return code;
}
