#include "encoding.h"

#include <errno.h>
#include <iconv.h>

size_t decode_utf8(span text, uint32_t *code) {
    static iconv_t decoder;
    *code = (uint8_t)text.at[0];
    if (*code < 0x80) {
        return 1;
    }
    decoder = decoder ? decoder : iconv_open("WCHAR_T", "UTF-8");
    wchar_t wide = 0;
    char *from = (char *)text.at, *to = (char *)&wide;
    size_t left = text.size < 4 ? text.size : 4, room = sizeof wide;
    iconv(decoder, &from, &left, &to, &room);
    *code = (uint32_t)wide;
    return *code <= 0x10FFFF ? (size_t)(from - text.at) : 0;
}

size_t measure_utf8(span text) {
    size_t end = 0;
    uint32_t code = 0;
    for (size_t size = 1; end < text.size && size > 0; end += size) {
        size = (uint8_t)text.at[end] < 0x80 ? 1 : decode_utf8(span_from(text, end), &code);
    }
    return end;
}

tas_status copy_as_utf8(span text, buffer *out) {
    out->size = 0;
    TRY(buffer_add(out, span_of("")));
    for (size_t size = 0; text.size > 0; text = span_from(text, size > 0 ? size : 1)) {
        uint32_t code = 0;
        size = text.at[0] ? decode_utf8(text, &code) : 0;
        TRY(buffer_add(out, size > 0 ? (span){text.at, size} : span_of("\xEF\xBF\xBD")));
    }
    return TAS_OK;
}

tas_status recode(span text, const char *encoding, bool strict, buffer *out) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return FAIL(TAS_ERROR_ARGUMENT, "`iconv -l` lists no encoding \"%s\"", encoding);
    }
    char *from = (char *)text.at;
    tas_status status = TAS_OK;
    out->size = 0;
    /* The last turn has no input, and brings out a letter that was waiting for an accent. */
    for (bool last = false; !last && status == TAS_OK;) {
        char chunk[1 << 16], *to = chunk;
        size_t room = sizeof chunk - 1;
        last = text.size == 0;
        if (iconv(converter, last ? NULL : &from, &text.size, &to, &room) == (size_t)-1 &&
            errno != E2BIG && !last) {
            status = strict ? FAIL(TAS_ERROR_CORRUPT, "the text is not %s at offset %td", encoding,
                                   from - text.at)
                            : TAS_OK;
            *to++ = *from++;
            text.size--;
        }
        status = status == TAS_OK ? buffer_add(out, (span){chunk, (size_t)(to - chunk)}) : status;
    }
    iconv_close(converter);
    return status;
}
