#include "numeral.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST = 400,          /* the greatest double, written out */
    SPREADSHEET_DIGITS = 15 /* what they keep of a number */
};

/* A numeral in C's spelling. */
typedef struct plain {
    char text[LONGEST + 8];
    size_t size;
    size_t whole_size;
    int significant; /* digits, from the first that is not zero */
    bool fraction;   /* some digit after the mark is not zero */
} plain;

static bool read_word(span text, bool negative, number *out) {
    /* In the languages that spreadsheets most often speak. */
    static const char *const truths[][2] = {
        {"false", "true"},       {"falsch", "wahr"}, {"faux", "vrai"},   {"falso", "verdadero"},
        {"falso", "verdadeiro"}, {"falso", "vero"},  {"onwaar", "waar"}, {"no", "yes"},
    };
    for (size_t i = 0; i < 2 * TAS_COUNT(truths) && !negative; i++) {
        if (span_is(text, truths[i / 2][i % 2])) {
            *out = (number){.bits = i % 2};
            return true;
        }
    }
    uint64_t payload = 0;
    span digits;
    if (span_is(text, "nan")) {
        payload = (uint64_t)1 << 51;
    } else if (span_skip(&text, "nan(")) {
        if (!span_cut(&text, ')', &digits) || text.size > 0 ||
            !span_to_unsigned(digits, &payload) || payload == 0 || payload >> 52 != 0) {
            return false;
        }
    } else if (!span_is(text, "inf") && !span_is(text, "infinity")) {
        return false;
    }
    uint64_t bits = (negative ? UINT64_C(0xFFF) : UINT64_C(0x7FF)) << 52 | payload;
    *out = number_load(TAS_F64, &bits);
    return true;
}

static size_t take_digits(span *text, plain *to) {
    size_t count = 0;
    for (; count < text->size && is_digit(text->at[count]); count++) {
        to->significant += to->significant > 0 || text->at[count] != '0';
        to->text[to->size++] = text->at[count];
    }
    *text = span_from(*text, count);
    return count;
}

static bool starts_with_three_digits(span text) {
    return text.size >= 3 && is_digit(text.at[0]) && is_digit(text.at[1]) && is_digit(text.at[2]) &&
           (text.size == 3 || !is_digit(text.at[3]));
}

/* The separator of thousands that `text` may start with, or null. */
static const char *find_separator(span text) {
    static const char *const separators[] = {
        ",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99",
    };
    for (size_t i = 0; i < TAS_COUNT(separators); i++) {
        span rest = text;
        if (span_skip(&rest, separators[i]) && starts_with_three_digits(rest)) {
            return separators[i];
        }
    }
    return NULL;
}

static numeral_result take_whole_part(span *text, char decimal_mark, plain *to) {
    size_t count = take_digits(text, to);
    const char *separator =
        count >= 1 && count <= 3 && to->text[0] != '0' ? find_separator(*text) : NULL;
    if (separator && is_one_of(*separator, ".,")) {
        bool alone = text->size == 4;
        if (alone && !decimal_mark) {
            return NUMERAL_AMBIGUOUS;
        }
        if (alone ? *separator == decimal_mark : is_one_of(text->at[4], "eE")) {
            separator = NULL;
        }
    }
    while (separator && find_separator(*text) == separator) {
        span_skip(text, separator);
        take_digits(text, to);
    }
    to->whole_size = to->size;
    span rest = *text;
    return separator && span_skip(&rest, separator) ? NUMERAL_INVALID : NUMERAL_OK;
}

static void take_fraction(span *text, plain *to) {
    if (span_skip(text, ".") || span_skip(text, ",")) {
        to->text[to->size++] = '.';
        size_t count = take_digits(text, to);
        to->fraction = strspn(to->text + to->size - count, "0") < count;
    }
}

/* A float's exact value has more digits than a spreadsheet keeps. */
static bool is_rounded_float(double value, int significant) {
    if (significant < SPREADSHEET_DIGITS - 3 || significant > SPREADSHEET_DIGITS ||
        fabs(value) > FLT_MAX) {
        return false;
    }
    char text[NUMERAL_SIZE];
    snprintf(text, sizeof text, "%.*g", SPREADSHEET_DIGITS, (double)(float)value);
    return strtod(text, NULL) == value;
}

static numeral_result read_real(plain *digits, span exponent, bool negative, number *out) {
    if (exponent.size > 0 && !is_one_of(exponent.at[0], "eE")) {
        return NUMERAL_INVALID;
    }
    memcpy(digits->text + digits->size, exponent.at, exponent.size);
    char *end = NULL;
    double value = strtod(digits->text, &end);
    if (end != digits->text + digits->size + exponent.size || !isfinite(value)) {
        return NUMERAL_INVALID;
    }
    if (exponent.size > 0 && exponent.at[0] == 'E' && value >= 1e11 && value < 0x1p65) {
        return NUMERAL_ROUNDED;
    }
    *out = number_from_double(negative ? -value : value);
    out->single |= is_rounded_float(value, digits->significant);
    return NUMERAL_OK;
}

static numeral_result read_decimal(span text, char decimal_mark, bool negative, number *out) {
    plain digits = {0};
    numeral_result result = take_whole_part(&text, decimal_mark, &digits);
    if (result != NUMERAL_OK) {
        return result;
    }
    take_fraction(&text, &digits);
    if (text.size == 0 && !digits.fraction &&
        span_to_unsigned((span){digits.text, digits.whole_size}, &out->bits) &&
        (out->bits != 0 || !negative)) {
        out->negative = negative;
        return NUMERAL_OK;
    }
    /* An integer too long for 64 bits would lose digits. */
    if (text.size == 0 && digits.size == digits.whole_size && digits.significant > 0) {
        return NUMERAL_INVALID;
    }
    return read_real(&digits, text, negative, out);
}

numeral_result numeral_read(span text, char decimal_mark, number *out) {
    *out = (number){0};
    if (text.size == 0 || span_to_unsigned(text, &out->bits)) {
        return NUMERAL_OK;
    }
    span_skip(&text, "'"); /* a spreadsheet's sign for a number kept as text */
    bool negative = span_skip(&text, "-") || span_skip(&text, "\xE2\x88\x92");
    if (!negative) {
        span_skip(&text, "+");
    }
    if (text.size == 0 || text.size > LONGEST) {
        return NUMERAL_INVALID;
    }
    if (is_digit(text.at[0]) || is_one_of(text.at[0], ".,")) {
        return read_decimal(text, decimal_mark, negative, out);
    }
    return read_word(text, negative, out) ? NUMERAL_OK : NUMERAL_INVALID;
}

static size_t write_integer(number value, char *text) {
    size_t size = value.negative ? 2 : 1;
    for (uint64_t rest = value.bits; rest >= 10; rest /= 10) {
        size++;
    }
    text[0] = '-';
    text[size] = '\0';
    char *digit = text + size;
    do {
        *--digit = (char)('0' + value.bits % 10);
        value.bits /= 10;
    } while (value.bits > 0);
    return size;
}

static bool reads_back(const char *text, number value) {
    number read;
    return numeral_read(span_of(text), '.', &read) == NUMERAL_OK && number_equals(read, value) &&
           (!read.real || read.single == value.single);
}

static void write_finite(number value, char *text) {
    double real = number_to_double(value);
    /* An exponent keeps a large whole float from passing for an integer, which would not widen. */
    bool exponent = fabs(real) > INT16_MAX && real == floor(real);
    for (int digits = exponent ? 1 : SPREADSHEET_DIGITS; digits < DBL_DECIMAL_DIG; digits++) {
        snprintf(text, NUMERAL_SIZE, exponent ? "%.*e" : "%.*g", digits - exponent, real);
        if (reads_back(text, value)) {
            return;
        }
    }
    snprintf(text, NUMERAL_SIZE, exponent ? "%.*e" : "%#.*g", DBL_DECIMAL_DIG - exponent, real);
}

size_t numeral_write(number value, char text[NUMERAL_SIZE]) {
    if (!value.real) {
        return write_integer(value, text);
    }
    const char *sign = value.bits >> 63 ? "-" : "";
    uint64_t payload = value.bits & (((uint64_t)1 << 52) - 1);
    if (isfinite(number_to_double(value))) {
        write_finite(value, text);
    } else if (payload == 0 || payload == (uint64_t)1 << 51) {
        snprintf(text, NUMERAL_SIZE, "%s%s", sign, payload ? "nan" : "inf");
    } else {
        snprintf(text, NUMERAL_SIZE, "%snan(%llu)", sign, (unsigned long long)payload);
    }
    return strlen(text);
}
