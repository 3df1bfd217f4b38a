/* Turns text of any encoding that iconv knows into UTF-8. */
#ifndef CLI_ENCODING_H
#define CLI_ENCODING_H

#include "span.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The size of the sequence that `text`, which is not empty, starts with; zero if it is invalid. */
size_t decode_utf8(span text, uint32_t *code);

/* How much of the start of `text` is UTF-8. */
size_t measure_utf8(span text);

/* Makes `out` a copy in which each zero byte, and each that is not UTF-8, is U+FFFD. */
tas_status copy_as_utf8(span text, buffer *out);

/* Makes `out` the text as UTF-8. A byte that `encoding` lacks is refused if `strict`. Otherwise it
 * stays, for copy_as_utf8() to replace. */
tas_status recode(span text, const char *encoding, bool strict, buffer *out);

#endif
