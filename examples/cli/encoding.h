/* Turns text, as editors and spreadsheets save it, into UTF-8. */
#ifndef CLI_ENCODING_H
#define CLI_ENCODING_H

#include "span.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The size of the sequence that `text`, which is not empty, starts with; zero if it is invalid. */
size_t decode_utf8(span text, uint32_t *code);

bool is_utf8(span text);

/* Adds UTF-8 as it is, and anything else as Windows-1252. A zero byte becomes U+FFFD. */
tas_status add_as_utf8(buffer *to, span text);

/* Drops a byte order mark, and turns UTF-16 into UTF-8, which it keeps in `storage`. */
tas_status unwrap_text(span *text, buffer *storage);

#endif
