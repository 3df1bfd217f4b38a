/* Numbers as text: written so that they come back exactly, read as spreadsheets write them. */
#ifndef CLI_NUMERAL_H
#define CLI_NUMERAL_H

#include "number.h"
#include "span.h"

enum {
    NUMERAL_SIZE = 40
};

typedef enum numeral_result {
    NUMERAL_OK,
    NUMERAL_INVALID,
    NUMERAL_AMBIGUOUS, /* such as 1,234 where the decimal mark is unknown */
    NUMERAL_ROUNDED    /* such as 1.23457E+15, which a spreadsheet makes of a long integer */
} numeral_result;

/* `text` is trimmed, and zero if empty. `decimal_mark` is '.', ',' or, if unknown, zero. */
numeral_result numeral_read(span text, char decimal_mark, number *out);

/* Terminates the text, and returns its size. */
size_t numeral_write(number value, char text[NUMERAL_SIZE]);

#endif
