/* What the container's reader and writer agree on. */
#ifndef TAS_BASE_CONTAINER_FORMAT_H
#define TAS_BASE_CONTAINER_FORMAT_H

#include "base/container.h"

/* A transfer in text mode changes the high bit, one of the line ends or the end-of-file mark. */
#define TAS_SIGNATURE "\x89TAS\r\n\x1A\n"
#define TAS_END_TAG "END "

enum {
    TAS_SIGNATURE_SIZE = 8,
    TAS_TAG_SIZE = 4,
    TAS_CHECKSUM_SIZE = 8,
    TAS_WINDOW_LOG_LIMIT = 23 /* zstd allocates the window that a frame declares */
};

static inline const char *tas_container_tag(tas_container_kind kind) {
    static const char *const tags[TAS_CONTAINER_KIND_COUNT] = {"SAVE", "MOVI", "JRNL"};
    return tags[kind];
}

#endif
