#include "print.h"

#include "encoding.h"

static bool is_unsafe(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, /* C0 and C1 controls */
        {0x061C, 0x061C}, {0x200E, 0x200F}, /* direction marks */
        {0x2028, 0x202E},                   /* line breaks, embeddings and overrides */
        {0x2060, 0x206F},                   /* invisible operators and isolates */
        {0x200B, 0x200B}, {0xFEFF, 0xFEFF}, /* spaces of no width */
    };
    for (size_t i = 0; i < TAS_COUNT(ranges); i++) {
        if (code >= ranges[i][0] && code <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

void print_escaped(FILE *out, const char *text) {
    for (span rest = span_of(text); rest.size > 0;) {
        uint32_t code = 0;
        size_t size = decode_utf8(rest, &code);
        if (size == 0) {
            fprintf(out, "\\x%02x", (unsigned)(uint8_t)rest.at[0]);
        } else if (code == '\n' || code == '\t') {
            fputs(code == '\n' ? "\\n" : "\\t", out);
        } else if (is_unsafe(code)) {
            fprintf(out, "\\u%04x", (unsigned)code);
        } else {
            fwrite(rest.at, 1, size, out);
        }
        rest = span_from(rest, size > 0 ? size : 1);
    }
}

void print_diagnostic(const char *path, const char *message) {
    fflush(stdout);
    fputs("tasline: ", stderr);
    /* The library's messages name their file. */
    if (path && !(strlen(path) > 1 && strstr(message, path))) {
        print_escaped(stderr, path);
        fputs(": ", stderr);
    }
    print_escaped(stderr, message);
    fputc('\n', stderr);
}

void print_place(const char *block, const char *path) {
    print_escaped(stdout, block);
    fputs(*path && *path != '[' ? "." : "", stdout);
    print_escaped(stdout, path);
}
