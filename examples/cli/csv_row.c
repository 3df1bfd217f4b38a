#include "csv_row.h"

#include <csv.h>

static void add_cell(void *bytes, size_t size, void *user) {
    csv_row *row = user;
    row->filled = row->filled || span_trim((span){bytes, size}).size > 0;
    if (row->status == TAS_OK) {
        row->status = buffer_add(&row->cells, (span){bytes, size + 1});
    }
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((csv_row *)user)->ended = true;
}

static tas_status parse_line(struct csv_parser *parser, span line, csv_row *out) {
    for (size_t at = 0; (at += csv_parse(parser, line.at + at, line.size - at, add_cell, end_row,
                                         out)) < line.size;
         at++) {
        if (csv_error(parser) != CSV_EPARSE) {
            return OUT_OF_MEMORY();
        }
        if (parser->quoted) {
            return FAIL(TAS_ERROR_CORRUPT, "text follows a closing quote");
        }
        /* A quote within a plain cell, as in 5" disk, is text. */
        csv_set_quote(parser, '\0');
        csv_parse(parser, line.at + at, 1, add_cell, end_row, out);
        csv_set_quote(parser, '"');
    }
    return TAS_OK;
}

tas_status csv_row_take(cursor *from, csv_row *out) {
    *out = (csv_row){.cells = {out->cells.bytes, 0, out->cells.capacity}};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)from->separator);
    csv_set_blk_size(&parser, 1 << 16);
    tas_status status = TAS_OK;
    for (; status == TAS_OK && !out->ended && from->rest.size > 0; from->line++) {
        span line = from->rest;
        span_take_line(&from->rest);
        status = parse_line(&parser, (span){line.at, line.size - from->rest.size}, out);
    }
    if (status == TAS_OK && csv_fini(&parser, add_cell, end_row, out) != 0) {
        status = FAIL(TAS_ERROR_CORRUPT, "a quote is never closed");
    }
    csv_free(&parser);
    return status == TAS_OK ? out->status : status;
}
