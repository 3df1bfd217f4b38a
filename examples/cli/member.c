#include "member.h"

#include "encoding.h"

#include <stdlib.h>

enum {
    MAX_LINE_SIZE = 1 << 20,
    WINDOW_SIZE = 2 * MAX_LINE_SIZE
};

tas_status member_open(member *text, zip_t *archive, zip_uint64_t index, uint64_t limit,
                       uint64_t *spent) {
    *text = (member){0};
    zip_stat_t about;
    if (zip_stat_index(archive, index, 0, &about) != 0 ||
        !(text->file = zip_fopen_index(archive, index, 0))) {
        return FAIL(TAS_ERROR_CORRUPT, "cannot unpack it: %s", zip_strerror(archive));
    }
    if (about.size > limit - *spent) {
        return FAIL(TAS_ERROR_LIMIT, "it unpacks to %llu bytes, over the limit of %llu MiB%s",
                    (unsigned long long)about.size, (unsigned long long)(limit >> 20),
                    *spent > 0 ? " for all branches together" : "");
    }
    *spent += about.size;
    text->size = text->unread = about.size;
    text->window = malloc(WINDOW_SIZE);
    text->rest = (span){"", 0};
    return text->window ? TAS_OK : OUT_OF_MEMORY();
}

void member_close(member *text) {
    if (text->file) {
        zip_fclose(text->file);
    }
    free(text->window);
    *text = (member){0};
}

/* libzip checks the checksum on the read that finds the end. */
static tas_status refill(member *text) {
    size_t size = text->rest.size;
    memmove(text->window, text->rest.at, size);
    while (size < WINDOW_SIZE && !text->drained) {
        zip_int64_t got = zip_fread(text->file, text->window + size, WINDOW_SIZE - size);
        if (got < 0) {
            return FAIL(TAS_ERROR_CORRUPT, "it is damaged: %s", zip_file_strerror(text->file));
        }
        if ((uint64_t)got > text->unread || (got == 0 && text->unread > 0)) {
            return FAIL(TAS_ERROR_CORRUPT, "it is damaged: its size is not the one recorded");
        }
        text->unread -= (uint64_t)got;
        text->drained = got == 0;
        size += (size_t)got;
    }
    text->rest = (span){text->window, size};
    return TAS_OK;
}

tas_status member_read_lines(member *text, line_fn read, void *user) {
    TRY(refill(text));
    span_skip(&text->rest, BYTE_ORDER_MARK);
    while (text->rest.size > 0) {
        span line = span_take_line(&text->rest);
        TRY(at_line(++text->line, line.size > MAX_LINE_SIZE
                                      ? FAIL(TAS_ERROR_LIMIT, "longer than the limit of 1 MiB")
                                      : read(user, line)));
        TRY(text->rest.size < MAX_LINE_SIZE + 2 && !text->drained ? refill(text) : TAS_OK);
    }
    return TAS_OK;
}
