#include "movie/text.h"

#include <string.h>

tas_status tas_text_make(tas_memory *memory, const char *bytes, size_t length, tas_text **out) {
    tas_text *text = tas_allocate(memory, sizeof *text + length + 1);
    if (!text) {
        return tas_memory_failure(memory);
    }
    text->references = 1;
    text->length = length;
    memcpy(text->bytes, bytes, length);
    text->bytes[length] = '\0';
    *out = text;
    return TAS_OK;
}

tas_text *tas_text_retain(tas_text *text) {
    if (text) {
        text->references++;
    }
    return text;
}

void tas_text_release(tas_memory *memory, tas_text *text) {
    if (text && --text->references == 0) {
        tas_free(memory, text, sizeof *text + text->length + 1);
    }
}
