/* A string that never changes, so that all who hold it can share it. */
#ifndef TAS_MOVIE_TEXT_H
#define TAS_MOVIE_TEXT_H

#include "base/memory.h"

typedef struct tas_text {
    size_t references;
    size_t length;
    char bytes[]; /* terminated */
} tas_text;

/* `bytes` need not be terminated. */
tas_status tas_text_make(tas_memory *memory, const char *bytes, size_t length, tas_text **out);

/* Both ignore null. */
tas_text *tas_text_retain(tas_text *text);
void tas_text_release(tas_memory *memory, tas_text *text);

#endif
