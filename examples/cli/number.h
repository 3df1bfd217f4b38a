/* The value of a control, whatever its kind, and the narrowest kind that holds a set of them. */
#ifndef CLI_NUMBER_H
#define CLI_NUMBER_H

#include <tasline/tasline.h>

typedef struct number {
    uint64_t bits; /* an integer's magnitude, or the bits of a double */
    bool real;
    bool negative; /* of an integer */
    bool single;   /* a real that stands for a float */
} number;

/* Zero is that of no values. */
typedef struct range {
    uint64_t above; /* the greatest magnitudes on either side of zero */
    uint64_t below;
    bool real;
    bool beyond_single;
    bool beyond_double;
} range;

size_t kind_size(tas_kind kind);
const char *kind_name(tas_kind kind);

number number_from_double(double value);
double number_to_double(number value);

/* Whether they are the same value. Zeros differ by sign, and NaNs by their bits. */
bool number_equals(number left, number right);

/* `place` need not be aligned. Storing fails if the value does not fit; reals round to a float. */
number number_load(tas_kind kind, const void *place);
bool number_store(number value, tas_kind kind, void *place);

void range_add(range *to, number value);

/* Zero if no kind holds all the values exactly. */
tas_kind range_kind(const range *values);

#endif
